"""Count how many documents of a collection contain each candidate. No labels are used."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from ukx_core.text.candidates import CandidateRule
from ukx_core.text.tagged_document import TaggedDocument

# With fewer documents, any phrase that two of them share would be the curve's elbow.
MIN_DOCUMENTS_FOR_ELBOW = 20


@dataclass(frozen=True, eq=False)
class CollectionCounts:
    """The counts over a collection's documents in one language."""

    size: int = 0
    sentences: int = 0
    frequency: Counter[str] = field(default_factory=Counter)
    """The number of documents in which a key is a candidate, under one rule."""

    @property
    def mean_sentences(self) -> float:
        return self.sentences / self.size

    @cached_property
    def elbow(self) -> int | None:
        """The document frequency at which the curve of all frequencies, sorted, bends."""
        from kneed import KneeLocator

        counts = sorted(self.frequency.values(), reverse=True)
        if self.size < MIN_DOCUMENTS_FOR_ELBOW or len(set(counts)) < 3:
            return None
        knee = KneeLocator(range(len(counts)), counts, curve="convex", direction="decreasing")
        return int(knee.knee_y) if knee.knee_y and knee.knee_y > 1 else None


CountsByLanguage = dict[str, CollectionCounts]
"""A collection's counts for each language code."""


def count(documents: Iterable[TaggedDocument], rule: CandidateRule) -> CountsByLanguage:
    return joined(
        {each.language.code: CollectionCounts(1, len(each.sentences), Counter(rule.keys(each)))}
        for each in documents
    )


def joined(parts: Iterable[CountsByLanguage]) -> CountsByLanguage:
    """Add up the counts of a collection's parts."""
    whole: CountsByLanguage = {}
    for part in parts:
        for code, own in part.items():
            old = whole.get(code) or CollectionCounts()
            old.frequency.update(own.frequency)
            whole[code] = CollectionCounts(
                old.size + own.size, old.sentences + own.sentences, old.frequency
            )
    return whole


def counts_for(
    document: TaggedDocument, collections: CountsByLanguage | None
) -> CollectionCounts | None:
    """Return the counts for the document's language, if they cover at least two documents."""
    found = (collections or {}).get(document.language.code)
    return found if found and found.size > 1 else None
