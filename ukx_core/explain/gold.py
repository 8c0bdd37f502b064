"""Where gold phrases stand in a ranked text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ukx_core.document import Gold
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.fate import Fate, fate, fate_of_stems, furthest
from ukx_core.text.tagged_document import Span


@dataclass(frozen=True)
class GoldMatch:
    words: list[Span]
    """Every occurrence of a gold phrase."""
    fates: dict[tuple[str, ...], Fate]
    """The fate of each gold entry. Two entries that are the same phrase count once."""

    @cached_property
    def correct(self) -> set[int]:
        return {found.candidate for found in self.fates.values() if found.candidate is not None}

    def hits(self, phrases: Iterable[int]) -> list[int]:
        return [phrase for phrase in phrases if phrase in self.correct]


NO_GOLD = GoldMatch([], {})


def match_gold(result: RankedText, gold: Gold, stemmed: bool = False) -> GoldMatch:
    document = result.document
    locate = document.locate_stems if stemmed else document.locate
    distinct: dict[object, tuple[tuple[str, ...], Fate]] = {}
    for entry in gold:
        if stemmed:
            found = fate_of_stems(result, entry)
        else:
            found = furthest(result, (fate(result, wording) for wording in entry))
        distinct.setdefault(
            (frozenset(map(document.key_of, entry)), found.candidate), (entry, found)
        )
    words = [words for entry in gold for wording in entry for words in locate(wording)]
    return GoldMatch(words, dict(distinct.values()))
