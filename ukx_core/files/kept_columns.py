"""The user's documents as a table, with all that they held and the keyphrases added."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from ukx_core.document import Document, shared_columns
from ukx_core.errors import InputError
from ukx_core.files import sheet_documents, sheet_rows
from ukx_core.files.decoding import decode
from ukx_core.files.escaping import csv_lines
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.sheet_rows import Sheet
from ukx_core.notices import Notice, NoticeCode
from ukx_core.text.labels import join_labels

_CUT = Notice(
    NoticeCode.PARTLY_READ,
    "A cell of this row is too long for XLSX, and was cut. CSV holds it whole.",
)


@dataclass(frozen=True)
class _Grid:
    """Rows of values, and the places of the header and of the documents among them."""

    rows: Sequence[Sequence[Any]]
    header: int
    document_rows: Sequence[int]
    delimiter: str = ","

    @classmethod
    def of_sheet(cls, sheet: Sheet) -> "_Grid":
        return cls(
            sheet.values, sheet.header, sheet_documents.document_rows(sheet), sheet.delimiter
        )


@dataclass(frozen=True)
class OwnTable:
    """One table comes back as it stands. Any other input gives one row a document."""

    name: str
    data: bytes | None
    """The file's content, if the input is one table."""
    options: ReadOptions
    documents: Sequence[Document]

    @classmethod
    def of(
        cls,
        name: str,
        documents: Sequence[Document],
        options: ReadOptions,
        content: Callable[[], bytes] | None,
    ) -> "OwnTable":
        """Make the table of any input. If that is one file, `content` gives its bytes."""
        table = documents[0].table
        is_table = table and table.header_row and not name.lower().endswith((".zip", ".gz"))
        data = content() if content and is_table else None
        return cls(name, data, options.for_file(table.file) if table else options, documents)

    def as_csv(self, extractions: Sequence[DocumentKeyphrases]) -> bytes:
        """The rows of several sheets are put together, as those of several files are."""
        grid = self._grid()
        rows = _widened(grid, _new_cells(grid, extractions))
        # The byte order mark makes Excel read the file as UTF-8.
        text = "\ufeff" + csv_lines(rows, grid.delimiter)
        return text.encode(errors="backslashreplace")

    def as_xlsx(self, extractions: Sequence[DocumentKeyphrases]) -> bytes:
        """A workbook keeps all that it had, since only the new cells are written."""
        from ukx_core.files import xlsx_writer

        if self.data is None or not self._is_workbook:
            grid = self._grid()
            added = _new_cells(grid, _with_cuts_noted(grid, extractions))
            return xlsx_writer.new_workbook(list(_widened(grid, added)))
        by_sheet, waiting = {}, iter(extractions)
        for sheet in self._sheets():
            grid = _Grid.of_sheet(sheet)
            by_sheet[sheet.title] = _new_cells(grid, _with_cuts_noted(grid, waiting))
        return xlsx_writer.with_columns(self.data, by_sheet)

    @property
    def _is_workbook(self) -> bool:
        return PurePath(self.name).suffix.lower() == ".xlsx"

    def _sheets(self) -> list[Sheet]:
        if self.data is None:
            return []
        if self._is_workbook:
            every = sheet_rows.workbook(self.name, self.data, self.options)
            return sheet_rows.with_documents(self.name, every, self.options)
        return [sheet_rows.delimited(self.name, decode(self.name, self.data), self.options)]

    def _grid(self) -> _Grid:
        own = self._sheets()
        return _Grid.of_sheet(own[0]) if len(own) == 1 else _union(self.documents)


def _union(documents: Sequence[Document]) -> _Grid:
    """Make a row for each document, with the columns of them all. Rare ones share a column."""
    cells = [document.columns or _plain_columns(document) for document in documents]
    sources = [document.source for document in documents]
    header = shared_columns(cells)
    _check_size(len(cells), len(header))
    rows: list[list[Any]] = [header, *([own.get(name) for name in header] for own in cells)]
    shared = set(header)
    rare = [{name: own[name] for name in own if name not in shared} for own in cells]
    if any(rare):
        spelled = (json.dumps(own, ensure_ascii=False, default=str) if own else "" for own in rare)
        others = [_free_name("other fields", header), *spelled]
        rows = [[*row, other] for row, other in zip(rows, others, strict=True)]
    if len(set(sources)) > 1:
        files = [_free_name("file", header), *sources]
        rows = [[file, *row] for file, row in zip(files, rows, strict=True)]
    return _Grid(rows, 0, range(1, len(rows)))


def _plain_columns(document: Document) -> dict[str, Any]:
    """Give columns to a document that has none of its own, such as a PDF."""
    named = {"text": document.text, "gold": join_labels(document.keyphrases)}
    return {"id": document.id} | {name: value for name, value in named.items() if value}


def _new_cells(grid: _Grid, extractions: Iterable[DocumentKeyphrases]) -> dict[int, list[str]]:
    """Return the cells to add, by row index. Themes and notes get a column if there are any."""
    by_row = dict(zip(grid.document_rows, extractions, strict=False))
    columns = {"keyphrases": [_phrases(each) for each in by_row.values()]}
    if any(each.messages for each in by_row.values()):
        columns["keyphrase notes"] = [" ".join(each.messages) for each in by_row.values()]
    if any(each.theme is not None for each in by_row.values()):
        columns["theme"] = [each.theme or "" for each in by_row.values()]
    added = {place: cells for place, *cells in zip(by_row, *columns.values(), strict=True)}
    return added | {grid.header: [_free_name(name, grid.rows[grid.header]) for name in columns]}


def _phrases(extracted: DocumentKeyphrases) -> str:
    return join_labels([keyphrase.text for keyphrase in extracted.keyphrases])


def _with_cuts_noted(
    grid: _Grid, extractions: Iterable[DocumentKeyphrases]
) -> Iterator[DocumentKeyphrases]:
    from ukx_core.files.xlsx_writer import is_too_long

    for place, extracted in zip(grid.document_rows, extractions, strict=False):
        is_cut = any(map(is_too_long, (*grid.rows[place], _phrases(extracted))))
        yield replace(extracted, notices=(*extracted.notices, _CUT)) if is_cut else extracted


def _free_name(name: str, header: Iterable[Any]) -> str:
    taken = {str(cell).strip().lower() for cell in header}
    while name in taken:
        name = f"ukx {name}"
    return name


def _widened(grid: _Grid, added: dict[int, list[str]]) -> Iterator[Sequence[Any]]:
    width = max(map(len, grid.rows))
    _check_size(len(added), width)
    for place, row in enumerate(grid.rows):
        yield [*row, *[""] * (width - len(row)), *added[place]] if place in added else row


def _check_size(rows: int, columns: int) -> None:
    """A small file of ragged rows can make a huge table."""
    if rows * columns > sheet_rows.MAX_CELLS:
        raise InputError(
            f"The table would have more than the limit of {sheet_rows.MAX_CELLS:,} cells."
        )
