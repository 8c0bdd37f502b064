"""What is counted over a collection of documents, without labels."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ukx_core.text.document import Document
from ukx_core.text.schemes import SCHEMES

# On fewer documents the frequency curve has no shape, and its "elbow" is any shared phrase.
MIN_DOCUMENTS_FOR_ELBOW = 20


@dataclass(frozen=True, eq=False)
class Collection:
    size: int
    sentences: int
    frequency: dict[str, Counter[str]]
    """For each candidate scheme, the number of documents in which a key is a candidate."""

    @classmethod
    def count(cls, documents: Iterable[Document]) -> "Collection | None":
        """None for fewer than two documents, which are no collection."""
        return cls.joined([cls.part(documents)])

    @classmethod
    def joined(cls, parts: Iterable["Collection"]) -> "Collection | None":
        """Like `count`, from parts that were counted apart."""
        size = sentences = 0
        frequency: dict[str, Counter[str]] = {scheme: Counter() for scheme in SCHEMES}
        for part in parts:
            size += part.size
            sentences += part.sentences
            for scheme, counts in part.frequency.items():
                frequency[scheme].update(counts)
        return cls(size, sentences, frequency) if size > 1 else None

    @classmethod
    def part(cls, documents: Iterable[Document]) -> "Collection":
        size = sentences = 0
        frequency: dict[str, Counter[str]] = {scheme: Counter() for scheme in SCHEMES}
        for document in documents:
            size += 1
            sentences += len(document.sentences)
            for scheme, find in SCHEMES.items():
                frequency[scheme].update({document.key(*found) for found in find(document)})
        return cls(size, sentences, frequency)

    @property
    def mean_sentences(self) -> float:
        return self.sentences / self.size

    @cached_property
    def elbow(self) -> int | None:
        """The document frequency at which the sorted curve of all candidates' bends."""
        from kneed import KneeLocator

        counts = sorted(self.frequency["papers"].values(), reverse=True)
        if self.size < MIN_DOCUMENTS_FOR_ELBOW or len(set(counts)) < 3:
            return None
        knee = KneeLocator(range(len(counts)), counts, curve="convex", direction="decreasing")
        return int(knee.knee_y) if knee.knee_y and knee.knee_y > 1 else None
