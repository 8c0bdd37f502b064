"""Lay out a PDF's pages, after taking out the glyphs that are not its text."""

import io
import itertools
import math
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTFigure
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

_FEWEST_LINE_NUMBERS = 4
_WIDEST_SPACING = 3.1
_CITED_WORD = re.compile(r"(?:[^\W\d_]{3}|[^\W\d_][.,;:)\]”]+)$")


def pages(data: bytes) -> Iterator[Any]:
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    interpreter = PDFPageInterpreter(resources, device)
    for page in PDFPage.get_pages(io.BytesIO(data)):
        interpreter.process_page(page)
        if turn := _direction(_glyphs(device.get_result())):
            page.rotate = (page.rotate + turn) % 360
            interpreter.process_page(page)
        layout = device.get_result()
        glyphs = _glyphs(layout)
        unwanted = _overprinted(glyphs)
        unwanted |= _line_numbers(
            [glyph for glyph in glyphs if glyph.upright and glyph not in unwanted]
        )
        _remove(layout, unwanted)
        layout.analyze(LAParams(boxes_flow=None, all_texts=True, line_margin=_line_margin(glyphs)))
        yield layout


def line_text(line: Any) -> str:
    """Without raised citation numbers. The power in m² or 10³ stays."""
    text, base, is_citing = "", None, False
    for glyph in line:
        written = glyph.get_text()
        if isinstance(glyph, LTChar) and written.strip():
            is_raised = (
                base is not None
                and glyph.size < 0.9 * base.size
                and glyph.y0 > base.y0 + 0.2 * base.size
            )
            if not is_raised:
                base, is_citing = glyph, False
            elif written in "0123456789,–-" and (
                is_citing or _CITED_WORD.search(text[-8:].rstrip())
            ):
                is_citing = True
                continue
        text += written
    return " ".join(text.split())


def _glyphs(container: Any) -> list[Any]:
    own = (
        [item] if isinstance(item, LTChar) else _glyphs(item)
        for item in container
        if isinstance(item, LTChar | LTFigure)
    )
    return list(itertools.chain.from_iterable(own))


def _remove(container: Any, unwanted: set[Any]) -> None:
    container._objs = [item for item in container if item not in unwanted]
    for figure in (item for item in container if isinstance(item, LTFigure)):
        _remove(figure, unwanted)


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
            for o in seen.get((text, i, j), ())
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
