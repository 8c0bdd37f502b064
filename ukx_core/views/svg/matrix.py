"""Draw a `Matrix`."""

import numpy as np

from ukx_core.rankers.interface import Matrix
from ukx_core.rankers.maths import Array
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import ROW, WIDTH, Canvas, Picks, text

_SHADES, _WIDEST_CELL, _NUMBER_ROOM = 12, 26, 18
_ZERO = f'stroke="{canvas.GREY}" opacity=".16"'


def draw_matrix(matrix: Matrix, picks: Picks) -> str:
    count = len(matrix.labels if matrix.columns is None else matrix.columns)
    values = np.asarray(matrix.values, float).reshape(len(matrix.labels), count)
    drawing, left = Canvas(matrix.title), canvas.label_column(matrix.labels)
    largest = matrix.largest or np.nan_to_num(values).max(initial=0) or 1
    key = [("weak", _stroke(1)), ("strong", _stroke(_SHADES))]
    key += [(matrix.zero, _ZERO)] if matrix.zero else []
    drawing.legend((name, f'<path d="M-6 0h12" stroke-width="9" {style}/>') for name, style in key)

    # Columns that repeat the rows are numbered, because there may be too many to name.
    first = left + _NUMBER_ROOM if matrix.columns is None else left
    cell = min((WIDTH - first) / max(count, 1), _WIDEST_CELL)
    if matrix.columns is None:
        drawing.y += ROW - 4
        for n in range(0, count, 1 if cell > 16 else 5):
            drawing.add(text(first + (n + 0.5) * cell, drawing.y - 3, str(n + 1), "middle"))
        rows = [text(first - 3, 10, str(n + 1), "end", 'opacity=".75"') for n in range(count)]
    else:
        height = min(canvas.label_column(matrix.columns), 110)
        drawing.y += height - 4
        for n, name in enumerate(matrix.columns):
            x = first + (n + 0.5) * cell + 4
            drawing.add(canvas.upright_text(x, drawing.y - 4, canvas.shorten(name, height - 6)))
        rows = [""] * len(matrix.labels)
    drawing.add(
        f'<g transform="translate({first:.1f} {drawing.y + ROW / 2:.1f}) scale({cell:.2f} {ROW})" '
        f'stroke-width=".9">{_cells(values / largest)}</g>'
    )
    drawing.rows(matrix.labels, rows, left, picks)
    return drawing.svg()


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
