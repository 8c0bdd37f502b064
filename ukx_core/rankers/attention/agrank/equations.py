"""The equations of Ding and Luo, under the paper's numbers.

The nodes are numbered with the phrases first, then the sentences, and last the document.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from ukx_core.rankers import maths
from ukx_core.rankers.interface import Text
from ukx_core.rankers.maths import Array

MAX_EARLY_SENTENCES = 150
_SMALL_GRAPH = 120


class Edges(NamedTuple):
    sources: Array
    targets: Array
    weights: Array


NO_EDGES = Edges(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


@dataclass(frozen=True)
class PairAttention:
    """It has a row for each pair of phrases (source < target) in each sentence that holds both."""

    source: Array
    target: Array
    sentence: Array
    weight: Array
    forward: Array
    """This much of `weight` is paid by the source, and the rest by the target."""


def can_receive_attention(text: Text) -> Array:
    """Return 0 for words such as "Inc.", because the last layer parks attention on full stops."""
    return np.array(["." not in word for word in text.words], np.float32)


def phrase_attention(attention: Array, holds: Array) -> Array:
    """Eqs. 1 and 2: sum one sentence's attention from words to phrases, which `holds` relates."""
    return np.asarray(holds.T @ attention @ holds)


def pair_attention(
    text: Text, words_of_phrases: sparse.csr_array, between: Callable[[Array, Array], Array]
) -> PairAttention:
    """Return the terms of Eq. 3: the attention of two phrases in a sentence, in both directions."""
    by_word, receives = words_of_phrases.T.tocsr(), can_receive_attention(text)
    start, rows = 0, []
    for window in text.readings("attention"):
        end = start + len(window["attention"])
        first, last = by_word.indptr[start], by_word.indptr[end]
        present, column = np.unique(by_word.indices[first:last], return_inverse=True)
        row = np.repeat(np.arange(end - start), np.diff(by_word.indptr[start : end + 1]))
        holds = np.zeros((end - start, len(present)), np.float32)
        holds[row, column] = 1
        directed = between(window["attention"] * receives[start:end], holds)
        i, j = np.nonzero(present[:, None] < present)
        sentence = np.full(len(i), text.sentence_of[start])
        forward = directed[i, j]
        rows.append((present[i], present[j], sentence, forward + directed[j, i], forward))
        start = end
    return PairAttention(*map(np.concatenate, zip(*rows, strict=True)))


def attention_edges(pairs: PairAttention, phrases: int) -> Edges:
    """Eq. 3: an edge's weight is its pair's attention, summed over all sentences."""
    codes = pairs.source.astype(np.int64) * phrases + pairs.target
    edges, edge_of_pair = np.unique(codes, return_inverse=True)
    sources, targets = np.divmod(edges, phrases)
    return Edges(sources, targets, np.bincount(edge_of_pair, pairs.weight).astype(np.float64))


def first_shared_sentence(text: Text, edges: Edges) -> Array:
    """Return i_s of Eq. 4. As in the authors' code, a phrase inside a longer one counts too."""
    early = min(len(text.sentences), MAX_EARLY_SENTENCES)
    holds = np.zeros((early, len(text.phrases)), bool)
    for phrase in range(len(text.phrases)):
        for start, _ in text.mentions(phrase):
            if (sentence := text.sentence_of[start]) < early:
                holds[sentence, phrase] = True
    first = np.full(len(edges.weights), MAX_EARLY_SENTENCES)
    for sentence in reversed(range(early)):
        first[holds[sentence][edges.sources] & holds[sentence][edges.targets]] = sentence
    return first


def strong_edges(edges: Edges, in_graph: Array, percentile: float) -> Array:
    """Say which attention edges survive the pruning of their ends and of the weakest edges."""
    kept: Array = in_graph[edges.sources] & in_graph[edges.targets]
    if kept.any():
        kept &= edges.weights >= np.percentile(edges.weights[kept], percentile)
    return kept


def boost(sentence: Array, k: int) -> Array:
    """Eq. 4: an edge from one of the first k sentences, counted from 0, grows by this factor."""
    return np.asarray((1 + np.maximum(k - sentence, 0) / 10) ** 2)


def document_edges(weights: Array, in_graph: Array, node: int) -> Edges:
    linked = np.flatnonzero(in_graph & (weights > 0))
    return Edges(linked, np.full(len(linked), node), weights[linked])


def sentence_edges(cosines: Array, in_graph: Array, threshold: float) -> Edges:
    """Eq. 6: a phrase is linked to a sentence by their cosine, if that reaches the threshold."""
    sentences, phrases = np.nonzero((cosines >= threshold) & (cosines > 0) & in_graph)
    return Edges(phrases, len(in_graph) + sentences, cosines[sentences, phrases])


def even_start(present: Array) -> Array:
    """PageRank starts from equal shares for the nodes that are present, and jumps back to them."""
    return np.asarray(present / max(present.sum(), 1))


def matrix_of(edges: Edges, size: int) -> Any:
    """Return the symmetric matrix of weights, which is sparse if the graph is large."""
    if size > _SMALL_GRAPH:
        return maths.undirected(*edges, size)
    dense = np.zeros((size, size))
    dense[edges.sources, edges.targets] = dense[edges.targets, edges.sources] = edges.weights
    return dense


def pagerank(weights: Any, start: Array, delta: float) -> Array:
    """Eq. 7, normalised as in the authors' code, because the printed form need not converge."""
    solve = maths.pagerank if sparse.issparse(weights) else maths.solved_pagerank
    sent, restarts = solve(weights, delta, start)
    return np.asarray(weights @ sent + restarts)
