"""Every combination of a few values of some controls, for pages that cannot rank by themselves."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.interface import Slider
from ukx_core.rankers.interface.parameters import Parameter, Values
from ukx_core.system import progress

Point = tuple[int, ...]
"""The place of each control among its values."""


class Grid:
    """A control's first value is None, which leaves it as it is in `start`.

    That is not the same as its value there, because another slider may move its default.
    """

    def __init__(
        self, features: Features, start: RankedText, controls: Sequence[Parameter]
    ) -> None:
        self._features, self._start = features, start
        self.values: dict[Parameter, list[Any]] = {each: [None] for each in controls}
        for control in controls:
            ends = (control.low, control.high) if isinstance(control, Slider) else control.grid
            for value in ends:
                self._add(control, value)
        self.sliders = [each for each in controls if isinstance(each, Slider)]
        self.switches = [each for each in controls if not isinstance(each, Slider)]
        settings = itertools.product(*(range(len(self.values[each])) for each in self.switches))
        self.idle = {places: self._idle_at(places) for places in settings}
        """For each setting of the switches, the controls that have no effect, with the reasons."""

    def point_of(self, other: RankedText) -> Point:
        """Return where a ranking with other values of the controls is, and add those values."""
        places = []
        for control in self.values:
            name = control.name
            if name in other.settings.chosen or name in self._start.settings.chosen:
                places.append(self._add(control, other.values[name]))
            else:
                places.append(0)
        return tuple(places)

    def grow(self, size: int) -> None:
        """Give the sliders more stops, each in its widest gap, while `size` points allow it."""
        growing = [each for each in self.sliders if self._has_effect(each)]
        while growing:
            slider = min(growing, key=lambda each: len(self.values[each]))
            taken = np.array([self._start.values[slider.name], *self.values[slider][1:]])
            places = np.interp(taken, slider.stops, range(len(slider.stops)))
            gaps = np.abs(np.arange(len(slider.stops))[:, None] - places).min(axis=1)
            self.values[slider].append(slider.stops[gaps.argmax()])
            if not gaps.any() or self._count() > size:
                self.values[slider].pop()
                growing.remove(slider)

    def points(self) -> list[Point]:
        """List all points. A control without effect is left at its first value."""
        return [point for places in self._places() for point in itertools.product(*places)]

    def changes_at(self, point: Point) -> Values:
        places = zip(self.values.items(), point, strict=True)
        return {control.name: values[place] for (control, values), place in places if place}

    def _add(self, control: Parameter, value: Any) -> int:
        values = self.values[control]
        if value == self._start.values[control.name]:
            return 0
        if value not in values:
            values.append(value)
        return values.index(value)

    def _has_effect(self, control: Parameter) -> bool:
        return any(control.name not in idle for idle in self.idle.values())

    def _idle_at(self, places: Point) -> dict[str, str]:
        """A control is idle if it has no effect at either end of the sliders."""
        flipped = zip(self.switches, places, strict=True)
        switched = {each.name: self.values[each][place] for each, place in flipped if place}
        ends = [{each.name: each.stops[end] for each in self.sliders} for end in (0, -1)]
        tried = rankings(self._features, self._start, [switched | end for end in ({}, *ends)])
        first, *others = (each.scores.inert for each in tried)
        names = (each.name for each in self.values)
        return {name: first[name] for name in names if all(name in o for o in (first, *others))}

    def _places(self) -> list[tuple[Sequence[int], ...]]:
        """For each setting of the switches that matters, list the places of each control."""
        found = []
        for places, idle in self.idle.items():
            own: dict[Parameter, Sequence[int]] = {
                each: range(len(self.values[each])) for each in self.sliders
            }
            own |= {each: (place,) for each, place in zip(self.switches, places, strict=True)}
            found.append(tuple((0,) if each.name in idle else own[each] for each in self.values))
        return list(dict.fromkeys(found))

    def _count(self) -> int:
        return sum(math.prod(map(len, places)) for places in self._places())


def spread(stops: tuple[float, ...], count: int) -> list[float]:
    """Choose up to `count` evenly spaced stops, with both ends."""
    places = np.linspace(0, len(stops) - 1, min(count, len(stops)))
    return [stops[round(place)] for place in places]


def rankings(features: Features, start: RankedText, changes: list[Values]) -> Iterator[RankedText]:
    for done, values in enumerate(changes):
        progress.report("Ranking at the sliders' stops", done, len(changes))
        yield features.rank(start.settings.changed(values), start.context.collections)
