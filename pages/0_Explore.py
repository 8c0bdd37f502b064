"""Explore: paste a text, move a slider, and see the ranking follow."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.ui import compare, detail_tabs, frame, ranking, teaching, workbench
from ukx_core.ui.session import workspace
from ukx_core.ui.workspace import Workspace


def views(space: Workspace, result: RankedText) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        ranking.table(space, result, takes_marks=True)
        ranking.scores(space, result)
        teaching.marks_box(space)
        compare.pin_button(space)
    with right:
        ranking.heatmap(space, result, takes_marks=True)
        ranking.why(space, result)
    detail_tabs.tabs(space, result)


with frame.page("Explore"):
    space = workspace()
    workbench.text_box(space)
    workbench.rank_with_sidebar(space, views)
