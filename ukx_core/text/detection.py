"""Tell a text's language. A short or doubtful text is English."""

from functools import cache
from typing import Any

import regex

from ukx_core.text.languages import LANGUAGES
from ukx_core.text.languages.english import ENGLISH

_WORD = regex.compile(r"\p{Han}|[^\P{L}\p{Han}][\p{M}]*(?:[^\P{L}\p{Han}]\p{M}*)*")
_PLACES, _CHARACTERS_A_PLACE = 5, 800
_FEWEST_WORDS, _FEWEST_LETTERS, _FEWEST_HAN = 4, 20, 6
# The identifier takes some Portuguese for Galician, and some Dutch for Afrikaans.
_HEAD_START = 20
_OTHER_SCRIPT = 0.4


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def detect(text: str) -> str:
    """A language identifier errs on lists of terms, so the words must look foreign too."""
    sample = _sample(text)
    words = _WORD.findall(sample.lower())
    is_short = len(words) < _FEWEST_WORDS or sum(map(len, words)) < _FEWEST_LETTERS
    if is_short and len(regex.findall(r"[\p{Han}\p{Hiragana}\p{Thai}]", sample)) < _FEWEST_HAN:
        return ENGLISH.code
    other_script = regex.sub(r"[\P{L}\p{Latin}]+", "", "" if sample.isascii() else sample)
    if len(other_script) > sum(map(len, words)) * _OTHER_SCRIPT:  # Whatever English it quotes.
        return _identified(" ".join(regex.sub(r"\p{Latin}+", " ", sample).split()))
    if sum(word in ENGLISH.stop_words and len(word) > 1 for word in words) > len(words) / 5:
        return ENGLISH.code
    if sum(not word.isascii() or ENGLISH.rarity(word) > 0.65 for word in words) < len(words) / 5:
        return ENGLISH.code
    return _identified(sample)


def _identified(sample: str) -> str:
    chances = dict(_identifier().rank(sample.lower()))
    code = str(max(chances, key=lambda each: chances[each] * _HEAD_START ** (each in LANGUAGES)))
    return code if chances[ENGLISH.code] < chances[code] / 50 else ENGLISH.code


def _sample(text: str) -> str:
    """From all over, because a text may open with an abstract or a header in another language."""
    if len(text) <= _PLACES * _CHARACTERS_A_PLACE:
        return text
    starts = (len(text) * place // _PLACES for place in range(_PLACES))
    return " ".join(text[start : start + _CHARACTERS_A_PLACE] for start in starts)
