"""Detect a text's language. A text of one or two words, or a doubtful one, counts as English."""

from collections.abc import Iterable
from functools import cache
from math import log10
from typing import Any

import regex

from ukx_core.text.languages import LANGUAGES
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.rule_types import Language

_WORD = regex.compile(r"[\p{Latin}][\p{Latin}\p{M}]*")
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}]")
_HAN, _KANA = regex.compile(r"\p{Han}"), regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_SAMPLES, _SAMPLE_SIZE = 5, 800
_FEWEST_WORDS, _FEWEST_TO_GUESS = 3, 6
# A Han character says about as much as three Latin letters.
_HAN_WEIGHT, _OTHER_SCRIPT_SHARE = 3, 0.4
_MOST_HAN_PER_KANA = 40
# The identifier takes some Portuguese for Galician, and some Dutch for Afrikaans.
_SUPPORTED_PRIOR = 20
# Zipf frequencies: that of a word which a language lacks, and the lead that settles the matter.
_UNKNOWN, _LEAD, _LEAD_PER_WORD = 2.0, 3.0, 0.25

_LATIN = {code: language for code, language in LANGUAGES.items() if language.has_spaces}
_ONLY_ENGLISH = ENGLISH.stop_words.difference(
    *(language.stop_words for language in _LATIN.values() if not language.is_english)
)
_ANY_STOP_WORD = frozenset().union(*(language.stop_words for language in _LATIN.values()))


def detect(text: str) -> str:
    """Return a language code."""
    sample = _sample(text)
    if _is_in_other_script(sample):
        return _by_script(sample)
    words = _without_variables(_WORD.findall(sample))
    lower = [word.lower() for word in words]
    if len(words) < _FEWEST_WORDS or sum(w in _ONLY_ENGLISH for w in lower) > 2 + len(words) / 10:
        return ENGLISH.code
    codes = list(_LATIN)
    unknown = sum(word not in _common_words(ENGLISH.code) for word in lower)
    if len(words) >= _FEWEST_TO_GUESS and unknown > len(words) / 3:
        codes.append(guess := _identified(sample))
        if not _common_words(guess):
            return guess
    return _likelier_language(words, ENGLISH.code, codes) or ENGLISH.code


def is_in_another_language(sentence: str, language: Language) -> bool:
    """Say whether a sentence is plainly in another of the supported languages."""
    if _is_in_other_script(sentence):
        return language.code in _LATIN and len(_OTHER_SCRIPT.findall(sentence)) >= _FEWEST_TO_GUESS
    words = _WORD.findall(sentence)
    stops = [word for word in map(str.lower, words) if word in _ANY_STOP_WORD]
    own = sum(word in language.stop_words for word in stops)
    if len(words) < _FEWEST_TO_GUESS or own >= len(stops):
        return False
    return _likelier_language(words, language.code, _LATIN) is not None


def _without_variables(words: list[str]) -> list[str]:
    """A formula's letters are words in some languages: "w" and "z" in Polish, "e" in Italian."""
    longer = [word for word in words if len(word) > 1]
    letters = len(words) - len(longer)
    return longer if letters >= _FEWEST_TO_GUESS and letters > len(words) / 3 else words


def _is_in_other_script(text: str) -> bool:
    if text.isascii():
        return False
    other = len(_OTHER_SCRIPT.findall(text)) + (_HAN_WEIGHT - 1) * len(_HAN.findall(text))
    return other > _HAN_WEIGHT and other > _OTHER_SCRIPT_SHARE * (
        other + sum(map(len, _WORD.findall(text)))
    )


def _by_script(sample: str) -> str:
    han, kana = len(_HAN.findall(sample)), len(_KANA.findall(sample))
    if han + kana > len(_OTHER_SCRIPT.findall(sample)) / 2:
        return "ja" if kana * _MOST_HAN_PER_KANA >= han else "zh"
    return _identified(" ".join(_WORD.sub(" ", sample).split()))  # Ignore quoted English.


def _likelier_language(words: list[str], usual: str, codes: Iterable[str]) -> str | None:
    """Return the language in which these words are commonest, if it is well ahead of `usual`."""
    # Names are much the same in every language, so capitals count only where all words have them.
    voters = [word.lower() for at, word in enumerate(words) if word.islower() or at == 0]
    if len(voters) == 1 and len(words) >= _FEWEST_TO_GUESS - 1:
        voters = [word.lower() for word in words]

    def likelihood(code: str) -> float:
        shares = _common_words(code)
        return sum(log10(shares[word]) + 9 if word in shares else _UNKNOWN for word in voters)

    best = max(codes, key=likelihood)
    lead = likelihood(best) - likelihood(usual)
    return best if lead > max(_LEAD, _LEAD_PER_WORD * len(voters)) else None


@cache
def _common_words(code: str) -> dict[str, float]:
    """The words that a language uses once in a million or more, with their shares."""
    import wordfreq

    is_known = code in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(code, "small") if is_known else {}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _identified(sample: str) -> str:
    """Ask an identifier of many languages, which errs on short texts and on lists of terms."""
    probabilities = dict(_identifier().rank(sample.lower()))
    code = str(
        max(
            probabilities,
            key=lambda each: probabilities[each] * _SUPPORTED_PRIOR ** (each in LANGUAGES),
        )
    )
    return code if probabilities[ENGLISH.code] < probabilities[code] / 50 else ENGLISH.code


def _sample(text: str) -> str:
    """Sample the whole text, which may open with an abstract or a header in another language."""
    if len(text) <= _SAMPLES * _SAMPLE_SIZE:
        return text
    starts = (len(text) * index // _SAMPLES for index in range(_SAMPLES))
    return " ".join(text[start : start + _SAMPLE_SIZE] for start in starts)
