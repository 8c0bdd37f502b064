"""Draw a `Matrix`."""

import math
from collections.abc import Sequence

import numpy as np

from ukx_core.rankers.interface import Matrix
from ukx_core.rankers.maths import Array
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import ROW, Canvas, Picks, text

_SHADES, _WIDEST_CELL = 12, 34
_ZERO = f'stroke="{canvas.GREY}" opacity=".16"'


def draw_matrix(matrix: Matrix, picks: Picks, width: int) -> str:
    count = len(matrix.labels if matrix.columns is None else matrix.columns)
    values = np.asarray(matrix.values, float).reshape(len(matrix.labels), count)
    drawing, left = Canvas(matrix.title, width), picks.column(matrix.labels, width)
    largest = matrix.largest or np.nan_to_num(values).max(initial=0) or 1
    key = [("weak", _stroke(1)), ("strong", _stroke(_SHADES))]
    key += [(matrix.zero, _ZERO)] if matrix.zero else []
    drawing.legend((name, f'<path d="M-6 0h12" stroke-width="9" {style}/>') for name, style in key)

    first, columns, rows = left, matrix.columns, [""] * len(matrix.labels)
    if columns is None:  # Columns that repeat the rows are numbered, which takes less room.
        columns = [str(number) for number in matrix.numbers or range(1, count + 1)]
        first += canvas.label_column(columns) - 2
        rows = [text(first - 3, 10, number, "end", 'opacity=".75"') for number in columns]
    if matrix.notes:
        rows = [
            row + text(width, 10, note, "end") for row, note in zip(rows, matrix.notes, strict=True)
        ]
    right = width - canvas.label_column(matrix.notes) if matrix.notes else width
    cell = min((right - first) / max(count, 1), _WIDEST_CELL)
    _column_heads(drawing, columns, first, cell, may_skip=matrix.columns is None)
    drawing.add(
        f'<g transform="translate({first:.1f} {drawing.y + ROW / 2:.1f}) scale({cell:.2f} {ROW})" '
        f'stroke-width=".9">{_cells(values / largest)}</g>'
    )
    drawing.rows(matrix.labels, rows, left, picks)
    return drawing.svg()


def _column_heads(
    drawing: Canvas, names: Sequence[str], first: float, cell: float, may_skip: bool
) -> None:
    """Names that do not fit side by side stand upright. Of numbers, only some are written."""
    room = canvas.label_column(names)
    every = math.ceil((room - 4) / cell)
    if every == 1 or may_skip:
        drawing.y += ROW - 4
        for n in range(0, len(names), every):
            drawing.add(text(first + (n + 0.45) * cell, drawing.y - 3, names[n], "middle"))
        return
    height = min(room, 0.23 * drawing.width)
    drawing.y += height - 4
    for n, name in enumerate(names):
        x = first + (n + 0.5) * cell + 4
        drawing.add(canvas.upright_text(x, drawing.y - 4, canvas.shorten(name, height - 6)))


def _stroke(shade: int) -> str:
    return f'stroke="{canvas.ORANGE}" opacity="{0.14 + 0.86 * shade / _SHADES:.2f}"'


def _cells(shares: Array) -> str:
    """Draw all cells of one shade as one path, which a browser redraws quickly."""
    shades = np.ceil(np.clip(shares, 0, 1) * _SHADES)
    paths = []
    for shade in range(_SHADES + 1):
        rows, columns = (each.tolist() for each in np.nonzero(shades == shade))
        moves = "".join(map("M{} {}h.9".format, columns, rows))
        paths.append(f'<path d="{moves}" {_stroke(shade) if shade else _ZERO}/>')
    return "".join(paths)
