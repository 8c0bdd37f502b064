"""Draw `Lines` and `Points`."""

import itertools

import numpy as np

from ukx_core.rankers.interface import Lines, Points
from ukx_core.views.svg import axes, canvas
from ukx_core.views.svg.axes import GRID, LEFT, RIGHT_MARGIN, Scale
from ukx_core.views.svg.canvas import FONT, ROW, WIDTH, Canvas, Picks, line, text

_LINES_HEIGHT, _POINTS_HEIGHT = 220, 360
# Each series has its own shape, so that it can be told in greyscale.
_MARKERS = (
    "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0 -5.6 0", "m-2.6-2.6h5.2v5.2h-5.2z",
    "m0-3.8l3.8 3.8-3.8 3.8-3.8-3.8z", "m0-3.8l3.6 6.4h-7.2z", "m0 3.8l3.6-6.4h-7.2z",
    "m-3.8 0l6.4 3.6v-7.2z", "m3.8 0l-6.4 3.6v-7.2z",
)  # fmt: skip
STAR = "m0-9l2.2 6.2h6.4l-5.2 3.9 1.9 6.2-5.3-3.7-5.3 3.7 1.9-6.2-5.2-3.9h6.4z"


def draw_lines(lines: Lines, picks: Picks, width: int) -> str:
    drawing, right = Canvas(lines.title, width), width - RIGHT_MARGIN
    styles = list(zip(lines.series, itertools.cycle(canvas.COLOURS), itertools.cycle(_MARKERS)))
    if len(styles) > 1:
        key = ((name, f'<path d="M0 0{shape}" fill="{colour}"/>') for name, colour, shape in styles)
        drawing.legend(key, picks)
    top, values = drawing.y + ROW, np.array(list(lines.series.values()), float)
    bottom = top + _LINES_HEIGHT * width / WIDTH
    x = Scale.over(lines.x, LEFT + 8, right)
    y = Scale(*lines.y_range, bottom, top) if lines.y_range else Scale.over(values, bottom, top)
    axes.y_axis(drawing, y)
    for name, value in lines.marks.items():
        at, dashed = float(x(value)), f'stroke="{canvas.GREY}" stroke-dasharray="4 3"'
        anchor = "end" if at > right - 40 else "start" if at < LEFT + 40 else "middle"
        drawing.add(line(at, top, at, bottom, dashed), text(at, top - 4, name, anchor))
    for (name, colour, shape), own in zip(styles, values, strict=True):
        places = [f"{a:.1f} {b:.1f}" for a, b in zip(x(lines.x), y(own), strict=True)]
        runs = itertools.groupby(zip(places, np.isfinite(own), strict=True), lambda at: at[1])
        shown = [[place for place, _ in run] for is_shown, run in runs if is_shown]
        path = "".join("M" + "L".join(run) for run in shown)
        markers = "".join(f"M{place}{shape}" for run in shown for place in run)
        stroke = 3.5 if name == picks.followed else 1.6
        drawing.add(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{stroke}"/>')
        drawing.add(f'<path d="{markers}" fill="{colour}"/>')
    drawing.y = bottom
    if lines.x_labels:
        _labelled_x_axis(drawing, lines, x, top, picks)
    else:
        axes.x_axis(drawing, x)
    axes.x_title(drawing, lines.x_title)
    return drawing.svg()


def _labelled_x_axis(drawing: Canvas, lines: Lines, x: Scale, top: float, picks: Picks) -> None:
    """Long labels stand upright. One that would cover another is left out, unless followed."""
    room = canvas.label_column(lines.x_labels, 0.28 * drawing.width)
    bottom, placer = drawing.y, canvas.LabelPlacer(drawing.width)
    is_upright = room > 40 and room * len(lines.x_labels) > drawing.width
    places = zip(lines.x_labels, x(lines.x).tolist(), strict=True)
    for label, at in sorted(places, key=lambda place: place[0] != picks.followed):
        width = FONT - 2 if is_upright else canvas.text_width(label) + 6
        middle = min(at, drawing.width - width / 2)
        if not label or not placer.take(middle - width / 2, 0, width):
            continue
        if is_upright:
            name = canvas.upright_text(at + 4, bottom + 6, canvas.shorten(label, room - 6), "end")
            drawing.add(picks.group(label, name, (at - 5, top, 10, bottom - top + room)))
        else:
            drawing.add(text(middle, bottom + ROW + 4, label, "middle"))
    drawing.y += room if is_upright else ROW + 4


def draw_points(points: Points, picks: Picks, width: int) -> str:
    drawing, placer = Canvas(points.title, width), canvas.LabelPlacer(width)
    top, bottom = drawing.y, drawing.y + _POINTS_HEIGHT * width / WIDTH
    xs = Scale.over(points.x, 30, width - 30)(points.x).tolist()
    ys = Scale.over(points.y, bottom - ROW, top + ROW)(points.y).tolist()
    drawing.add(canvas.rectangle(0.5, top, width - 1, bottom - top, f'fill="none" {GRID}'))
    for x, y in zip(xs, ys, strict=True):
        placer.reserve(x - 3, y, 6)
    places = list(zip(points.labels, xs, ys, points.notes or [""] * len(xs), strict=True))
    places.sort(key=lambda place: place[0] not in (points.star, picks.followed))
    for label, x, y, note in places:
        shape, colour, gap = _MARKERS[0], canvas.ORANGE, 6
        if label == points.star:
            shape, colour, gap = STAR, canvas.PINK, 11
        noted = f"{note} {label}".strip()
        tip = f"<title>{canvas.escape(noted)}</title>"
        marker = f'<path d="M{x:.1f} {y:.1f}{shape}" fill="{colour}">{tip}</path>'
        name = placer.beside(canvas.shorten(noted, 190), x, y, gap)
        drawing.add(picks.group(label, marker + name, (x - 6, y - 6, 12, 12)))
    drawing.y = bottom
    return drawing.svg()
