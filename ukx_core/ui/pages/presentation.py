"""How it works as slides. One step fills the screen, and the address holds its number."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ukx_core.explain.experiments import experiments_of
from ukx_core.explain.walkthrough import LONGEST_LIST, Walkthrough
from ukx_core.system.paths import asset
from ukx_core.ui.actions import navigation
from ukx_core.ui.state.app_state import MAIN, SLIDE
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import controls, inputs, sidebar
from ukx_core.ui.widgets.lesson import LessonParts


def present(session: Session, number: int) -> None:
    st.html(f"<style>{asset('slides.css')}</style>")
    space, count = Workspace(session), 1
    with st.container(key="slide_notices"):
        result = sidebar.rank_or_say_why(space)
    with st.container(key="slide"):
        if result and result.order:
            top, gold = min(space.top, LONGEST_LIST), space.gold_in(result)
            slides = _slides(
                space, Walkthrough.of(space.features, result, top, space.selected, gold)
            )
            count = len(slides)
            slides[min(number, count) - 1]()
    _footer(session, min(number, count), count)


def _slides(space: Workspace, walk: Walkthrough) -> list[Callable[[], None]]:
    parts = LessonParts(space, walk, is_slide=True)

    opening: list[Callable[[], None]] = [parts.introduction]
    opening += [partial(parts.side, n) for n in range(len(parts.sides))]
    opening.append(partial(parts.pipeline, navigation.go_to_step(len(opening) + 1)))
    closing = [parts.experiments] if experiments_of(walk.result) else []
    return [*opening, *(partial(parts.step, n) for n in range(len(walk))), *closing]


def _footer(session: Session, number: int, count: int) -> None:
    turn, leave = navigation.turn_slide(count), navigation.pick(SLIDE, None)
    with st.container(horizontal=True, vertical_alignment="center", key="slide_footer"):
        inputs.button("←", navigation.turn_slide(count, -1), key="previous-slide")
        st.text(f"{number} / {count}")
        inputs.button("→", navigation.turn_slide(count, 1), key="next-slide")
        inputs.slide_keys("↑ and ↓ move the slider", turn, leave)
        controls.featured_rankers(session)
        controls.reset_button(MAIN)
        inputs.button("Leave", leave)
