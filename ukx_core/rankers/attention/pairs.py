"""Read a text one sentence at a time, and sum attention from words to phrases."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ukx_core.encoding.readouts import WordAttention
from ukx_core.rankers.shared.base import Array, Context, Request
from ukx_core.system.cache import Arrays


@dataclass(frozen=True)
class PairAttention:
    """One row for each pair of candidates (source < target) in each sentence that holds both."""

    source: Array
    target: Array
    sentence: Array
    weight: Array


def sentence_request(context: Context) -> Request:
    encoder, document = context.models.encoder("model"), context.document
    sentences = (document.words[start:end] for start, end in document.sentences)
    return Request([w for words in sentences for w in encoder.split(words)], WordAttention())


def receivers(context: Context) -> Array:
    """Zero for words such as "J." or "Inc.": the last layer parks its attention on full stops."""
    return np.array(["." not in word for word in context.document.words], np.float32)


def pair_attention(
    context: Context, windows: list[Arrays], words: sparse.csr_array
) -> PairAttention:
    """AGRank's Eqs. 1 and 2, with both directions summed. `words` is candidates by words."""
    by_word, start, rows = words.T.tocsr(), 0, []
    receives = receivers(context)
    for window in windows:
        end = start + len(window["attention"])
        first, last = by_word.indptr[start], by_word.indptr[end]
        present, column = np.unique(by_word.indices[first:last], return_inverse=True)
        row = np.repeat(np.arange(end - start), np.diff(by_word.indptr[start : end + 1]))
        holds = np.zeros((end - start, len(present)), np.float32)
        holds[row, column] = 1
        directed = holds.T @ (window["attention"] * receives[start:end]) @ holds
        i, j = np.triu_indices(len(present), 1)
        sentence = np.full(len(i), context.document.sentence_of[start])
        rows.append((present[i], present[j], sentence, directed[i, j] + directed[j, i]))
        start = end
    return PairAttention(*map(np.concatenate, zip(*rows, strict=True)))
