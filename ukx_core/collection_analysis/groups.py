"""The phrases that set each group of documents apart, beyond what chance would give."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

import numpy as np
from scipy import stats

from ukx_core.collection_analysis.columns import Column
from ukx_core.collection_analysis.naming import PhraseCount, best_phrases, log_odds
from ukx_core.collection_analysis.phrases import PhraseTable
from ukx_core.errors import InputError
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers.maths import Array
from ukx_core.text.labels import printed_value

FALSE_DISCOVERY_RATE = 0.05
MOST_GROUPS = 50
_PHRASES, _FEW_VALUES, _NEARLY_ALL = 8, 12, 0.9


@dataclass(frozen=True, eq=False)
class Group:
    value: str
    documents: Array
    others: Array
    """The documents that it is compared with."""
    phrases: Sequence[PhraseCount]


@dataclass(frozen=True)
class Grouping:
    column: str
    groups: Sequence[Group]
    notices: Sequence[Notice]


def likely_column(columns: Sequence[Column]) -> Column | None:
    """Suggest the first column that is mostly filled, with a few values that repeat."""
    for column in columns:
        filled = [cell for cell in column.cells if cell]
        is_filled = 2 * len(filled) > len(column.cells)
        if is_filled and 1 < len(set(filled)) <= min(_FEW_VALUES, len(filled) / 3):
            return column
    return None


def group_by(
    table: PhraseTable, column: str, values: Mapping[int, str], between: Sequence[str] = ()
) -> Grouping:
    """`values` has each document's cell, by its position. `between` names two groups, or none."""
    members = members_of(values)
    memberships = Counter(position for own in members.values() for position in own)
    if problem := _problem(list(members), memberships.total()):
        message = f"“{column}” {problem}, so there are no groups to compare."
        return Grouping(column, [], [Notice(NoticeCode.COLUMN, message)])
    if between:
        members, messages = pair_of(column, members, between)
    else:
        messages = _remarks(column, len(members), memberships, len(values))
    largest = sorted(members, key=lambda value: (-len(members[value]), value))[:MOST_GROUPS]
    everyone = np.unique(np.concatenate(list(members.values())))
    groups = compare(table, {value: np.array(members[value]) for value in largest}, everyone)
    notices = [Notice(NoticeCode.COLUMN, message) for message in messages]
    if not any(group.phrases for group in groups):
        message = f"No phrase differs between the groups of “{column}” by more than chance."
        notices.append(Notice(NoticeCode.NO_DIFFERENCE, message))
    return Grouping(column, groups, notices)


def _remarks(column: str, groups: int, memberships: Counter[int], documents: int) -> list[str]:
    said = []
    if empty := documents - len(memberships):
        said.append(
            f"“{column}” is empty for {empty:,} of the {documents:,} documents, which are in no "
            "group."
        )
    if several := sum(count > 1 for count in memberships.values()):
        said.append(
            f"“{column}” has several values for {several:,} documents, which count in each."
        )
    if groups > MOST_GROUPS:
        said.append(
            f"“{column}” has {groups:,} values. These are the {MOST_GROUPS} largest groups."
        )
    return said


def pair_of(
    column: str, members: Mapping[str, list[int]], between: Sequence[str]
) -> tuple[dict[str, list[int]], list[str]]:
    """Keep two groups, without the documents that are in both."""
    by_key = {_key(value): value for value in members}
    if unknown := [value for value in between if _key(value) not in by_key]:
        known = ", ".join(list(members)[:MOST_GROUPS])
        raise InputError(f"“{column}” has no group “{unknown[0]}”. Its groups are {known}.")
    first, second = (by_key[_key(value)] for value in between)
    both = set(members[first]) & set(members[second])
    pair = {value: [at for at in members[value] if at not in both] for value in (first, second)}
    if not all(pair.values()):
        raise InputError(f"“{first}” and “{second}” each need a document that the other lacks.")
    return pair, [f"{len(both):,} documents are in both groups, and are left out."] if both else []


