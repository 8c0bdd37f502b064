"""Numerical steps that several rankers share."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]

_TOLERANCE = 1e-11
_MAX_ITERATIONS = 3000


def unit(vectors: Array) -> Array:
    """Scale each row to length one; a row of zeros stays."""
    vectors = np.asarray(vectors, np.float32)
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def unit_vectors(readings: Sequence[Mapping[str, Array]]) -> Array:
    """Stack the vector of each window that a model has read, scaled to length one."""
    return unit(np.array([window["vector"] for window in readings]))


def mean_vector(readings: Sequence[Mapping[str, Array]]) -> Array:
    """Average the windows of one passage into a vector of length one."""
    return unit(unit_vectors(readings).mean(axis=0))


def min_max(values: Array) -> Array:
    """Scale to 0..1. Equal values all become one."""
    spread = np.ptp(values) if len(values) else 0
    return (values - values.min()) / spread if spread > 0 else np.ones(len(values))


def two_main_axes(vectors: Array) -> tuple[Array, Array]:
    """Return each vector's place on the first two principal components of their directions."""
    points = unit(vectors)
    left, strength, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    x, y = np.pad(left * strength, ((0, 0), (0, 1)))[:, :2].T  # One vector has only one axis.
    return x, y


def largest(values: Array, count: int) -> list[int]:
    """Return the positions of the largest positive values, largest first."""
    return [int(i) for i in np.argsort(-values, kind="stable")[:count] if values[i] > 0]


def membership(groups: Sequence[Sequence[int]], size: int) -> sparse.csr_array:
    """Build a matrix of groups by members, which counts how often each group holds each."""
    columns = np.array([member for group in groups for member in group], np.int64)
    starts = np.cumsum([0, *map(len, groups)])
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), shape=(len(groups), size))


def term_matrix(phrases: Sequence[Sequence[str]]) -> sparse.csr_array:
    """Build a matrix of phrases by terms, which is one where the phrase holds the term."""
    column: dict[str, int] = {}
    rows = [[column.setdefault(s, len(column)) for s in dict.fromkeys(own)] for own in phrases]
    return membership(rows, len(column))


def jaccard(phrases: Sequence[Sequence[str]]) -> Array:
    """Return the share of their terms that each pair of phrases has in common."""
    terms = term_matrix(phrases)
    both = (terms @ terms.T).tocoo()  # Few pairs share any.
    own = both.diagonal()
    both.data = both.data / (own[both.row] + own[both.col] - both.data)
    shared: Array = both.toarray()
    return shared


def undirected(sources: Array, targets: Array, weights: Array, size: int) -> sparse.csr_array:
    ends = (np.concatenate([sources, targets]), np.concatenate([targets, sources]))
    return sparse.csr_array((np.tile(weights.astype(np.float64), 2), ends), shape=(size, size))


def solved_pagerank(weights: Array, damping: float, restart: Array) -> tuple[Array, Array]:
    """Solve `pagerank` directly. A small graph is faster so, but equal nodes can round apart."""
    strength = weights.sum(axis=0)
    share = np.divide(damping, strength, out=np.zeros(len(restart)), where=strength > 0)
    dangling = damping * (strength == 0)
    flow = weights * share + np.outer(restart, dangling)
    rank = np.linalg.solve(np.eye(len(restart)) - flow, (1 - damping) * restart)
    return rank * share, (1 - damping + dangling @ rank) * restart


def flows(
    weights: "sparse.csr_array | Array", damping: float, restart: Array, rank: Array
) -> tuple[Array, Array]:
    """Return what `pagerank` does, for ranks that are known."""
    strength = weights.sum(axis=0)
    share = np.divide(damping, strength, out=np.zeros(len(restart)), where=strength > 0)
    return rank * share, (1 - damping + damping * rank[strength == 0].sum()) * restart


def pagerank_rounds(
    weights: "sparse.csr_array | Array", damping: float, restart: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """Yield each round of `pagerank`: the ranks that it starts from, and then its two arrays."""
    strength = weights.sum(axis=0)
    share = np.divide(damping, strength, out=np.zeros(len(restart)), where=strength > 0)
    dangling = damping * (strength == 0)
    rank = restart
    while True:
        sent, restarts = rank * share, (1 - damping + dangling @ rank) * restart
        yield rank, sent, restarts
        rank = weights @ sent + restarts


def pagerank(
    weights: "sparse.csr_array | Array", damping: float, restart: Array
) -> tuple[Array, Array]:
    """Run PageRank, where `weights[i, j]` is the edge from j to i and `restart` sums to one.

    Returns what each node sends along one unit of edge weight, and what it gets by restarts.
    The rank is `weights @ sent + restarts`, so it can be split by where it came from.
    """
    rounds = itertools.islice(pagerank_rounds(weights, damping, restart), _MAX_ITERATIONS + 1)
    for (rank, sent, restarts), (following, _, _) in itertools.pairwise(rounds):
        if np.abs(following - rank).sum() < _TOLERANCE:
            return sent, restarts
    return sent, restarts
