"""Split a normalised text into tokens, and those into blocks: paragraphs, list items and cells."""

import bisect
import itertools
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from ukx_core.text import signed_words
from ukx_core.text.layout import Layout
from ukx_core.text.normalize import PARAGRAPH, NormalizedText
from ukx_core.text.rule_types import Language
from ukx_core.text.tagged_document import Span
from ukx_core.text.turns import Turn

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

# A tokenizer holds the GIL and can take quadratic time, so it gets a paragraph in short parts.
_TOKENIZER_PART = re.compile(
    r"""
      .{1,2000}\Z
    | .{1,2000}(?<=\w\s)  # The best cut is after a word, since "EE. UU." is one Spanish token.
    | .{1,2000}(?<=[\s。])
    | .{2000}
    """,
    re.DOTALL | re.VERBOSE,
)
_WITHOUT_SPACE = re.compile(r"\S+")
_LONGEST_REMEMBERED = 40

Tokens = tuple[list[Span], list[range]]
"""The tokens' spans, and the range of tokens in each block."""


def tokenize(turn: Turn, clean: NormalizedText, layout: Layout, language: Language) -> Tokens:
    paragraphs = (match.end() for match in re.finditer(PARAGRAPH, clean.text))
    openings = {*paragraphs, *(bisect.bisect_left(clean.starts, at) for at in layout.breaks)}
    edges = (bisect.bisect_left(clean.starts, at) for region in layout.regions for at in region[:2])
    tokens: list[Span] = []
    block_starts = {0}
    for start, end in itertools.pairwise(sorted({0, *openings, *edges, len(clean.text)})):
        if start in openings:
            block_starts.add(len(tokens))
        for part in _TOKENIZER_PART.finditer(clean.text, start, end):
            turn.give_way()
            tokens += _part_tokens(turn.nlp, part[0], part.start(), language)
    return tokens, [
        range(*pair) for pair in itertools.pairwise(sorted({*block_starts, len(tokens)}))
    ]


def _part_tokens(nlp: "Pipeline", text: str, offset: int, language: Language) -> Iterator[Span]:
    """Keep each word that holds a sign, and leave the text between them to the tokenizer."""
    start, text = 0, language.standard_script(text)
    for word_start, word_end in (*signed_words.find(text, language), (len(text), len(text))):
        split = _split_english if language.is_english else _split
        at = offset + start
        yield from [(at + first, at + last) for first, last in split(nlp, text[start:word_start])]
        if word_start < word_end:
            yield offset + word_start, offset + word_end
        start = word_end


def _split(nlp: "Pipeline", text: str) -> Sequence[Span]:
    # Arrays, because an object for each token is slow on a long text.
    found = nlp.tokenizer(text).to_array(["IDX", "LENGTH", "IS_SPACE"]).tolist()
    return tuple((at, at + size) for at, size, is_blank in found if not is_blank)


_split_once = lru_cache(maxsize=100_000)(_split)
"""spaCy's own cache is off during a `Turn`, in which it must forget all new words."""


def _split_english(nlp: "Pipeline", text: str) -> Sequence[Span]:
    """No English token holds a space, and a plain word is one token unless it has a rule."""
    tokens, rules = [], nlp.tokenizer.rules
    for match in _WITHOUT_SPACE.finditer(text):
        word, at = match[0], match.start()
        if word.isascii() and word.isalpha() and word not in rules:
            tokens.append(match.span())
        else:
            split = _split_once if len(word) <= _LONGEST_REMEMBERED else _split
            tokens += [(at + first, at + last) for first, last in split(nlp, word)]
    return tokens
