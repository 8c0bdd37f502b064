"""The user's own table, with every row and column kept and the keyphrases added."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from ukx_core.errors import InputError
from ukx_core.files import formats, sheets, tables, writing
from ukx_core.files.options import ReadOptions
from ukx_core.files.records import DocumentKeyphrases, Record
from ukx_core.files.sheets import Sheet
from ukx_core.text.phrase_lists import join_phrases

ONE_TABLE = "The columns can be kept only of one CSV, TSV or XLSX file."
_Additions = dict[int, list[str]]
"""New cells, by the place of their row."""


def is_table(name: str, first: Record) -> bool:
    """Whether a file whose first document this is can be written back."""
    return first.table is not None and not name.lower().endswith((".zip", ".gz"))


@dataclass(frozen=True)
class OwnTable:
    name: str
    data: bytes
    options: ReadOptions

    @property
    def is_workbook(self) -> bool:
        return PurePath(self.name).suffix.lower() == ".xlsx"

    def as_csv(self, documents: Sequence[DocumentKeyphrases]) -> bytes:
        (sheet, added), *others = self._added(documents)
        if others:
            raise InputError(f"{self.name} has documents on several sheets, so it needs XLSX.")
        # The byte order mark makes Excel read the file as UTF-8.
        text = "\ufeff" + writing.csv_lines(_widened(sheet, added), sheet.delimiter)
        return text.encode(errors="backslashreplace")

    def as_xlsx(self, documents: Sequence[DocumentKeyphrases]) -> bytes:
        """A workbook keeps its other sheets, its formulas and its cells' formats."""
        import openpyxl

        book = (
            openpyxl.load_workbook(io.BytesIO(self.data))
            if self.is_workbook
            else openpyxl.Workbook()
        )
        for sheet, added in self._added(documents):
            if self.is_workbook:
                _put(book[sheet.title], added, max(map(len, sheet.rows)))
            else:
                _put(book.active, dict(enumerate(_widened(sheet, added))), 0)
        book.save(output := io.BytesIO())
        return output.getvalue()

    def _added(self, documents: Sequence[DocumentKeyphrases]) -> Iterator[tuple[Sheet, _Additions]]:
        if self.is_workbook:
            every = sheets.workbook(self.name, self.data, self.options)
            used = sheets.with_documents(every, self.options)
        else:
            used = [sheets.delimited(self.name, formats.decode(self.name, self.data), self.options)]
        waiting = iter(documents)
        for sheet in used:
            taken = {cell.strip().lower() for cell in sheet.rows[sheet.header]}
            names = ["ukx " * (name in taken) + name for name in ("keyphrases", "keyphrase notes")]
            added = {at: _cells(next(waiting)) for at in tables.document_rows(sheet)}
            width = 1 + any(notes for _, notes in added.values())
            yield sheet, {at: own[:width] for at, own in ({sheet.header: names} | added).items()}


def _cells(document: DocumentKeyphrases) -> list[str]:
    notes = " ".join(filter(None, (document.error, *document.notices)))
    return [join_phrases([keyphrase.text for keyphrase in document.keyphrases]), notes]


def _widened(sheet: Sheet, added: _Additions) -> Iterator[list[str]]:
    width = max(map(len, sheet.rows))
    for at, row in enumerate(sheet.rows):
        yield [*row, *[""] * (width - len(row)), *added[at]] if at in added else row


def _put(sheet: Any, rows: _Additions, columns_before: int) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    for at, row in rows.items():
        for column, text in enumerate(row, columns_before + 1):
            if len(text) > 32_767:
                raise InputError(f"Row {at + 1} has a cell that is too long for XLSX. Use CSV.")
            if text:
                cell = sheet.cell(at + 1, column, ILLEGAL_CHARACTERS_RE.sub("\ufffd", text))
                cell.data_type = "s"  # Never a formula.
