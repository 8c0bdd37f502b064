"""The phrases that set each group of documents apart, beyond what chance would give."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

import numpy as np
from scipy import stats

from ukx_core.collection_analysis.columns import Column
from ukx_core.collection_analysis.naming import PhraseCount, best_phrases, log_odds
from ukx_core.collection_analysis.phrases import PhraseTable
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers.maths import Array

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


def group_by(table: PhraseTable, column: str, values: Mapping[int, str]) -> Grouping:
    """`values` has each document's cell, by its position."""
    members = _members(values)
    filled, messages = sum(map(len, members.values())), []
    if problem := _problem(list(members), filled):
        message = f"“{column}” {problem}, so there are no groups to compare."
        return Grouping(column, [], [Notice(NoticeCode.COLUMN, message)])
    if filled < len(values):
        messages.append(
            f"“{column}” is empty for {len(values) - filled:,} of the {len(values):,} documents, "
            "which are in no group."
        )
    largest = sorted(members, key=lambda value: (-len(members[value]), value))
    if len(largest) > MOST_GROUPS:
        messages.append(
            f"“{column}” has {len(largest):,} values. These are the {MOST_GROUPS} largest groups."
        )
    everyone = np.sort(np.concatenate(list(members.values())))
    groups = compare(table, {v: np.array(members[v]) for v in largest[:MOST_GROUPS]}, everyone)
    notices = [Notice(NoticeCode.COLUMN, message) for message in messages]
    if not any(group.phrases for group in groups):
        message = f"No phrase differs between the groups of “{column}” by more than chance."
        notices.append(Notice(NoticeCode.NO_DIFFERENCE, message))
    return Grouping(column, groups, notices)


def _members(values: Mapping[int, str]) -> dict[str, list[int]]:
    """ "North", "NORTH" and "north." are one group, under its commonest spelling."""
    by_key = defaultdict(list)
    for position, value in values.items():
        if key := unicodedata.normalize("NFKC", value).casefold().rstrip(". "):
            by_key[key].append(position)
    return {mode(values[at] for at in positions): positions for positions in by_key.values()}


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
