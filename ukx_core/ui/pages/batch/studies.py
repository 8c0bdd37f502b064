"""Sweeps, ablation tables and tuning, each run in the background on the encoded dataset."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from ukx_core.engine.settings import Settings
from ukx_core.evaluation.ablations import ABLATIONS
from ukx_core.files.table import Table
from ukx_core.ui.actions import settings as setting_actions
from ukx_core.ui.actions import studies as actions
from ukx_core.ui.actions.registry import Message
from ukx_core.ui.state.app_state import BATCH, MAIN
from ukx_core.ui.state.batch_work import BatchRequest, BatchWork, Study
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import display, inputs, messages, teaching
from ukx_core.views.evaluation_figures import sweep_figure


def _button(session: Session, label: str, message: Message, is_ready: bool = True) -> None:
    work = session.visitor.work(BatchWork)
    can_start = is_ready and work.evaluator_for(BatchRequest.of(session)) and not work.busy
    inputs.button(label, message, disabled=not can_start)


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
    settings, names = session.state.choices_at(BATCH).settings(), actions.swept(session)
    offered = {name: each.title for name, each in settings.parameters.items() if each.grid}

    def present(last: Study) -> Settings:
        """A click on a cell sets the swept values, which does not outdate the sweep."""
        swept = dict.fromkeys(last.outcome.grid)
        now, then = (
            replace(each, chosen=each.chosen | swept) for each in (settings, last.settings)
        )
        return last.settings if now == then else settings

    label = f"One parameter of {settings.ranker} for curves, or two for a grid"
    inputs.chips("swept", label, names, actions.include_in_sweep(), offered)
    with st.container(horizontal=True):
        _button(session, "Sweep", actions.sweep(), bool(names))
        if {"layer", "heads"} <= offered.keys():
            _button(session, "Map the layers and heads", actions.map_heads())
    if study := _last(session, "sweep", present):
        axes = {name: list(values) for name, values in study.outcome.grid.items()}
        on_cell = setting_actions.set_cell(BATCH, study.settings.ranker, axes)
        display.figure(
            sweep_figure(study.outcome), "sweep", on_pick=on_cell if len(axes) > 1 else None
        )
        st.caption(
            "A value picked from this plot is tuned on these documents. Tune holds some out."
        )


def ablations(session: Session) -> None:
    def present(last: Study) -> Settings:
        return actions.ablated_settings(session, last.settings.ranker)

    with st.container(horizontal=True):
        for number, ablation in enumerate(ABLATIONS):
            _button(session, ablation.title, actions.ablate(number))
    if study := _last(session, "ablation", present):
        display.table(Table.of(study.outcome, study.about), "ablation")


def tune(session: Session) -> None:
    settings = session.state.choices_at(BATCH).settings()
    if settings.can_be_taught:
        _teach(session)
    else:
        _search(session, settings)


def _teach(session: Session) -> None:
    st.caption(
        "Fits fusion's weights to these labels, pulled towards the defaults, and remembers the "
        "labels' phrases. The gain is measured on documents that the fit did not see."
    )
    _button(session, "Learn", actions.teach())
    if (study := _last(session, "teach", lambda _: actions.taught_settings(session))) is None:
        return
    teaching.report(profile := study.outcome)
    if profile.weights:
        rows = [(name, profile.default_weights[name], w) for name, w in profile.weights.items()]
        display.table(Table(("Weight", "Default", "Learned"), rows), "taught")
        with st.container(horizontal=True):
            teaching.download(profile)
            inputs.button("Use it here", actions.use_taught(BATCH))
            inputs.button("Use it on Explore", actions.use_taught(MAIN))


def _search(session: Session, settings: Settings) -> None:
    st.caption(
        f"Searches the sliders of {settings.ranker} on the dev split, or by cross-validation "
        "where there is none, and reports on documents that the search did not see."
    )

    def present(last: Study) -> Settings:
        """Using the tuned values does not outdate them."""
        is_in_use = settings == last.settings.changed(last.outcome.values)
        return last.settings if is_in_use else settings

    _button(session, "Tune", actions.tune())
    if (study := _last(session, "tune", present)) is None:
        return
    tuned = study.outcome
    st.markdown(f"Held-out F1@10 was **{tuned.before:.2f}**; tuning gives **{tuned.difference}**.")
    st.caption(tuned.method)
    if tuned.values:
        display.table(Table.of([tuned.values]), "tuned")
        message = setting_actions.set_values(BATCH, study.settings.ranker, tuned.values)
        inputs.button("Use these values", message)
    else:
        st.caption("No slider value beat the starting settings.")
