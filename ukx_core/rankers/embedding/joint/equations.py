"""The equations of Liang et al., under the paper's numbers. A node is an occurrence of a phrase."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array

MEASURES = ("manhattan", "euclidean", "cosine")
# All pairs are kept in memory up to this many nodes, and computed in blocks beyond.
_KEEP_PAIRS_UP_TO = 4000
# Past this many nodes, each is compared with a sample, so that the pairs stop growing.
COMPARE_ALL_UP_TO = 20_000
_BLOCK = 512


def dot_products(vectors: Array, others: Array) -> Array:
    """Return e_ij of Eq. 4."""
    return np.asarray(vectors @ others.T)


@dataclass(frozen=True, eq=False)
class Nodes:
    """The occurrences that the model read, in text order. No slider changes them."""

    phrase: Array
    vectors: Array
    document_vector: Array
    words_read: int
    weigh: Callable[[Array, Array], Array] = dot_products
    """It gives the weights of the edges between two sets of vectors."""
    relevances: dict[str, Array] = field(default_factory=dict)
    """Those that have been asked for, by their measure."""

    @property
    def stride(self) -> int:
        """Each node is compared with one in this many of the others."""
        return max(math.ceil((len(self.vectors) / COMPARE_ALL_UP_TO) ** 2), 1)

    def edges(self) -> Iterator[tuple[slice, Array]]:
        """Yield `edge_weights` in blocks, each with its rows, so that memory stays bounded."""
        for start in range(0, len(self.vectors), _BLOCK):
            yield (rows := slice(start, start + _BLOCK)), self._edges_in(rows)

    def edges_of(self, node: int) -> Array:
        return self._edges_in(slice(node, node + 1))

    def _edges_in(self, rows: slice) -> Array:
        if len(self.vectors) <= _KEEP_PAIRS_UP_TO:
            return np.asarray(self._all_edges[rows])
        return edge_weights(self.vectors, rows, self.stride, self.weigh)

    @cached_property
    def _all_edges(self) -> Array:
        return edge_weights(self.vectors, slice(0, None), self.stride, self.weigh)

    @cached_property
    def edge_range(self) -> tuple[float, float]:
        if len(self.vectors) < 2:
            return 0.0, 0.0
        ranges = np.array([(np.nanmin(block), np.nanmax(block)) for _, block in self.edges()])
        return float(ranges.min()), float(ranges.max())


def phrase_vectors(words: Array, ranges: Sequence[tuple[int, int]], released: bool) -> Array:
    """Average the word vectors of Eq. 1 over each range. The released code takes their maximum."""
    pool = np.max if released else np.mean
    pooled = [pool(words[start:end], axis=0) for start, end in ranges]
    return np.array(pooled, np.float32).reshape(-1, words.shape[1])


def relevance(vectors: Array, document: Array, measure: str) -> Array:
    """Eq. 3: a node is relevant if its Manhattan distance from the document is small."""
    if measure == "cosine":
        return np.asarray(maths.unit(vectors) @ maths.unit(document))
    distance = np.linalg.norm(vectors - document, 1 if measure == "manhattan" else 2, axis=1)
    return np.asarray(1 / np.maximum(distance, 1e-6))


def edge_weights(
    vectors: Array,
    rows: slice,
    stride: int = 1,
    weigh: Callable[[Array, Array], Array] = dot_products,
) -> Array:
    """Return the edges of these rows to every `stride`-th column. A self-edge is NaN."""
    products = weigh(vectors[rows], vectors[::stride])
    products = products.astype(np.result_type(products, np.float32))
    own = np.arange(rows.start, rows.start + len(products))
    sampled = own[own % stride == 0]
    products[sampled - rows.start, sampled // stride] = np.nan
    return products


def boundary(count: int, alpha: float) -> Array:
    """Eq. 5: d(i) is a node's distance from the text's start or end."""
    index = np.arange(count)
    return np.minimum(index, np.round(alpha * (count - index), 9))


def threshold(lowest: float, highest: float, beta: float, released: bool) -> float:
    """Return θ of Eq. 7. The released code counts it from the lowest edge, and not from zero."""
    return beta * (highest - lowest) + (lowest if released else 0)


def support(edges: Array, own: Array, others: Array, theta: float, lambda_: float) -> Array:
    """Eq. 6, with Eq. 7's threshold: an edge counts in full for the node nearer a boundary."""
    above = np.fmax(edges - np.float32(theta), 0)
    return np.where(own[:, None] < others, above, np.float32(lambda_) * above)


def centrality(nodes: Nodes, distance: Array, theta: float, lambda_: float) -> Array:
    """Eq. 7: a node's centrality is the sum of the support that the others give it."""
    total, others = np.zeros(len(distance)), distance[:: nodes.stride]
    for rows, edges in nodes.edges():
        given = support(edges, distance[rows], others, theta, lambda_)
        total[rows] = given.sum(axis=1) * nodes.stride
    return total


def position_weight(count: int) -> Array:
    """Eq. 8: the softmax of 1 / position gives the first few nodes a head start."""
    weights = np.exp(1 / np.arange(1, count + 1))
    return np.asarray(weights / weights.sum())


def node_scores(factors: Sequence[Array]) -> Array:
    """Eqs. 9 and 10: the score is the product of relevance, centrality and position weight."""
    return np.asarray(np.prod(factors, axis=0, dtype=np.float64))


def best_nodes(phrase_of_node: Array, scores: Array, phrases: int) -> Array:
    """A phrase takes the score of its best node. One that the model did not read gets -1."""
    order, best = np.argsort(-scores, kind="stable"), np.full(phrases, -1)
    read, first = np.unique(phrase_of_node[order], return_index=True)
    best[read] = order[first]
    return best
