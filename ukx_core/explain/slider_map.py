"""Rank at combinations of two sliders' stops."""

import itertools
from dataclasses import dataclass

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain import grid
from ukx_core.rankers.interface import Slider

_STOPS, _STOPS_FOR_A_LONG_TEXT, _LONG_TEXT_PHRASES = 21, 7, 200


@dataclass(frozen=True)
class SliderMap:
    across: Slider
    up: Slider
    x: list[float]
    y: list[float]
    leaders: list[list[list[int]]]
    """For each of `y`, for each of `x`, the positions of the best phrases."""


def slider_map(
    features: Features, result: RankedText, across: Slider, up: Slider, top: int
) -> SliderMap:
    count = _STOPS if len(result.candidates) < _LONG_TEXT_PHRASES else _STOPS_FOR_A_LONG_TEXT
    xs, ys = grid.spread(across.stops, count), grid.spread(up.stops, count)
    points = [{up.name: y, across.name: x} for y, x in itertools.product(ys, xs)]
    rankings = grid.rankings(features, result, points)
    leaders = [[next(rankings).order[:top] for _ in xs] for _ in ys]
    return SliderMap(across, up, xs, ys, leaders)


def published_presets(
    result: RankedText, across: Slider, up: Slider
) -> dict[str, tuple[float, float]]:
    """Return where the authors set both sliders, by the names of the datasets."""
    datasets: dict[tuple[float, float], list[str]] = {}
    for name, preset in result.settings.spec.ranker.dataset_presets.items():
        if not preset.is_borrowed and {across.name, up.name} <= preset.values.keys():
            place = preset.values[across.name], preset.values[up.name]
            datasets.setdefault(place, []).append(name)
    return {", ".join(names): place for place, names in datasets.items()}
