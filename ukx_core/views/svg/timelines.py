"""Draw a small bar chart for each of several series, one above the other, over the same periods."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from ukx_core.views.svg import canvas
from ukx_core.views.svg.axes import GRID
from ukx_core.views.svg.canvas import GREY, ROW, Canvas, Picks, rectangle, text
from ukx_core.views.svg.paired import Bar

_TALLEST = 17


@dataclass(frozen=True)
class Timeline:
    label: str
    colour: str
    note: str
    """It stands at the right, and says what the tallest bar means."""
    bars: Sequence[Bar]
    """One for each period. A bar shows its note when it is pointed at."""


@dataclass(frozen=True)
class Timelines:
    title: str
    periods: Sequence[str]
    follows_gap: Sequence[bool]
    """An empty place stands before such a period."""
    rows: Sequence[Timeline]


def draw_timelines(shown: Timelines, picks: Picks, width: int) -> str:
    drawing = Canvas(shown.title, width)
    ends = list(itertools.accumulate(2 if gap else 1 for gap in shown.follows_gap))
    slot = width / ends[-1]
    lefts = [(end - 1) * slot for end in ends]
    _period_labels(drawing, shown.periods, lefts, slot)
    for row in shown.rows:
        label = canvas.shorten(row.label, width - canvas.text_width(row.note) - 10)
        drawing.add(text(0, drawing.y + 10, label))
        drawing.add(text(width, drawing.y + 10, row.note, "end", f'fill="{GREY}"'))
        top = drawing.y + ROW
        base, highest = top + _TALLEST, max(bar.value for bar in row.bars) or 1
        drawing.add(canvas.line(0, base, width, base, GRID))
        for bar, left in zip(row.bars, lefts, strict=True):
            height = _TALLEST * bar.value / highest
            drawn = rectangle(left + 0.1 * slot, base - height, 0.8 * slot, height, "")
            clickable = picks.group(bar.pick, drawn, (left, top, slot, _TALLEST))
            tip = canvas.escape(bar.note)
            drawing.add(f'<g fill="{row.colour}" data-tip="{tip}">{clickable}</g>')
        drawing.y = base + 6
    _period_labels(drawing, shown.periods, lefts, slot)
    return drawing.svg()


def _period_labels(
    drawing: Canvas, periods: Sequence[str], lefts: Sequence[float], slot: float
) -> None:
    """The first and the last are always there. Of the others, those that fit."""
    placer, places = canvas.LabelPlacer(drawing.width), list(zip(periods, lefts, strict=True))
    for label, left in (places[0], places[-1], *places[1:-1]):
        own = canvas.text_width(label) + 4
        start = min(max(left + (slot - own) / 2, 0), drawing.width - own)
        if placer.take(start, 0, own):
            drawing.add(text(start + own / 2, drawing.y + 10, label, "middle", f'fill="{GREY}"'))
    drawing.y += ROW + 3
