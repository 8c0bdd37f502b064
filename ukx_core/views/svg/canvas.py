"""What all pictures share: sizes, colours, text, legends and clickable labels."""

import itertools
import re
import textwrap
import unicodedata
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ukx_core.files.escaping import escape_html

WIDTH, ROW, FONT = 480, 13, 11
STEP_WIDTH = 360
"""A picture of this width can be read on a phone, and from the back of a room."""
COLUMN_WIDTH = 336
"""A picture of this width has letters of 7 points when it fills one column of a paper."""
# Okabe and Ito's colours, which colour-blind readers can tell apart.
ORANGE, BLUE, GREEN, PINK, GREY = "#e8821e", "#3f83e0", "#009e73", "#cc79a7", "#8a8f99"
COLOURS = (ORANGE, GREEN, PINK, BLUE, "#56b4e9", "#d55e00", "#b8a400", GREY)
TICK, _WIDEST_LABEL = 11, 185
_RISES = sorted(range(-66, 67, 6), key=abs)
_SUBSCRIPTS = re.compile("[₀-ₜᵢ-ᵪⱼ]+")
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Picks:
    """It says which labels can be clicked, which is followed, and which are right answers."""

    labels: Container[str] = ()
    followed: str | None = None
    hits: Container[str] = ()

    def label(self, label: str, x: float, y: float, room: float, anchor: str = "end") -> str:
        """Write a label that ends at `x` or is centred there. A right answer gets a tick."""
        if label not in self.hits:
            return text(x, y, shorten(label, room), anchor)
        shown = shorten(label, room - TICK)
        if anchor == "end":
            return text(x - TICK, y, shown, anchor) + _tick(x - TICK + 2, y)
        return text(x - TICK / 2, y, shown, anchor) + _tick(x + text_width(shown) / 2 - 3, y)

    def column(self, labels: Sequence[str], width: int) -> float:
        """Return the room that these labels need on the left of a picture of this width."""
        tick = TICK if any(label in self.hits for label in labels) else 0
        return label_column(labels, min(_WIDEST_LABEL, width / 2)) + tick

    def group(self, label: str, content: str, box: tuple[float, float, float, float]) -> str:
        """`box` is the left, top, width and height of the area that takes the click."""
        if label not in self.labels:
            return content
        followed = ' class="followed"' if label == self.followed else ""
        halo = rectangle(
            *box, f'class="halo" fill="{BLUE}" fill-opacity=".16" stroke="{BLUE}" opacity="0"'
        )
        return f'<g data-pick="{escape(label)}"{followed}>{halo}{content}</g>'


NO_PICKS = Picks()


class Canvas:
    """A picture that grows from the top. `y` is where the next part starts."""

    def __init__(self, title: str, width: int = WIDTH) -> None:
        self._title, self._parts, self.width = title, list[str](), width
        self.y = 4.0
        for number, words in enumerate(title.splitlines()):
            style = "" if number else 'font-weight="600"'
            self.add(text(0, 12 + number * ROW, shorten(words, width * 0.95), attributes=style))
            self.y = 22 + number * ROW

    def add(self, *parts: str) -> None:
        self._parts += parts

    def legend(self, entries: Iterable[tuple[str, str]], picks: Picks = NO_PICKS) -> None:
        """Each entry is a name, and a swatch that is drawn around the origin."""
        x = 0.0
        for name, swatch in entries:
            shown = shorten(name, self.width - 40)
            width = text_width(shown) + 30
            if x and x + width > self.width:
                x, self.y = 0, self.y + ROW + 2
            content = f'<g transform="translate({x + 8:.0f} {self.y + 6:.0f})">{swatch}</g>'
            content += text(x + 20, self.y + 10, shown)
            self.add(picks.group(name, content, (x, self.y, width - 6, ROW)))
            x += width
        self.y += ROW + 8

    def rows(
        self, labels: Sequence[str], contents: Iterable[str], left: float, picks: Picks
    ) -> None:
        """Add a row for each label, which ends at `left`. Its content is drawn from its own top."""
        for label, content in zip(labels, contents, strict=True):
            name = picks.label(label, left - 5, 10, left - 6)
            row = picks.group(label, name + content, (0, 0, self.width, ROW))
            self.add(f'<g transform="translate(0 {self.y:.0f})">{row}</g>')
            self.y += ROW

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.y + 4:.0f}" '
            f'role="img" aria-label="{escape(self._title or "Picture")}" fill="currentColor" '
            f'font-family="Arial, Helvetica, Liberation Sans, sans-serif" font-size="{FONT}">'
            f"{''.join(self._parts)}</svg>"
        )


