"""Lay out a PDF's pages, after taking out the glyphs that are not its text."""

import io
import itertools
import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from pdfminer.converter import PDFLayoutAnalyzer
from pdfminer.layout import LAParams, LTChar, LTLayoutContainer
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from scipy.sparse.csgraph import connected_components

from ukx_core.errors import InputError
from ukx_core.files.pdf_letters import with_accents_joined

MAX_DRAWN_ON_PAGE, MAX_DRAWN = 200_000, 5_000_000

_FEWEST_LINE_NUMBERS = 4
_WIDEST_SPACING = 3.1
_MOST_COMPARED_GLYPHS = 8
_MOST_COMPARED_LINES = 1000


@dataclass(frozen=True)
class GlyphPage:
    height: float
    blocks: list[list[Any]]
    """Each block of text, as its lines from top to bottom."""
    has_pictures: bool


class _Recorder(PDFLayoutAnalyzer):
    """Collects what a page draws, figures included, up to the limits."""

    def __init__(self, name: str, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self._name = name
        self._drawn = self._drawn_on_page = 0
        self.glyphs: list[Any] = []
        self.has_pictures = False

    def begin_page(self, *arguments: Any) -> None:
        super().begin_page(*arguments)
        self.glyphs, self.has_pictures, self._drawn_on_page = [], False, 0

    def render_char(self, *arguments: Any) -> float:
        self._count()
        advance = super().render_char(*arguments)
        self.glyphs.append(self.cur_item._objs.pop())
        return advance

    def begin_figure(self, *arguments: Any) -> None:
        self._count()  # A few figures that draw each other can stand for billions.
        super().begin_figure(*arguments)

    def render_image(self, *arguments: Any) -> None:
        self.has_pictures = True

    def paint_path(self, *arguments: Any) -> None:
        """Ignore lines and shapes."""

    def _count(self) -> None:
        self._drawn += 1
        self._drawn_on_page += 1
        if self._drawn_on_page > MAX_DRAWN_ON_PAGE or self._drawn > MAX_DRAWN:
            raise InputError(
                f"{self._name} draws more letters and figures than the limit of "
                f"{MAX_DRAWN_ON_PAGE:,} a page and {MAX_DRAWN:,} in all."
            )


def pages(name: str, data: bytes) -> Iterator[GlyphPage]:
    resources = PDFResourceManager()
    recorder = _Recorder(name, resources)
    interpreter = PDFPageInterpreter(resources, recorder)
    for page in PDFPage.get_pages(io.BytesIO(data)):
        interpreter.process_page(page)
        if turn := _direction(recorder.glyphs):
            page.rotate = (page.rotate + turn) % 360
            interpreter.process_page(page)
        unwanted = _overprinted(recorder.glyphs)
        glyphs = with_accents_joined([each for each in recorder.glyphs if each not in unwanted])
        unwanted = _line_numbers([glyph for glyph in glyphs if glyph.upright])
        blocks = _blocks([glyph for glyph in glyphs if glyph not in unwanted])
        yield GlyphPage(recorder.cur_item.height, blocks, recorder.has_pictures)


def _blocks(glyphs: list[Any]) -> list[list[Any]]:
    """Group glyphs into lines, and those into blocks."""
    if not glyphs:
        return []
    found = LTLayoutContainer((0, 0, 0, 0)).group_objects(LAParams(), glyphs)
    lines = [line for line in found if not line.is_empty() and _is_upright(line)]
    margin = _line_margin(glyphs)
    blocks = defaultdict(list)
    # Every line is compared with every other, so a crowded page is taken in parts.
    for start in range(0, len(lines), _MOST_COMPARED_LINES):
        part = lines[start : start + _MOST_COMPARED_LINES]
        _, numbers = connected_components(_neighbours(part, margin), directed=False)
        for line, number in zip(part, numbers, strict=True):
            blocks[start, number].append(line)
    return [sorted(block, key=lambda line: -line.y1) for block in blocks.values()]


def _is_upright(line: Any) -> bool:
    """Sideways text is a stamp in the margin or an axis label."""
    return any(isinstance(glyph, LTChar) and glyph.upright for glyph in line)


def _neighbours(lines: list[Any], margin: float) -> Any:
    """Mark the pairs of lines that lie close above each other, are aligned and are of one size."""
    left, bottom, right, top = np.array([line.bbox for line in lines]).T
    reach = (margin * (top - bottom))[:, None]

    def agree(values: Any) -> Any:
        return np.abs(values[:, None] - values) <= reach

    overlap = (left[:, None] < right) & (left < right[:, None])
    close = (bottom[:, None] - reach < top) & (bottom < top[:, None] + reach)
    aligned = agree(left) | agree(right) | agree((left + right) / 2)
    return overlap & close & aligned & agree(top - bottom)


def _direction(glyphs: list[Any]) -> int:
    """In degrees, the way in which most of the page is written."""
    turns = Counter(round(math.atan2(g.matrix[1], g.matrix[0]) / math.pi * 2) % 4 for g in glyphs)
    return 90 * max(turns, key=turns.__getitem__, default=0)


def _overprinted(glyphs: list[Any]) -> set[Any]:
    """Bold that is made by drawing a letter again, a little to the side."""
    seen: dict[tuple[str, int, int], list[Any]] = defaultdict(list)
    again = set()
    for glyph in glyphs:
        text, x, y = glyph.get_text(), int(glyph.x0 // 4), int(glyph.y0 // 4)
        near = (
            o
            for i in (x - 1, x, x + 1)
            for j in (y - 1, y, y + 1)
            for o in seen.get((text, i, j), [])[-_MOST_COMPARED_GLYPHS:]
        )
        if any(
            abs(glyph.x0 - other.x0) < 0.4 * glyph.width
            and abs(glyph.y0 - other.y0) < 0.15 * glyph.height
            for other in near
        ):
            again.add(glyph)
        else:
            seen[text, x, y].append(glyph)
    return again


def _line_numbers(glyphs: list[Any]) -> set[Any]:
    """Numbers beside all the text that count on evenly down the page."""
    letters = [glyph for glyph in glyphs if glyph.get_text().isalpha()]
    if not letters:
        return set()
    left, right = min(g.x0 for g in letters), max(g.x1 for g in letters)
    found = set()
    for margin in (
        [g for g in glyphs if g.x1 < left],
        [g for g in glyphs if g.x0 > right + g.size],
    ):
        rows = defaultdict(list)
        for glyph in sorted(margin, key=lambda each: each.x0):
            rows[-round(glyph.y0)].append(glyph)
        written = {y: "".join(g.get_text() for g in rows[y]).strip() for y in sorted(rows)}
        numbers = {y: int(text) for y, text in written.items() if re.fullmatch("[0-9]{1,5}", text)}
        steps = [after - before for before, after in itertools.pairwise(numbers.values())]
        regular = max(steps.count(step) for step in (1, 5, 10))
        if regular >= max(_FEWEST_LINE_NUMBERS - 1, 0.8 * len(steps)):
            found |= {glyph for y in numbers for glyph in rows[y]}
    return found


def _line_margin(glyphs: list[Any]) -> float:
    """A gap of this many heights starts a paragraph. A double-spaced page needs more."""
    letters = [glyph for glyph in glyphs if glyph.upright and glyph.get_text().isalpha()]
    counts = Counter(round(glyph.y0) for glyph in letters)
    lines = sorted(y for y, count in counts.items() if count > 10)
    if len(lines) < 3:
        return 0.5
    pitch = statistics.median_low(above - below for below, above in itertools.pairwise(lines))
    spacing = pitch / max(statistics.median(glyph.height for glyph in letters), 1)
    return max(0.5, spacing - 0.75) if spacing < _WIDEST_SPACING else 0.5
