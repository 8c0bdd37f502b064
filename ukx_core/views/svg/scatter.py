"""Draw many unlabelled points, such as a dataset's documents, between two axes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.rankers.maths import Array
from ukx_core.views.svg import axes, canvas
from ukx_core.views.svg.axes import LEFT, RIGHT, Scale
from ukx_core.views.svg.canvas import Canvas

_HEIGHT = 250


@dataclass(frozen=True)
class Scatter:
    labels: Sequence[str]
    """A point shows its label when it is pointed at. A click picks its position."""
    x: Array
    y: Array
    title: str
    x_title: str
    guide: tuple[Array, Array]
    """The x and the y of a dashed line."""


def draw_scatter(scatter: Scatter) -> str:
    drawing = Canvas(scatter.title)
    top, (guide_x, guide_y) = drawing.y + 6, scatter.guide
    x = Scale.over(np.append(scatter.x, guide_x), LEFT + 8, RIGHT)
    y = Scale.over(np.append(scatter.y, guide_y), top + _HEIGHT, top)
    axes.y_axis(drawing, y)
    drawing.add(f'<g fill="{canvas.ORANGE}" fill-opacity=".5">')
    for place, (label, a, b) in enumerate(
        zip(scatter.labels, x(scatter.x), y(scatter.y), strict=True)
    ):
        about = f'data-pick="{place}" data-tip="{canvas.escape(label)}"'
        drawing.add(f'<circle cx="{a:.1f}" cy="{b:.1f}" r="3.5" {about}/>')
    path = "L".join(f"{a:.1f} {b:.1f}" for a, b in zip(x(guide_x), y(guide_y), strict=True))
    dashed = 'fill="none" stroke="currentColor" stroke-dasharray="4 3" pointer-events="none"'
    drawing.add(f'</g><path d="M{path}" {dashed}/>')
    drawing.y = top + _HEIGHT
    axes.x_axis(drawing, x)
    axes.x_title(drawing, scatter.x_title)
    return drawing.svg()
