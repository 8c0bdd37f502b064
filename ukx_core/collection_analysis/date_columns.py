"""Find the column that says when each document was written."""

import re
from collections.abc import Sequence

from ukx_core.collection_analysis.columns import Column, as_value
from ukx_core.collection_analysis.dates import read_dates
from ukx_core.document import Document

_DATE_HEADER = re.compile(
    r"(?<![a-z])(?:year|date|jahr|ann[eé]e|anno|a[ñn]o|fecha|jaar|rok|created)(?![a-z])"
    r"|(?-i:[a-z]Date)|datum|timestamp|年份|日期",
    re.IGNORECASE,
)
# Under these, plain numbers may be times. They say nothing about cells that read as no date.
_EVENT_HEADER = re.compile(
    r"submitted|posted|published|updated|\b(?:sent|time|ts|when)\b|utc", re.I
)
_BIRTH_HEADER = re.compile(
    r"birth|\b(?:born|[dy]ob)\b|geb[ou]|naissance|nacimiento|nasci|urodz|出生", re.IGNORECASE
)
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|^\d\d?([./-])\d\d?\1\d\d\b")
_CELLS_TRIED, _MOSTLY = 20, 0.8


def dates_of(documents: Sequence[Document], columns: Sequence[Column]) -> Column | None:
    """Take each document's date from the column that was chosen for its file, or the likeliest."""
    found = next(iter(date_columns(columns)), None)
    chosen = {
        each.source: each.table.used["date"]
        for each in documents
        if each.table and "date" in each.table.used
    }
    if not chosen:
        return found
    names = [chosen.get(each.source, found.name if found else "") for each in documents]
    cells = [as_value(each.columns.get(name)) for each, name in zip(documents, names, strict=True)]
    return Column(" or ".join(filter(None, dict.fromkeys(names))), cells) if any(names) else None


def date_columns(columns: Sequence[Column]) -> list[Column]:
    """List the columns that hold dates by their cells or by their header, the likeliest first."""
    evidence = {column: _evidence_of_dates(column) for column in columns}
    return sorted(filter(evidence.get, columns), key=evidence.__getitem__, reverse=True)


def _evidence_of_dates(column: Column) -> tuple[bool, ...]:
    cells = [cell for cell in column.cells if cell]
    tried = cells[:: len(cells) // _CELLS_TRIED + 1]
    if not cells or _BIRTH_HEADER.search(column.name):
        return ()
    is_named = bool(_DATE_HEADER.search(column.name))
    are_ids = len(set(cells)) == len(cells) and all(map(str.isdigit, tried))
    look_like_dates = not are_ids and sum(map(_looks_like_a_date, tried)) >= _MOSTLY * len(tried)
    if not (is_named or look_like_dates or _EVENT_HEADER.search(column.name)):
        return ()
    are_dates = 2 * sum(map(bool, read_dates(tried).dates)) > len(tried) and len(set(cells)) > 1
    is_filled = len(cells) >= _MOSTLY * len(column.cells)
    return (are_dates, is_filled, is_named) if are_dates or is_named else ()


def _looks_like_a_date(cell: str) -> bool:
    """Without a header that says so, a title or an id with a year in it must not pass."""
    before_the_time = re.sub(r"\d\d?:\d\d.*", "", cell)
    words = re.findall(r"[^\W_]+", before_the_time)
    return bool(_YEAR.search(cell)) and len(words) <= 6 and sum(map(str.isalpha, words)) <= 3
