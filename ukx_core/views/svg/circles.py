"""Draw `Circles`. The labels stand one under another, so that all of them can be read."""

from collections.abc import Sequence

from ukx_core.rankers.interface.pictures import Circles
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import ROW, Canvas, Picks
from ukx_core.views.svg.plots import STAR

_LINE, _PADDING, _GAP = ROW + 2, 15, 6


def draw_circles(circles: Circles, picks: Picks, width: int) -> str:
    drawing, radius = Canvas(circles.title, width), 0.26 * width
    heights = [len(cluster) * _LINE + 2 * _PADDING for cluster in circles.clusters]
    stacked = sum(heights) + _GAP * (len(heights) - 1)
    # Many labels stretch the circle, and make it an ellipse.
    half = max(radius, (len(circles.near) + 2) * _LINE / 2 + 2 * _PADDING)
    middle = drawing.y + max(half, stacked / 2)

    x, top = radius + 1, middle - (len(circles.near) + 2) * _LINE / 2
    drawing.add(_ring(x, middle, radius, half, canvas.PINK))
    drawing.add(f'<path d="M{x:.0f} {top:.0f}{STAR}" fill="{canvas.PINK}"/>')
    drawing.add(canvas.text(x, top + 20, circles.star, "middle", 'font-weight="600"'))
    drawing.add(_labels(circles.near, x, top + 2 * _LINE, 1.7 * radius, picks))

    cluster_radius = (width - 2 * radius - _GAP) / 2 - 1
    x, top = width - cluster_radius - 1, middle - stacked / 2
    for cluster, height in zip(circles.clusters, heights, strict=True):
        if circles.has_rings:
            drawing.add(_ring(x, top + height / 2, cluster_radius, height / 2, canvas.BLUE))
        drawing.add(_labels(cluster, x, top + _PADDING, 1.85 * cluster_radius, picks))
        top += height + _GAP
    drawing.y = 2 * middle - drawing.y
    return drawing.svg()


def _ring(x: float, y: float, half_width: float, half_height: float, colour: str) -> str:
    return (
        f'<ellipse cx="{x:.0f}" cy="{y:.0f}" rx="{half_width:.0f}" ry="{half_height:.0f}" '
        f'fill="{colour}" fill-opacity=".1" stroke="{colour}" stroke-width="1.5"/>'
    )


def _labels(labels: Sequence[str], x: float, top: float, room: float, picks: Picks) -> str:
    drawn = []
    for number, label in enumerate(labels):
        y, width = top + number * _LINE, min(canvas.text_width(label) + 2 * canvas.TICK, room)
        name = picks.label(label, x, y + 11, room, "middle")
        drawn.append(picks.group(label, name, (x - width / 2, y, width, _LINE)))
    return "".join(drawn)
