"""Likeness by shared words, for texts that the sentence encoder cannot read."""

from collections import Counter

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.interface import Text
from ukx_core.rankers.maths import Array


def vectors(text: Text, phrases: Array) -> tuple[Array, Array]:
    """Return vectors of the phrases and of the text, with an axis for each word, by its rarity."""
    words, own = text.content_words, [text.terms[phrase] for phrase in phrases]
    wording, counts = dict(words), Counter(key for key, _ in words)
    terms = list(dict.fromkeys(term for phrase in own for term in phrase))
    rarity = np.array([text.rarity(wording.get(term, term)) for term in terms])
    holds = maths.term_matrix(own).toarray()
    return maths.unit(holds * rarity), maths.unit(np.log1p([counts[t] for t in terms]) * rarity)
