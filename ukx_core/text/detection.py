"""Notice a text that is plainly not English."""

import itertools
from functools import cache
from typing import Any

from ukx_core.text.document import Document

_SAMPLE_WORDS = 400
_FEWEST_LETTERS = 20


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def is_foreign(document: Document) -> bool:
    """A language identifier errs on lists of terms, so the words must look foreign too."""
    lettered = (word.lower() for word in document.words if any(map(str.isalpha, word)))
    words = list(itertools.islice(lettered, _SAMPLE_WORDS))
    if (
        sum(map(len, words)) < _FEWEST_LETTERS
        or sum(w in document.language.stop_words for w in words) > len(words) / 5
    ):
        return False
    if sum(document.language.rarity(word) > 0.65 for word in words) < len(words) / 4:
        return False
    chances = dict(_identifier().rank(" ".join(words)[:4000]))
    return bool(chances["en"] < max(chances.values()) / 50)
