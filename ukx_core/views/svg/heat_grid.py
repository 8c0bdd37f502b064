"""Draw a value over two parameters, as a grid of cells that can be clicked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ukx_core.rankers.maths import Array
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import ROW, WIDTH, Canvas, text

_LEFT, _HEIGHT = 56, 300
Place = tuple[float, float]
"""A column and a row, counted from the bottom left. It may lie between cells."""


@dataclass(frozen=True)
class HeatGrid:
    title: str
    x_title: str
    y_title: str
    x: Sequence[str]
    y: Sequence[str]
    values: Array
    """It has a row for each of `y`. A click on a cell picks "column,row"."""
    digits: int = 1
    present: Place | None = None
    marks: Mapping[str, Place] = field(default_factory=dict)


def draw_heat_grid(grid: HeatGrid, whole_width: int) -> str:
    drawing, (low, high) = Canvas(grid.title, whole_width), (grid.values.min(), grid.values.max())
    width = (whole_width - _LEFT - 8) / len(grid.x)
    height = min(_HEIGHT * whole_width / WIDTH / len(grid.y), 40)

    def shade(value: float) -> str:
        share = (value - low) / (high - low or 1)
        return f'fill="{canvas.ORANGE}" fill-opacity="{0.06 + 0.94 * share:.2f}"'

    steps = dict.fromkeys(f"{value:.{grid.digits}f}" for value in np.linspace(low, high, 5))
    drawing.legend((name, canvas.swatch(shade(float(name)))) for name in steps)
    bottom = drawing.y + height * len(grid.y)

    def centre(column: float, row: float) -> Place:
        return _LEFT + (column + 0.5) * width, bottom - (row + 0.5) * height

    for (row, column), value in np.ndenumerate(grid.values):
        (x, y), spelled = centre(column, row), f"{value:.{grid.digits}f}"
        tip = canvas.escape(f"{grid.x[column]} and {grid.y[row]}: {spelled}")
        attributes = f'{shade(value)} data-pick="{column},{row}" data-tip="{tip}"'
        drawing.add(
            canvas.rectangle(x - width / 2, y - height / 2, width - 0.6, height - 0.6, attributes)
        )
        if width > canvas.text_width(spelled) + 3 and height > ROW and not grid.present:
            drawing.add(text(x, y + 4, spelled, "middle", 'pointer-events="none"'))
    _axes(drawing, grid, [centre(n, n) for n in range(max(grid.values.shape))], bottom)
    marks = {name: centre(*place) for name, place in grid.marks.items()}
    _marks(drawing, marks, centre(*grid.present) if grid.present else None)
    drawing.y = bottom + 2 * ROW + 8
    return drawing.svg()


def _axes(drawing: Canvas, grid: HeatGrid, diagonal: list[Place], bottom: float) -> None:
    placer = canvas.LabelPlacer(drawing.width)
    for label, (x, _) in zip(grid.x, diagonal, strict=False):
        room = canvas.text_width(label) + 8
        if placer.take(min(x - room / 2, drawing.width - room), bottom + ROW, room):
            drawing.add(text(x, bottom + ROW, label, "middle"))
    for label, (_, y) in zip(grid.y, diagonal, strict=False):
        if placer.take(0, y, _LEFT - 16):
            drawing.add(text(_LEFT - 4, y + 4, canvas.shorten(label, _LEFT - 16), "end"))
    drawing.add(text((_LEFT + drawing.width) / 2, bottom + 2 * ROW + 4, grid.x_title, "middle"))
    drawing.add(canvas.upright_text(10, (drawing.y + bottom) / 2, grid.y_title, "middle"))


def _marks(drawing: Canvas, marks: dict[str, Place], present: Place | None) -> None:
    placer = canvas.LabelPlacer(drawing.width)
    drawing.add('<g pointer-events="none">')
    for x, y in [*marks.values(), *([present] if present else [])]:
        placer.reserve(x - 5, y, 10)
    if present:
        x, y = present
        ring = f'r="7" fill="none" stroke="{canvas.BLUE}" stroke-width="3"'
        drawing.add(f'<circle cx="{x:.1f}" cy="{y:.1f}" {ring}/>')
    for name, (x, y) in marks.items():
        drawing.add(f'<path d="M{x:.1f} {y:.1f}m0-4l4 4-4 4-4-4z"/>', placer.beside(name, x, y, 10))
    drawing.add("</g>")
