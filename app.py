"""Explore: paste a text, move a slider, and see the ranking follow."""

import streamlit as st

from ukx_core.result import Result
from ukx_core.ui import compare, depth, frame, ranking, workbench
from ukx_core.ui.session import workspace
from ukx_core.ui.workspace import Workspace


def views(space: Workspace, result: Result) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        ranking.table(space, result)
        ranking.scores(space, result)
        compare.pin_button(space)
    with right:
        ranking.heatmap(space, result)
        ranking.why(space, result)
    depth.tabs(space, result)


with frame.page("Explore"):
    space = workspace()
    workbench.text_box(space)
    workbench.rank_with_sidebar(space, views)
