"""Draw many unlabelled points, such as a dataset's documents, between two axes."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ukx_core.rankers.maths import Array
from ukx_core.views.svg import axes, canvas
from ukx_core.views.svg.axes import LEFT, RIGHT_MARGIN, Scale
from ukx_core.views.svg.canvas import Canvas, Picks

_HEIGHT = 200


@dataclass(frozen=True)
class Scatter:
    labels: Mapping[int, str]
    """A point shows its label when it is pointed at. A click picks its key."""
    x: Array
    y: Array
    title: str
    x_title: str
    y_title: str
    guide: tuple[Array, Array]
    """The x and the y of a dashed line."""


def draw_scatter(scatter: Scatter, picks: Picks, width: int) -> str:
    drawing = Canvas(scatter.title, width)
    top, (guide_x, guide_y) = drawing.y + 6, scatter.guide
    x = Scale.over(np.append(scatter.x, guide_x), LEFT + 8, width - RIGHT_MARGIN)
    y = Scale.over(np.append(scatter.y, guide_y), top + _HEIGHT, top)
    axes.y_axis(drawing, y)
    y_title = canvas.shorten(scatter.y_title, _HEIGHT)
    drawing.add(canvas.upright_text(9, top + _HEIGHT / 2, y_title, "middle"))
    drawing.add(f'<g fill="{canvas.BLUE}" fill-opacity=".45">')
    ring = ""
    places = zip(x(scatter.x).tolist(), y(scatter.y).tolist(), strict=True)
    for (position, label), (a, b) in zip(scatter.labels.items(), places, strict=True):
        circle = f'<circle cx="{a:.1f}" cy="{b:.1f}"'
        drawing.add(f'{circle} r="2.8" data-pick="{position}" data-tip="{canvas.escape(label)}"/>')
        if str(position) == picks.followed:
            ring = f'{circle} r="6" stroke="{canvas.ORANGE}" stroke-width="2"/>'
    path = "L".join(f"{a:.1f} {b:.1f}" for a, b in zip(x(guide_x), y(guide_y), strict=True))
    dashed = f'<path d="M{path}" stroke="currentColor" stroke-dasharray="4 3"/>'
    drawing.add(f'</g><g fill="none" pointer-events="none">{dashed}{ring}</g>')
    drawing.y = top + _HEIGHT
    axes.x_axis(drawing, x, most=6)
    axes.x_title(drawing, scatter.x_title)
    return drawing.svg()
