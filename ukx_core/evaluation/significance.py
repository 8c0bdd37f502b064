"""Confidence intervals and paired tests. They are seeded, so their figures repeat."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ukx_core.evaluation.scoring import MAIN, measure
from ukx_core.rankers.maths import Array

_RESAMPLES = 1000
_PERCENTILES = (2.5, 97.5)


@dataclass(frozen=True)
class Difference:
    """The second run's F1@10 minus the first run's."""

    points: float
    low: float
    high: float
    p_value: float

    def __str__(self) -> str:
        return (
            f"{self.points:+.2f} F1@10 (95% interval {self.low:+.2f} to {self.high:+.2f}, "
            f"p = {self.p_value:.3f})"
        )


def _draws(size: int) -> Iterator[Array]:
    """Every call draws the same documents, which pairs two runs' resamples."""
    random = np.random.default_rng(0)
    return (random.integers(size, size=(50, size)) for _ in range(_RESAMPLES // 50))


def _resampled_f1(tallies: Array, protocol: str) -> Array:
    return np.concatenate([measure(tallies[draw], protocol).f1 for draw in _draws(len(tallies))])


def _bounds(resampled: Array) -> tuple[float, float]:
    low, high = np.percentile(resampled, _PERCENTILES).tolist()
    return low, high


def interval(tallies: Array, protocol: str) -> Array:
    """Return the bounds of F1's 95% bootstrap interval over documents, for each cutoff."""
    bounds: Array = np.percentile(_resampled_f1(tallies, protocol), _PERCENTILES, axis=0).T
    return bounds


def paired_interval(first: Array, second: Array, protocol: str) -> tuple[float, float]:
    """Return the 95% interval of the second run's F1@10 minus the first run's."""
    return _bounds((_resampled_f1(second, protocol) - _resampled_f1(first, protocol))[:, MAIN])


def share_interval(parts: Array, wholes: Array) -> tuple[float, float]:
    """Return the 95% interval of `parts` in percent of `wholes`, which have an item a document.

    Documents are drawn, and not phrases, because the phrases of one text fare alike.
    """
    shares = [parts[draw].sum(axis=1) / wholes[draw].sum(axis=1) for draw in _draws(len(parts))]
    return _bounds(100 * np.concatenate(shares))


def paired_test(first: Array, second: Array, protocol: str) -> Difference:
    """Compare two runs with a paired bootstrap interval and a two-sided permutation test."""

    def gain(one: Array, other: Array) -> float:
        return float((measure(other, protocol).f1 - measure(one, protocol).f1)[MAIN])

    observed, random = gain(first, second), np.random.default_rng(0)
    swaps = (random.random((len(first), 1, 1)) < 0.5 for _ in range(_RESAMPLES))
    by_chance = [gain(np.where(s, second, first), np.where(s, first, second)) for s in swaps]
    as_large = np.count_nonzero(np.abs(by_chance) >= abs(observed) - 1e-9)
    p_value = float((as_large + 1) / (_RESAMPLES + 1))
    return Difference(observed, *paired_interval(first, second, protocol), p_value)
