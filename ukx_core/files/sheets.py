"""The rows of a CSV, TSV or XLSX file, and which of them is the header."""

import csv
import io
import itertools
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.options import ReadOptions

Row = list[str]

MAX_CELLS = 50_000_000
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER, _ROWS_LOOKED_AT = 20, 200
_LONGEST_NAME = 80

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: list[Row]
    header: int
    """The place of its row."""
    delimiter: str = ","
    is_hidden: bool = False


def delimited(name: str, content: str, options: ReadOptions) -> Sheet:
    def reader(delimiter: str, **dialect: Any) -> Any:
        lines = io.StringIO(content, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **dialect)

    def merit(delimiter: str) -> tuple[int, bool, float, int]:
        rows = list(itertools.islice(reader(delimiter), _ROWS_LOOKED_AT)) or [[]]
        header, *body = rows[header_place(rows, options) :] or [[]]
        fitting = sum(len(row) == len(header) for row in body) / max(len(body), 1)
        return _needed(header, options), len(header) > 1, fitting, len(header)

    delimiter = max(_DELIMITERS, key=merit)
    strict = reader(delimiter, strict=True)
    plain = list(reader(delimiter, quoting=csv.QUOTE_NONE)) if delimiter == "\t" else []
    try:
        rows = list(strict)
    except csv.Error as error:
        if not plain:
            raise InputError(
                f"Line {strict.line_num} of {name} is not valid CSV: {error}."
            ) from error
        rows = plain
    # Plain TSV has no quoting. If every line is a whole row, a stray quote has swallowed some.
    if len(plain) > len(rows):
        widths = {len(row) for row in plain[header_place(plain, options) :] if _extent(row)}
        rows = plain if len(widths) == 1 and widths != {1} else rows
    return Sheet("", rows, header_place(rows, options), delimiter)


def workbook(name: str, data: bytes, options: ReadOptions) -> list[Sheet]:
    import openpyxl

    sheets, cells = [], 0
    try:
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # Some programs declare a wrong size.
            rows = []
            for row in sheet.values:
                rows.append(_texts(row))
                if (cells := cells + len(rows[-1])) > MAX_CELLS:
                    raise InputError(f"{name} has more than the limit of {MAX_CELLS:,} cells.")
            if any(rows):
                is_hidden = sheet.sheet_state != "visible"
                sheets.append(Sheet(sheet.title, rows, header_place(rows, options), ",", is_hidden))
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{name} is damaged, or is no XLSX file ({error}).") from error
    return sheets


def _texts(row: Sequence[Any]) -> Row:
    """Up to its last value. A cell that is only formatted can lie 16,000 columns further."""
    from openpyxl.utils.escape import unescape

    texts: Row = []
    values, cells = len(row) - row.count(None), iter(row)
    while values:
        cell = next(cells)
        values -= cell is not None
        texts.append("" if cell is None else unescape(str(cell)))
    return texts


def with_documents(sheets: list[Sheet], options: ReadOptions) -> list[Sheet]:
    """The visible ones whose header is as good as the best one's."""
    visible = [sheet for sheet in sheets if not sheet.is_hidden and sheet.header < len(sheet.rows)]
    known = [_needed(sheet.rows[sheet.header], options) for sheet in visible]
    return [sheet for sheet, own in zip(visible, known, strict=True) if own == max(known)]


def header_place(rows: list[Row], options: ReadOptions) -> int:
    """The first row that fills the table's width, unless a later one plainly is the header.

    A cell that says "Text" is no such evidence alone: it may be a value.
    """
    if options.header_row:
        return options.header_row - 1
    filled = ((at, row) for at, row in enumerate(rows) if _extent(row))
    first = dict(itertools.islice(filled, _ROWS_LOOKED_AT))
    width = statistics.median_high(map(_extent, first.values())) if first else 0
    full = (at for at, row in first.items() if _extent(row) >= width and _cells(row) * 2 >= width)
    place = next(full, next(iter(first), 0))
    above: list[Row] = []
    for at, row in itertools.islice(first.items(), _ROWS_ABOVE_HEADER):
        is_set_apart = at - 1 not in first or (width == 1 and len(above) == 1)
        is_wider = all(_extent(other) < _extent(row) for other in above)
        if _needed(row, options) and (at == place or is_set_apart or is_wider):
            return at
        if at > place and max(map(len, row)) > _LONGEST_NAME:  # The documents have begun.
            break
        above.append(row)
    return place


def _needed(row: Row, options: ReadOptions) -> int:
    return sum(bool(fields.find(role, row, options)) for role in options.needs)


def _extent(row: Row) -> int:
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


def _cells(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)
