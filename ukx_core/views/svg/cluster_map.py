"""Draw points in the colours of their clusters, with a label on each cluster."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.rankers.maths import Array
from ukx_core.views.svg import canvas
from ukx_core.views.svg.axes import GRID, Scale
from ukx_core.views.svg.canvas import FONT, Canvas, Picks

_HEIGHT, _MARGIN, _WIDEST_LABEL = 300, 10, 120
_MANY_POINTS = 150


@dataclass(frozen=True)
class Cluster:
    label: str
    colour: str
    pick: str
    places: Array
    """The x and the y of each point."""
    point_picks: Sequence[str]
    """A point also shows its pick when it is pointed at."""
    documents: Sequence[int]


@dataclass(frozen=True)
class ClusterMap:
    title: str
    clusters: Sequence[Cluster]
    lit: Container[str] | None = None
    """If it is given, the points with any other pick are faint."""


def draw_cluster_map(shown: ClusterMap, picks: Picks, width: int) -> str:
    drawing = Canvas(shown.title, width)
    top, every = drawing.y, np.vstack([cluster.places for cluster in shown.clusters])
    is_crowded = len(every) > _MANY_POINTS
    x = Scale.over(every[:, 0], _MARGIN, width - _MARGIN)
    y = Scale.over(every[:, 1], top + _HEIGHT - _MARGIN, top + _MARGIN + FONT + 3)
    drawing.add(canvas.rectangle(0.5, top, width - 1, _HEIGHT, f'fill="none" {GRID}'))
    radius, placer, labels = 2.6 if is_crowded else 4, canvas.LabelPlacer(width), []
    for cluster in shown.clusters:
        xs, ys = x(cluster.places[:, 0]), y(cluster.places[:, 1])
        drawing.add(f'<g fill="{cluster.colour}">')
        for pick, a, b in zip(cluster.point_picks, xs, ys, strict=True):
            opacity = 0.8 if shown.lit is None or pick in shown.lit else 0.12
            about = f'data-pick="{canvas.escape(pick)}" data-tip="{canvas.escape(pick)}"'
            place = f'cx="{a:.1f}" cy="{b:.1f}" r="{radius}"'
            drawing.add(f'<circle {place} opacity="{opacity}" {about}/>')
        drawing.add("</g>")
        # Among few points, a label in the middle would hide much of its cluster.
        height = float(np.median(ys) if is_crowded else ys.min() - FONT - 1)
        middle = float(np.median(xs))
        labels.append(_label(cluster, middle, max(height, top + FONT), placer, picks, width))
    drawing.add(*labels)
    drawing.y = top + _HEIGHT
    return drawing.svg()


def _label(
    cluster: Cluster, x: float, y: float, placer: canvas.LabelPlacer, picks: Picks, width: int
) -> str:
    """A label that would cover another moves up or down, or else is left out."""
    label = canvas.shorten(cluster.label, _WIDEST_LABEL)
    own = canvas.text_width(label) + 6
    left = min(max(x - own / 2, 0), width - own)
    for line in (y, y - 7, y + 7, y - 14, y + 14):
        if placer.take(left, line, own, FONT + 3):
            box = left, line - 7, own, FONT + 3
            style = f'rx="3" fill="#fff" fill-opacity=".88" stroke="{cluster.colour}"'
            name = canvas.text(left + own / 2, line + 4, label, "middle", 'fill="#1b1d22"')
            return picks.group(cluster.pick, canvas.rectangle(*box, style) + name, box)
    return ""
