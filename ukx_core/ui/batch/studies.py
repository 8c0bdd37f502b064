"""Sweeps, ablation tables and tuning, each run in the background on the encoded dataset."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ukx_core.evaluation import studies, tuning
from ukx_core.evaluation.ablations import ABLATIONS, full_model
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.files import writing
from ukx_core.profile import Profile
from ukx_core.rankers.fusion import PROFILE
from ukx_core.settings import Settings
from ukx_core.teaching.learn import learn, lessons_in
from ukx_core.ui import components, frame, teaching
from ukx_core.ui.batch.desk import Desk
from ukx_core.ui.workspace import Workspace
from ukx_core.views.evaluation_figures import sweep_figure
from ukx_core.views.table import figures_table, plain_table

Study = Callable[[Evaluator, Settings, str], Any]


def _button(
    desk: Desk, label: str, kind: str, study: Study, settings: Settings, ready: bool = True
) -> None:
    evaluator, protocol = desk.evaluator, desk.protocol

    def work() -> None:
        assert evaluator is not None
        dataset = evaluator.dataset
        on = f"{settings.describe()} on {len(dataset.records)} documents of {dataset.name}"
        desk.studies[kind] = (
            f"{label}: {on}, under {protocol}.",
            (settings.ranker, study(evaluator, settings, protocol)),
        )

    can_start = ready and desk.is_encoded and not desk.busy
    st.button(label, on_click=desk.start, args=(work,), disabled=not can_start)


def _last(desk: Desk, kind: str) -> Any:
    """The last such study's ranker and result, under a line that says what it was."""
    if not desk.is_encoded:
        st.caption("Run the dataset first.")
    if kind not in desk.studies:
        return None, None
    description, outcome = desk.studies[kind]
    frame.caption(description)
    return outcome


def sweep(desk: Desk) -> None:
    ranker = desk.tuning.ranker
    offered = {name: p for name, p in desk.tuning.settings.parameters.items() if p.grid}
    names = st.multiselect(
        f"One parameter of {ranker} for curves, or two for a grid", offered, list(offered)[:1],
        format_func=lambda name: offered[name].title, max_selections=2, key=f"swept-{ranker}",
    )  # fmt: skip
    _button(
        desk,
        "Sweep",
        "sweep",
        partial(studies.sweep, names=names),
        desk.tuning.settings,
        bool(names),
    )
    if swept := _last(desk, "sweep")[1]:
        components.plot(sweep_figure(swept), "sweep")
        st.caption(
            "A value picked from this plot is tuned on these documents. Tune holds some out."
        )


def ablations(desk: Desk) -> None:
    with st.container(horizontal=True):
        for ablation in ABLATIONS:
            study = partial(studies.ablate, ablation=ablation)
            settings = full_model(desk.tuning.settings_for(ablation.ranker))
            _button(desk, ablation.title, "ablation", study, settings)
    if rows := _last(desk, "ablation")[1]:
        components.markup(figures_table(rows), "ablation")
        with st.container(horizontal=True):
            components.download("Table as CSV", "ablation.csv", lambda: writing.to_csv(rows))
            components.download("Table as LaTeX", "ablation.tex", lambda: writing.to_latex(rows))


def _teach(desk: Desk, space: Workspace) -> None:
    def study(evaluator: Evaluator, settings: Settings, protocol: str) -> Profile:
        return learn(lessons_in(evaluator.corpus, settings.rule.language))

    st.caption(
        "Fits fusion's weights to these labels, pulled towards the defaults, and remembers the "
        "labels' phrases. The gain is measured on documents that the fit did not see."
    )
    _button(desk, "Learn", "teach", study, Settings("fusion", None, desk.tuning.lists))
    if profile := _last(desk, "teach")[1]:
        teaching.report(profile)
    if profile and profile.weights:
        rows = [(name, profile.default_weights[name], w) for name, w in profile.weights.items()]
        components.markup(
            plain_table(("Weight", "Default", "Learned"), rows, digits=".2f"), "taught"
        )
        with st.container(horizontal=True):
            teaching.download(profile)
            st.button("Use it here", on_click=desk.tuning.adopt, args=(profile,))
            if st.button("Use it on Explore"):
                space.tuning.adopt(profile)
                st.switch_page(frame.EXPLORE)


def tune(desk: Desk, space: Workspace) -> None:
    if PROFILE.name in desk.tuning.settings.parameters:
        _teach(desk, space)
    else:
        _search(desk)


def _search(desk: Desk) -> None:
    st.caption(
        f"Searches the sliders of {desk.tuning.ranker} on the dev split, or by cross-validation "
        "where there is none, and reports on documents that the search did not see."
    )
    _button(desk, "Tune", "tune", tuning.tune, desk.tuning.settings)
    ranker, tuned = _last(desk, "tune")
    if tuned:
        st.markdown(
            f"Held-out F1@10 was **{tuned.before:.2f}**; tuning gives **{tuned.difference}**."
        )
        st.caption(tuned.method)
        if tuned.values:
            components.markup(figures_table([tuned.values]), "tuned")
            st.button("Use these values", on_click=desk.tuning.set, args=(tuned.values, ranker))
        else:
            st.caption("No slider value beat the starting settings.")
