"""Words that hold a sign, which a tokenizer would cut: "Cr(VI)", "CD8+", "Pfleger:innen"."""

from collections.abc import Iterator
from functools import cache

import regex

from ukx_core.text.rule_types import Language

_LETTER = r"[\p{Latin}\p{Greek}0-9]"
_LOCANT = r"(?:\d\d?|[NOS])'?"
# A lower-case word with an acronym in brackets only lacks its space: "network(CNN)-based".
_BRACKETS = r"(?!(?<=\p{Ll}{3})\(\p{Lu}{2})[(\[][\w,'+-]{1,20}[)\]]"
_SIGN = rf"""
      (?<=\b{_LOCANT}),(?=(?:{_LOCANT},){{0,6}}{_LOCANT}-[\p{{L}}(\[]) | (?<=\d)'(?=[,-]\w)
    | (?<=\p{{L}})\((?:I{{1,3}}|IV|VI{{0,3}})\) | (?<=\p{{Lu}})\(\d\d?\)
    | (?<=[Pp]oly)\([\w\ -]{{4,40}}\)
    | (?<=[\p{{L}}-]){_BRACKETS}(?=\p{{Ll}}{{3}}|\d|-\p{{L}})
    | (?<=\p{{Lu}}\w{{0,12}}\+?)\+(?:/(?=\p{{Lu}}))?(?![\p{{Ll}}]) | (?<=\b[A-Z])\#
    | (?<=\p{{L}})[·‧⋅](?=\p{{Ll}})
"""
_OPENING = r"\((?:\d?[RSEZ](?:,\d?[RSEZ]){0,4}|[+±-])\)-(?=\w) | \(\p{Lu}\w{1,5}\)(?=\d\p{Lu})"
# A tokenizer takes the letter of "5G" or "4K" for a unit.
_NUMBER_AND_CAPITAL = r"(?<![\d.,$€£])\d(?=\p{Lu}(?!\w))"


@cache
def _pattern(language: Language) -> regex.Pattern[str]:
    joint = "-" if language.has_spaces else "[-./&]"
    not_plain = r"(?![A-Za-z]++[.,]?\s)" if language.has_spaces else ""  # It only saves time.
    return regex.compile(
        rf"""
        (?<!{_LETTER}-?) {not_plain} (?=[^\s\p{{L}}]{{0,20}}\p{{L}})
        (?: (?P<sign>{_OPENING}|{_NUMBER_AND_CAPITAL}) | {_LETTER} )
        (?: {_LETTER}++ | (?P<sign>{_SIGN}|{inclusive_ending(language).pattern})
          | {joint}(?={_LETTER}|[(\[]\w{{1,20}}[)\]]\w)
        ){{0,30}}+
        """,
        regex.VERBOSE,
    )


def find(text: str, language: Language) -> Iterator[tuple[int, int]]:
    """Yield their spans. In a language without spaces, every Latin word is kept whole as well."""
    for match in _pattern(language).finditer(text):
        is_latin = not language.has_spaces and regex.search(r"[A-Za-z]", match[0])
        if match["sign"] or is_latin:
            yield match.span()


def is_signed(word: str, language: Language) -> bool:
    match = _pattern(language).fullmatch(word)
    return match is not None and match["sign"] is not None


@cache
def inclusive_ending(language: Language) -> regex.Pattern[str]:
    return regex.compile(rf"(?<=\p{{L}}{{3}})(?:{language.spelling.inclusive_ending})")


def plain(word: str, language: Language) -> str:
    """Return the word as the tagger and the word lists know it."""
    bare = word if word.isalpha() else inclusive_ending(language).sub("", word)
    return language.standard_script(bare)
