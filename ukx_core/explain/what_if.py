"""Rank again with one parameter moved."""

from dataclasses import dataclass
from typing import Any

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.shared.parameters import Number, Parameter
from ukx_core.system import progress

_CURVE_POINTS = 25


@dataclass(frozen=True)
class Suggestion:
    parameter: Number
    value: float
    rank: int


def moved(features: Features, result: RankedText, name: str, value: Any) -> RankedText:
    return features.rank(result.settings.changed({name: value}), result.context.collections)


def suggestions(features: Features, result: RankedText, index: int, top: int) -> list[Suggestion]:
    """For each slider that can bring the candidate into the top, the nearest stop that does.

    A tie does not count: a place within one comes from the order of the text.
    """
    found = []
    for done, (name, slider) in enumerate(result.settings.parameters.items()):
        if not isinstance(slider, Number) or slider.structural or name in result.scores.inert:
            continue
        present = result.values[name]
        for value in sorted(slider.stops, key=lambda stop: abs(stop - present)):
            progress.report("Trying each slider", done, len(result.settings.parameters))
            other = moved(features, result, name, value)
            rank = other.rank_of.get(index, top + 1)
            if rank <= top and index not in other.ties:
                found.append(Suggestion(slider, value, rank))
                break
    return found


def across_range(
    features: Features, result: RankedText, parameter: Parameter
) -> dict[Any, RankedText]:
    """The ranking at values spread over the parameter's whole range, the present one included."""
    values = parameter.grid
    if isinstance(parameter, Number):
        stops = parameter.stops
        spread = stops[:: -(-len(stops) // _CURVE_POINTS)]
        values = tuple(sorted({*spread, stops[-1], result.values[parameter.name]}))
    rankings = {}
    for done, value in enumerate(values):
        with progress.portion(done, done + 1, len(values), "Ranking across the range"):
            progress.report("", 0, 1)
            rankings[value] = moved(features, result, parameter.name, value)
    return rankings
