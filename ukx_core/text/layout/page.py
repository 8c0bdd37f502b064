"""A text as lines and paragraphs, before any tagging."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import regex

from ukx_core.text.language import Language

LINE_START = r"(?<![^\r\n\v\f\x85\u2028\u2029])"
IN_LINE = r"[^\r\n\v\f\x85\u2028\u2029]"
LINE_END = f"(?!{IN_LINE})"
NAME = r"\p{Lu}[\p{L}\p{M}'’-]{0,30}"
EMAIL = r"[\w}]@[\w-]{1,60}\.\w"
MARKUP = "markup"

_LINE = regex.compile(f"{IN_LINE}+")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}'’-]*")


class Region(NamedTuple):
    start: int
    end: int
    kind: str
    """What it is, in words that can follow "only in"."""
    inline: bool = False
    """The sentence goes on after it."""


class Line(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def words(self) -> list[str]:
        return list(_WORD.findall(self.text))


@dataclass(frozen=True)
class Page:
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

    def is_stop(self, word: str) -> bool:
        return word.lower() in self.language.stop_words

    def is_sentence(self, line: Line) -> bool:
        """Whether it has the small words that join a sentence, and is no list of names."""
        small = [word for word in line.words if word.islower()]
        joining = sum(map(self.is_stop, small))
        return joining >= 2 and len(small) - joining >= 3

    def matches(self, pattern: str, kind: str, *, inline: bool = False) -> Iterator[Region]:
        """Patterns are verbose. Cues go in as `cue(...)`, which keeps their spaces."""
        for match in regex.finditer(pattern, self.text, regex.VERBOSE):
            yield Region(match.start(), match.end(), kind, inline)


def cue(pattern: str) -> str:
    spaced = pattern.replace(" ", r"\x20")
    return rf"(?i:\b{spaced}\b)"
