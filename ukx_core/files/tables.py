"""Documents from the rows of a CSV, TSV or XLSX file."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.options import ReadOptions
from ukx_core.files.records import Record

Row = list[str]

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20

csv.field_size_limit(2**31 - 1)


def read_delimited(name: str, content: str, options: ReadOptions) -> list[Record]:
    def reader(delimiter: str, **dialect: Any) -> Any:
        lines = io.StringIO(content, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, **dialect)

    delimiter = max(_DELIMITERS, key=lambda each: _header(reader(each), options)[0])
    strict = reader(delimiter, strict=True)
    try:
        rows = list(strict)
    except csv.Error as error:
        if delimiter != "\t":
            raise InputError(
                f"Line {strict.line_num} of {name} is not valid CSV: {error}."
            ) from error
        rows = list(reader(delimiter, quoting=csv.QUOTE_NONE))  # Plain TSV has no quoting.
    return list(_records(name, rows, options))


def read_workbook(name: str, data: bytes, options: ReadOptions) -> list[Record]:
    """Every sheet whose header is as good as the best one's."""
    import openpyxl

    sheets = {}
    try:
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # Some programs declare a wrong size.
            rows = [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
            if any(map(any, rows)):
                sheets[sheet.title] = rows
    except Exception as error:
        raise InputError(f"{name} is damaged, or is no XLSX file ({error}).") from error
    known = {title: _header(rows, options)[0][0] for title, rows in sheets.items()}
    used = [title for title in sheets if known[title] == max(known.values())]
    records = []
    for title in used:
        own = _records(f"{name}, sheet {title}", sheets[title], options)
        records += [replace(r, id=f"{title}/{r.id}") if len(used) > 1 else r for r in own]
    if records and (others := [title for title in sheets if title not in used]):
        records[0] = replace(records[0], notice=f"Sheets of {name} not read: {', '.join(others)}.")
    return records


def _header(rows: Iterable[Row], options: ReadOptions) -> tuple[tuple[int, int, int], int]:
    """The row most like a header: its merit (needed names, known names, cells) and its number."""

    def merit(row: Row) -> tuple[int, int, int]:
        roles = {role for role in fields.NAMES if fields.find(role, row, options)}
        return len(roles & set(options.needs)), len(roles), sum(0 < len(cell) < 60 for cell in row)

    merits = list(map(merit, itertools.islice(rows, _ROWS_ABOVE_HEADER))) or [(0, 0, 0)]
    return max(merits), merits.index(max(merits))


def _records(name: str, rows: list[Row], options: ReadOptions) -> Iterator[Record]:
    if not any(map(any, rows)):
        return
    start = _header(rows, options)[1]
    header, positions = rows[start], itertools.count(1)
    fields.check_columns(name, header, options)
    for number, row in enumerate(rows[start + 1 :], start + 2):
        if "".join(row).strip() and row != header:
            place = f"Row {number} of {name}"
            cells = [re.sub(r"\r\n?", "\n", cell).strip() for cell in row] + [""] * len(header)
            record = fields.to_record(
                dict(zip(header, cells, strict=False)), place, next(positions), options
            )
            if any(cells[len(header) :]):
                problem = f"{place} has more cells than the header; is a quotation mark missing?"
                record = Record(record.id, problem=problem)
            yield record
