"""The tabs under a ranking. Each does its work only while it is open."""

from functools import partial

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain import what_if
from ukx_core.explain.fate import fate
from ukx_core.files.escaping import escape_html, escape_markdown
from ukx_core.rankers.registry import all_rankers
from ukx_core.ui.pages.export_tab import export
from ukx_core.ui.state.app_state import EXPECTED
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import display, inputs, messages, picks, ranking_views
from ukx_core.ui.widgets.gold_box import gold_box
from ukx_core.views import mechanism_figures
from ukx_core.views.rank_figures import rank_curves
from ukx_core.views.why import tagged_words

_LEADERS = 7


def tabs(space: Workspace, result: RankedText) -> None:
    panels = {
        "Why not this one?": _why_not,
        "What a slider does": _intuition,
        "Map": _map,
        "Equations": _equations,
        "Gold": gold_box,
        "Export": export,
    }
    drawn = {name: partial(draw, space, result) for name, draw in panels.items()}
    picks.tabs(space.session, "depth", drawn)


def _why_not(space: Workspace, result: RankedText) -> None:
    expected = str(space.session.state.picks.get(EXPECTED) or "")
    inputs.text_box(space.session, EXPECTED, "A phrase that you expected", expected, st.text_input)
    if not (typed := expected.strip()):
        return
    found = fate(result, typed)
    tags = tagged_words(result, found.words) if found.words else ""
    rule = f' <span class="muted">Rule: {found.rule}.</span>' if found.rule else ""
    display.markup(f"<p>{escape_html(found.message)}{rule}</p>{tags}", "fate")
    if found.candidate is None or result.rank_of.get(found.candidate, space.top + 1) <= space.top:
        return
    with messages.progress_bar():
        suggestions = what_if.suggestions(space.features, result, found.candidate, space.top)
    if not suggestions:
        st.caption(f"No single slider brings it into the top {space.top}.")
    for each in suggestions:
        label = f"Set {each.parameter.title} to {each.value:g} for rank {each.rank}"
        st.button(
            escape_markdown(label),
            on_click=Editor(space.session).set, args=({each.parameter.name: each.value},),
        )  # fmt: skip


def _intuition(space: Workspace, result: RankedText) -> None:
    ranker = result.settings.ranker
    offered = {name: p for name, p in result.settings.parameters.items() if p.grid}
    name = picks.one_of(
        space.session, f"studied-{ranker}", "Parameter", offered,
        format_func=lambda name: offered[name].title,
    )  # fmt: skip
    messages.caption(offered[name].help)
    if name in result.scores.inert:
        st.info(f"It has no effect here: {result.scores.inert[name]}.")
        return
    mechanism = result.scores.plots.get(name)
    curves, *beside = st.columns([3, 2] if mechanism else 1)
    with curves, messages.progress_bar():
        selected = ranking_views.selected_in(space, result)
        leaders = [i for rank, i in enumerate(result.order) if rank < _LEADERS or i == selected]
        rankings = what_if.across_range(space.features, result, offered[name])
        display.plot(rank_curves(result, offered[name], rankings, leaders), "curves")
        if all(other.order == result.order for other in rankings.values()):
            st.caption("On this text the order is the same at every value tried.")
    if mechanism:
        with beside[0]:
            display.plot(mechanism_figures.mechanism_plot(shown := mechanism()), "mechanism")
            st.caption(shown.caption)


def _map(space: Workspace, result: RankedText) -> None:
    if result.scores.vectors is None or result.scores.document_vector is None:
        others = ", ".join(name for name, spec in all_rankers().items() if spec.has_vectors)
        messages.notices([f"{result.settings.ranker} has no phrase vectors. These do: {others}."])
        return
    display.plot(mechanism_figures.embedding_map(result, space.top), "map")
    st.caption(
        "The ranker's vectors on their two main axes (PCA). Phrases near each other are alike "
        "to the model; size is score, and numbers are ranks. Two axes cannot keep every distance."
    )


def _equations(space: Workspace, result: RankedText) -> None:
    st.markdown(escape_markdown(result.settings.spec.summary))
    for equation in result.settings.spec.equations:
        st.latex(equation)
