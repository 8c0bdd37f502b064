"""What is counted over a collection of documents, without labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ukx_core.text.candidates import CandidateRule
from ukx_core.text.document import Document

# On fewer documents the frequency curve has no shape, and its "elbow" is any shared phrase.
MIN_DOCUMENTS_FOR_ELBOW = 20


@dataclass(frozen=True, eq=False)
class Collection:
    size: int
    sentences: int
    frequency: Counter[str]
    """The number of documents in which a key is a candidate, under one rule."""

    @classmethod
    def count(cls, documents: Iterable[Document], rule: CandidateRule) -> "Collection | None":
        """None for fewer than two documents, which are no collection."""
        return cls.joined([cls.part(documents, rule)])

    @classmethod
    def joined(cls, parts: Iterable["Collection"]) -> "Collection | None":
        """Like `count`, from parts that were counted apart."""
        size = sentences = 0
        frequency: Counter[str] = Counter()
        for part in parts:
            size += part.size
            sentences += part.sentences
            frequency.update(part.frequency)
        return cls(size, sentences, frequency) if size > 1 else None

    @classmethod
    def part(cls, documents: Iterable[Document], rule: CandidateRule) -> "Collection":
        size = sentences = 0
        frequency: Counter[str] = Counter()
        for document in documents:
            size += 1
            sentences += len(document.sentences)
            frequency.update(rule.keys(document))
        return cls(size, sentences, frequency)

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
