"""Documents from the rows of a table."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ukx_core.document import Document, TableReading
from ukx_core.errors import InputError
from ukx_core.files import fields, sheet_rows, surveys
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.sheet_rows import Row, Sheet


def read_delimited(name: str, content: str, options: ReadOptions) -> list[Document]:
    return list(_documents(name, sheet_rows.delimited(name, content, options), options))


def read_workbook(name: str, data: bytes, options: ReadOptions) -> list[Document]:
    every = sheet_rows.workbook(name, data, options)
    used, documents = sheet_rows.with_documents(every, options), []
    for sheet in used:
        place = f"{name}, sheet {sheet.title}"
        for document in _documents(place, sheet, options):
            identity = f"{sheet.title}/{document.id}" if len(used) > 1 else document.id
            documents.append(
                replace(document, id=identity, source=place if len(used) > 1 else name)
            )
    read = {sheet.title for sheet in used}
    others = [
        f"{sheet.title} (hidden)" if sheet.is_hidden else sheet.title
        for sheet in every
        if sheet.title not in read
    ]
    if documents and others:
        documents[0] = replace(
            documents[0], notice=f"Sheets of {name} not read: {', '.join(others)}."
        )
    return documents


def document_rows(sheet: Sheet) -> list[int]:
    """List the indices of the rows under the header, except empty ones and repeated headers."""
    filled = _filled_rows(sheet)
    headings = [sheet.rows[at] for at in (sheet.header, *_question_rows(sheet, filled))]
    return [at for at in filled if sheet.rows[at] not in headings]


def _filled_rows(sheet: Sheet) -> list[int]:
    """A table that was copied from a chat or a web page may end with a code fence."""
    below = range(sheet.header + 1, len(sheet.rows))
    return [at for at in below if "".join(sheet.rows[at]).strip() not in ("", "```")]


def _question_rows(sheet: Sheet, filled: list[int]) -> list[int]:
    first = [sheet.rows[at] for at in filled[:2]]
    return filled[: surveys.question_rows(sheet.rows[sheet.header], first)]


def _documents(name: str, sheet: Sheet, options: ReadOptions) -> Iterator[Document]:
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
    questions = tuple(at + 1 for at in _question_rows(sheet, _filled_rows(sheet)))
    reading = TableReading(name, sheet.header + 1, tuple(columns), used, questions)
    places = {column: at for at, column in enumerate(header)}
    names = _field_names(header, max(map(len, sheet.rows)))
    for position, at in enumerate(document_rows(sheet), 1):
        place, row = f"Row {at + 1} of {name}", sheet.rows[at]
        cells = {column: _clean(row, places[column]) for column in used.values()}
        document = fields.to_document(cells, place, position, options)
        # A spreadsheet cannot lose a quotation mark: there such a cell is a note in the margin.
        if "".join(row[len(header) :]).strip() and not sheet.title:
            problem = f"{place} has more cells than the header; is a quotation mark missing?"
            document = Document(document.id, error=problem)
        yield replace(
            document,
            table=reading if position == 1 else None,
            columns=dict(zip(names, sheet.values[at], strict=False)),
            source=name,
        )


def _clean(row: Row, place: int) -> str:
    return re.sub(r"\r\n?", "\n", row[place]).strip() if place < len(row) else ""


def _field_names(header: Row, width: int) -> list[str]:
    """Give every column a name of its own, also one that has none or repeats another's."""
    names: dict[str, None] = {}
    for number, name in enumerate(header + [""] * (width - len(header)), 1):
        name = name or f"column {number}"
        while name in names:
            name = f"{name} (column {number})"
        names[name] = None
    return list(names)
