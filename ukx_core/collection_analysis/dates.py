"""Read a column of years or dates, as people write them in any of the nine languages."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import IntEnum

from ukx_core.collection_analysis.columns import Column
from ukx_core.text.languages import LANGUAGES

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_DAY_AND_MONTH = re.compile(r"(\d\d?)([./-])(\d\d?)\2(?:\d\d){1,2}")
_QUARTER = re.compile(r"(?<![a-z])Q([1-4])(?!\d)", re.IGNORECASE)
_RANGE_OF_MONTHS = re.compile(r"[^\W\d]{3}\s?[-–/]\s?[^\W\d]{3}")
_TIME_OF_DAY = re.compile(
    r"(?:[,T]|\s(?:at|à|um|às))?\s?(?<![\d:])\d\d?:\d\d.*?(?=\s(?:19|20)\d\d$|$)"
)
_SHORT_MONTHS = {
    re.compile(r"([^\W\d]{3,4})-(\d\d)"): r"1 \1 \2",  # A spreadsheet writes "Mar-19".
    re.compile(r"((?:19|20)\d\d)(\d\d)"): r"\1-\2",
}
_SPREADSHEET_DAY = re.compile(r"[2-5]\d{4}(?:\.\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_PARSERS_TODAY = datetime(2000, 1, 1)  # The parser fills gaps from today, which must not matter.
_DATE_HEADER = re.compile(
    r"(?<![a-z])(?:year|date|jahr|ann[eé]e|anno|a[ñn]o|fecha|jaar|rok|created)(?![a-z])"
    r"|(?-i:[a-z]Date)|datum|timestamp|年份|日期",
    re.IGNORECASE,
)
_LONGEST_DATE, _CELLS_TRIED, _MOST_UNREAD = 60, 20, 200


class Precision(IntEnum):
    YEAR, MONTH, DAY = 1, 2, 3


@dataclass(frozen=True)
class When:
    day: date
    precision: Precision


def read_dates(cells: Sequence[str]) -> list[When | None]:
    """If nothing in the column shows which number is the day, 03/04/2020 gives only its year."""
    plain, known, unread = list(map(_without_time, cells)), dict[str, When | None](), 0
    day_first = is_day_first(cells)
    for cell in dict.fromkeys(plain):
        when = _read(cell, day_first is not False)
        if when and day_first is None and _DAY_AND_MONTH.fullmatch(cell):
            when = When(date(when.day.year, 1, 1), Precision.YEAR)
        known[cell] = when if when and _YEAR.fullmatch(str(when.day.year)) else None
        unread += known[cell] is None
        if unread == len(known) > _MOST_UNREAD:  # These are no dates, and each takes long to try.
            break
    return [known.get(cell) for cell in plain]


def is_day_first(cells: Sequence[str]) -> bool | None:
    """Say whether a column's dates start with the day, or return None if nothing shows it."""
    found = [each for cell in cells if (each := _DAY_AND_MONTH.fullmatch(_without_time(cell)))]
    days_first, days_second = (sum(int(each[part]) > 12 for each in found) for part in (1, 3))
    if days_first or days_second:
        return days_first >= days_second
    return None if any(each[2] != "." for each in found) else True


def date_column(columns: Sequence[Column]) -> Column | None:
    """Find the column that holds dates: by its cells and its header, else by either."""
    evidence = [_evidence_of_dates(column) for column in columns]
    return columns[evidence.index(max(evidence))] if any(map(any, evidence)) else None


def _evidence_of_dates(column: Column) -> tuple[bool, bool]:
    cells = [cell for cell in column.cells if cell]
    tried = cells[:: len(cells) // _CELLS_TRIED + 1]
    is_named = bool(cells and _DATE_HEADER.search(column.name))
    are_ids = len(set(cells)) == len(cells) and all(map(str.isdigit, tried))
    if not is_named and (are_ids or sum(map(_looks_like_a_date, tried)) < 0.8 * len(tried)):
        return False, False
    are_dates = 2 * sum(map(bool, read_dates(tried))) > len(tried)
    return are_dates and len(set(cells)) > 1, is_named


def _looks_like_a_date(cell: str) -> bool:
    """Without a header that says so, a title or an id with a year in it must not pass."""
    words = re.findall(r"[^\W_]+", plain := _without_time(cell))
    has_year = _YEAR.search(plain) or _DAY_AND_MONTH.fullmatch(plain)
    return bool(has_year) and len(words) <= 5 and sum(map(str.isalpha, words)) <= 3


def _without_time(cell: str) -> str:
    """Time stamps differ in every row, and the same day would be read thousands of times."""
    return _TIME_OF_DAY.sub("", cell).strip() if len(cell) <= _LONGEST_DATE else cell


def _read(cell: str, day_first: bool) -> When | None:
    if len(cell) > _LONGEST_DATE or not any(map(str.isdigit, cell)):
        return None
    if _SPREADSHEET_DAY.fullmatch(cell):
        return When(_SPREADSHEET_EPOCH + timedelta(int(float(cell))), Precision.DAY)
    with suppress(ValueError):
        return When(date.fromisoformat(cell), Precision.DAY)
    for pattern, spelled in _SHORT_MONTHS.items():
        if (short := pattern.fullmatch(cell)) and (when := _parsed(short.expand(spelled), True)):
            return When(when.day, Precision.MONTH)
    year, quarter = _YEAR.search(cell), _QUARTER.search(cell)
    if year and quarter:
        return When(date(int(year[0]), 3 * int(quarter[1]) - 2, 1), Precision.MONTH)
    is_number, is_unix_time = cell.removesuffix(".0").isdigit(), len(cell) in (10, 13)
    is_one_date = (is_unix_time or not is_number) and not _RANGE_OF_MONTHS.search(cell)
    if is_one_date and (when := _parsed(cell, day_first)):
        return when
    # "Spring 2019", "2019 Mar-Apr" and "2019/20" still tell the year.
    return When(date(int(year[0]), 1, 1), Precision.YEAR) if year else None


def _parsed(cell: str, day_first: bool) -> When | None:
    from dateparser.date import DateDataParser

    order = "YMD" if _YEAR.match(cell) else "DMY" if day_first else "MDY"
    settings = {
        "DATE_ORDER": order, "PARSERS": ["timestamp", "absolute-time"], "TIMEZONE": "UTC",
        "REQUIRE_PARTS": ["year", "month"], "PREFER_DAY_OF_MONTH": "first",
        "RELATIVE_BASE": _PARSERS_TODAY,
    }  # fmt: skip
    found = DateDataParser(list(LANGUAGES), settings=settings).get_date_data(cell)
    if found.date_obj is None:
        return None
    return When(found.date_obj.date(), Precision.DAY if found.period == "day" else Precision.MONTH)
