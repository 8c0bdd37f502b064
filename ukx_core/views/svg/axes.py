"""Numeric axes, for the pictures that have them."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ukx_core.rankers.maths import Array
from ukx_core.views.svg.canvas import GREY, ROW, Canvas, line, shorten, text

LEFT, RIGHT_MARGIN = 36, 12
GRID = f'stroke="{GREY}" opacity=".25"'


@dataclass(frozen=True)
class Scale:
    """It maps the values from `low` to `high` onto the places from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def over(cls, values: ArrayLike, start: float, end: float) -> "Scale":
        finite = np.asarray(values, float)[np.isfinite(values)]
        low, high = (finite.min(), finite.max()) if finite.size else (0, 0)
        return cls(low, high, start, end) if high > low else cls(low - 1, high + 1, start, end)

    def __call__(self, values: ArrayLike) -> Array:
        share = (np.asarray(values, float) - self.low) / (self.high - self.low or 1)
        return np.asarray(self.start + np.clip(share, 0, 1) * (self.end - self.start))

    def ticks(self, most: int = 7) -> list[tuple[str, float]]:
        """Return round numbers between the two ends, each with its place."""
        low, high = sorted((self.low, self.high))
        rough = (high - low) / most or 1
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
        numbers = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        return [(f"{number * step:g}", float(self(number * step))) for number in numbers]


def y_axis(drawing: Canvas, y: Scale) -> None:
    right = drawing.width - RIGHT_MARGIN
    for label, at in y.ticks():
        drawing.add(line(LEFT, at, right, at, GRID), text(LEFT - 4, at + 4, label, "end"))


def x_axis(drawing: Canvas, x: Scale, most: int = 7) -> None:
    drawing.y += ROW + 4
    for label, at in x.ticks(most):
        drawing.add(text(at, drawing.y, label, "middle"))


def x_title(drawing: Canvas, title: str) -> None:
    if title:
        drawing.y += ROW + 3
        middle = (LEFT + drawing.width - RIGHT_MARGIN) / 2
        drawing.add(text(middle, drawing.y, shorten(title, drawing.width - LEFT), "middle"))
