"""When two wordings are the same phrase: when they have the same key.

A key ignores case, accents, inflection, apostrophes, hyphens and spaces. Unlike a stem it keeps
derived words apart: "organ" is not "organization".
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from ukx_core.text import signed_words
from ukx_core.text.normalize import normalize
from ukx_core.text.rule_types import LONGEST_REAL_WORD, Language

_PIECE = regex.compile(r"[\p{L}\p{M}]+|\p{N}+(?:\.\p{N}+)*|[^\s\-–'\"`.]")
_ACCENT = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
_PLURAL_ACRONYM = regex.compile(r"(?<!\p{Lu})\p{Lu}{2,}s")
_compiled = cache(regex.compile)  # `regex` takes longer to look a pattern up than to match a word.
_SHORTEST_BASE = 3
# A plural can be commoner than its singular ("parents"), but not by this much ("diabete").
_MAX_ZIPF_DROP = 2.0


def phrase_key(phrase: str, language: Language, acronyms: Container[str] = ()) -> str:
    """Return a phrase's key. The lower-case words in `acronyms` keep their endings."""
    words = normalize(phrase, language).text.strip().rstrip(",;:!?").split()
    return "".join(
        word_key(word, language, word.lower().strip("\"'.") not in acronyms) for word in words
    )


@dataclass(frozen=True)
class KeyedPhrases:
    """A list with its keys, made once for all the texts of a collection."""

    keys: Counter[str]
    by_word: dict[str, list[str]]
    language: Language

    def has(self, acronyms: Collection[str]) -> Callable[[str], bool]:
        """Return a test of keys for one text, whose acronyms give a few phrases another key."""
        changed = {phrase for word in acronyms for phrase in self.by_word.get(word, ())}
        lost = Counter(phrase_key(phrase, self.language) for phrase in changed)
        gained = {phrase_key(phrase, self.language, acronyms) for phrase in changed}
        return lambda key: key in gained or self.keys[key] > lost[key]


@lru_cache(maxsize=16)
def keyed(phrases: tuple[str, ...], language: Language) -> KeyedPhrases:
    by_word = defaultdict(list)
    for phrase in phrases:
        for word in phrase.split():
            by_word[word.lower().strip("\"'.")].append(phrase)
    return KeyedPhrases(Counter(phrase_key(each, language) for each in phrases), by_word, language)


@lru_cache(maxsize=200_000)
def word_key(word: str, language: Language, inflects: bool = True) -> str:
    if word.isascii() and word.isalpha():
        return _piece_key(word, language, inflects)
    bare = _compiled(language.spelling.clitics, regex.IGNORECASE).sub("", word)
    bare = signed_words.plain(bare, language)
    return "".join(_piece_key(piece, language, inflects) for piece in _PIECE.findall(bare))


@lru_cache(maxsize=200_000)
def spelling(phrase: str, language: Language) -> str:
    """Return a form that a phrase shares with its inflections, but not with other spellings."""
    singular = _PLURAL_ACRONYM.sub(lambda found: found[0][:-1], phrase).casefold()
    return str(_PIECE.sub(lambda piece: _uninflected(piece[0], language), singular))


def _piece_key(piece: str, language: Language, inflects: bool) -> str:
    if piece == "&":
        return "and"
    if _PLURAL_ACRONYM.fullmatch(piece):
        piece = piece[:-1]
    plain = _uninflected(piece.casefold(), language) if inflects else piece.casefold()
    if _any_respelling(language).search(plain):
        for pattern, replacement in language.spelling.respellings:
            plain = _compiled(pattern).sub(replacement, plain)
    return without_accents(plain)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    # One character at a time, because putting a long run of marks in order takes quadratic time.
    return str(_ACCENT.sub("", "".join(unicodedata.normalize("NFD", each) for each in text)))


@cache
def _any_respelling(language: Language) -> regex.Pattern[str]:
    return regex.compile("|".join(pattern for pattern, _ in language.spelling.respellings))


def _uninflected(word: str, language: Language) -> str:
    """Return the commonest base form that the endings allow: "movie", but "city"."""
    spelling = language.spelling
    if len(word) > LONGEST_REAL_WORD:
        return word
    if spelling.by_stem:
        return language.stem(word) or word
    if word in spelling.irregular:
        return spelling.irregular[word]
    allowed = [
        word.removesuffix(ending) + plain
        for ending, plain in spelling.endings
        if word.endswith(ending) and len(word) - len(ending) + len(plain) >= _SHORTEST_BASE
    ]
    if not allowed or _compiled(spelling.invariant).fullmatch(word):
        return word
    best = max(allowed, key=language.frequency)
    if language.frequency(best) < language.frequency(word) - _MAX_ZIPF_DROP:
        return word
    # "lens" loses its s as well, so "lenses" must lose both.
    return _uninflected(best, language) if len(best) < len(word) else best
