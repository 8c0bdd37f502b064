"""The text of a PDF in reading order, without running headers and page numbers."""

import itertools
import logging
import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from pdfminer.pdfdocument import PDFEncryptionError

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files import pdf_glyphs, pdf_letters, pdf_streams
from ukx_core.files.archives import Allowance
from ukx_core.system import progress

_MARGIN = 0.1
_UNKNOWN_GLYPH = re.compile(r"\(cid:\d+\)")
_PAGE_NUMBER = re.compile(r"\W*+(page\W*+)?0(\W*+(of)?\W*+0)?\W*+")

logging.getLogger("pdfminer").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    top: float
    height: float
    lines: tuple[tuple[str, bool], ...]
    """Each line, and whether it lies in the page's top or bottom margin."""


def read_pdf(name: str, data: bytes, allowance: Allowance) -> Document:
    if b"%PDF" not in data[:1024] or b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        raise InputError(f"{name} is damaged: it is cut short, or is no PDF.")
    pages, scanned = [], []
    try:
        with pdf_streams.limited_by(allowance):
            for number, page in enumerate(pdf_glyphs.pages(name, data), 1):
                progress.report(f"Reading {name}", 0, 1)
                pages.append([_box(block, page.height) for block in page.blocks])
                if page.has_pictures and not page.blocks:
                    scanned.append(str(number))
    except InputError:
        raise
    except PDFEncryptionError as error:
        raise InputError(f"{name} is encrypted. Save a copy without its password.") from error
    except Exception as error:
        raise InputError(f"{name} is damaged ({type(error).__name__}).") from error
    text = _UNKNOWN_GLYPH.sub("\ufffd", pdf_letters.with_usual_characters(_join(pages)))
    if text.count("\ufffd") > len(text) / 2:
        raise InputError(f"{name} has fonts that do not say which letters they draw. It needs OCR.")
    if not text:
        raise InputError(f"{name} holds no text; it looks scanned. Run OCR on it first.")
    notice = f"Pages {', '.join(scanned)} of {name} are scanned or pictures, and were not read."
    return Document(name, text, notice=notice if scanned else None)


def _box(block: list[Any], page_height: float) -> Box:
    def is_in_margin(line: Any) -> bool:
        return not _MARGIN < (line.y0 + line.y1) / 2 / page_height < 1 - _MARGIN

    left, right = min(line.x0 for line in block), max(line.x1 for line in block)
    bottom, top = min(line.y0 for line in block), max(line.y1 for line in block)
    lines = tuple((pdf_letters.line_text(line), is_in_margin(line)) for line in block)
    return Box(left, right, top, top - bottom, lines)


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
        filled = [box for box in boxes if body(box)]
        if pdf_letters.is_right_to_left("".join(map(body, filled))):
            filled = [replace(box, left=-box.right, right=-box.left) for box in filled]
        for paragraph in map(body, _reading_order(filled)):
            runs_on = pieces and _runs_on(pieces[-1], paragraph)
            pieces += ["\n" if runs_on else "\n\n", paragraph]
    return "".join(pieces).strip()


def _runs_on(before: str, after: str) -> bool:
    """Whether a sentence goes on in the next column or page, perhaps in the middle of a name."""
    if after[0].islower():
        return before[-1] not in ".!?:"
    is_prose = before.count("\n") > 1 or re.search(r"[a-z]{3}[.!?]\s", before) is not None
    last = before.rsplit("\n", 1)[-1].rpartition(" ")[2]
    cuts_name = last.isalpha() and last[0].isupper() and after[0].isupper()
    first_line = after.partition("\n")[0]
    is_heading = not (re.search(" [a-z]", first_line) and ("\n" in after or "." in after))
    return is_prose and cuts_name and not is_heading


def _any_side_by_side(left: list[Box], right: list[Box]) -> bool:
    """Walk down both columns, each sorted from the top, until two boxes share some height."""
    on_left = on_right = 0
    while on_left < len(left) and on_right < len(right):
        one, other = left[on_left], right[on_right]
        if one.top - one.height >= other.top:
            on_left += 1
        elif other.top - other.height >= one.top:
            on_right += 1
        else:
            return True
    return False


def _reading_order(boxes: list[Box]) -> list[Box]:
    """Order boxes down each column in turn. A box across the columns, like a title, ends them."""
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
    if not _any_side_by_side(*sides):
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
