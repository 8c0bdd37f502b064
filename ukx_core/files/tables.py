"""Documents from the rows of a table."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ukx_core.errors import InputError
from ukx_core.files import fields, sheets
from ukx_core.files.options import ReadOptions, TableReading
from ukx_core.files.records import Record
from ukx_core.files.sheets import Sheet


def read_delimited(name: str, content: str, options: ReadOptions) -> list[Record]:
    return list(_records(name, sheets.delimited(name, content, options), options))


def read_workbook(name: str, data: bytes, options: ReadOptions) -> list[Record]:
    every = sheets.workbook(name, data, options)
    used, records = sheets.with_documents(every, options), []
    for sheet in used:
        own = _records(f"{name}, sheet {sheet.title}", sheet, options)
        records += [replace(r, id=f"{sheet.title}/{r.id}") if len(used) > 1 else r for r in own]
    others = [sheet.title + " (hidden)" * sheet.is_hidden for sheet in every if sheet not in used]
    if records and others:
        records[0] = replace(records[0], notice=f"Sheets of {name} not read: {', '.join(others)}.")
    return records


def document_rows(sheet: Sheet) -> list[int]:
    """The places of the rows under the header, but for empty ones and repeats of the header."""
    below = enumerate(sheet.rows[sheet.header + 1 :], sheet.header + 1)
    return [at for at, row in below if "".join(row).strip() and row != sheet.rows[sheet.header]]


def _records(name: str, sheet: Sheet, options: ReadOptions) -> Iterator[Record]:
    if not any(map(any, sheet.rows)):
        return
    if sheet.header >= len(sheet.rows) or not "".join(sheet.rows[sheet.header]).strip():
        raise InputError(f"Row {sheet.header + 1} of {name} is empty, so it cannot be the header.")
    header = [cell.strip() for cell in sheet.rows[sheet.header]]
    columns = [column for column in header if column]
    fields.check_columns(f"{name} (header in row {sheet.header + 1})", columns, options)
    used = {
        role: found[0] for role in fields.NAMES if (found := fields.find(role, columns, options))
    }
    reading = TableReading(name, sheet.header + 1, tuple(columns), used)
    for position, at in enumerate(document_rows(sheet), 1):
        place = f"Row {at + 1} of {name}"
        cells = [re.sub(r"\r\n?", "\n", cell).strip() for cell in sheet.rows[at]] + [""] * len(
            header
        )
        record = fields.to_record(dict(zip(header, cells, strict=False)), place, position, options)
        # A spreadsheet cannot lose a quotation mark: there such a cell is a note in the margin.
        if any(cells[len(header) :]) and not sheet.title:
            problem = f"{place} has more cells than the header; is a quotation mark missing?"
            record = Record(record.id, problem=problem)
        yield replace(record, table=reading) if position == 1 else record
