"""Write XLSX: a new workbook, or new cells in the user's own.

The user's workbook is edited as XML inside its ZIP archive. Saving it through openpyxl would drop
the stored value of every formula, and all else that openpyxl does not know.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from ukx_core.errors import InputError

MAX_ROWS, MAX_COLUMNS, MAX_CHARACTERS = 1_048_576, 16_384, 32_767
MAX_DIGITS = 15  # A spreadsheet rounds a number with more, which would spoil an id.

NewCells = Mapping[int, Sequence[str]]
"""The cells to add to a sheet, by the place of their row, from 0."""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def is_too_long(value: Any) -> bool:
    """Whether a cell cannot hold it whole."""
    return isinstance(value, str) and len(_utf16(value)) > 2 * MAX_CHARACTERS


def new_workbook(rows: Sequence[Sequence[Any]]) -> bytes:
    """Write one sheet, in which no text is a formula."""
    if len(rows) > MAX_ROWS or max(map(len, rows)) > MAX_COLUMNS:
        raise InputError("The table has more rows or columns than XLSX can hold. Use CSV.")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    try:
        for row in rows:
            sheet.append([_new_cell(sheet, value) for value in row])
        book.save(output := io.BytesIO())
    except (OSError, etree.SerialisationError) as error:
        with suppress(Exception):  # Left open, the sheet would fail again when Python ends.
            sheet.close()
        raise InputError(
            f"The workbook cannot be written, because the temporary folder is full ({error}). "
            "Make room, set TMPDIR to another folder, or use CSV."
        ) from error
    return output.getvalue()


def _new_cell(sheet: Any, value: Any) -> Any:
    if value is None or isinstance(value, bool | date | time | timedelta):
        return value
    if value == "":
        return None
    cell = WriteOnlyCell(sheet, _storable(str(value)))
    is_number = not isinstance(value, str) and abs(value) < 10**MAX_DIGITS
    # A number goes in as its digits, because openpyxl would round the last one of a float.
    cell.data_type = "n" if is_number else "s"
    if is_number and isinstance(value, Decimal):
        cell.number_format = "0." + "0" * len(str(value).partition(".")[2])
    return cell


def with_columns(data: bytes, added: Mapping[str, NewCells]) -> bytes:
    """Copy a workbook, with cells added to the right of all else on the sheets that are named."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(output, "w") as new:
        changed = {}
        for title, part in _sheet_parts(old):
            if title in added:
                sheet = changed[part] = _parse(old.read(part))
                first = _add_cells(sheet, added[title])
                for listed in sheet.iter(f"{_MAIN}tablePart"):
                    name = _relationships(old, part)[listed.get(_RELATIONSHIP_ID)][1]
                    changed[name] = _parse(old.read(name))
                    _widen_table(changed[name], first, added[title])
        for name in dict.fromkeys(old.namelist()):
            content = _xml(changed[name]) if name in changed else old.read(name)
            new.writestr(name, content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _sheet_parts(archive: zipfile.ZipFile) -> list[tuple[str, str]]:
    """List each sheet's title, with the name of its XML in the archive."""
    package = _relationships(archive, "").values()
    book = next(part for kind, part in package if kind.endswith("/officeDocument"))
    related = _relationships(archive, book)
    return [
        (sheet.get("name"), related[sheet.get(_RELATIONSHIP_ID)][1])
        for sheet in _parse(archive.read(book)).iter(f"{_MAIN}sheet")
        if sheet.get(_RELATIONSHIP_ID) in related
    ]


def _relationships(archive: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """Map the id of each reference in `part` to the type and the name of its target."""
    folder, name = posixpath.split(part)
    found = {}
    for each in _parse(archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))).iter("{*}*"):
        target = posixpath.normpath(posixpath.join(folder, each.get("Target", "")))
        found[each.get("Id")] = each.get("Type", ""), target.lstrip("/")
    return found


