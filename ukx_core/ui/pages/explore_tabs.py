"""The tabs under a ranking. Each does its work only while it is open."""

from functools import partial

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain import what_if
from ukx_core.explain.fate import fate
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.files.escaping import escape_html, escape_markdown
from ukx_core.files.table import Table
from ukx_core.rankers.registry import all_rankers
from ukx_core.ui.actions import navigation, settings
from ukx_core.ui.pages.export_tab import export
from ukx_core.ui.state.app_state import EXPECTED, MAIN
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import display, inputs, messages, picks, ranking_views
from ukx_core.ui.widgets.gold_box import gold_box
from ukx_core.ui.widgets.slider_map import slider_map
from ukx_core.views import steps
from ukx_core.views.figure import draw, figure, phrase_picks
from ukx_core.views.interactive import interactive
from ukx_core.views.rank_figures import embedding_map, rank_curves
from ukx_core.views.why import tagged_words

_LEADERS, _LONGEST_PHRASE, _BOXED = 7, 2_000, "boxed-phrases"


def tabs(space: Workspace, result: RankedText) -> None:
    panels = {
        "Why not this one?": _why_not,
        "What a slider does": _intuition,
        "Two sliders at once": slider_map,
        "Map": _map,
        "Gold": gold_box,
        "Export": export,
    }
    drawn = {name: partial(panel, space, result) for name, panel in panels.items()}
    picks.tabs(space.session, "depth", drawn)


def _why_not(space: Workspace, result: RankedText) -> None:
    expected = str(space.session.state.picks.get(EXPECTED) or "")
    label, message = "A phrase that you expected", navigation.pick(EXPECTED)
    inputs.field(EXPECTED, label, expected, message, is_live=True, longest=_LONGEST_PHRASE)
    if not (typed := expected.strip()):
        return
    found = fate(result, typed)
    tags = tagged_words(result, found.words) if found.words else ""
    rule = f' <span class="muted">Rule: {found.rule}.</span>' if found.rule else ""
    display.markup(f"<p>{escape_html(found.message)}{rule}</p>{tags}", "fate")
    if found.candidate is None or result.place_of.get(found.candidate, space.top + 1) <= space.top:
        return
    suggestions = what_if.suggestions(space.features, result, found.candidate, space.top)
    if not suggestions:
        st.caption(f"No single slider brings it into the top {space.top}.")
    for each in suggestions:
        label = f"Set {each.parameter.title} to {each.value:g} for rank {each.rank}"
        ranker = result.settings.ranker
        inputs.button(label, settings.set_value(MAIN, ranker, each.parameter.name, each.value))


def _intuition(space: Workspace, result: RankedText) -> None:
    ranker = result.settings.ranker
    of_model = result.settings.spec.model_parameters
    offered = {name: p for name, p in result.parameters.items() if p.grid and p not in of_model}
    if result.settings.spec.asks_endpoint:  # Each value of these would be another request.
        offered = {name: each for name, each in offered.items() if not each.structural}
    titles = {name: parameter.title for name, parameter in offered.items()}
    name = picks.one_of(space.session, f"studied-{ranker}", "Parameter", titles)
    messages.caption(offered[name].help)
    if name in result.scores.inert:
        st.info(f"It has no effect here: {result.scores.inert[name]}.")
        return
    curves, beside = st.columns(2, gap="medium")
    selected, select = ranking_views.selected_in(space, result), ranking_views.selecting(space)
    with curves:
        leaders = [i for place, i in enumerate(result.order) if place < _LEADERS or i == selected]
        rankings = what_if.across_range(space.features, result, offered[name])
        lines = rank_curves(result, offered[name], rankings, leaders)
        caption = "Phrases with the same score share a rank, so their lines meet."
        if all(other.order == result.order for other in rankings.values()):
            caption = "On this text the order is the same at every value tried."
        drawn = draw(lines, phrase_picks(result, selected))
        display.markup(figure(f"ranks across {name}", drawn, caption), "curves", select)
    walk = Walkthrough.of(space.features, result, space.top, space.selected, space.gold_in(result))
    told = (walk.step(number, result) for number in range(len(walk)))
    if step := next((each for each in told if name in each.parameters), None):
        with beside:
            st.markdown(f"**{escape_markdown(step.title)}**")
            display.markup(steps.picture(walk, step, result), "mechanism", select)


def _map(space: Workspace, result: RankedText) -> None:
    if result.scores.vectors is None or result.scores.document_vector is None:
        others = ", ".join(name for name, spec in all_rankers().items() if spec.has_vectors)
        messages.notices([f"{result.settings.ranker} has no phrase vectors. These do: {others}."])
        return
    points = embedding_map(result)
    followed = phrase_picks(result, ranking_views.selected_in(space, result))
    drawn = interactive(points, followed, draw(points, followed))
    caption = (
        f"The best {len(points.labels) - 1} phrases, with their ranks, on the two main axes of the "
        "ranker's vectors (PCA). Phrases near each other are alike to the model, but two axes "
        "cannot keep every distance. Point at one for its name, or drag a box to list several."
    )
    select = ranking_views.selecting(space)
    plot, listed = st.columns([3, 2], gap="medium")
    with plot:
        display.markup(figure("map", drawn, caption), "map", select, on_box=navigation.pick(_BOXED))
    boxed = space.session.state.picks.get(_BOXED)
    rows = zip(points.notes[1:], points.labels[1:], strict=True)
    if inside := [row for row in rows if isinstance(boxed, tuple) and row[1] in boxed]:
        with listed:
            table = Table(("Rank", "In your box"), inside)
            display.markup(
                table.html(picks=[row[1] for row in inside], scroll=True), "boxed", select
            )
