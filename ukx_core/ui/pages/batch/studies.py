"""Sweeps, ablation tables and tuning, each run in the background on the encoded dataset."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ukx_core.engine.settings import Settings
from ukx_core.evaluation import studies, tuning
from ukx_core.evaluation.ablations import ABLATIONS, full_model
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.files.table import Table
from ukx_core.profile import Profile
from ukx_core.rankers.registry import DEFAULT_RANKER
from ukx_core.teaching.learn import learn, lessons_in
from ukx_core.ui.state.app_state import BATCH
from ukx_core.ui.state.batch_work import BatchRequest, BatchWork, Study
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, layout, messages, picks, teaching
from ukx_core.views.evaluation_figures import sweep_figure


def _button(
    session: Session,
    label: str,
    kind: str,
    make: Callable[[Evaluator, Settings, str], Any],
    settings: Settings,
    is_ready: bool = True,
) -> None:
    work, request = session.visitor.work(BatchWork), BatchRequest.of(session)
    can_start = is_ready and work.evaluator_for(request) and not work.busy
    st.button(
        label, on_click=work.study, args=(kind, label, request, settings, make),
        disabled=not can_start,
    )  # fmt: skip


def _last(session: Session, kind: str, present: Callable[[Study], Settings]) -> Study | None:
    """Describe the last study of a kind. `present` gives the settings that it would have now."""
    work, request = session.visitor.work(BatchWork), BatchRequest.of(session)
    if not work.evaluator_for(request):
        st.caption("Run the dataset first.")
    if (result := work.studies.get(kind)) is None:
        return None
    study = result.value
    messages.caption(f"{study.label}: {study.description}")
    messages.warn_if_out_of_date(result, request.study_inputs(present(study)), study.label)
    return study


def sweep(session: Session) -> None:
    settings = Editor(session, BATCH).settings
    offered = {name: each for name, each in settings.parameters.items() if each.grid}
    names = picks.some_of(
        session, f"swept-{settings.ranker}",
        f"One parameter of {settings.ranker} for curves, or two for a grid", offered,
        list(offered)[:1], format_func=lambda name: offered[name].title, max_selections=2,
    )  # fmt: skip
    make = partial(studies.sweep, grid={name: offered[name].grid for name in names})
    _button(session, "Sweep", "sweep", make, settings, bool(names))
    if study := _last(session, "sweep", lambda _: settings):
        display.figure(sweep_figure(study.outcome), "sweep")
        st.caption(
            "A value picked from this plot is tuned on these documents. Tune holds some out."
        )


def ablations(session: Session) -> None:
    def settings_of(ranker: str) -> Settings:
        return full_model(Editor(session, BATCH).choices.settings(ranker))

    with st.container(horizontal=True):
        for ablation in ABLATIONS:
            make = partial(studies.ablate, ablation=ablation)
            _button(session, ablation.title, "ablation", make, settings_of(ablation.ranker))
    if study := _last(session, "ablation", lambda last: settings_of(last.settings.ranker)):
        display.table(Table.of(study.outcome), "ablation")


def tune(session: Session) -> None:
    editor = Editor(session, BATCH)
    (_teach if editor.settings.can_be_taught else _search)(session, editor)


def _teach(session: Session, editor: Editor) -> None:
    def make(evaluator: Evaluator, settings: Settings, protocol: str) -> Profile:
        return learn(lessons_in(evaluator.corpus, settings.rule.language))

    st.caption(
        "Fits fusion's weights to these labels, pulled towards the defaults, and remembers the "
        "labels' phrases. The gain is measured on documents that the fit did not see."
    )
    settings = Settings(DEFAULT_RANKER, None, editor.choices.text_values)
    _button(session, "Learn", "teach", make, settings)
    if (study := _last(session, "teach", lambda _: settings)) is None:
        return
    teaching.report(profile := study.outcome)
    if profile.weights:
        rows = [(name, profile.default_weights[name], w) for name, w in profile.weights.items()]
        display.table(Table(("Weight", "Default", "Learned"), rows), "taught")
        with st.container(horizontal=True):
            teaching.download(profile)
            st.button("Use it here", on_click=editor.use_profile, args=(profile,))
            if st.button("Use it on Explore"):
                Editor(session).use_profile(profile)
                st.switch_page(layout.EXPLORE)


def _search(session: Session, editor: Editor) -> None:
    st.caption(
        f"Searches the sliders of {editor.choices.ranker} on the dev split, or by cross-validation "
        "where there is none, and reports on documents that the search did not see."
    )

    def present(last: Study) -> Settings:
        """Using the tuned values does not outdate them."""
        is_in_use = editor.settings == last.settings.changed(last.outcome.values)
        return last.settings if is_in_use else editor.settings

    _button(session, "Tune", "tune", tuning.tune, editor.settings)
    if (study := _last(session, "tune", present)) is None:
        return
    tuned = study.outcome
    st.markdown(f"Held-out F1@10 was **{tuned.before:.2f}**; tuning gives **{tuned.difference}**.")
    st.caption(tuned.method)
    if tuned.values:
        display.table(Table.of([tuned.values]), "tuned")
        ranker = study.settings.ranker
        st.button("Use these values", on_click=editor.set, args=(tuned.values, ranker))
    else:
        st.caption("No slider value beat the starting settings.")
