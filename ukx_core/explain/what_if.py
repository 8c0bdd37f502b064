"""Rank again with one parameter moved."""

import math
from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.interface import Slider, Switch
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.system import progress

_CURVE_POINTS = 25


@dataclass(frozen=True)
class Suggestion:
    parameter: Slider
    value: float
    rank: int


def moved(features: Features, result: RankedText, name: str, value: Any) -> RankedText:
    return features.rank(result.settings.changed({name: value}), result.context.collections)


def with_default_sliders(
    features: Features, result: RankedText, kept: Container[str] = ()
) -> RankedText:
    """Rank with the ranker's sliders and switches reset, but for those that are `kept`."""
    own = (each for each in result.settings.spec.parameters if isinstance(each, Slider | Switch))
    reset = {each.name for each in own if not (each.structural or each.name in kept)}
    chosen = {name: value for name, value in result.settings.chosen.items() if name not in reset}
    return features.rank(replace(result.settings, chosen=chosen), result.context.collections)


def suggestions(features: Features, result: RankedText, index: int, top: int) -> list[Suggestion]:
    """Find each slider's nearest stop that brings the candidate into the top, if it has one.

    A tie does not count: a place within one comes from the order of the text.
    """
    found = []
    for done, (name, slider) in enumerate(result.parameters.items()):
        if not isinstance(slider, Slider) or slider.structural or name in result.scores.inert:
            continue
        present = result.values[name]
        for value in sorted(slider.stops, key=lambda stop: abs(stop - present)):
            progress.report("Trying each slider", done, len(result.parameters))
            other = moved(features, result, name, value)
            rank = other.rank_of.get(index, top + 1)
            if rank <= top and index not in other.ties:
                found.append(Suggestion(slider, value, rank))
                break
    return found


def across_range(
    features: Features, result: RankedText, parameter: Parameter
) -> dict[Any, RankedText]:
    """Rank at values spread over the parameter's whole range, and at the present one."""
    values = parameter.grid
    if isinstance(parameter, Slider):
        stops = parameter.stops
        spread = stops[:: math.ceil(len(stops) / _CURVE_POINTS)]
        values = tuple(sorted({*spread, stops[-1], result.values[parameter.name]}))
    rankings = {}
    for done, value in enumerate(values):
        with progress.portion(done, done + 1, len(values), "Ranking across the range"):
            progress.report("", 0, 1)
            rankings[value] = moved(features, result, parameter.name, value)
    return rankings
