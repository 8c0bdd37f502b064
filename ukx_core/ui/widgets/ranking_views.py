"""The table, heatmap and graph of a ranking. A phrase picked in one is selected in all."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.fate import fate
from ukx_core.files.escaping import escape_html
from ukx_core.rankers.registry import all_rankers
from ukx_core.ui.actions import marks, navigation, settings
from ukx_core.ui.actions.registry import Message
from ukx_core.ui.state.app_state import DRAWN, LINKS, MAIN
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import controls, display, inputs, messages, picks, slider_stops
from ukx_core.views.graph import GraphView, graphml
from ukx_core.views.heatmap import Shading
from ukx_core.views.heatmap import heatmap as heatmap_html
from ukx_core.views.ranking_table import gold_table, ranked_table
from ukx_core.views.why import score_parts


def selecting(space: Workspace) -> Message:
    return navigation.select(space.selection_pick)


def selected_in(space: Workspace, result: RankedText) -> int | None:
    index = result.find(space.selected) if space.selected else None
    return index if index in result.rank_of else None


def panel(
    space: Workspace, result: RankedText, key: str, draw: Callable[[RankedText], str]
) -> None:
    """Show a view that is drawn again at each stop of a slider."""
    slider_stops.board(space, result).panels[key] = draw
    display.markup(draw(result), key)


def table(
    space: Workspace, result: RankedText, key: str = "ranking", target: marks.Target | None = None
) -> None:
    """With a `target`, the rows can be ticked and crossed."""
    board = slider_stops.board(space, result)
    draw = partial(ranked_table, top=space.top, correct=board.gold.correct)
    if target:
        rejected = {index for index in map(result.find, space.marks.rejected) if index is not None}
        accepted = () if space.has_sample_gold else board.gold.correct
        draw = partial(draw, accepted=accepted, rejected=rejected)
    board.panels[key] = draw
    html = draw(result, selected=selected_in(space, result), earlier=space.before(result))
    display.markup(html, key, selecting(space), marks.mark(target) if target else None)


def scores(space: Workspace, result: RankedText) -> None:
    if space.answers.gold:
        name, gold, top = result.settings.ranker, space.gold_in(result), space.top
        panel(space, result, "scores", lambda at: gold_table({name: (at, gold)}, top))
    if space.has_sample_gold:
        st.caption("✓ marks the sample's model-labelled answers. Your own marks take their place.")


def heatmap(
    space: Workspace, result: RankedText, key: str = "heatmap", target: marks.Target | None = None
) -> None:
    # A browser stalls on a book's worth of shaded phrases, so a long text comes in parts.
    starts = [start for start, _ in result.document.spans[:: slider_stops.MOST_TOKENS]]
    parts = list(itertools.pairwise([0, *starts[1:], len(result.document.text)]))
    part = parts[picks.page_of(space.session, f"{key}-part", "Part of the text", len(parts))]
    shaded(space, result, key, Shading(excerpt=part), target)


def shaded(
    space: Workspace,
    result: RankedText,
    key: str,
    shading: Shading,
    target: marks.Target | None = None,
) -> None:
    board = slider_stops.board(space, result)
    gold = () if space.has_sample_gold else board.gold.words  # The list already marks those.
    shading = board.heatmaps[key] = replace(shading, gold=gold)
    html = heatmap_html(result, space.top, shading, selected_in(space, result))
    display.markup(html, key, selecting(space), marks.mark(target) if target else None)


def graph(space: Workspace, result: RankedText) -> None:
    if result.scores.graph is None:
        messages.notices([f"{result.settings.ranker} builds no graph of phrases. These do:"])
        with st.container(horizontal=True):
            for name in (name for name, spec in all_rankers().items() if spec.has_graph):
                inputs.button(name, settings.choose_ranker(MAIN, name))
        return
    drawing = st.container()
    for column, slider in zip(st.columns(2), (DRAWN, LINKS), strict=True):
        with column:
            controls.view_slider(space.session, slider)
    state = space.session.state
    board = slider_stops.board(space, result)
    board.graph = GraphView(result, state.drawn, state.links)
    board.inputs += [board.graph.nodes, state.drawn, state.links]
    page = board.graph.page()
    index = selected_in(space, result)
    with drawing:
        selected = None if index is None else result.candidates[index].text
        display.graph(page, "graph", selected, selecting(space))
    with st.container(horizontal=True):
        display.download("Whole graph as GraphML", "graph.graphml", lambda: graphml(result))
        display.download("This view as HTML", "graph.html", lambda: str(page))


def why(space: Workspace, result: RankedText, key: str = "why", offers_jump: bool = True) -> None:
    if space.selected is None:
        st.caption(":material/touch_app: Click a phrase to see why it ranks where it does.")
        return
    with st.container(border=True):
        index = selected_in(space, result)
        if index is None:
            said = f"{space.selected}: {fate(result, space.selected).message}"
            display.markup(f'<p class="why">{escape_html(said)}</p>', key)
        else:
            display.markup(score_parts(result, index), key)
        if offers_jump:
            inputs.jump("Why it ranks there", key)
