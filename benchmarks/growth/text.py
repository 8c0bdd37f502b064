"""Texts that are made to be slow to rank. Ten times the size should take ten times as long."""

import random
import string
from collections.abc import Callable

import ukx_core
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.layout import mark
from ukx_core.text.normalize import normalize

Case = Callable[[int], Callable[[], object]]
Writer = Callable[[int], str]

# Each text has new words, so that it finds none of an earlier text's in a cache.
_random = random.Random(0)


def word(letters: int = 4) -> str:
    return "".join(_random.choices(string.ascii_lowercase, k=letters))


def name() -> str:
    return word(6).title()


def ranking(write: Writer, ranker: str = "fusion", language: str = "en", **values: object) -> Case:
    """Time all of `ukx_core.extract`."""

    def prepare(size: int) -> Callable[[], object]:
        text = write(size)
        return lambda: ukx_core.extract(text, ranker, language=language, **values)

    return prepare


def phrasing(write: Writer) -> Case:
    """Time the way to fusion's candidates, without the fixed time of its sentence model."""
    return ranking(write, "firstphrases", candidates="extended")


def cleaning(write: Writer) -> Case:
    """Time only the steps before the tagger, whose own time would hide their growth."""

    def prepare(size: int) -> Callable[[], object]:
        text = write(size)
        return lambda: (mark(text, ENGLISH), normalize(text, ENGLISH))

    return prepare


def blocking(size: int) -> Callable[[], object]:
    """Rank a text for every 30 phrases of the block list."""
    blocked = ", ".join(f"{word()} {word()}" for _ in range(size))
    texts = [f"The {word()} reef is near the {word()} coast." for _ in range(size // 30)]
    return lambda: ukx_core.extract_many(texts, "firstphrases", language="en", blocklist=blocked)


def repeating(part: str, before: str = "", after: str = "") -> Writer:
    return lambda size: before + part * size + after


def distinct(part: Callable[[], str], words: int = 1, before: str = "") -> Writer:
    """Write as many words as the size says. Each part has `words` of them."""
    return lambda size: before + "".join(part() for _ in range(size // words))


def defined_acronym() -> str:
    parts = [name() for _ in range(4)]
    return f"The {' '.join(parts)} ({''.join(part[0] for part in parts)}) met. "


def han() -> str:
    return chr(_random.randrange(0x4E00, 0x5E00))


def marks(size: int) -> str:
    """Two kinds of mark by turns, which Unicode's normal forms must put in order."""
    return "a" + "\u0301\u0316" * (size // 2)


SPLIT_WORDS = distinct(lambda: f"{word()}-\n{word()} ", 2)
DOTTED_WORDS = distinct(lambda: f"{word()}.{word()} ")
TWO_LINES = distinct(lambda: f"{word(11)} {word(11)} {word(11)}\n{name()}.\n\n", 4)
FIRST_LINES = distinct(lambda: f"{name()} ", before="Title\nana@example.org ")

CASES: dict[str, tuple[Case, int]] = {
    "one letter and its combining marks": (ranking(marks), 4000),
    "words that a line's end splits": (ranking(SPLIT_WORDS), 8000),
    "words with a full stop inside": (ranking(DOTTED_WORDS), 8000),
    "paragraphs of two lines": (ranking(TWO_LINES), 8000),
    "“running” again and again": (ranking(repeating("running ")), 1000),
    "“data distributed” again and again": (ranking(repeating("data distributed ")), 1000),
    "defined acronyms": (ranking(distinct(defined_acronym)), 1000),
    "candidates only: defined acronyms": (phrasing(distinct(defined_acronym)), 1000),
    "before tagging: one letter and its combining marks": (cleaning(marks), 4000),
    "before tagging: words that a line's end splits": (cleaning(SPLIT_WORDS), 8000),
    "before tagging: words with a full stop inside": (cleaning(DOTTED_WORDS), 8000),
    "before tagging: paragraphs of two lines": (cleaning(TWO_LINES), 8000),
    "before tagging: an endless line of authors": (cleaning(FIRST_LINES), 8000),
    "before tagging: “this message” with no full stop": (
        cleaning(repeating("this message ")),
        2000,
    ),
    "before tagging: <pre> that is never closed": (cleaning(repeating("<pre>")), 2000),
    "before tagging: TeX accents and escaped quotes": (cleaning(repeating('\\"a $x ')), 2000),
    "before tagging: sentences in two languages": (
        cleaning(repeating("The reef is in the sea. El arrecife está en el mar del sur. ")),
        500,
    ),
    "before tagging: a reference list without end": (
        cleaning(repeating("Aa, B. (2011). On reefs.\n", before="References\n")),
        1000,
    ),
    "before tagging: copyright signs": (cleaning(repeating("© 2018 Reef Ltd\n")), 500),
    "a block list and a collection that both grow": (blocking, 1000),
    "chemical names without a space": (phrasing(repeating("2,4-di(methyl)Cr(VI)+")), 500),
    "one endless word": (ranking(word), 50_000),
    "runs of brackets": (phrasing(repeating("(" * 100 + "reef ")), 20),
    "one endless noun phrase": (phrasing(distinct(lambda: f"{word()} ")), 2000),
    "names joined by “and”": (
        phrasing(distinct(lambda: f"the {name()} and {name()} {name()} met ", 6)),
        2000,
    ),
    "Chinese without punctuation": (ranking(distinct(han), language="zh"), 3000),
    "topicrank: one phrase again and again": (ranking(repeating("reef, "), "topicrank"), 3000),
}
