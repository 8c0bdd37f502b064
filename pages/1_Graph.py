"""Graph: the network behind the ranking."""

import streamlit as st

from ukx_core.ui import frame, ranking, workbench
from ukx_core.ui.workspace import workspace

with frame.page("Graph"):
    space = workspace()
    with st.expander("Text"):
        workbench.text_box(space)
    if result := workbench.rank_with_sidebar(space):
        left, right = st.columns([2, 1])
        with left:
            ranking.graph(space, result)
        with right:
            ranking.table(space, result)
            ranking.why(space, result)