def with_footer(svg: str, footer: str) -> str:
    """Add lines of small print under a finished picture."""
    if not footer:
        return svg
    width, height = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', svg)[0])
    lines = textwrap.wrap(footer, int(width / 4.9))
    style = 'font-size="9" opacity=".75"'
    added = "".join(text(0, height + 11 * n, line, "", style) for n, line in enumerate(lines, 1))
    taller = svg.replace(f'{width} {height}"', f'{width} {height + 11 * len(lines) + 4}"', 1)
    return f"{taller.removesuffix('</svg>')}{added}</svg>"


def with_plain_subscripts(svg: str) -> str:
    """Draw the s of pₛ as a small, lowered s, because the font that ukx has for PNG lacks it."""

    def lowered(found: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", found[0])
        return f'<tspan baseline-shift="sub" font-size="75%">{plain}</tspan>'

    return re.sub(r">[^<>]+</text>", lambda words: _SUBSCRIPTS.sub(lowered, words[0]), svg)


def escape(words: str) -> str:
    return escape_html(_NOT_IN_XML.sub(" ", words))


def text(x: float, y: float, words: str, anchor: str = "", attributes: str = "") -> str:
    anchored = f' text-anchor="{anchor}"' if anchor else ""
    return f'<text x="{x:.0f}" y="{y:.0f}"{anchored} {attributes}>{escape(words)}</text>'


def _tick(x: float, y: float) -> str:
    style = f'class="hit" fill="none" stroke="{GREEN}" stroke-width="1.8"'
    return f'<path d="M{x:.0f} {y - 4:.0f}l3 3 5-7" {style}/>'


def upright_text(x: float, y: float, words: str, anchor: str = "") -> str:
    """Write from bottom to top, as the label of a narrow column."""
    return text(x, y, words, anchor, f'transform="rotate(-90 {x:.0f} {y:.0f})"')


def rectangle(x: float, y: float, width: float, height: float, attributes: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {attributes}/>'


def line(x1: float, y1: float, x2: float, y2: float, attributes: str) -> str:
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" {attributes}/>'


def swatch(attributes: str) -> str:
    return rectangle(-6, -4.5, 12, 9, attributes)


@lru_cache(maxsize=4096)
def text_width(words: str) -> float:
    """Estimate it, because no font is at hand to measure."""

    def share(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF":
            return 1
        if character in "mwMW%…":
            return 0.88
        return 0.3 if character in " iljtfrI.,:;'()-" else 0.72 if character.isupper() else 0.56

    return FONT * sum(map(share, words))


def shorten(words: str, width: float) -> str:
    if text_width(words[:200]) <= width:
        return words
    words = words[: int(width / 3)]
    while words and text_width(f"{words}…") > width:
        words = words[:-1]
    return f"{words}…"


def label_column(labels: Iterable[str], widest: float = _WIDEST_LABEL) -> float:
    """Return the room that these labels need on the left."""
    return min(max((text_width(label[:200]) for label in labels), default=0), widest) + 7


class LabelPlacer:
    """It lets a label through only if it covers none before it."""

    def __init__(self, width: int = WIDTH) -> None:
        self._width = width
        self._boxes: list[tuple[float, float, float]] = []

    def reserve(self, left: float, y: float, width: float) -> None:
        self._boxes.append((left, left + width, y))

    def take(self, left: float, y: float, width: float, height: float = FONT - 1) -> bool:
        is_free = 0 <= left <= self._width - width and not any(
            left < right and other < left + width and abs(y - own) < height
            for other, right, own in self._boxes
        )
        if is_free:
            self.reserve(left, y, width)
        return is_free

    def beside(self, label: str, x: float, y: float, gap: float) -> str:
        """Try the places around a point, the nearest first. A label further off gets a line."""
        width = text_width(label)
        for rise, side in itertools.product(_RISES, (1, -1)):
            near = x + side * (gap + abs(rise) / 3)
            if y + rise > FONT and self.take(min(near, near + side * width), y + rise, width):
                pointer = line(x, y, near, y + rise, f'stroke="{GREY}" stroke-width=".5"')
                name = text(near, y + rise + 4, label, "" if side > 0 else "end")
                return pointer + name if rise else name
        return ""
