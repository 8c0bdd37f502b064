"""Read a column of years or dates, as people write them in any of the nine languages.

A cell is cut into its numbers and names, whose kinds are its shape: "4 March 2019" is "nMY".
A shape allows a few formats. One is chosen for the whole column, and reads all cells of that shape.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import IntEnum
from functools import cache

from ukx_core.text.languages import LANGUAGES
from ukx_core.text.phrase_keys import without_accents

_LONGEST_DATE, _FITTING_SHARE = 120, 0.9
_FIRST_YEAR, _LAST_YEAR = 1500, 2099
_TIME_OF_DAY = re.compile(
    r"(?<!\d)\d\d?(?:[:h]\d\d(?!\d)(?::\d\d(?:[.,]\d+)?)?|\s?[ap]\.?m\b|[时点](?:\d+分)?(?:\d+秒)?)"
    r"(?:[a-z.\s]{0,12}[+-]\d\d?(?::?\d\d)?(?![\d/.-]))?"  # The zone's offset.
)
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_PERIOD_WORDS = {
    "Q": "q qtr quarter quartal kwartaal kwartal trimestre 季度 第季度",
    "H": "h s half hj halbjahr",
    "W": "w wk week kw cw woche semaine semana settimana 周",
}
_PERIODS = {word: kind for kind, words in _PERIOD_WORDS.items() for word in words.split()}
_MONTHS = "january february march april may june july august september october november december"


class Precision(IntEnum):
    YEAR, HALF, QUARTER, MONTH, WEEK, DAY = 1, 2, 3, 4, 5, 6


@dataclass(frozen=True)
class When:
    day: date
    precision: Precision


@dataclass(frozen=True)
class DateColumn:
    dates: list[When | None]
    is_order_unclear: bool
    """Whether some cells give only their year, since nothing shows which number is the day."""


Numbers = tuple[int, ...]
Format = Callable[..., When]
"""It takes a cell's numbers, and raises a ValueError if they are no date in this format."""


def _day(year: int, month: int, day: int) -> When:
    century = 0 if year > 99 else 2000 if year < 69 else 1900  # As POSIX reads two digits.
    return When(date(century + year, month, day), Precision.DAY)


def _day_first(day: int, month: int, year: int) -> When:
    return _day(year, month, day)


def _month_first(month: int, day: int, year: int) -> When:
    return _day(year, month, day)


def _month(year: int, month: int = 1, precision: Precision = Precision.MONTH) -> When:
    return When(_day(year, month, 1).day, precision)


def _school_year(year: int, following: int) -> When:
    if following != (year + 1) % 100:
        raise ValueError
    return _month(year, 1, Precision.YEAR)


def _period(kind: str, year: int, number: int) -> When:
    if kind == "W":  # Thursday decides a week's month and year.
        return When(date.fromisocalendar(year, number, 4), Precision.WEEK)
    if kind == "Q":
        return _month(year, 3 * number - 2, Precision.QUARTER)
    return _month(year, 6 * number - 5, Precision.HALF)


def _digits(number: int) -> When:
    """Read 20190304, also with the time of day after it."""
    digits = str(number)
    if not digits.startswith(("19", "20")):
        raise ValueError
    return _day(int(digits[:4]), int(digits[4:6]), int(digits[6:8]))


def _unix_time(number: int) -> When:
    """Read seconds, or their thousandths, millionths or billionths."""
    while number > 10**10:
        number //= 1000
    return When(date(1970, 1, 1) + timedelta(seconds=number), Precision.DAY)


def _spreadsheet_day(number: int) -> When:
    if not 20_000 <= number < 60_000:
        raise ValueError
    return When(date(1899, 12, 30) + timedelta(number), Precision.DAY)


# Y is a year, M a month's name, n a short number, and "#5" a lone number of five digits.
_FORMATS: dict[str, tuple[Format, ...]] = {
    "Ynn": (_day,), "YMn": (_day,), "nMY": (_day_first,), "nMn": (_day_first,),
    "MnY": (_month_first,), "Mnn": (_month_first,),
    "nnY": (_day_first, _month_first), "n.n.Y": (_day_first, _month_first),
    "nnn": (_day_first, _month_first, _day), "n.n.n": (_day_first, _month_first, _day),
    "Yn": (_school_year, _month), "YM": (_month,),
    "nY": (lambda month, year: _month(year, month),),
    "MY": (lambda month, year: _month(year, month),),
    "M-n": (lambda month, year: _month(year, month),),  # A spreadsheet writes "Mar-19".
    "MnnY": (lambda month, first, last, year: _day(year, month, first),),
    "nnMY": (lambda first, last, month, year: _day(year, month, first),),
    "#5": (_spreadsheet_day,), "#6": (lambda number: _month(*divmod(number, 100)),),
    "#8": (_digits,), **{f"#{size}": (_digits, _unix_time) for size in (9, 10, 12, 13, 14, 16, 19)},
    **{kind: (lambda year, n, kind=kind: _period(kind, year, n),) for kind in _PERIOD_WORDS},
}  # fmt: skip


