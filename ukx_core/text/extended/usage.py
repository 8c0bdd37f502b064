"""Count how a text uses its words, which is the evidence for where its terms start and end."""

from collections import Counter

from ukx_core.text.tagged_document import TaggedDocument

_LONGEST_COUNTED = 3


class Usage:
    def __init__(self, document: TaggedDocument) -> None:
        self.document, self.grammar, self.keys = document, document.language.grammar, document.keys
        self.lower = document.lower
        self.classes = document.tag_classes
        """One letter of `pos` for each word. A language's rules replace the tagger's guesses."""
        prose = [key for key, region in zip(self.keys, document.regions, strict=True) if not region]
        self._counts: Counter[tuple[str, ...]] = Counter()
        for size in range(1, _LONGEST_COUNTED + 1):
            self._counts.update(zip(*(prose[shift:] for shift in range(size)), strict=False))

    def count(self, start: int, size: int = 1) -> int:
        """Count how often the prose has the `size` words (three at most) that begin here."""
        return self._counts[self.keys[start : start + size]]

    def is_capital(self, index: int) -> bool:
        return self.document.words[index] != self.lower[index]

    def is_plural(self, index: int) -> bool:
        return self.document.tags[index] in self.grammar.plural_tags
