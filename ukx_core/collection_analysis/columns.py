"""What is known about each document beside its text: its table's cells, its file and its folder."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from ukx_core.document import Document, shared_columns
from ukx_core.errors import InputError
from ukx_core.text.labels import is_missing

_LONGEST_VALUE = 500


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Sequence[str]
    """One for each document. An empty string is an empty cell."""


def columns_of(documents: Sequence[Document]) -> list[Column]:
    """The table's own columns keep the names "file" and "folder", if they have them."""
    names = shared_columns([document.columns for document in documents])
    cells = {name: [as_value(each.columns.get(name)) for each in documents] for name in names}
    sources = [as_value(document.source) for document in documents]
    if any(sources):
        folders = [PurePath(source).parent.as_posix() if source else "" for source in sources]
        cells.setdefault("folder", ["(top folder)" if each == "." else each for each in folders])
        cells.setdefault("file", sources)
    return [Column(name, own) for name, own in cells.items()]


def as_value(cell: object) -> str:
    """Write a cell so that 2019, 2019.0 and " 2019" are one value."""
    if is_missing(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, list | tuple | set):
        cell = "; ".join(map(str, cell))
    value = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", str(cell)[:_LONGEST_VALUE]).strip()
    return value[:-2] if re.fullmatch(r"-?\d+[.,]0", value) else value


def find_column(columns: Sequence[Column], name: str) -> Column:
    """Find a column by a name that is typed in any letter case."""
    for column in sorted(columns, key=lambda column: column.name != name):
        if column.name.strip().casefold() == name.strip().casefold():
            return column
    names = ", ".join(column.name for column in columns)
    known = f"The columns are {names}." if columns else "The texts have no columns."
    raise InputError(f"There is no column named “{name}”. {known}")