def members_of(cells: Mapping[int, str]) -> dict[str, list[int]]:
    """List each value's documents. "North" and "north." are one, under the commoner spelling."""
    values = _values_in(set(cells.values()))
    by_key: dict[str, dict[int, str]] = defaultdict(dict)
    for position, cell in cells.items():
        for value in filter(_key, values[cell]):
            by_key[_key(value)][position] = value
    return {mode(own.values()): list(own) for own in by_key.values()}


def _key(value: str) -> str:
    return unicodedata.normalize("NFKC", value).casefold().rstrip(". ")


def _values_in(cells: set[str]) -> dict[str, list[str]]:
    """Split the cells that list several values, as the answers to a question with checkboxes do.

    A comma may belong to its value, as in "Lyon, France". It separates only in a column in which
    most of the parts recur in other cells, and not always in the same place.
    """
    values = {cell: _listed_in(cell) for cell in cells}
    by_commas = {cell: re.split(r"\s*(?:,(?!\d{3})|[，、])\s*", cell) for cell in cells}
    counts = Counter(part for parts in by_commas.values() for part in set(parts))
    are_combined = 2 * sum(count > 1 for count in counts.values()) > len(counts)
    is_plain = all(len(own) == 1 for own in values.values())
    places = {place for parts in by_commas.values() for place in enumerate(parts)}
    return by_commas if is_plain and are_combined and len(places) > len(counts) else values


def _listed_in(cell: str) -> list[str]:
    printed = printed_value(cell)
    parts = map(str, printed) if isinstance(printed, list) else re.split("[;|；]", cell)
    return [part.strip() for part in parts]


def _problem(values: Sequence[str], documents: int) -> str:
    if not values:
        return "is empty"
    if len(values) == 1:
        return f"has only one value, “{values[0][:80]}”"
    if len(values) > _NEARLY_ALL * documents:
        every = "every" if len(values) == documents else "nearly every"
        return f"has a different value for {every} document"
    return ""


def compare(table: PhraseTable, members: Mapping[str, Array], everyone: Array) -> list[Group]:
    """Compare each group with the rest of `everyone`."""
    totals = table.counts_in(everyone)
    counts = np.array([table.counts_in(documents) for documents in members.values()])
    # A group of long documents has more of every phrase, so it counts as a larger group.
    by_length = np.round(len(everyone) * counts.sum(axis=1) / max(totals.sum(), 1))
    sizes = np.maximum([len(documents) for documents in members.values()], by_length).astype(int)
    is_real = beyond_chance(counts, totals, sizes, len(everyone))
    groups = []
    for (value, documents), inside, real in zip(members.items(), counts, is_real, strict=True):
        others, outside = np.setdiff1d(everyone, documents), totals - inside
        strength = log_odds(inside, outside, len(documents), len(others)) * real
        phrases = best_phrases(table, documents, strength, outside, _PHRASES)
        groups.append(Group(value, documents, others, phrases))
    return groups


def beyond_chance(counts: Array, totals: Array, sizes: Array, everyone: int) -> Array:
    """Say for each group and phrase whether the group has more of it than chance explains.

    This is Fisher's exact test, with Benjamini and Hochberg's correction for making many tests.
    A phrase that is too rare to pass in any case does not count as a test (Tarone 1990).
    """
    distinct, index = np.unique(totals, return_inverse=True)
    sizes = sizes[:, None]
    at_best = stats.hypergeom.sf(np.minimum(distinct, sizes) - 1, everyone, distinct, sizes)
    at_best = at_best[:, index]
    ordered = np.sort(at_best, axis=None)
    can_pass = ordered[ordered * np.arange(1, len(ordered) + 1) <= FALSE_DISCOVERY_RATE]
    is_real = np.zeros(counts.shape, bool)
    if can_pass.size:
        group, phrase = np.nonzero(at_best <= can_pass[-1])
        p = stats.hypergeom.sf(counts[group, phrase] - 1, everyone, totals[phrase], sizes[group, 0])
        is_real[group, phrase] = stats.false_discovery_control(p.clip(0, 1)) <= FALSE_DISCOVERY_RATE
    return is_real
