"""The page How it works: a paper's problem, its idea, and its steps one under another."""

from functools import partial

import streamlit as st

from ukx_core.explain.experiments import experiments_of
from ukx_core.explain.walkthrough import PHRASES, Walkthrough
from ukx_core.files.escaping import escape_markdown
from ukx_core.ui.actions import navigation
from ukx_core.ui.state.app_state import MAIN
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import controls, display, inputs, messages, picks, sidebar
from ukx_core.ui.widgets.lesson import LessonParts
from ukx_core.ui.widgets.slider_map import slider_map
from ukx_core.views.offline.pages import walkthrough_page

_LARGE = "large-pictures"


def heading(session: Session) -> None:
    spec = session.state.settings.spec
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"How {escape_markdown(spec.title)} works", anchor=False)
        controls.featured_rankers(session)
        with st.container(width=170):
            controls.ranker_picker(session, MAIN, is_compact=True)
        inputs.button("Present", navigation.present(), icon="co_present")
    messages.caption(spec.summary)


def steps_and_list(session: Session) -> None:
    space = Workspace(session)
    with st.container():
        result = sidebar.rank_or_say_why(space)
    if not (result and result.order):
        controls.reset_button(MAIN)
        return
    gold, is_large = space.gold_in(result), bool(session.state.picks.get(_LARGE))
    walk = Walkthrough.of(
        space.features, result, space.top, space.selected, gold, is_large=is_large
    )
    parts = LessonParts(space, walk)
    with st.container(key="walkthrough"):
        main, side = st.columns([7, 2], gap="medium")
        with side:
            parts.ranking()
            _about_the_list(space, walk)
        with main:
            with st.container():
                parts.introduction()
                for number in range(len(parts.sides)):
                    parts.side(number)
            parts.pipeline()
            with st.container():
                if len(result.candidates) > PHRASES:
                    picks.switch(session, _LARGE, "Larger pictures", False, captions=[walk.remark])
            for number in range(len(walk)):
                parts.step(number)
            with st.container():
                if experiments_of(result):
                    parts.experiments()
            picks.section(
                session, "slider-map", "Two sliders at once", partial(slider_map, space, result)
            )
            file = partial(
                walkthrough_page, space.features, result, space.top, space.selected, gold
            )
            display.download("This walk-through as one file", "walkthrough.html", file)


def _about_the_list(space: Workspace, walk: Walkthrough) -> None:
    labels = " The sample's right answers are model-labelled." if space.has_sample_gold else ""
    if walk.top < space.top:
        st.caption(f"This text has so few phrases that the list stops at {walk.top}.")
    messages.caption(
        f"The steps follow “{walk.result.candidates[walk.followed].text}”. Click any phrase, here "
        f"or in a step's picture, to follow that one.{labels}"
    )
    controls.reset_button(MAIN)
