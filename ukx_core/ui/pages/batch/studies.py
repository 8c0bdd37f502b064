"""Sweeps, ablation tables and tuning, each run in the background on the encoded dataset."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from ukx_core.engine.settings import Settings
from ukx_core.evaluation import studies, tuning
from ukx_core.evaluation.ablations import ABLATIONS, full_model
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.files import writing
from ukx_core.profile import Profile
from ukx_core.rankers.registry import DEFAULT_RANKER
from ukx_core.teaching.learn import learn, lessons_in
from ukx_core.ui import components, frame, teaching
from ukx_core.ui.batch.state import BatchState
from ukx_core.ui.workspace import Workspace
from ukx_core.views.evaluation_figures import sweep_figure
from ukx_core.views.table import figures_table, plain_table

Study = Callable[[Evaluator, Settings, str], Any]


def _button(
    batch: BatchState, label: str, kind: str, study: Study, settings: Settings, ready: bool = True
) -> None:
    evaluator, protocol = batch.evaluator, batch.protocol

    def work() -> None:
        assert evaluator is not None
        dataset = evaluator.dataset
        on = f"{settings.describe()} on {len(dataset.records)} documents of {dataset.name}"
        batch.studies[kind] = (
            f"{label}: {on}, under {protocol}.",
            (settings.ranker, study(evaluator, settings, protocol)),
        )

    can_start = ready and batch.is_encoded and not batch.busy
    st.button(label, on_click=batch.start, args=(work,), disabled=not can_start)


def _last(batch: BatchState, kind: str) -> Any:
    """The last such study's ranker and result, under a line that says what it was."""
    if not batch.is_encoded:
        st.caption("Run the dataset first.")
    if kind not in batch.studies:
        return None, None
    description, outcome = batch.studies[kind]
    frame.caption(description)
    return outcome


def sweep(batch: BatchState) -> None:
    ranker = batch.editor.ranker
    offered = {name: p for name, p in batch.editor.settings.parameters.items() if p.grid}
    names = st.multiselect(
        f"One parameter of {ranker} for curves, or two for a grid", offered, list(offered)[:1],
        format_func=lambda name: offered[name].title, max_selections=2, key=f"swept-{ranker}",
    )  # fmt: skip
    _button(
        batch,
        "Sweep",
        "sweep",
        partial(studies.sweep, names=names),
        batch.editor.settings,
        bool(names),
    )
    if swept := _last(batch, "sweep")[1]:
        components.plot(sweep_figure(swept), "sweep")
        st.caption(
            "A value picked from this plot is tuned on these documents. Tune holds some out."
        )


def ablations(batch: BatchState) -> None:
    with st.container(horizontal=True):
        for ablation in ABLATIONS:
            study = partial(studies.ablate, ablation=ablation)
            settings = full_model(batch.editor.settings_for(ablation.ranker))
            _button(batch, ablation.title, "ablation", study, settings)
    if rows := _last(batch, "ablation")[1]:
        components.markup(figures_table(rows), "ablation")
        with st.container(horizontal=True):
            components.download("Table as CSV", "ablation.csv", lambda: writing.to_csv(rows))
            components.download("Table as LaTeX", "ablation.tex", lambda: writing.to_latex(rows))


def _teach(batch: BatchState, space: Workspace) -> None:
    def study(evaluator: Evaluator, settings: Settings, protocol: str) -> Profile:
        return learn(lessons_in(evaluator.corpus, settings.rule.language))

    st.caption(
        "Fits fusion's weights to these labels, pulled towards the defaults, and remembers the "
        "labels' phrases. The gain is measured on documents that the fit did not see."
    )
    _button(batch, "Learn", "teach", study, Settings(DEFAULT_RANKER, None, batch.editor.lists))
    if profile := _last(batch, "teach")[1]:
        teaching.report(profile)
    if profile and profile.weights:
        rows = [(name, profile.default_weights[name], w) for name, w in profile.weights.items()]
        components.markup(
            plain_table(("Weight", "Default", "Learned"), rows, digits=".2f"), "taught"
        )
        with st.container(horizontal=True):
            teaching.download(profile)
            st.button("Use it here", on_click=batch.editor.adopt, args=(profile,))
            if st.button("Use it on Explore"):
                space.editor.adopt(profile)
                st.switch_page(frame.EXPLORE)


def tune(batch: BatchState, space: Workspace) -> None:
    if batch.editor.settings.can_be_taught:
        _teach(batch, space)
    else:
        _search(batch)


def _search(batch: BatchState) -> None:
    st.caption(
        f"Searches the sliders of {batch.editor.ranker} on the dev split, or by cross-validation "
        "where there is none, and reports on documents that the search did not see."
    )
    _button(batch, "Tune", "tune", tuning.tune, batch.editor.settings)
    ranker, tuned = _last(batch, "tune")
    if tuned:
        st.markdown(
            f"Held-out F1@10 was **{tuned.before:.2f}**; tuning gives **{tuned.difference}**."
        )
        st.caption(tuned.method)
        if tuned.values:
            components.markup(figures_table([tuned.values]), "tuned")
            st.button("Use these values", on_click=batch.editor.set, args=(tuned.values, ranker))
        else:
            st.caption("No slider value beat the starting settings.")
