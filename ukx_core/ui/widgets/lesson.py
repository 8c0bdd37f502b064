"""The parts of a walk-through, which How it works shows all together or slide by slide."""

from functools import cached_property, partial

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.experiments import carry_out, experiments_of
from ukx_core.explain.opening import Side, opening
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.rankers.interface import Slider, Step
from ukx_core.rankers.interface.steps import COLLECTION
from ukx_core.ui.actions import navigation, settings
from ukx_core.ui.actions.registry import Message
from ukx_core.ui.state.app_state import MAIN, SELECTED
from ukx_core.ui.state.workspace import Workspace
from ukx_core.ui.widgets import controls, display, inputs, picks, sidebar, slider_stops
from ukx_core.ui.widgets.slider_map import head_map
from ukx_core.views import steps


class LessonParts:
    """Each control stands at the step that it changes. `assets/app.css` lays the parts out."""

    def __init__(self, space: Workspace, walk: Walkthrough, is_slide: bool = False) -> None:
        self._space, self._walk, self._result, self._is_slide = space, walk, walk.result, is_slide
        slider_stops.follow(MAIN, space, walk.result)
        board = self._board = slider_stops.board(space, walk.result)
        board.sliders, board.selected, board.top = [], walk.followed, walk.top
        board.inputs = [walk.focus, walk.followed]

    @cached_property
    def sides(self) -> list[Side]:
        return opening(self._space.features, self._walk)

    @cached_property
    def told(self) -> list[Step]:
        return [self._walk.step(number, self._result) for number in range(len(self._walk))]

    def ranking(self) -> None:
        walk, result = self._walk, self._result
        self._board.panels["ranking"] = partial(steps.ranking, walk)
        html = steps.ranking(walk, result, walk.followed, self._space.before(result))
        display.markup(html, "ranking", navigation.pick(SELECTED))

    def introduction(self) -> None:
        display.markup(steps.introduction(self._walk), "introduction")

    def side(self, number: int) -> None:
        words, picture, finding, listed = steps.side(self._walk, self.sides[number])
        with st.container(key=f"section_opening-{number}"):
            display.markup(words, f"opening-{number}")
            display.markup(picture, f"picture-opening-{number}")
            display.markup(finding, f"finding-{number}")
            display.markup(listed, f"own-list-{number}")

    def pipeline(self, on_step: Message | None = None) -> None:
        """Without `on_step`, a click on a stage scrolls to its step."""
        display.markup(steps.pipeline(self._walk, self.told), "pipeline", on_step)

    def step(self, number: int) -> None:
        walk, step = self._walk, self.told[number]
        text_key, worked_key, picture_key = (f"{n}-{number}" for n in ("step", "worked", "picture"))

        def views_at(at: RankedText) -> dict[str, str]:
            own = step if at is self._result else walk.step(number, at)
            picture = {picture_key: steps.picture(walk, own, at)}
            return (
                picture if self._is_slide else picture | {worked_key: steps.worked(walk, own, at)}
            )

        shown = views_at(self._result)
        with st.container(key=f"section_step-{number}"):
            display.markup(steps.explanation(number, step, self._result), text_key)
            display.markup(shown[picture_key], picture_key, navigation.pick(SELECTED))
            with st.container():
                for name in self._controls_of(step):
                    if self._control(name, text_key):
                        self._board.views_of_slider[name] = views_at
                        self._board.still.append(text_key)
                if "heads" in self._controls_of(step):
                    draw = partial(head_map, self._space, self._result, walk.top)
                    picks.section(self._space.session, "head-map", "Every layer and head", draw)
            if self._is_slide:
                self.ranking()
            else:
                display.markup(shown[worked_key], worked_key)

    def _controls_of(self, step: Step) -> list[str]:
        """A slide has room for one slider, and offers no collection and no model."""
        if not self._is_slide:
            return list(step.parameters)
        left_out = [
            COLLECTION,
            *(each.name for each in self._result.settings.spec.model_parameters),
        ]
        names = [name for name in step.parameters if name not in left_out]
        sliders = [name for name in names if isinstance(self._result.parameters[name], Slider)]
        return [name for name in names if name not in sliders[1:]]

    def _control(self, name: str, where: str) -> bool:
        """Draw a control, and say whether its step follows it during a drag."""
        if name == COLLECTION:
            sidebar.collection_picker(self._space)
            return False
        result, parameter, is_live = self._result, self._result.parameters[name], False
        if isinstance(parameter, Slider) and not parameter.structural:
            is_live = name not in self._board.views_of_slider
            self._board.sliders += [parameter] if is_live else []
        notes = [controls.no_effect(result.scores.inert.get(name))]
        controls.control(
            self._space.session, MAIN, parameter, result.values[name], notes,
            is_live=is_live, where=where, dev_top=self._walk.top,
        )  # fmt: skip
        return is_live

    def experiments(self) -> None:
        space, result = self._space, self._result
        with st.container(key="section_experiments"):
            display.markup(steps.experiments_text(self._walk), "experiments")
            with st.container(gap="xsmall"):
                report = ""
                for each in experiments_of(result):
                    inputs.button(each.title, settings.try_experiment(each.title))
                    if space.session.state.picks.get(settings.EXPERIMENT) == each.title:
                        outcome = carry_out(space.features, self._walk, each)
                        if outcome.result.values == result.values:  # No slider has moved since.
                            report = steps.finding(outcome.report)
                display.markup(report, "report")
            if self._is_slide:
                self.ranking()
