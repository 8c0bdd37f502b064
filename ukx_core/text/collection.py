"""What is counted over a collection of documents, without labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from ukx_core.text.candidates import CandidateRule
from ukx_core.text.tagged_document import TaggedDocument

# On fewer documents the frequency curve has no shape, and its "elbow" is any shared phrase.
MIN_DOCUMENTS_FOR_ELBOW = 20


@dataclass(frozen=True, eq=False)
class Collection:
    """The documents of one language."""

    size: int = 0
    sentences: int = 0
    frequency: Counter[str] = field(default_factory=Counter)
    """The number of documents in which a key is a candidate, under one rule."""

    @property
    def mean_sentences(self) -> float:
        return self.sentences / self.size

    @cached_property
    def elbow(self) -> int | None:
        """The document frequency at which the sorted curve of all candidates' bends."""
        from kneed import KneeLocator

        counts = sorted(self.frequency.values(), reverse=True)
        if self.size < MIN_DOCUMENTS_FOR_ELBOW or len(set(counts)) < 3:
            return None
        knee = KneeLocator(range(len(counts)), counts, curve="convex", direction="decreasing")
        return int(knee.knee_y) if knee.knee_y and knee.knee_y > 1 else None


Collections = dict[str, Collection]
"""By the language's code."""


def count(documents: Iterable[TaggedDocument], rule: CandidateRule) -> Collections:
    return joined(
        {each.language.code: Collection(1, len(each.sentences), Counter(rule.keys(each)))}
        for each in documents
    )


def joined(parts: Iterable[Collections]) -> Collections:
    """Like `count`, from parts that were counted apart."""
    whole: Collections = {}
    for part in parts:
        for code, own in part.items():
            old = whole.get(code) or Collection()
            old.frequency.update(own.frequency)
            whole[code] = Collection(
                old.size + own.size, old.sentences + own.sentences, old.frequency
            )
    return whole


def own_collection(document: TaggedDocument, collections: Collections | None) -> Collection | None:
    """Fewer than two documents are no collection."""
    found = (collections or {}).get(document.language.code)
    return found if found and found.size > 1 else None
