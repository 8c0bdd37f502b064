"""The walk-through and its slides, which are one view in two layouts."""

import pickle
from typing import Any

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.experiments import carry_out, experiments_of
from ukx_core.explain.grid import Grid
from ukx_core.explain.opening import opening
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.rankers.interface import Choice, Step, Switch
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.saved_format import Json
from ukx_core.views import steps
from ukx_core.views.page import Trusted


class LessonView:
    name = "lesson"

    def __init__(self, features: Features, walk: Walkthrough) -> None:
        self._features, self._walk = features, walk
        self._told = [walk.step(number, walk.result) for number in range(len(walk))]
        self._experiments = experiments_of(walk.result)
        self._drawn: dict[bytes, str] = {}
        self.grid = Grid(features, walk.result, self._controls())
        kept = set(walk.result.parameters).difference(each.name for each in self.grid.values)
        outcomes = [carry_out(features, walk, each, kept) for each in self._experiments]
        # An experiment's values become stops, so that the sliders can go on from there.
        self._outcomes = [
            {"point": self.grid.point_of(each.result), "report": each.report} for each in outcomes
        ]

    def _controls(self) -> list[Parameter]:
        """Offer the main sliders, the steps' switches, and whatever an experiment sets."""
        result = self._walk.result
        in_steps = {name for step in self._told for name in step.parameters}
        tried = {name for each in self._experiments for values in each.tries for name in values}
        tried = {result.settings.parameter(name).name for name in tried}

        def is_switch(each: Parameter) -> bool:
            has_two_values = isinstance(each, Switch | Choice) and len(each.grid) == 2
            is_a_request = each.structural and result.settings.spec.asks_endpoint
            is_free = each.name != "stemming" and not is_a_request
            return has_two_values and each.name in in_steps and is_free

        return [
            each
            for each in result.parameters.values()
            if each in result.main_sliders or is_switch(each) or (each.name in tried and each.grid)
        ]

    def parts(self, at: RankedText) -> dict[str, str]:
        walk = self._walk
        parts = {"list": steps.ranking(walk, at)}
        for number in range(len(self._told)):
            step = walk.step(number, at)
            parts[f"text-{number + 1}"] = steps.explanation(number, step, at)
            parts[f"picture-{number + 1}"] = self._picture(step, at)
            parts[f"worked-{number + 1}"] = steps.worked(walk, step, at, walk.focus.phrases)
        return parts

    def _picture(self, step: Step, at: RankedText) -> str:
        """Most controls leave most pictures as they are, and those are drawn once."""
        key = pickle.dumps((step.title, step.picture, step.caption))
        if key not in self._drawn:
            self._drawn[key] = steps.picture(self._walk, step, at)
        return self._drawn[key]

    def frame(self, at: RankedText) -> Json:
        return {}

    def finish(self, settings: Grid) -> tuple[dict[str, Any], Json]:
        walk = self._walk
        axis_of = {each.name: axis for axis, each in enumerate(settings.values)}
        controls = [[axis_of[n] for n in step.parameters if n in axis_of] for step in self._told]
        shown = {
            "introduction": Trusted(steps.introduction(walk)),
            "about": self._about(),
            "sides": [
                list(map(Trusted, steps.side(walk, side))) for side in opening(self._features, walk)
            ],
            "controls": controls,
            "other_controls": sorted(set(axis_of.values()).difference(*controls)),
            "experiments": [each.title for each in self._experiments],
            "experiments_text": Trusted(steps.experiments_text(walk)),
        }
        return shown, {
            "followed": walk.followed,
            "pipeline": steps.pipeline(walk, self._told),
            "followable": walk.focus.phrases,
            "experiments": self._outcomes,
            "sentenceOf": dict(walk.focus.sentences),
            "bySentence": self._pictures_of_other_sentences(),
        }

    def _pictures_of_other_sentences(self) -> dict[int, dict[str, str]]:
        """A picture of one sentence changes with the followed phrase."""
        walk, result, found = self._walk, self._walk.result, dict[int, dict[str, str]]()
        for sentence, phrase in {s: phrase for phrase, s in walk.focus.sentences.items()}.items():
            found[sentence] = {}
            for number, step in enumerate(self._told):
                drawn = self._picture(walk.following(phrase).step(number, result), result)
                if drawn != self._picture(step, result):
                    found[sentence][f"picture-{number + 1}"] = drawn
        return found

    def _about(self) -> str:
        exported = self._walk.result.settings
        said = [exported.spec.summary, self._walk.remark]
        said.append("Click a phrase of the pictures to follow it through the steps.")
        if exported.chosen or exported.preset:
            said.append(f"Exported with {exported.describe()}.")
        said.append("This page holds its rankings ready-made, so its sliders have few stops.")
        return " ".join(filter(None, said))
