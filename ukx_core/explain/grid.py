"""Every combination of a few stops of a ranker's main sliders."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import PluginError
from ukx_core.rankers.interface import Slider
from ukx_core.system import progress

_FEWEST_STOPS = 2
Combination = tuple[float | None, ...]
"""A value for each slider. None leaves the slider as it is."""


@dataclass(frozen=True)
class Axis:
    slider: Slider
    values: tuple[float | None, ...]
    """The first is None, which leaves the slider as it is: another slider may move its default."""


def axes(sliders: list[Slider], combinations: int) -> list[Axis]:
    """Choose as many evenly spread stops as these combinations allow, and at least both ends."""
    counts = [_FEWEST_STOPS] * len(sliders)

    def can_grow(place: int) -> bool:
        size = math.prod(count + 1 + (at == place) for at, count in enumerate(counts))
        return counts[place] < len(sliders[place].stops) and size <= combinations

    while growing := list(filter(can_grow, range(len(sliders)))):
        counts[min(growing, key=counts.__getitem__)] += 1
    return [
        Axis(slider, (None, *spread(slider.stops, count)))
        for slider, count in zip(sliders, counts, strict=True)
    ]


def spread(stops: tuple[float, ...], count: int) -> list[float]:
    """Choose up to `count` evenly spaced stops, with both ends."""
    places = np.linspace(0, len(stops) - 1, min(count, len(stops)))
    return [stops[round(place)] for place in places]


def combinations_of(grid: list[Axis]) -> list[Combination]:
    """The last axis changes fastest."""
    return list(itertools.product(*(axis.values for axis in grid)))


def rankings(
    features: Features, result: RankedText, sliders: list[Slider], wanted: list[Combination]
) -> Iterator[RankedText]:
    for done, values in enumerate(wanted):
        progress.report("Ranking at the sliders' stops", done, len(wanted))
        changes = {s.name: v for s, v in zip(sliders, values, strict=True) if v is not None}
        other = features.rank(result.settings.changed(changes), result.context.collections)
        if list(other.scores.parts) != list(result.scores.parts):
            raise PluginError(f"{result.settings.ranker} must name the same parts at every stop.")
        yield other
