"""Graph: the network behind the ranking."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import ranking_views, sidebar
from ukx_core.ui.widgets.paste_box import folded_paste_box


def draw(session: Session) -> None:
    folded_paste_box(session)
    sidebar.rank_with_sidebar(session, views)


def views(space: Workspace, result: RankedText) -> None:
    left, right = st.columns([2, 1])
    with left:
        ranking_views.graph(space, result)
    with right:
        ranking_views.table(space, result)
        ranking_views.scores(space, result)
        ranking_views.why(space, result)
