"""Compare predictions with gold under a protocol. Per-document counts make resampling cheap."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.document import Gold
from ukx_core.errors import ParameterError
from ukx_core.rankers.maths import Array
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.rule_types import Language, typed_plainly

CUTOFFS = (5, 10, 15)
TOP = 10
"""Error analysis looks at so many predictions."""
MAIN = CUTOFFS.index(TOP)
DEPTH = 50
"""How many predictions a run keeps, and MAP looks at."""
PROTOCOLS = {
    "standard": "Repeats are dropped; the mean of the documents' F1.",
    "repeats": "Occurrences are ranked and each repeat scores again, as in Liang et al.'s code.",
    "mean-pr": "The F1 of mean precision and mean recall, as in AGRank's code.",
    "micro": "The F1 of counts pooled over all documents.",
    "present": "Only gold and predictions that the text has. Precision divides by the cut-off.",
    "absent": "Only gold and predictions that the text lacks. Precision divides by the cut-off.",
}
KINDS = ("present", "absent")
Cutoff = int | str
GoldKey = frozenset[str]
"""The stems of each wording of one gold phrase."""


def check_protocol(protocol: str) -> str:
    if not isinstance(protocol, str) or protocol not in PROTOCOLS:
        raise ParameterError(f"Unknown protocol {protocol!r}. Use {', '.join(PROTOCOLS)}.")
    return protocol


def gold_keys(gold: Gold, stemmed: bool, language: Language = ENGLISH) -> dict[GoldKey, str]:
    """Map the stemmed alternatives of each distinct entry to its first wording."""
    keys: dict[GoldKey, str] = {}
    for entry in gold:
        forms = map(_as_written if stemmed else language.stem_phrase, entry)
        keys.setdefault(frozenset(forms), entry[0])
    return keys


def _as_written(stems: str) -> str:
    return " ".join(typed_plainly(stems).lower().split())


def distinct(predictions: Iterable[str], language: Language = ENGLISH) -> dict[str, str]:
    """Map the stems of each distinct prediction to its first wording."""
    keys: dict[str, str] = {}
    for phrase in predictions:
        keys.setdefault(language.stem_phrase(phrase), phrase)
    return keys


def matches(keys: Iterable[str], gold: Iterable[GoldKey], repeats: bool) -> list[GoldKey | None]:
    """Find the gold entry that each prediction's stems match. Only `repeats` uses one again."""
    open_entries = list(gold)
    known = frozenset().union(*open_entries)
    found = []
    for key in keys:
        entry = next((e for e in open_entries if key in e), None) if key in known else None
        if entry is not None and not repeats:
            open_entries.remove(entry)
        found.append(entry)
    return found


def hits(
    predictions: Sequence[str], gold: Iterable[GoldKey], repeats: bool, language: Language = ENGLISH
) -> list[bool]:
    """Say for each prediction whether it is correct. Repeated ones count only with `repeats`."""
    keys = map(language.stem_phrase, predictions) if repeats else distinct(predictions, language)
    return [entry is not None for entry in matches(keys, gold, repeats)]


def cutoffs_of(protocol: str) -> tuple[Cutoff, ...]:
    """M is the number of a document's predictions, and O that of its gold phrases."""
    return (5, TOP, "M", "O") if protocol in KINDS else CUTOFFS


def counts(found: Sequence[bool], gold: int, protocol: str = "standard") -> list[list[int]]:
    """Count the correct phrases, what precision divides by, and the gold, at each cutoff."""
    if protocol in KINDS:
        return [[sum(found[:cutoff]), cutoff, gold] for cutoff in (5, TOP, len(found), gold)]
    return [[sum(found[:cutoff]), len(found[:cutoff]), gold] for cutoff in CUTOFFS]


@dataclass(frozen=True)
class Measures:
    """The scores are in percent, and their last axis is the cutoff."""

    precision: Array
    recall: Array
    f1: Array


def _ratio(above: Array, below: Array) -> Array:
    ratio: Array = np.divide(above, below, out=np.zeros(np.shape(above)), where=below > 0)
    return ratio


def measure(tallies: Array, protocol: str) -> Measures:
    """`tallies` is (..., documents, cutoffs, 3), as `counts` gives for each document.

    A document without gold has no score, and is left out of the means.
    """
    if protocol == "micro":
        tallies = tallies.sum(axis=-3, keepdims=True)
    correct, returned, gold = np.moveaxis(tallies, -1, 0)

    def mean(above: Array, below: Array) -> Array:
        return 100 * _ratio(_ratio(above, below).sum(axis=-2), (gold > 0).sum(axis=-2))

    precision, recall = mean(correct, returned), mean(correct, gold)
    if protocol == "mean-pr":
        return Measures(precision, recall, _ratio(2 * precision * recall, precision + recall))
    return Measures(precision, recall, mean(2 * correct, returned + gold))


def contributions(tallies: Array, protocol: str) -> Array:
    """Give each document with gold a value at each cutoff, whose mean is the protocol's F1.

    Under `standard` that is its own F1. Otherwise it is the F1 of all, made linear in the
    documents' counts (the delta method), so that one test serves every protocol.
    """
    correct, returned, gold = np.moveaxis(tallies[tallies[:, MAIN, 2] > 0], -1, 0)
    if protocol == "micro":
        return 100 * linear_share(2 * correct, returned + gold)
    if protocol == "mean-pr":
        precision, recall = _ratio(correct, returned), _ratio(correct, gold)
        weight = _ratio(recall.sum(axis=0), (precision + recall).sum(axis=0))
        return np.asarray(200 * (weight**2 * precision + (1 - weight) ** 2 * recall))
    return 100 * _ratio(2 * correct, returned + gold)


def linear_share(parts: Array, wholes: Array) -> Array:
    """Give each document a value whose mean is the sum of `parts` over the sum of `wholes`."""
    share = parts.sum(axis=0) / wholes.sum(axis=0)
    return np.asarray(share + (parts - share * wholes) / wholes.mean(axis=0))


def rounded_f1(tallies: Array, protocol: str) -> dict[str, float]:
    """Return F1 at each cutoff, named and rounded as every table has it."""
    scores = measure(tallies, protocol).f1.round(2).tolist()
    return {
        f"F1@{cutoff}": score for cutoff, score in zip(cutoffs_of(protocol), scores, strict=True)
    }


def average_precision(found: Sequence[bool], gold: int) -> float:
    ranks = np.flatnonzero(found[:DEPTH]) + 1
    return float((np.arange(1, len(ranks) + 1) / ranks).sum() / gold) if gold else 0.0


def ndcg(found: Sequence[bool], gold: int, cutoff: int = 10) -> float:
    gains = 1 / np.log2(np.arange(cutoff) + 2)
    return float(gains[np.flatnonzero(found[:cutoff])].sum() / gains[:gold].sum()) if gold else 0.0
