"""Draw `Lines` and `Points`."""

import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ukx_core.rankers.interface import Lines, Points
from ukx_core.rankers.maths import Array
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import FONT, ROW, WIDTH, Canvas, Picks, line, text

_LEFT, _RIGHT = 36, WIDTH - 12
_LINES_HEIGHT, _POINTS_HEIGHT = 220, 400
_GRID = f'stroke="{canvas.GREY}" opacity=".25"'
# Each series has its own shape, so that it can be told in greyscale.
_MARKERS = (
    "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0 -5.6 0", "m-2.6-2.6h5.2v5.2h-5.2z",
    "m0-3.8l3.8 3.8-3.8 3.8-3.8-3.8z", "m0-3.8l3.6 6.4h-7.2z", "m0 3.8l3.6-6.4h-7.2z",
    "m-3.8 0l6.4 3.6v-7.2z", "m3.8 0l-6.4 3.6v-7.2z",
)  # fmt: skip
_STAR = "m0-9l2.2 6.2h6.4l-5.2 3.9 1.9 6.2-5.3-3.7-5.3 3.7 1.9-6.2-5.2-3.9h6.4z"


@dataclass(frozen=True)
class _Scale:
    """It maps the values from `low` to `high` onto the places from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def over(cls, values: ArrayLike, start: float, end: float) -> "_Scale":
        finite = np.asarray(values, float)[np.isfinite(values)]
        low, high = (finite.min(), finite.max()) if finite.size else (0, 0)
        return cls(low, high, start, end) if high > low else cls(low - 1, high + 1, start, end)

    def __call__(self, values: ArrayLike) -> Array:
        share = (np.asarray(values, float) - self.low) / (self.high - self.low or 1)
        return np.asarray(self.start + np.clip(share, 0, 1) * (self.end - self.start))


def draw_lines(lines: Lines, picks: Picks) -> str:
    drawing = Canvas(lines.title)
    styles = list(zip(lines.series, itertools.cycle(canvas.COLOURS), itertools.cycle(_MARKERS)))
    if len(styles) > 1:
        key = ((name, f'<path d="M0 0{shape}" fill="{colour}"/>') for name, colour, shape in styles)
        drawing.legend(key, picks)
    top, values = drawing.y + ROW, np.array(list(lines.series.values()), float)
    bottom = top + _LINES_HEIGHT
    x = _Scale.over(lines.x, _LEFT + 8, _RIGHT)
    y = _Scale(*lines.y_range, bottom, top) if lines.y_range else _Scale.over(values, bottom, top)
    _y_axis(drawing, y)
    for name, value in lines.marks.items():
        at, dashed = float(x(value)), f'stroke="{canvas.GREY}" stroke-dasharray="4 3"'
        anchor = "end" if at > _RIGHT - 40 else "start" if at < _LEFT + 40 else "middle"
        drawing.add(line(at, top, at, bottom, dashed), text(at, top - 4, name, anchor))
    for (name, colour, shape), own in zip(styles, values, strict=True):
        places = [f"{a:.1f} {b:.1f}" for a, b in zip(x(lines.x), y(own), strict=True)]
        runs = itertools.groupby(zip(places, np.isfinite(own), strict=True), lambda at: at[1])
        shown = [[place for place, _ in run] for is_shown, run in runs if is_shown]
        path = "".join("M" + "L".join(run) for run in shown)
        markers = "".join(f"M{place}{shape}" for run in shown for place in run)
        width = 3.5 if name == picks.followed else 1.6
        drawing.add(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>')
        drawing.add(f'<path d="{markers}" fill="{colour}"/>')
    drawing.y = bottom
    if lines.x_labels:
        _labelled_x_axis(drawing, lines, x, top, picks)
    else:
        _x_axis(drawing, x)
    _x_title(drawing, lines.x_title)
    return drawing.svg()


def _y_axis(drawing: Canvas, y: _Scale) -> None:
    for tick in canvas.ticks(y.low, y.high):
        at = float(y(tick))
        drawing.add(line(_LEFT, at, _RIGHT, at, _GRID), text(_LEFT - 4, at + 4, f"{tick:g}", "end"))


def _x_axis(drawing: Canvas, x: _Scale) -> None:
    drawing.y += ROW + 4
    for tick in canvas.ticks(x.low, x.high):
        drawing.add(text(float(x(tick)), drawing.y, f"{tick:g}", "middle"))


def _x_title(drawing: Canvas, title: str) -> None:
    if title:
        drawing.y += ROW + 3
        drawing.add(text((_LEFT + _RIGHT) / 2, drawing.y, title, "middle"))


def _labelled_x_axis(drawing: Canvas, lines: Lines, x: _Scale, top: float, picks: Picks) -> None:
    """Long labels stand upright. One that would cover another is left out, unless followed."""
    room, bottom, placer = canvas.label_column(lines.x_labels), drawing.y, canvas.LabelPlacer()
    is_upright = room > 40 and room * len(lines.x_labels) > WIDTH
    places = zip(lines.x_labels, x(lines.x).tolist(), strict=True)
    for label, at in sorted(places, key=lambda place: place[0] != picks.followed):
        width = FONT - 2 if is_upright else canvas.text_width(label) + 6
        middle = min(at, WIDTH - width / 2)
        if not placer.take(middle - width / 2, 0, width):
            continue
        if is_upright:
            name = canvas.upright_text(at + 4, bottom + 6, canvas.shorten(label, room - 6), "end")
            drawing.add(picks.group(label, name, (at - 5, top, 10, bottom - top + room)))
        else:
            drawing.add(text(middle, bottom + ROW + 4, label, "middle"))
    drawing.y += room if is_upright else ROW + 4


def draw_points(points: Points, picks: Picks) -> str:
    drawing, placer = Canvas(points.title), canvas.LabelPlacer()
    top = drawing.y + ROW
    xs = _Scale.over(points.x, 30, WIDTH - 30)(points.x).tolist()
    ys = _Scale.over(points.y, top + _POINTS_HEIGHT, top)(points.y).tolist()
    drawing.y = top + _POINTS_HEIGHT + ROW
    drawing.add(
        canvas.rectangle(
            0.5, top - ROW, WIDTH - 1, _POINTS_HEIGHT + 2 * ROW, f'fill="none" {_GRID}'
        )
    )
    places = list(zip(points.labels, xs, ys, points.notes or [""] * len(xs), strict=True))
    for x, y in zip(xs, ys, strict=True):
        placer.reserve(x - 3, y, 6)
    for label, x, y, note in sorted(
        places, key=lambda at: at[0] not in (points.star, picks.followed)
    ):
        is_star = label == points.star
        shape, colour = (_STAR, canvas.PINK) if is_star else (_MARKERS[0], canvas.ORANGE)
        tip = f"<title>{canvas.escape(label)}</title>"
        marker = f'<path d="M{x:.1f} {y:.1f}{shape}" fill="{colour}">{tip}</path>'
        name = placer.beside(
            canvas.shorten(f"{note} {label}".strip(), 150), x, y, 11 if is_star else 6
        )
        drawing.add(picks.group(label, marker + name, (x - 6, y - 6, 12, 12)))
    return drawing.svg()
