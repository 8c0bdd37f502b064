"""A pinned setting beside the present one."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import UkxError
from ukx_core.files.escaping import escape_markdown
from ukx_core.files.table import Table
from ukx_core.rankers.prompting.chat import NotSent
from ukx_core.ui.actions import settings
from ukx_core.ui.state.app_state import PINNED
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import (
    controls,
    display,
    download_offers,
    inputs,
    language_model,
    messages,
    ranking_views,
    slider_stops,
)
from ukx_core.ui.widgets.gold_box import gold_box
from ukx_core.views.figure import figure, phrase_picks
from ukx_core.views.rank_figures import slope_chart
from ukx_core.views.ranking_table import gold_table

_NAMES = ("Pinned", "Present")


def pin_button() -> None:
    about = "Then move the sliders, and see on the Compare page what changed."
    inputs.button("Pin the present setting", settings.pin(), icon="push_pin", help=about)


def compare(space: Workspace, present: RankedText) -> None:
    session, choices = space.session, space.session.state.choices_at(PINNED)
    try:
        pinned = space.rank(choices.settings())
    except UkxError as error:
        if isinstance(error, NotSent):
            language_model.offer_to_send(session, error.question, PINNED)
        else:
            messages.notices([f"The pinned ranker, {choices.ranker}, has no ranking. {error}"])
        download_offers.offer_remedy(error)
        controls.ranker_picker(session, PINNED, "Pinned ranker")
        return
    results = dict(zip(_NAMES, (pinned, present), strict=True))
    with st.container(horizontal=True):
        pin_button()
        with st.popover("Change the pinned setting"):
            controls.ranker_picker(session, PINNED, "Pinned ranker")
            controls.preset_picker(session, PINNED)
            controls.sliders(session, PINNED, pinned)
    slider_stops.follow(PINNED, space, pinned)
    with st.container():
        messages.notices((n for n in pinned.notices if n not in present.notices), "Pinned")
    for column, (name, result) in zip(st.columns(2), results.items(), strict=True):
        with column:
            st.markdown(f"**{name}:** {escape_markdown(result.settings.describe())}")
            ranking_views.table(space, result, f"ranking-{name}")
            with st.container():
                language_model.transcript(session, result, name)
            ranking_views.heatmap(space, result, f"heatmap-{name}")
            ranking_views.why(space, result, f"why-{name}", offers_jump=result is present)

    slopes, lists = st.columns([3, 2])
    with slopes:
        followed = ranking_views.selected_in(space, present)
        drawn = slope_chart(results, space.top, phrase_picks(present, followed))
        caption = f"A solid line is in both top {space.top}s; a dotted line is in one only."
        display.markup(
            figure("two rankings", drawn, caption), "slopes", ranking_views.selecting(space)
        )
    with lists:
        for name, own, other in zip(_NAMES, (pinned, present), (present, pinned), strict=True):
            _only_in(space, name, own, other)
    gold_box(space, present)
    if space.answers.gold:
        named = {name: (result, space.gold_in(result)) for name, result in results.items()}
        display.markup(gold_table(named, space.top), "scores")


def _only_in(space: Workspace, name: str, own: RankedText, other: RankedText) -> None:
    rows = []
    for index in own.order[: space.top]:
        phrase = own.candidates[index].text
        there = other.find(phrase)
        if there is None or there not in other.rank_of:
            rows.append((phrase, own.spelled_rank(index), "–"))
        elif other.rank_of[there] > space.top:
            rows.append((phrase, own.spelled_rank(index), other.spelled_rank(there)))
    header = (f"Only {name.lower()} finds", "Rank", "In the other")
    html = Table(header, rows).html(picks=[row[0] for row in rows])
    if not rows:
        html += '<p class="muted">Nothing.</p>'
    display.markup(html, f"only-{name}", ranking_views.selecting(space))
