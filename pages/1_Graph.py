"""Graph: the network behind the ranking."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import layout, ranking_views, sidebar
from ukx_core.ui.widgets.paste_box import paste_box


def views(space: Workspace, result: RankedText) -> None:
    left, right = st.columns([2, 1])
    with left:
        ranking_views.graph(space, result)
    with right:
        ranking_views.table(space, result)
        ranking_views.scores(space, result)
        ranking_views.why(space, result)


with layout.page("Graph") as session:
    with st.expander("Text"):
        paste_box(session)
    sidebar.rank_with_sidebar(session, views)
