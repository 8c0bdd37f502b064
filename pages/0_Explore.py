"""Explore: paste a text, move a slider, and see the ranking follow."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.ui.pages import compare, explore_tabs
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import controls, layout, ranking_views, sidebar, teaching
from ukx_core.ui.widgets.paste_box import paste_box


def views(space: Workspace, result: RankedText) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        ranking_views.table(space, result, takes_marks=True)
        ranking_views.scores(space, result)
        teaching.marks_box(space)
        compare.pin_button(space)
    with right:
        ranking_views.heatmap(space, result, takes_marks=True)
        ranking_views.why(space, result)
    explore_tabs.tabs(space, result)


with layout.page("Explore") as session:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Keyphrase extraction** finds the phrases that say what a text is about.")
        controls.featured_rankers(Editor(session))
        st.page_link(layout.HOW_IT_WORKS, label="See each step", icon=":material/school:")
    paste_box(session)
    sidebar.rank_with_sidebar(session, views)
