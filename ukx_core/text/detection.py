"""Detect a text's language. A short or doubtful text counts as English."""

from functools import cache
from typing import Any

import regex

from ukx_core.text.languages import LANGUAGES
from ukx_core.text.languages.english import ENGLISH

_WORD = regex.compile(r"\p{Han}|[^\P{L}\p{Han}][\p{M}]*(?:[^\P{L}\p{Han}]\p{M}*)*")
_SAMPLES, _SAMPLE_SIZE = 5, 800
_FEWEST_WORDS, _FEWEST_LETTERS, _FEWEST_HAN = 4, 20, 6
# The identifier takes some Portuguese for Galician, and some Dutch for Afrikaans.
_SUPPORTED_PRIOR = 20
_NON_LATIN_SHARE = 0.4


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def detect(text: str) -> str:
    """Return a language code. The identifier errs on term lists, so words must look foreign too."""
    sample = _sample(text)
    words = _WORD.findall(sample.lower())
    is_short = len(words) < _FEWEST_WORDS or sum(map(len, words)) < _FEWEST_LETTERS
    if is_short and len(regex.findall(r"[\p{Han}\p{Hiragana}\p{Thai}]", sample)) < _FEWEST_HAN:
        return ENGLISH.code
    non_latin = regex.sub(r"[\P{L}\p{Latin}]+", "", "" if sample.isascii() else sample)
    if len(non_latin) > sum(map(len, words)) * _NON_LATIN_SHARE:  # Ignore quoted English.
        return _identified(" ".join(regex.sub(r"\p{Latin}+", " ", sample).split()))
    if sum(word in ENGLISH.stop_words and len(word) > 1 for word in words) > len(words) / 5:
        return ENGLISH.code
    if sum(not word.isascii() or ENGLISH.rarity(word) > 0.65 for word in words) < len(words) / 5:
        return ENGLISH.code
    return _identified(sample)


def _identified(sample: str) -> str:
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
