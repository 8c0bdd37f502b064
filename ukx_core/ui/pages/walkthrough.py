"""The page How it works. Each control stands at the step that it changes."""

from functools import partial

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.experiments import carry_out, experiments_of
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.files.escaping import escape_markdown
from ukx_core.rankers.interface import Slider
from ukx_core.rankers.interface.steps import COLLECTION
from ukx_core.ui.actions import navigation, settings
from ukx_core.ui.state.app_state import MAIN, SELECTED
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import (
    controls,
    display,
    inputs,
    messages,
    picks,
    sidebar,
    slider_stops,
)
from ukx_core.ui.widgets.slider_map import slider_map
from ukx_core.views import steps
from ukx_core.views.ranking_table import ranked_table
from ukx_core.views.walkthrough_file import walkthrough_page


def heading(session: Session) -> None:
    spec = session.state.settings.spec
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"How {escape_markdown(spec.title)} works", anchor=False)
        controls.featured_rankers(session)
        with st.container(width=170):
            controls.ranker_picker(session, MAIN, is_compact=True)
    messages.caption(spec.summary)


def steps_and_list(session: Session) -> None:
    space = Workspace(session)
    with st.container():
        result = sidebar.rank_or_say_why(space)
    if not (result and result.order):
        controls.reset_button(MAIN)
        return
    walk = Walkthrough.of(space.features, result, space.top, space.selected)
    with st.container(key="walkthrough"):
        slider_stops.follow(MAIN, space, result)
        board = slider_stops.board(space, result)
        board.sliders, board.selected, board.inputs = [], walk.followed, [walk.focus, walk.followed]
        main, side = st.columns([7, 2], gap="medium")
        with side:
            _list(space, walk)
        with main:
            with st.container():
                if walk.remark:
                    st.info(walk.remark)
            for number in range(len(walk)):
                _step(space, walk, number)
            with st.container():
                _experiments(space, result)
            picks.section(
                session, "slider-map", "Two sliders at once", partial(slider_map, space, result)
            )
            file = partial(walkthrough_page, space.features, result, space.top, space.selected)
            display.download("This walk-through as one file", "walkthrough.html", file)


def _list(space: Workspace, walk: Walkthrough) -> None:
    result = walk.result
    slider_stops.board(space, result).panels["ranking"] = partial(ranked_table, top=space.top)
    table = ranked_table(result, space.top, selected=walk.followed, earlier=space.before(result))
    display.markup(table, "ranking", navigation.pick(SELECTED))
    messages.caption(
        f"The steps follow “{result.candidates[walk.followed].text}”. Click any phrase, here or "
        "in a picture, to follow that one."
    )
    controls.reset_button(MAIN)


def _step(space: Workspace, walk: Walkthrough, number: int) -> None:
    result, step = walk.result, walk.step(number, walk.result)
    board = slider_stops.board(space, result)
    text_key, worked_key, picture_key = (f"{n}-{number}" for n in ("step", "worked", "picture"))

    def views_at(at: RankedText) -> dict[str, str]:
        own = step if at is result else walk.step(number, at)
        worked = steps.worked(walk, own, at)
        return {worked_key: worked, picture_key: steps.picture(walk, own, at)}

    board.still.append(text_key)
    shown = views_at(result)
    words, picture = st.columns([4, 5], gap="medium")
    with words:
        display.markup(steps.explanation(number, step, result), text_key)
        for name in step.parameters:
            if name == COLLECTION:
                sidebar.collection_picker(space)
                continue
            parameter = result.parameters[name]
            is_new = name not in board.views_of_slider
            if isinstance(parameter, Slider) and not parameter.structural and is_new:
                board.sliders.append(parameter)
                board.views_of_slider[name] = views_at
            notes = [controls.no_effect(result.scores.inert.get(name))]
            value, is_live = result.values[name], name in board.views_of_slider
            controls.control(
                space.session, MAIN, parameter, value, notes, is_live=is_live, where=text_key
            )
        display.markup(shown[worked_key], worked_key)
    with picture:
        display.markup(shown[picture_key], picture_key, navigation.pick(SELECTED))
    st.divider()


def _experiments(space: Workspace, result: RankedText) -> None:
    if experiments := experiments_of(result):
        st.subheader("Experiments", anchor=False)
        st.caption("Each starts from the sliders' defaults. Undo takes you back.")
    for each in experiments:
        inputs.button(each.title, settings.try_experiment(each.title))
        if space.session.state.picks.get(settings.EXPERIMENT) == each.title:
            outcome = carry_out(space.features, result, each, space.top)
            if outcome.result.values == result.values:  # No slider has moved since.
                messages.notices([outcome.report])
