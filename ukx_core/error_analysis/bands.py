"""The fields by which phrases and documents are sliced, and the bands that their values fall in."""

import bisect
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.error_analysis.traits import Traits
from ukx_core.files.table import Cell, Row

NOWHERE, EMPTY, OTHER = "no occurrence", "(empty)", "(other)"
_MOST_CATEGORIES, _MOST_PATTERNS = 12, 8


@dataclass(frozen=True)
class Banding:
    labels: Sequence[str]
    """The bands, in the order in which they are shown."""
    label_of: Callable[[Cell], str]


def _by_limits(limits: Sequence[float], labels: Sequence[str], missing: str) -> Banding:
    """Each band but the last reaches up to its limit, and includes it."""

    def label_of(value: Cell) -> str:
        return missing if _is_empty(value) else labels[bisect.bisect_left(limits, _number(value))]

    return Banding(list(dict.fromkeys([*labels, missing])), label_of)


def _by_category(kept: Sequence[str], missing: str) -> Banding:
    def label_of(value: Cell) -> str:
        return missing if _is_empty(value) else _text(value) if _text(value) in kept else OTHER

    return Banding(list(dict.fromkeys([*kept, OTHER, missing])), label_of)


def phrase_fields(traits: Traits) -> Row:
    return {
        "words": traits.words,
        "first position": traits.first_position,
        "frequency": traits.frequency,
        "pattern": traits.pattern,
        "document frequency": traits.document_frequency,
    }


def phrase_bandings(gold: Sequence[Traits]) -> dict[str, Banding]:
    patterns = Counter(each.pattern for each in gold if each.pattern).most_common(_MOST_PATTERNS)
    positions = ("first 10%", "10–25%", "25–50%", "second half")
    return {
        "words": _by_limits((1, 2, 3), ("1", "2", "3", "4 or more"), NOWHERE),
        "first position": _by_limits((0.1, 0.25, 0.5), positions, NOWHERE),
        "frequency": _by_limits((0, 1, 2, 5), ("0", "1", "2", "3–5", "6 or more"), NOWHERE),
        "pattern": _by_category([pattern for pattern, _ in patterns], NOWHERE),
        "document frequency": _by_limits((1, 5, 20), ("1", "2–5", "6–20", "21 or more"), NOWHERE),
    }


ABSENT_SHARES = _by_limits((0, 0.25, 0.5), ("none", "up to 25%", "25–50%", "over 50%"), EMPTY)


def by_quantiles(values: Sequence[Cell], count: int) -> Banding:
    """Make up to `count` bands of numbers, with about as many values in each."""
    numbers = np.sort([_number(value) for value in values if not _is_empty(value)])
    limits = np.unique(np.quantile(numbers, np.arange(1, count + 1) / count, method="lower"))
    bands = np.split(numbers, np.searchsorted(numbers, limits[:-1], side="right"))
    ranges = (dict.fromkeys(f"{end:.10g}" for end in (band[0], band[-1])) for band in bands)
    return _by_limits(limits[:-1].tolist(), [" to ".join(ends) for ends in ranges], EMPTY)


def column_banding(values: Sequence[Cell], count: int) -> Banding | None:
    """Band a user's column. One whose values do not group the documents has no banding."""
    counts = Counter(_text(value) for value in values if not _is_empty(value))
    is_numeric = all(math.isfinite(_number(value)) for value in counts)
    if not counts or list(counts.values()) == [len(values)]:
        return None
    if len(counts) <= _MOST_CATEGORIES:
        return _by_category(sorted(counts, key=_number if is_numeric else str.casefold), EMPTY)
    if is_numeric:
        return by_quantiles(values, count)
    shared = [value for value, times in counts.most_common(_MOST_CATEGORIES) if times > 1]
    return _by_category(shared, EMPTY) if shared else None


def _is_empty(value: Cell) -> bool:
    return value is None or not _text(value)


def _text(value: Cell) -> str:
    """pandas turns a column of whole numbers into floats as soon as one is missing."""
    return " ".join(
        str(int(value) if isinstance(value, float) and value.is_integer() else value).split()
    )


def _number(value: Cell) -> float:
    """A CSV file's numbers are strings."""
    try:
        return float(str(value))
    except ValueError:
        return math.nan
