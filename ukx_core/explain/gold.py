"""Where gold phrases stand in a ranked text."""

from dataclasses import dataclass

from ukx_core.files.records import Gold
from ukx_core.result import Result
from ukx_core.text.document import Span


@dataclass(frozen=True)
class GoldMatch:
    words: list[Span]
    """Every occurrence of a gold phrase."""
    correct: set[int]
    """For each entry, the best candidate that is one of its wordings."""
    entries: int
    """Two that are the same phrase count once."""


def match_gold(result: Result, gold: Gold, stemmed: bool = False) -> GoldMatch:
    document = result.document
    locate = document.locate_stems if stemmed else document.locate
    entries = {
        frozenset(entry if stemmed else map(document.key_of, entry)): entry for entry in gold
    }
    words: list[Span] = []
    correct: set[int] = set()
    for entry in entries.values():
        places = [found for wording in entry for found in locate(wording)]
        words += places
        if (best := result.best_at(places)) in result.rank_of:
            correct.add(best)
    return GoldMatch(words, correct, len(entries))
