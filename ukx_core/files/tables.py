"""Documents from the rows of a CSV or TSV file."""

import csv
import io
import itertools
import re

from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.records import Record

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 20

csv.field_size_limit(2**31 - 1)


def read_table(name: str, content: str) -> list[Record]:
    delimiter, header_row = _find_header(name, content)
    reader = csv.reader(io.StringIO(content, newline=""), delimiter=delimiter, strict=True)
    records: list[Record] = []
    try:
        header = next(itertools.islice(reader, header_row, None))
        _check_unambiguous(name, header)
        for row in reader:
            if not "".join(row).strip() or row == header:
                continue
            place, number = f"Line {reader.line_num} of {name}", len(records) + 1
            cells = [re.sub(r"\r\n?", "\n", cell).strip() for cell in row]
            record = fields.to_record(dict(zip(header, cells, strict=False)), place, number)
            if "".join(cells[len(header) :]):
                problem = f"{place} has more cells than the header; is a quotation mark missing?"
                record = Record(record.id, problem=problem)
            records.append(record)
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} of {name} is not valid CSV: {error}.") from error
    return records


def _find_header(name: str, content: str) -> tuple[str, int]:
    """The delimiter and the row that show the most known column names."""
    best, choice = 0, (",", 0)
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(content, newline=""), delimiter=delimiter)
        for number, row in enumerate(itertools.islice(reader, _ROWS_ABOVE_HEADER)):
            known = sum(bool(fields.find(role, row)) for role in fields.NAMES)
            if known > best and (fields.find("text", row) or fields.find("keyphrases", row)):
                best, choice = known, (delimiter, number)
    if not best:
        raise InputError(
            f"{name} has no header with a text column. Name one of its columns text, abstract or "
            f"body. It begins: {content.strip()[:80]!r}"
        )
    return choice


def _check_unambiguous(name: str, header: list[str]) -> None:
    for role in ("text", "keyphrases"):
        found = fields.find(role, header)
        if len(found) > 1 and [column.strip().lower() for column in found].count(role) != 1:
            raise InputError(
                f"{name} has several columns that could hold the {role}: {', '.join(found)}. "
                f"Name the right one, and only that one, {role}."
            )
