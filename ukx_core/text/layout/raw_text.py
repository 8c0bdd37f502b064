"""Split a text into lines and paragraphs, before any tagging."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import regex

from ukx_core.text.rule_types import Language
from ukx_core.text.search import Prefixes

LINE_START = r"(?<![^\r\n\v\f\x85\u2028\u2029])"
IN_LINE = r"[^\r\n\v\f\x85\u2028\u2029]"
LINE_END = f"(?!{IN_LINE})"
NAME = r"\p{Lu}[\p{L}\p{M}'’-]{0,30}"
EMAIL = r"[\w}]@[\w-]{1,60}\.\w"
MARKUP = "markup"
FULL_LINE = 0.7
"""A wrapped line fills at least this share of the width, even in a proportional font."""

_LINE = regex.compile(f"{IN_LINE}+")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'’-]*")

compiled = cache(regex.compile)
"""For patterns that are made of a language's cues. `regex` is slow to find one in its own cache."""


class Region(NamedTuple):
    start: int
    end: int
    kind: str
    """A description for the user, which can follow the words "only in"."""
    inline: bool = False
    """Whether the sentence around it continues after it."""


class Line(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def words(self) -> list[str]:
        return list(_WORD.findall(self.text))


@dataclass(frozen=True)
class RawText:
    text: str
    language: Language

    @cached_property
    def paragraphs(self) -> list[list[Line]]:
        paragraphs: list[list[Line]] = []
        end = 0
        for match in _LINE.finditer(self.text):
            if match[0].isspace():
                continue
            between = self.text[end : match.start()]
            if not paragraphs or (len(between) > 1 and between != "\r\n"):
                paragraphs.append([])
            paragraphs[-1].append(Line(match.start(), match.end(), match[0]))
            end = match.end()
        return paragraphs

    @cached_property
    def lines(self) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in paragraph]

    @cached_property
    def paragraph_starts(self) -> set[int]:
        return {paragraph[0].start for paragraph in self.paragraphs}

    def has_word_starting(self, prefix: str) -> bool:
        """Whether a word after a space starts with these characters, in this letter case."""
        return prefix in self._word_starts

    @cached_property
    def _word_starts(self) -> Prefixes:
        return Prefixes(self.text.split(" ")[1:])

    def opens_sentence(self, word: str) -> bool:
        """Guess that a capitalised word opens a sentence if it occurs in lower case too."""
        return word.istitle() and self.has_word_starting(word.lower())

    def recurs(self, word: str) -> bool:
        """Whether it stands by itself more than once, and so not only in links."""
        return self._bare_words[word] > 1

    @cached_property
    def _bare_words(self) -> Counter[str]:
        return Counter(word.rstrip(".,;:!?").removesuffix("'s") for word in self.text.split())

    def is_stop(self, word: str) -> bool:
        return word.lower() in self.language.stop_words

    def is_sentence(self, line: Line) -> bool:
        """Tell a sentence from a list of names by its stop words and its lower-case words."""
        small = [word for word in line.words if word.islower()]
        joining = sum(map(self.is_stop, small))
        return joining >= 2 and len(small) - joining >= 3

    def matches(self, pattern: str, kind: str, *, inline: bool = False) -> Iterator[Region]:
        """Yield a region for each match. The pattern is verbose, so wrap cues in `cue`."""
        for match in compiled(pattern, regex.VERBOSE).finditer(self.text):
            yield Region(match.start(), match.end(), kind, inline)


def cue(pattern: str) -> str:
    spaced = pattern.replace(" ", r"\x20")
    return rf"(?i:\b{spaced}\b)"
