"""Graph: the network behind the ranking."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.ui import frame, ranking, workbench
from ukx_core.ui.session import workspace
from ukx_core.ui.workspace import Workspace


def views(space: Workspace, result: RankedText) -> None:
    left, right = st.columns([2, 1])
    with left:
        ranking.graph(space, result)
    with right:
        ranking.table(space, result)
        ranking.scores(space, result)
        ranking.why(space, result)


with frame.page("Graph"):
    space = workspace()
    with st.expander("Text"):
        workbench.text_box(space)
    workbench.rank_with_sidebar(space, views)
