"""One sentence's attention between words, and summed to phrases (Ding and Luo, Fig. 1)."""

import numpy as np

from ukx_core.encoding.readouts import WordAttention
from ukx_core.engine.ranked_text import RankedText
from ukx_core.rankers.attention.agrank.equations import phrase_attention
from ukx_core.rankers.maths import Array


def in_sentence(result: RankedText, sentence: int) -> dict[str, tuple[Array, list[str]]]:
    """Return a square matrix and its labels, for the words and for the phrases."""
    document, encoder = result.document, result.context.models.encoder("model")
    first, last = document.sentences[sentence]
    window = encoder.split(document.words[first:last])[0]
    attention = encoder.read([window], WordAttention())[0]["attention"]
    words = range(first, first + len(attention))
    # A word outside any candidate stays a unit of its own, as in the paper's figure.
    units = list(dict.fromkeys(result.occurrences_at.get(w, [(w, w + 1)])[0] for w in words))
    holds = np.array([[start <= word < end for word in words] for start, end in units], np.float32)
    summed = phrase_attention(attention, holds.T)
    return {
        "words": (attention, [document.words[word] for word in words]),
        "phrases": (summed, [document.phrase(*unit) for unit in units]),
    }
