"""Documents from the rows of a table."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files import fields, sheet_rows, surveys
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.sheet_rows import Row, Sheet


def read_delimited(name: str, content: str, options: ReadOptions) -> list[Document]:
    return list(_documents(name, sheet_rows.delimited(name, content, options), (), options))


def read_workbook(name: str, data: bytes, options: ReadOptions) -> list[Document]:
    every = sheet_rows.workbook(name, data, options)
    used, titles = sheet_rows.with_documents(name, every, options), tuple(s.title for s in every)
    documents = [
        replace(document, id=f"{sheet.title}/{document.id}")
        if len(used) > 1
        else replace(document, source=name)
        for sheet in used
        for document in _documents(name, sheet, titles, options)
    ]
    read = {sheet.title for sheet in used}
    others = [
        f"{sheet.title} (hidden)" if sheet.is_hidden else sheet.title
        for sheet in every
        if sheet.title not in read
    ]
    if documents and others and not options.sheet:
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


def records_of(file: str, sheet: Sheet) -> tuple[list[str], list[dict[str, str]]]:
    """Return the columns' names, and the cells of each of `document_rows` by those names."""
    if sheet.header >= len(sheet.rows) or not "".join(sheet.rows[sheet.header]).strip():
        raise InputError(f"Row {sheet.header + 1} of {file} is empty, so it cannot be the header.")
    header = [cell.strip() for cell in sheet.rows[sheet.header]]
    names = _field_names(header, max(map(len, sheet.rows)))
    return names, [dict(zip(names, sheet.rows[at], strict=False)) for at in document_rows(sheet)]


def _documents(
    file: str, sheet: Sheet, sheets: tuple[str, ...], options: ReadOptions
) -> Iterator[Document]:
    if not any(map(any, sheet.rows)):
        return
    names, records = records_of(file, sheet)
    options, width = fields.settled(records, options), len(sheet.rows[sheet.header])
    table = replace(
        fields.reading_of(file, names[:width], records, options),
        header_row=sheet.header + 1,
        sheet=sheet.title,
        sheets=sheets,
        question_rows=tuple(at + 1 for at in _question_rows(sheet, _filled_rows(sheet))),
    )
    fields.check_columns(table, options)
    for position, (at, record) in enumerate(zip(document_rows(sheet), records, strict=True), 1):
        place = f"Row {at + 1} of {table.name}"
        cells = {column: _clean(record.get(column, "")) for column in table.used.values()}
        document = fields.to_document(cells, place, position, options)
        document = replace(document, is_empty_cell=not document.text.strip())
        if sheet.is_overlong(at):
            problem = f"{place} has more cells than the header; is a quotation mark missing?"
            document = Document(document.id, error=problem)
        yield replace(
            document,
            table=table if position == 1 else None,
            columns=dict(zip(names, sheet.values[at], strict=False)),
            source=table.name,
        )


def _clean(cell: str) -> str:
    return re.sub(r"\r\n?", "\n", cell).strip()


def _field_names(header: Row, width: int) -> list[str]:
    """Give every column a name of its own, also one that has none or repeats another's."""
    names: dict[str, None] = {}
    for number, name in enumerate(header + [""] * (width - len(header)), 1):
        name = name or f"column {number}"
        while name in names:
            name = f"{name} (column {number})"
        names[name] = None
    return list(names)