def read_dates(cells: Sequence[str]) -> DateColumn:
    """A cell that no format reads, such as "Spring 2019", still gives its year."""
    parsed = {cell: _parse(cell) for cell in set(cells)}
    by_shape = defaultdict(set)
    for shape, numbers in parsed.values():
        by_shape[shape].add(numbers)
    formats = {shape: _best_formats(shape, own) for shape, own in by_shape.items()}
    dates, is_order_unclear = {}, False
    for cell, (shape, numbers) in parsed.items():
        readings = [_read(each, numbers) for each in formats[shape]]
        years = [number for number in numbers if _FIRST_YEAR <= number <= _LAST_YEAR]
        if len(readings) == 1:
            dates[cell] = readings[0]
        elif years := years or [each.day.year for each in readings if each]:
            dates[cell] = _month(years[0], 1, Precision.YEAR)
            is_order_unclear |= _month_first in _FORMATS.get(shape, ())
    return DateColumn(list(map(dates.get, cells)), is_order_unclear)


def _best_formats(shape: str, cells: set[Numbers]) -> list[Format]:
    """Keep the format that reads the most cells. Only day first and month first can tie."""
    merits = {}
    for each in _FORMATS.get(shape, ()):
        years = [when.day.year for numbers in cells if (when := _read(each, numbers))]
        if len(years) >= _FITTING_SHARE * len(cells):
            merits[each] = len(years), min(years) - max(years)
    best = [each for each in merits if merits[each] == max(merits.values())]
    is_tie = best[:2] == [_day_first, _month_first] and "." not in shape  # Dots follow the day.
    return best[:2] if is_tie else best[:1]


def _read(date_format: Format, numbers: Numbers) -> When | None:
    try:
        when = date_format(*numbers)
    except (ValueError, OverflowError):
        return None
    return when if _FIRST_YEAR <= when.day.year <= _LAST_YEAR else None


def _parse(cell: str) -> tuple[str, Numbers]:
    """Return a cell's shape and its numbers. The time, the weekday and the zone are left out."""
    if len(cell) > _LONGEST_DATE:
        return "", ()
    plain = _TIME_OF_DAY.sub(" ", without_accents(cell.lower())).strip()
    if lone := re.fullmatch(r"(\d{5,19})(?:[.,]\d+|t\d+z?)?", plain):
        return f"#{len(lone[1])}", (int(lone[1]),)
    tokens = _TOKEN.findall(plain)
    words = [token for token in tokens if not token.isdecimal()]
    parts = [
        ("n" if len(token) < 3 else "Y" if int(token) >= _FIRST_YEAR else "#", int(token))
        if token.isdecimal()
        else ("M", _month_names()[token])
        for token in tokens
        if token.isdecimal() or token in _month_names()
    ]
    shape, numbers = "".join(kind for kind, _ in parts), tuple(number for _, number in parts)
    is_range = re.search(r"\d\s?[-–]\s?\d+,", plain)  # As in "Mar 10-12, 2016".
    if tokens[:1] == ["mar"] and shape[1:4] in ("nMY", "nnY") and not is_range:
        shape, numbers = shape[1:], numbers[1:]  # It is Tuesday, in French, Spanish or Italian.
    return _refined(shape, numbers, words, plain)


def _refined(shape: str, numbers: Numbers, words: list[str], plain: str) -> tuple[str, Numbers]:
    """Tell the shapes apart that a word or a sign gives another meaning."""
    period = next((_PERIODS[word] for word in words if word in _PERIODS), "")
    if (period and shape in ("Yn", "nY")) or (period, shape) == ("W", "Ynn"):
        return period, (max(numbers[:2]), min(numbers[:2]))
    if re.fullmatch("(Ynn|YMn|nnY|nMY|MnY)n+", shape):  # The rest is a time, a zone or a last day.
        shape, numbers = shape[:3], numbers[:3]
    if shape in ("Yn", "nY"):
        # In "2021 wave 2" the number is no month.
        return ("" if set(words) - {"年", "月", "m"} else shape), numbers
    if shape in ("nnY", "nnn") and re.match(r"\D*\d+\. ?\d+\.", plain):
        return ".".join(shape), numbers
    if shape == "Mn" and re.search(r"[-'’]\d", plain):
        return "M-n", numbers
    return shape, numbers


@cache
def _month_names() -> dict[str, int]:
    from dateparser.languages.loader import default_loader

    names: dict[str, int] = {}
    for code in sorted(LANGUAGES, key=lambda code: code != "en"):
        spellings = default_loader.get_locale(code).info
        for number, month in enumerate(_MONTHS.split(), 1):
            for name in spellings[month]:
                names.setdefault(without_accents(name.lower()).rstrip("."), number)
    return names
