"""Count how a text uses its words, which is the evidence for where its terms start and end."""

from collections import Counter

from ukx_core.text.extended.corrections import corrected_classes
from ukx_core.text.tagged_document import TaggedDocument

_LONGEST_COUNTED = 3


class Usage:
    def __init__(self, document: TaggedDocument) -> None:
        self.document, self.grammar, self.keys = document, document.language.grammar, document.keys
        self.classes = corrected_classes(document)
        self.lower = [word.lower() for word in document.words]
        self.word_counts = Counter(document.words)
        prose = [key for key, region in zip(self.keys, document.regions, strict=True) if not region]
        self._counts: Counter[tuple[str, ...]] = Counter()
        for size in range(1, _LONGEST_COUNTED + 1):
            self._counts.update(zip(*(prose[shift:] for shift in range(size)), strict=False))

    def count(self, start: int, size: int = 1) -> int:
        """Count how often the prose has the `size` words (three at most) that begin here."""
        return self._counts[self.keys[start : start + size]]

    def is_capital(self, index: int) -> bool:
        return self.document.words[index] != self.lower[index]

    def frequency(self, index: int) -> float:
        return self.document.language.frequency(self.lower[index])
