"""A tagged text. Everything in it points into the original, which is never altered."""

from dataclasses import dataclass
from functools import cached_property

import regex

from ukx_core.text.words import STOP_WORDS, stem

Span = tuple[int, int]
"""A half-open range: of characters where it is called a span, of words elsewhere."""

_MAX_GLUED = 12
_WORD = regex.compile(r"(?=.*\p{L})[\p{L}\p{N}.][\p{L}\p{M}\p{N}\-–.+#&'/_]*")


@dataclass(frozen=True, eq=False)
class Document:
    text: str
    words: tuple[str, ...]
    """Normalised tokens, punctuation included."""
    tags: tuple[str, ...]
    """Penn Treebank tags, and ADD for a web or mail address."""
    spans: tuple[Span, ...]
    gaps: tuple[str, ...]
    """The white space before each word: none, a space, or `normalize`'s LINE or PARAGRAPH."""
    sentences: tuple[Span, ...]

    @cached_property
    def stems(self) -> tuple[str, ...]:
        return tuple(map(stem, self.words))

    @cached_property
    def sentence_of(self) -> tuple[int, ...]:
        """The sentence number of each word."""
        return tuple(
            number for number, (start, end) in enumerate(self.sentences) for _ in range(start, end)
        )

    @cached_property
    def word_count(self) -> int:
        return len(self.text.split())

    @cached_property
    def is_word(self) -> tuple[bool, ...]:
        """False for numbers, symbols and addresses."""
        return tuple(
            tag != "ADD" and _WORD.fullmatch(word) is not None
            for word, tag in zip(self.words, self.tags, strict=True)
        )

    @cached_property
    def is_stop(self) -> tuple[bool, ...]:
        """An acronym such as IT or WHO is no stop word."""
        return tuple(
            word.lower() in STOP_WORDS
            and not (len(word) > 1 and word.isupper() and tag.startswith("NN"))
            for word, tag in zip(self.words, self.tags, strict=True)
        )

    @cached_property
    def is_content(self) -> tuple[bool, ...]:
        return tuple(
            word and not stop for word, stop in zip(self.is_word, self.is_stop, strict=True)
        )

    @cached_property
    def _ends_by_stem(self) -> dict[str, dict[int, int]]:
        """Where each stem starts and ends, also those of words that the tokenizer split."""
        index: dict[str, dict[int, int]] = {}
        for start, word in enumerate(self.words):
            index.setdefault(self.stems[start], {})[start] = start + 1
            for last in range(start + 1, min(start + _MAX_GLUED, len(self.words))):
                if self.gaps[last]:
                    break
                word += self.words[last]
                index.setdefault(stem(word), {})[start] = last + 1
        return index

    def locate(self, key: str) -> list[Span]:
        """The word ranges of every occurrence of a stemmed phrase, candidate or not."""
        first, *rest = [self._ends_by_stem.get(part, {}) for part in key.split()] or [{}]
        found = first
        for ends in rest:
            found = {start: ends[end] for start, end in found.items() if end in ends}
        return list(found.items())

    def phrase(self, start: int, end: int) -> str:
        """The words from `start` to `end` as one line of clean text."""
        rest = (" " * bool(self.gaps[i]) + self.words[i] for i in range(start + 1, end))
        return self.words[start] + "".join(rest)

    def key(self, start: int, end: int) -> str:
        return " ".join(self.stems[start:end])

    def span(self, start: int, end: int) -> Span:
        """The characters of the original text that the words from `start` to `end` cover."""
        return self.spans[start][0], self.spans[end - 1][1]
