"""Draw `Bars`."""

import itertools

import numpy as np

from ukx_core.rankers.interface import Bars
from ukx_core.rankers.interface.steps import spell
from ukx_core.rankers.maths import Array
from ukx_core.views.svg import canvas
from ukx_core.views.svg.canvas import Canvas, Picks, text

_OUTLINE = f'fill="none" stroke="{canvas.GREY}" stroke-width=".7"'


def draw_bars(bars: Bars, picks: Picks, whole_width: int) -> str:
    drawing, left = Canvas(bars.title, whole_width), picks.column(bars.labels, whole_width)
    values = np.nan_to_num(np.array(list(bars.series.values()), float)).T
    styles = [
        _OUTLINE if name == bars.lost else f'fill="{colour}"'
        for name, colour in zip(bars.series, itertools.cycle(canvas.COLOURS))
    ]
    if bars.side_by_side:
        width = (whole_width - left) / len(styles)
        for place, name in enumerate(bars.series):
            drawing.add(text(left + place * width, drawing.y + 9, canvas.shorten(name, width - 2)))
        drawing.y += canvas.ROW + 2
        rows = _side_by_side(values, styles, left, width)
    else:
        if len(styles) > 1:
            drawing.legend(zip(bars.series, map(canvas.swatch, styles), strict=True))
        rows = _end_to_end(bars, values, styles, left, whole_width)
    drawing.rows(bars.labels, rows, left, picks)
    return drawing.svg()


def _bar(start: float, length: float, style: str) -> str:
    """Whole units are fine enough, and make an exported page much smaller."""
    left, right = round(start), round(start + length)
    return f'<rect x="{left}" y="2" width="{right - left}" height="9" {style}/>'


def _side_by_side(values: Array, styles: list[str], left: float, width: float) -> list[str]:
    """In a column that has negative values, they run left from its zero."""
    lowest = values.min(axis=0, initial=0)
    scales = (width - 8) / np.maximum(values.max(axis=0, initial=0) - lowest, 1e-30)
    zeros = left + width * np.arange(len(styles)) - lowest * scales
    marks = "".join(
        canvas.line(zero, 0, zero, canvas.ROW, _OUTLINE) for zero in zeros[lowest < 0].tolist()
    )
    starts, lengths = zeros + np.minimum(values, 0) * scales, np.abs(values) * scales
    return [
        marks + "".join(map(_bar, own_starts, own_lengths, styles))
        for own_starts, own_lengths in zip(starts.tolist(), lengths.tolist(), strict=True)
    ]


def _end_to_end(bars: Bars, values: Array, styles: list[str], left: float, right: int) -> list[str]:
    """Positive parts run right from zero, and negative ones left."""
    gains, losses = np.maximum(values, 0).cumsum(axis=1), np.minimum(values, 0).cumsum(axis=1)
    totals = values[:, [name != bars.lost for name in bars.series]].sum(axis=1)
    notes = bars.notes or [spell(total, 3) for total in totals.tolist()]
    room = right - left - max(52, *(canvas.text_width(note) + 6 for note in [*notes, ""]))
    lowest = losses.min(initial=0)
    scale = room / (max(gains.max(initial=0), bars.longest) - lowest or 1)
    zero = left - lowest * scale
    starts = zero + scale * np.where(values < 0, losses, gains - values)
    ends, lengths = zero + scale * gains[:, -1], scale * np.abs(values)
    return [
        "".join(map(_bar, own_starts, own_lengths, styles))
        + text(end + 4, 10, note, attributes='opacity=".75"')
        for own_starts, own_lengths, end, note in zip(
            starts.tolist(), lengths.tolist(), ends.tolist(), notes, strict=True
        )
    ]
