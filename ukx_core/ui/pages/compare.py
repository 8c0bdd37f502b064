"""A pinned setting beside the present one."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import UkxError
from ukx_core.files.escaping import escape_markdown
from ukx_core.files.table import Table
from ukx_core.rankers.registry import BUILT_IN, DEFAULT_RANKER
from ukx_core.ui.state.app_state import PINNED, AppState
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import (
    controls,
    display,
    download_offers,
    messages,
    ranking_views,
    slider_stops,
)
from ukx_core.ui.widgets.gold_box import gold_box
from ukx_core.views.figure import figure, phrase_picks
from ukx_core.views.rank_figures import slope_chart
from ukx_core.views.ranking_table import gold_table

_NAMES = ("Pinned", "Present")


def pin_button(space: Workspace) -> None:
    st.button(
        "Pin the present setting", icon=":material/push_pin:",
        help="Then move the sliders, and see on the Compare page what changed.",
        on_click=space.session.change, args=("the pin", AppState.with_pin),
    )  # fmt: skip


def compare(space: Workspace, present: RankedText) -> None:
    if PINNED not in space.session.state.choices:
        rival = next(n for n in BUILT_IN if n not in (DEFAULT_RANKER, present.settings.ranker))
        space.session.fill_in(AppState.with_choices, PINNED, RankerChoices.with_ranker, rival)
    editor = Editor(space.session, PINNED)
    try:
        with messages.progress_bar():
            pinned = space.rank(editor.settings)
    except UkxError as error:
        messages.notices([f"The pinned ranker, {editor.choices.ranker}, has no ranking. {error}"])
        download_offers.offer_remedy(error)
        controls.ranker_picker(editor, "Pinned ranker")
        return
    results = dict(zip(_NAMES, (pinned, present), strict=True))
    with st.container(horizontal=True):
        pin_button(space)
        with st.popover("Change the pinned setting"):
            controls.ranker_picker(editor, "Pinned ranker")
            controls.preset_picker(editor)
            controls.sliders(editor, pinned)
    slider_stops.follow(PINNED, pinned)
    with st.container():
        messages.notices((n for n in pinned.notices if n not in present.notices), "Pinned")
    for column, (name, result) in zip(st.columns(2), results.items(), strict=True):
        with column:
            st.markdown(f"**{name}:** {escape_markdown(result.settings.describe())}")
            ranking_views.table(space, result, f"ranking-{name}")
            ranking_views.heatmap(space, result, f"heatmap-{name}")
            ranking_views.why(space, result, f"why-{name}")

    slopes, lists = st.columns([3, 2])
    with slopes:
        followed = ranking_views.selected_in(space, present)
        drawn = slope_chart(results, space.top, phrase_picks(present, followed))
        caption = f"A solid line is in both top {space.top}s; a dotted line is in one only."
        display.markup(figure("two rankings", drawn, caption), "slopes", space.select)
    with lists:
        for name, own, other in zip(_NAMES, (pinned, present), (present, pinned), strict=True):
            _only_in(space, name, own, other)
    gold_box(space, present)
    if space.marks.gold:
        named = {name: (result, space.gold_in(result)) for name, result in results.items()}
        display.markup(gold_table(named, space.top), "scores")


def _only_in(space: Workspace, name: str, own: RankedText, other: RankedText) -> None:
    rows = []
    for index in own.order[: space.top]:
        phrase = own.candidates[index].text
        there = other.find(phrase)
        if there is None or there not in other.rank_of:
            rows.append((phrase, own.spelled_rank(index), "–"))
        elif other.place_of[there] > space.top:
            rows.append((phrase, own.spelled_rank(index), other.spelled_rank(there)))
    header = (f"Only {name.lower()} finds", "Rank", "In the other")
    html = Table(header, rows).html(picks=[row[0] for row in rows])
    display.markup(
        html + '<p class="muted">Nothing.</p>' * (not rows), f"only-{name}", space.select
    )
