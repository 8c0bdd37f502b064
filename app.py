"""Explore: paste a text, move a slider, and see the ranking follow."""

import streamlit as st

from ukx_core.result import Result
from ukx_core.ui import compare, depth, frame, ranking, teaching, workbench
from ukx_core.ui.session import workspace
from ukx_core.ui.workspace import Workspace


def views(space: Workspace, result: Result) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        ranking.table(space, result, takes_marks=True)
        ranking.scores(space, result)
        teaching.marks_box(space)
        compare.pin_button(space)
    with right:
        ranking.heatmap(space, result, takes_marks=True)
        ranking.why(space, result)
    depth.tabs(space, result)


with frame.page("Explore"):
    space = workspace()
    workbench.text_box(space)
    workbench.rank_with_sidebar(space, views)
