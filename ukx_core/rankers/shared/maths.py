"""Numerical steps that several rankers share."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ukx_core.rankers.shared.base import Array

BINS = 40
_TOLERANCE = 1e-11
_MAX_ITERATIONS = 3000


def unit(vectors: Array) -> Array:
    """Scale each row to length one; a row of zeros stays."""
    vectors = np.asarray(vectors, np.float32)
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def min_max(values: Array) -> Array:
    """Scale to 0..1. Equal values all become one."""
    spread = np.ptp(values) if len(values) else 0
    return (values - values.min()) / spread if spread > 0 else np.ones(len(values))


def middles(edges: Array) -> Array:
    found: Array = (edges[:-1] + edges[1:]) / 2
    return found


def largest(values: Array, count: int) -> list[int]:
    """The positions of the largest positive values, largest first."""
    return [int(i) for i in np.argsort(-values, kind="stable")[:count] if values[i] > 0]


def membership(groups: Sequence[Sequence[int]], size: int) -> sparse.csr_array:
    """A matrix with one row a group that counts each of the group's members."""
    columns = np.array([member for group in groups for member in group], np.int64)
    starts = np.cumsum([0, *map(len, groups)])
    ones = np.ones(len(columns), np.float32)
    return sparse.csr_array((ones, columns, starts), shape=(len(groups), size))


def term_matrix(phrases: Sequence[Sequence[str]]) -> sparse.csr_array:
    """Phrases by the terms that they hold."""
    column: dict[str, int] = {}
    rows = [[column.setdefault(s, len(column)) for s in dict.fromkeys(own)] for own in phrases]
    return membership(rows, len(column))


def jaccard(phrases: Sequence[Sequence[str]]) -> Array:
    """For each pair of phrases, the share of their terms that they have in common."""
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
    """As `pagerank`, in one step: faster on a small graph, but rounding can part equal nodes."""
    strength = weights.sum(axis=0)
    share = np.divide(damping, strength, out=np.zeros(len(restart)), where=strength > 0)
    dangling = damping * (strength == 0)
    flow = weights * share + np.outer(restart, dangling)
    rank = np.linalg.solve(np.eye(len(restart)) - flow, (1 - damping) * restart)
    return rank * share, (1 - damping + dangling @ rank) * restart


def pagerank(
    weights: "sparse.csr_array | Array", damping: float, restart: Array
) -> tuple[Array, Array]:
    """Weighted PageRank, where `weights[i, j]` is the edge from j to i and `restart` sums to one.

    Returns what each node sends along one unit of edge weight, and what it gets by restarts.
    The rank is `weights @ sent + restarts`, so it can be split by where it came from.
    """
    strength = weights.sum(axis=0)
    share = np.divide(damping, strength, out=np.zeros(len(restart)), where=strength > 0)
    dangling = damping * (strength == 0)
    rank = restart
    for _ in range(_MAX_ITERATIONS):
        sent, restarts = rank * share, (1 - damping + dangling @ rank) * restart
        rank, previous = weights @ sent + restarts, rank
        if np.abs(rank - previous).sum() < _TOLERANCE:
            break
    return sent, restarts
