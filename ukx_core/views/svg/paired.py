"""Draw two systems against each other: as bars side by side, and as intervals around zero."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ukx_core.views.svg import axes, canvas
from ukx_core.views.svg.axes import RIGHT_MARGIN, Scale
from ukx_core.views.svg.canvas import BLUE, GREY, ORANGE, ROW, Canvas, Picks, rectangle, text

# One is dark and solid, and the other light with an outline, so that they differ in greyscale.
_STYLES = (f'fill="{BLUE}"', f'fill="{ORANGE}" fill-opacity=".25" stroke="{ORANGE}"')
_DOTS = ('fill="currentColor"', 'fill="none" stroke="currentColor"')
_BAR = 11


@dataclass(frozen=True)
class Bar:
    value: float
    note: str
    """It stands after the bar."""
    pick: str


@dataclass(frozen=True)
class GroupedBars:
    title: str
    systems: Sequence[str]
    """The names for the legend. With fewer than two there is no legend."""
    groups: Mapping[str, Sequence[Bar]]
    """Each label has a bar for each system."""
    faint: Sequence[str] = ()
    """These labels' bars rest on too little to be trusted."""
    label_picks: Mapping[str, str] = field(default_factory=dict)
    """What a click on a label picks, if anything."""


def draw_grouped_bars(bars: GroupedBars, picks: Picks, width: int) -> str:
    drawing, left = Canvas(bars.title, width), canvas.label_column(bars.groups, width * 0.48)
    if len(bars.systems) > 1:
        drawing.legend(zip(bars.systems, map(canvas.swatch, _STYLES), strict=False))
    every = [bar for group in bars.groups.values() for bar in group]
    room = width - left - canvas.label_column(bar.note for bar in every)
    scale = room / (max((bar.value for bar in every), default=0) or 1)
    for label, group in bars.groups.items():
        middle = drawing.y + len(group) * _BAR / 2
        drawing.add(f'<g opacity="{0.5 if label in bars.faint else 1}">')
        name = text(left - 5, middle + 4, canvas.shorten(label, left - 6), "end")
        box = (0, drawing.y, left - 2, len(group) * _BAR)
        drawing.add(picks.group(pick, name, box) if (pick := bars.label_picks.get(label)) else name)
        for bar, style in zip(group, _STYLES, strict=False):
            content = rectangle(left, drawing.y + 1.5, bar.value * scale, _BAR - 3, style)
            content += text(left + bar.value * scale + 4, drawing.y + _BAR - 1.5, bar.note)
            drawing.add(picks.group(bar.pick, content, (left, drawing.y, width - left, _BAR)))
            drawing.y += _BAR
        drawing.add("</g>")
        drawing.y += 4
    return drawing.svg()


@dataclass(frozen=True)
class Interval:
    label: str
    """A click picks it."""
    middle: float
    bounds: tuple[float, float] | None
    series: str


@dataclass(frozen=True)
class Intervals:
    title: str
    x_title: str
    rows: Sequence[Interval]


def draw_intervals(intervals: Intervals, picks: Picks, width: int) -> str:
    drawing, labels = Canvas(intervals.title, width), [row.label for row in intervals.rows]
    styles = dict(zip(dict.fromkeys(row.series for row in intervals.rows), _DOTS, strict=False))
    drawing.legend((name, _marker(0, 0, style)) for name, style in styles.items())
    left, top = canvas.label_column(labels, width * 0.52), drawing.y
    ends = [0, *(end for row in intervals.rows for end in row.bounds or [row.middle])]
    x = Scale.over(ends, left + 6, width - RIGHT_MARGIN)
    contents = []
    for row in intervals.rows:
        low, high = x(row.bounds or [row.middle] * 2).tolist()
        line = canvas.line(low, ROW / 2, high, ROW / 2, 'stroke="currentColor"')
        contents.append(line + _marker(float(x(row.middle)), ROW / 2, styles[row.series]))
    drawing.rows(labels, contents, left, picks)
    zero = float(x(0))
    drawing.add(canvas.line(zero, top, zero, drawing.y, f'stroke="{GREY}" stroke-dasharray="3 2"'))
    drawing.y -= 4
    axes.x_axis(drawing, x, most=5)
    axes.x_title(drawing, intervals.x_title)
    return drawing.svg()


def _marker(x: float, y: float, style: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" {style}/>'