def _add_cells(sheet: Any, added: NewCells) -> int:
    """Add the cells to a sheet and to its filter, and return the number of their first column."""
    rows = _numbered(sheet.iterfind(f"{_MAIN}sheetData/{_MAIN}row"))
    header = min(added) + 1
    first = _last_column(sheet, rows.values(), header) + 1
    last = first + len(added[header - 1]) - 1
    if last > MAX_COLUMNS:
        raise InputError("The sheet has no free column for the keyphrases. Use CSV.")
    for place, texts in added.items():
        _add_to_row(rows[place + 1], place + 1, first, texts, is_header=place + 1 == header)
    for dimension in sheet.iterfind(f"{_MAIN}dimension"):
        dimension.set("ref", f"A1:{get_column_letter(last)}{max(rows)}")
    _widen_filters(sheet, header, last)
    return first


def _widen_filters(owner: Any, header: int, last: int) -> None:
    """A sort moves only the cells inside the range, so the new columns must be among them."""
    for element in owner.iter(f"{_MAIN}table", f"{_MAIN}autoFilter", f"{_MAIN}sortState"):
        left, top, _, bottom = range_boundaries(element.get("ref", "A1"))
        if left and top in (header, header + 1):
            element.set("ref", f"{get_column_letter(left)}{top}:{get_column_letter(last)}{bottom}")


def _widen_table(table: Any, first: int, added: NewCells) -> None:
    """Let the table that ends beside the new columns take them in."""
    header, names = min(added) + 1, added[min(added)]
    _, top, right, _ = range_boundaries(table.get("ref"))
    if (top, right) != (header, first - 1):
        return
    _widen_filters(table, header, right + len(names))
    columns = table.find(f"{_MAIN}tableColumns")
    for number, name in enumerate(names, max(int(each.get("id")) for each in columns) + 1):
        etree.SubElement(columns, f"{_MAIN}tableColumn", id=str(number), name=name)
    columns.set("count", str(len(columns)))


def _numbered(elements: Iterable[Any]) -> dict[int, Any]:
    """Number rows, or one row's cells, from 1. One without a reference follows the one before."""
    numbered, number = {}, 0
    for element in elements:
        reference = element.get("r")
        if not reference:
            number += 1
        elif reference[0].isalpha():
            number = coordinate_to_tuple(reference)[1]
        else:
            number = int(float(reference))
        numbered[number] = element
    return numbered


def _cells(row: Any) -> dict[int, Any]:
    return _numbered(row.iterfind(f"{_MAIN}c"))


def _last_column(sheet: Any, rows: Iterable[Any], header: int) -> int:
    """Find the last column with a value, a formula or, from the header down, a merged cell."""
    filled = [column for row in rows for column, cell in _cells(row).items() if len(cell)]
    merged = (range_boundaries(each.get("ref")) for each in sheet.iter(f"{_MAIN}mergeCell"))
    return max(filled + [right for _, _, right, bottom in merged if bottom >= header])


def _add_to_row(row: Any, number: int, first: int, texts: Sequence[str], is_header: bool) -> None:
    """Append cells to a row. New header cells take the format of the last existing one."""
    cells = _cells(row)
    style = next((cell.get("s") for cell in reversed(cells.values()) if len(cell)), None)
    for column, text in enumerate(texts, first):
        cell = cells.setdefault(column, row.makeelement(f"{_MAIN}c"))
        if text:
            cell.set("t", "inlineStr")
            string = etree.SubElement(cell, f"{_MAIN}is")
            etree.SubElement(string, f"{_MAIN}t", {_SPACE: "preserve"}).text = _storable(text)
        if is_header and style:
            cell.set("s", style)
    for column, cell in cells.items():
        cell.set("r", f"{get_column_letter(column)}{number}")
    # Empty cells that have a format can lie further right, and the order must be the columns'.
    row[:] = [*(cells[column] for column in sorted(cells)), *row.findall(f"{_MAIN}extLst")]
    row.attrib.pop("spans", None)


def _parse(xml: bytes) -> Any:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _xml(root: Any) -> bytes:
    return bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True))


def _storable(text: str) -> str:
    """Replace what XML cannot hold, and cut what a cell cannot."""
    fitting = _utf16(_NOT_IN_XML.sub("\ufffd", text))[: 2 * MAX_CHARACTERS]
    return fitting.decode("utf-16-le", errors="ignore")


def _utf16(text: str) -> bytes:
    """A spreadsheet counts a text's length in UTF-16."""
    return text.encode("utf-16-le", errors="replace")
