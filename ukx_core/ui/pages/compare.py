"""A pinned setting beside the present one."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import UkxError
from ukx_core.files.writing import escape_markdown
from ukx_core.rankers.registry import BUILT_IN, DEFAULT_RANKER
from ukx_core.system.downloads import NotFetched
from ukx_core.ui import components, controls, frame, gold, language, ranking, stops
from ukx_core.ui.controls import SettingsEditor
from ukx_core.ui.workspace import Workspace
from ukx_core.views.rank_figures import slope_chart
from ukx_core.views.table import gold_table, plain_table

_NAMES = ("Pinned", "Present")


def pin_button(space: Workspace) -> None:
    def pin() -> None:
        space.pin(SettingsEditor.of(space.editor.settings))

    st.button(
        "Pin the present setting", icon=":material/push_pin:",
        help="Then move the sliders, and see on the Compare page what changed.",
        on_click=pin,
    )  # fmt: skip


def compare(space: Workspace, present: RankedText) -> None:
    taken = (DEFAULT_RANKER, present.settings.ranker)
    rival = next(name for name in BUILT_IN if name not in taken)
    editor = space.pinned or space.pin(SettingsEditor(rival))
    try:
        with frame.progress_bar():
            pinned = space.rank(editor.settings)
    except UkxError as error:
        st.info(escape_markdown(f"The pinned ranker, {editor.ranker}, has no ranking. {error}"))
        if isinstance(error, NotFetched) and language.offer(error.download):
            st.rerun()
        controls.ranker_picker(editor, "pinned", "Pinned ranker")
        return
    results = dict(zip(_NAMES, (pinned, present), strict=True))
    with st.container(horizontal=True):
        pin_button(space)
        with st.popover("Change the pinned setting"):
            controls.ranker_picker(editor, "pinned", "Pinned ranker")
            controls.preset_picker(editor, "pinned")
            controls.sliders(editor, "pinned", pinned.values, pinned.scores.inert)
    stops.follow("pinned", pinned)
    with st.container():
        frame.notices((n for n in pinned.notices if n not in present.notices), "Pinned")
    for column, (name, result) in zip(st.columns(2), results.items(), strict=True):
        with column:
            st.markdown(f"**{name}:** {escape_markdown(result.settings.describe())}")
            ranking.table(space, result, f"ranking-{name}")
            ranking.heatmap(space, result, f"heatmap-{name}")
            ranking.why(space, result, f"why-{name}")

    slopes, lists = st.columns([3, 2])
    with slopes:
        components.plot(slope_chart(pinned, present, _NAMES, space.top), "slopes")
        st.caption(f"A solid line is in both top {space.top}s; a dotted line is in one only.")
    with lists:
        for name, own, other in zip(_NAMES, (pinned, present), (present, pinned), strict=True):
            _only_in(space, name, own, other)
    gold.gold_box(space, present)
    if space.gold:
        named = {name: (result, space.gold_in(result)) for name, result in results.items()}
        components.markup(gold_table(named, space.top), "scores")


def _only_in(space: Workspace, name: str, own: RankedText, other: RankedText) -> None:
    rows = []
    for rank, index in enumerate(own.order[: space.top], 1):
        there = other.rank_of_phrase(own.candidates[index].text)
        if there is None or there > space.top:
            rows.append((own.candidates[index].text, rank, str(there or "–")))
    header = (f"Only {name.lower()} finds", "Rank", "In the other")
    html = plain_table(header, rows, picks=[row[0] for row in rows])
    components.markup(
        html + '<p class="muted">Nothing.</p>' * (not rows), f"only-{name}", space.select
    )
