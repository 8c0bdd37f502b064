"""Cut a collection into periods, and find the phrases that rise and fall."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import mode

import numpy as np

from ukx_core.collection_analysis.dates import Precision, When, read_dates
from ukx_core.collection_analysis.groups import Group, compare
from ukx_core.collection_analysis.phrases import PhraseTable
from ukx_core.collection_analysis.themes import Theme
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers.maths import Array

_MOST_PERIODS = 24
_DOCUMENTS_A_PERIOD = 10
_PRECISE_SHARE = 0.9
# Whoever labels documents with one of these has chosen the period of the chart.
_NAMED_PERIODS = (Precision.WEEK, Precision.QUARTER, Precision.HALF)


@dataclass(frozen=True)
class Unit:
    name: str
    needs: Precision
    number: Callable[[date], int]
    """It numbers the periods in their order."""
    label: Callable[[int], str]


def _years(name: str, span: int) -> Unit:
    def label(number: int) -> str:
        return f"{number * span}–{number * span + span - 1}" if span > 1 else str(number)

    return Unit(name, Precision.YEAR, lambda day: day.year // span, label)


_UNITS = (
    Unit("day", Precision.DAY, date.toordinal, lambda n: str(date.fromordinal(n))),
    Unit(
        "week", Precision.WEEK, lambda day: (day.toordinal() - 1) // 7,
        lambda n: f"{date.fromordinal(7 * n + 1):%G-W%V}",
    ),
    Unit(
        "month", Precision.MONTH, lambda day: 12 * day.year + day.month - 1,
        lambda n: f"{n // 12}-{n % 12 + 1:02}",
    ),
    Unit(
        "quarter", Precision.QUARTER, lambda day: 4 * day.year + (day.month - 1) // 3,
        lambda n: f"{n // 4} Q{n % 4 + 1}",
    ),
    Unit(
        "half-year", Precision.HALF, lambda day: 2 * day.year + (day.month - 1) // 6,
        lambda n: f"{n // 2} H{n % 2 + 1}",
    ),
    _years("year", 1), _years("five years", 5), _years("decade", 10), _years("25 years", 25),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Period:
    label: str
    documents: Array
    follows_gap: bool
    """Whether a period without documents lies before it."""

    def documents_of(self, theme: Theme) -> Array:
        documents: Array = theme.documents[np.isin(theme.documents, self.documents)]
        return documents

    def share_of(self, theme: Theme) -> float:
        return len(self.documents_of(theme)) / len(self.documents)


@dataclass(frozen=True)
class Trends:
    column: str
    notices: Sequence[Notice]
    unit: str = ""
    periods: Sequence[Period] = ()
    halves: Sequence[Group] = ()
    """The earlier documents, whose phrases fall, and the later ones, whose phrases rise."""


def trends_by(table: PhraseTable, column: str, cells: Mapping[int, str]) -> Trends:
    messages, read = [], read_dates(list(cells.values()))
    dates = {position: when for position, when in zip(cells, read.dates, strict=True) if when}
    unread = [cell for position, cell in cells.items() if cell and position not in dates]
    example = f", such as “{unread[0][:40]}”" if unread else ""
    if read.is_order_unclear:
        messages.append(
            f"The dates in “{column}” do not show whether the day or the month comes first, so "
            "only the years are used. For shorter periods, write dates as 2020-12-31."
        )
    if (unit := _unit(list(dates.values()))) is None:
        problem = (
            "has only one year or date" if dates else f"has nothing that reads as a date{example}"
        )
        messages.append(f"“{column}” {problem}, so there are no trends.")
        return Trends(column, [Notice(NoticeCode.COLUMN, message) for message in messages])
    precise = {position: when for position, when in dates.items() if when.precision >= unit.needs}
    reasons = {
        "have no date": len(cells) - len(dates) - len(unread),
        f"have a date that cannot be read{example}": len(unread),
        f"have a date that does not tell the {unit.name}": len(dates) - len(precise),
    }
    messages += [
        f"The trends leave out {count:,} of the {len(cells):,} documents, which {reason}."
        for reason, count in reasons.items()
        if count
    ]
    notices = [Notice(NoticeCode.COLUMN, message) for message in messages]
    periods = _periods(precise, unit)
    halves = _halves(table, periods, precise, unit)
    if not any(half.phrases for half in halves):
        message = "No phrase rises or falls by more than chance."
        notices.append(Notice(NoticeCode.NO_DIFFERENCE, message))
    return Trends(column, notices, unit.name, periods, halves)


def _unit(dates: Sequence[When]) -> Unit | None:
    """Choose the shortest period that gives a readable chart with enough documents in each bar."""
    spans, given = {}, mode(when.precision for when in dates) if dates else None
    for unit in (each for each in _UNITS if each.needs != Precision.HALF or given == each.needs):
        numbers = sorted(unit.number(when.day) for when in dates if when.precision >= unit.needs)
        if len(numbers) >= _PRECISE_SHARE * len(dates) and len(set(numbers)) > 1:
            stray = len(numbers) // 50  # One mistyped year must not turn months into decades.
            spans[unit] = numbers[-1 - stray] - numbers[stray] + 1
    for unit, span in spans.items():
        is_their_own = given == unit.needs and given in _NAMED_PERIODS
        is_filled = unit.needs == Precision.YEAR or len(dates) >= _DOCUMENTS_A_PERIOD * span
        if span <= _MOST_PERIODS and (is_filled or is_their_own):
            return unit
    return list(spans)[-1] if spans else None


def _periods(dates: Mapping[int, When], unit: Unit) -> list[Period]:
    members = defaultdict(list)
    for position, when in dates.items():
        members[unit.number(when.day)].append(position)
    numbers = sorted(members)
    return [
        Period(unit.label(n), np.array(members[n]), n > numbers[0] and n - 1 not in members)
        for n in numbers
    ]


def _halves(
    table: PhraseTable, periods: Sequence[Period], dates: Mapping[int, When], unit: Unit
) -> list[Group]:
    """Cut between the two periods that divide the documents most evenly."""
    reached = np.cumsum([len(period.documents) for period in periods])
    cut = 1 + int(np.abs(reached[:-1] - reached[-1] / 2).argmin())
    members = {}
    for half in (periods[:cut], periods[cut:]):
        documents = np.concatenate([period.documents for period in half])
        first, last = half[0].label, half[-1].label
        if unit.needs == Precision.YEAR:  # A decade may reach past the documents' own years.
            years = [dates[position].day.year for position in documents]
            first, last = str(min(years)), str(max(years))
        members[first if first == last else f"{first} to {last}"] = documents
    return compare(table, members, np.concatenate(list(members.values())))
