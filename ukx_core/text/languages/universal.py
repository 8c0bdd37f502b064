"""Build the rules of the languages other than English, which use universal part-of-speech tags."""

import importlib.util
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.phrase_keys import without_accents
from ukx_core.text.rule_types import Cues, Grammar, Language, Spelling, one_of, word_set

CLASSES = {
    "NOUN": "N", "PROPN": "M", "ADJ": "A", "VERB": "V", "AUX": "O", "ADV": "R", "NUM": "D",
    "DET": "T", "ADP": "I",
}  # fmt: skip
# Each pair of patterns, over the letters of `pos`, is for the `extended` and the `papers` scheme.
ADJECTIVE_FIRST = "A{0,2}[NM]{1,4}", "[AN]{0,40}N"
ADJECTIVE_LAST = "A?[NM]{1,4}A{0,2}(?:LL?[NM]{1,3}A{0,2})?", "A?N[AN]{0,40}"
ADJECTIVE_EITHER_SIDE = "A{0,2}[NM]{1,3}A{0,2}(?:NA?)?", "[AN]{0,40}NA{0,2}"
A_OR_O = r"(?:/-?[ao]s?|\([ao]s?\)|@s)(?![\w@]|\.\w)"
"""The inclusive endings of Spanish and Portuguese: alumnos/as, aluno(a), amig@s."""
_SNOWBALL = {
    "ar": "arabic", "da": "danish", "fi": "finnish", "hu": "hungarian", "nb": "norwegian",
    "ro": "romanian", "ru": "russian", "sv": "swedish",
}  # fmt: skip
_UNSPACED = ("ja", "th")

Stemmer = Callable[[], Callable[[str], str]]


def grammar(patterns: tuple[str, str], **words: str) -> Grammar:
    lists: dict[str, Any] = {name: word_set(own) for name, own in words.items()}
    return Grammar(CLASSES, patterns[0], noun_phrase=patterns[1], **lists)


def cues(**own: str) -> Cues:
    """Add cues to the English ones, which mail programs and journals use in any language."""
    english = vars(ENGLISH.cues)
    return replace(ENGLISH.cues, **{n: f"(?:{english[n]}|{one_of(own[n])})" for n in own})


def by_token(stem: Callable[[str], str]) -> Callable[[str], str]:
    return lambda word: " ".join(without_accents(stem(each)) for each in re.findall(r"\w+", word))


def snowball(name: str) -> Stemmer:
    def load() -> Callable[[str], str]:
        from nltk import SnowballStemmer

        return by_token(SnowballStemmer(name).stem)

    return load


def is_known(code: str) -> bool:
    """Tell whether spaCy has rules for a language. Importing spaCy to ask would take seconds."""
    package = importlib.util.find_spec("spacy")
    return code != "xx" and (Path(str(package and package.origin)).parent / "lang" / code).is_dir()


def generic(code: str) -> Language:
    name, stop_words = f"the language “{code}”", frozenset[str]()
    if is_known(code):
        from spacy import util

        rules = util.get_lang_class(code)
        name, stop_words = rules.__name__, frozenset(rules.Defaults.stop_words)
    return Language(
        code=code,
        name=name,
        tagger=None,
        stop_words=stop_words,
        stemmer=snowball(_SNOWBALL[code]) if code in _SNOWBALL else lambda: by_token(str),
        spelling=Spelling(by_stem=True),
        grammar=grammar(ADJECTIVE_EITHER_SIDE),
        cues=ENGLISH.cues,
        has_spaces=code not in _UNSPACED,
    )
