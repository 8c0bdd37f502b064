"""The text of a PDF in reading order, without running headers and page numbers."""

import itertools
import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pdfminer.layout import LTChar, LTFigure, LTImage, LTTextBox
from pdfminer.pdfdocument import PDFEncryptionError

from ukx_core.errors import InputError
from ukx_core.files import pdf_glyphs
from ukx_core.files.records import Record
from ukx_core.system import progress

_MARGIN = 0.1
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)")
_PAGE_NUMBER = re.compile(r"\W*(page\W*)?0(\W*(of)?\W*0)?\W*")

logging.getLogger("pdfminer").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    top: float
    height: float
    lines: tuple[tuple[str, bool], ...]
    """Each line, and whether it lies in the page's top or bottom margin."""


def read_pdf(name: str, data: bytes) -> Record:
    if b"%PDF" not in data[:1024] or b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise InputError(f"{name} is damaged: it is cut short, or is no PDF.")
    pages, scanned = [], []
    try:
        for number, page in enumerate(pdf_glyphs.pages(data), 1):
            progress.report(f"Reading {name}", 0, 1)
            items = list(_walk(page))
            pages.append([_box(item, page) for item in items if _is_upright_text(item)])
            if not pages[-1] and any(isinstance(item, LTImage) for item in items):
                scanned.append(str(number))
    except PDFEncryptionError as error:
        raise InputError(f"{name} is encrypted. Save a copy without its password.") from error
    except Exception as error:
        raise InputError(f"{name} is damaged ({type(error).__name__}).") from error
    text = _UNKNOWN_GLYPH.sub("\ufffd", _join(pages))
    if text.count("\ufffd") > len(text) / 2:
        raise InputError(f"{name} has fonts that do not say which letters they draw. It needs OCR.")
    if not text:
        raise InputError(f"{name} holds no text; it looks scanned. Run OCR on it first.")
    notice = f"Pages {', '.join(scanned)} of {name} are scanned or pictures, and were not read."
    return Record(name, text, notice=notice if scanned else None)


def _walk(container: Any) -> Iterator[Any]:
    for item in container:
        yield from _walk(item) if isinstance(item, LTFigure) else [item]


def _is_upright_text(item: Any) -> bool:
    """Sideways text is a stamp in the margin or an axis label."""
    if not isinstance(item, LTTextBox):
        return False
    return any(isinstance(glyph, LTChar) and glyph.upright for line in item for glyph in line)


def _box(item: Any, page: Any) -> Box:
    lines = tuple(
        (
            pdf_glyphs.line_text(line),
            not _MARGIN < (line.y0 + line.y1) / 2 / page.height < 1 - _MARGIN,
        )
        for line in item
    )
    return Box(item.x0, item.x1, item.y1, item.height, lines)


def _pattern(line: str) -> str:
    return re.sub(r"\d+", "0", line.lower())


def _join(pages: list[list[Box]]) -> str:
    seen = Counter(
        pattern
        for boxes in pages
        for pattern in {_pattern(line) for box in boxes for line, outer in box.lines if outer}
    )

    def is_running(line: str) -> bool:
        # Left and right pages may have different headers, and the first page none.
        repeats = seen[_pattern(line)] >= max(2, len(pages) // 4)
        return repeats or _PAGE_NUMBER.fullmatch(_pattern(line)) is not None

    def body(box: Box) -> str:
        return "\n".join(
            line for line, outer in box.lines if line and not (outer and is_running(line))
        )

    pieces: list[str] = []
    for boxes in pages:
        for paragraph in map(body, _reading_order([box for box in boxes if body(box)])):
            # A sentence that runs on into the next column or page stays one sentence.
            runs_on = pieces and paragraph[0].islower() and pieces[-1][-1] not in ".!?:"
            pieces += ["\n" if runs_on else "\n\n", paragraph]
    return "".join(pieces).strip()


def _side_by_side(one: Box, other: Box) -> bool:
    return one.top - one.height < other.top and other.top - other.height < one.top


def _reading_order(boxes: list[Box]) -> list[Box]:
    """Down each column, left to right. A box across the columns, such as a title, ends them."""
    boxes = sorted(boxes, key=lambda box: (-round(box.top), box.left))
    if len(boxes) < 2:
        return boxes
    left, right = min(box.left for box in boxes), max(box.right for box in boxes)

    def crossing(x: float) -> float:
        return sum(box.height for box in boxes if box.left < x < box.right)

    from_the_middle = sorted(range(25, 76), key=lambda percent: abs(percent - 50))
    gutter = min(
        (left + (right - left) * percent / 100 for percent in from_the_middle), key=crossing
    )
    sides = [b for b in boxes if b.right <= gutter], [b for b in boxes if b.left >= gutter]
    if not any(itertools.starmap(_side_by_side, itertools.product(*sides))):
        return boxes
    ordered: list[Box] = []
    for across, group in itertools.groupby(boxes, key=lambda box: box.left < gutter < box.right):
        band = list(group)
        if across:
            ordered += band
        else:
            ordered += _reading_order([box for box in band if box.left < gutter])
            ordered += _reading_order([box for box in band if box.left >= gutter])
    return ordered
