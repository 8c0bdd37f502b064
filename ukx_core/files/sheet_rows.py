"""The rows of a CSV, TSV or XLSX file, and which of them is the header."""

import csv
import io
import itertools
import re
import statistics
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import Any

from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.read_options import ReadOptions

Row = list[str]

MAX_CELLS = 50_000_000
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER, _ROWS_LOOKED_AT = 20, 200
_LONGEST_NAME = 80
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]{1,20})?(e[+-][0-9]{2,3})?")

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: list[Row]
    values: list[list[Any]]
    """The same cells as they are to be written back: numbers and dates as such."""
    header: int
    """The index of the header row."""
    delimiter: str = ","
    is_hidden: bool = False

    def is_overlong(self, at: int) -> bool:
        """A spreadsheet cannot lose a quotation mark: there such a cell is a note in the margin."""
        return not self.title and bool(
            "".join(self.rows[at][len(self.rows[self.header]) :]).strip()
        )


def delimited(name: str, content: str, options: ReadOptions) -> Sheet:
    def reader(delimiter: str, *, skip_spaces: bool = True, **dialect: Any) -> Any:
        lines = io.StringIO(content, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=skip_spaces, **dialect)

    def merit(delimiter: str) -> tuple[int, bool, float, int]:
        rows = list(itertools.islice(reader(delimiter), _ROWS_LOOKED_AT)) or [[]]
        header, *body = rows[header_place(rows, options) :] or [[]]
        fitting = sum(len(row) == len(header) for row in body) / max(len(body), 1)
        return _needed(header, options), len(header) > 1, fitting, len(header)

    delimiter = max(_DELIMITERS, key=merit)
    strict = reader(delimiter, strict=True)
    plain = (
        list(reader(delimiter, skip_spaces=False, quoting=csv.QUOTE_NONE))
        if delimiter == "\t"
        else []
    )
    try:
        rows = _with_spaces(list(strict), reader(delimiter, skip_spaces=False))
    except csv.Error as error:
        rows = plain or _with_quotes_doubled(content, delimiter)
        if not rows:
            raise InputError(
                f"Line {strict.line_num} of {name} is not valid CSV: {error}."
            ) from error
    # Plain TSV has no quoting. If every line is a whole row, a stray quote has swallowed some.
    if len(plain) > len(rows):
        widths = {len(row) for row in plain[header_place(plain, options) :] if _extent(row)}
        rows = plain if len(widths) == 1 and widths != {1} else rows
    values = [[_typed(cell, delimiter) for cell in row] for row in rows]
    return Sheet("", rows, values, header_place(rows, options), delimiter)


def _with_quotes_doubled(content: str, delimiter: str) -> list[Row]:
    """Read an export that does not double the quotation marks inside its cells, as IEEE's.

    That is safe only if each line is a whole row. Otherwise nothing is returned.
    """
    edge = re.escape(delimiter)
    inner_quote = re.compile(rf'(?<=[^{edge}])"(?!{edge}(?! )|$)')

    def row_of(line: str) -> Row:
        for reading in (line, inner_quote.sub('""', line)):
            with suppress(csv.Error):
                return next(csv.reader([reading], delimiter=delimiter, strict=True))
        return []

    lines = [line.rstrip() for line in io.StringIO(content, newline=None)]
    rows = list(map(row_of, lines))
    return rows if all(row or not line for row, line in zip(rows, lines, strict=True)) else []


def _with_spaces(rows: list[Row], spaced: Iterator[Row]) -> list[Row]:
    """Give cells their leading spaces back, unless one of a row stood before a quotation mark."""
    kept = []
    for row in rows:
        other = next(spaced, row)
        is_same = other == row or list(map(str.lstrip, other)) == list(map(str.lstrip, row))
        kept.append(other if is_same else row)
    return kept


def _typed(cell: str, delimiter: str) -> Any:
    """Make a cell a number if that number prints as the same cell. So "007" stays text."""
    number = _PLAIN_NUMBER.fullmatch(cell)
    if not number:
        return cell
    fraction, exponent = number.groups()
    if fraction and delimiter == ";":  # Where commas are decimal marks, 1.234 may be a thousand.
        return cell
    value = float(cell) if exponent else Decimal(cell) if fraction else int(cell)
    return value if str(value) == cell else cell


def workbook(name: str, data: bytes, options: ReadOptions) -> list[Sheet]:
    import openpyxl

    sheets, cells = [], 0
    try:
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # Some programs declare a wrong size.
            values = []
            for row in sheet.values:
                values.append(_values(row))
                if (cells := cells + len(values[-1])) > MAX_CELLS:
                    raise InputError(f"{name} has more than the limit of {MAX_CELLS:,} cells.")
            if any(values):
                rows = [list(map(str, row)) for row in values]
                header, is_hidden = header_place(rows, options), sheet.sheet_state != "visible"
                sheets.append(Sheet(sheet.title, rows, values, header, is_hidden=is_hidden))
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{name} is damaged, or is no XLSX file ({error}).") from error
    return sheets


def _values(row: Sequence[Any]) -> list[Any]:
    """Read a row up to its last value. Formatted empty cells can go on for 16,000 columns."""
    from openpyxl.utils.escape import unescape

    values: list[Any] = []
    left, cells = len(row) - row.count(None), iter(row)
    while left:
        cell = next(cells)
        left -= cell is not None
        if isinstance(cell, datetime) and cell.time() == time.min:
            cell = cell.date()
        values.append("" if cell is None else unescape(cell) if isinstance(cell, str) else cell)
    return values


def with_documents(name: str, sheets: list[Sheet], options: ReadOptions) -> list[Sheet]:
    """Return the chosen sheet, or those whose header names the most of the needed columns.

    If none names one plainly, the longest sheet is the likeliest to hold the documents.
    """
    if options.sheet:
        chosen = [each for each in sheets if each.title.casefold() == options.sheet.casefold()]
        if not chosen:
            titles = ", ".join(each.title for each in sheets)
            raise InputError(f"{name} has no sheet {options.sheet}. Its sheets are {titles}.")
        return chosen
    visible = [sheet for sheet in sheets if not sheet.is_hidden and sheet.header < len(sheet.rows)]
    longest = max(visible, key=lambda sheet: len(sheet.rows), default=None)
    if longest is None:
        return []
    others = [sheet for sheet in visible if sheet is longest or not _describes(sheet, longest)]
    for last_resorts in (False, True):
        known = [_needed(sheet.rows[sheet.header], options, last_resorts) for sheet in others]
        if any(known) and (not last_resorts or _needed(longest.rows[longest.header], options)):
            return [sheet for sheet, own in zip(others, known, strict=True) if own == max(known)]
    return [longest]


def _describes(codebook: Sheet, sheet: Sheet) -> bool:
    """Whether the rows of one sheet are about the columns of another."""
    names = {cell.strip() for cell in sheet.rows[sheet.header]} - {""}
    listed = {cell.strip() for row in codebook.rows[codebook.header + 1 :] for cell in row[:2]}
    return len(names & listed) > len(names) / 2


def header_place(rows: list[Row], options: ReadOptions) -> int:
    """Find the header: the first full row, unless a later row plainly names the columns.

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


def _needed(row: Row, options: ReadOptions, last_resorts: bool = True) -> int:
    found = (fields.find(role, row, options, last_resorts=last_resorts) for role in options.needs)
    return sum(map(bool, found))


def _extent(row: Row) -> int:
    return next((len(row) - back for back, cell in enumerate(reversed(row)) if cell.strip()), 0)


def _cells(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)
