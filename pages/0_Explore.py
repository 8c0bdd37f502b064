"""Explore: paste a text, move a slider, and see the ranking follow."""

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.ui.pages import compare, explore_tabs
from ukx_core.ui.state.page_titles import HOW_IT_WORKS
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import controls, inputs, language_model, ranking_views, sidebar, teaching
from ukx_core.ui.widgets.paste_box import paste_box


def draw(session: Session) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("**Keyphrase extraction** finds the phrases that say what a text is about.")
        controls.featured_rankers(session)
        inputs.links("each-step", {HOW_IT_WORKS: "See each step"}, icon="school")
    paste_box(session)
    sidebar.rank_with_sidebar(session, views)


def views(space: Workspace, result: RankedText) -> None:
    left, right = st.columns([2, 3], gap="medium")
    target = space.session.state.shown
    with left:
        ranking_views.table(space, result, target=target)
        with st.container():
            ranking_views.scores(space, result)
        with st.container():
            teaching.marks_box(space, target)
        compare.pin_button()
    with right:
        ranking_views.heatmap(space, result, target=target)
        ranking_views.why(space, result)
        language_model.transcript(space.session, result, "main")
    explore_tabs.tabs(space, result)
