"""Confidence intervals and paired tests over documents. `benchmarks/chance.py` checks them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import special

from ukx_core.evaluation.scoring import MAIN, contributions, linear_share
from ukx_core.rankers.maths import Array

TOO_FEW = "too few to judge"
MIN_DOCUMENTS = 10
"""Fewer documents are not tested."""
MIN_FOR_INTERVAL, _MIN_NOT_ZERO = 30, 10
_FLIPS, _MOST_FLIPPED = 9_999, 200

Bounds = tuple[float, float]


@dataclass(frozen=True)
class Difference:
    """The second run's F1@10 minus the first run's."""

    points: float
    low: float | None
    high: float | None
    """The bounds of the 95% interval, or None if there are too few documents for one."""
    p_value: float
    documents: int

    def __str__(self) -> str:
        said = f"p = {self.p_value:.4f}"
        if self.documents < MIN_DOCUMENTS:
            said = f"{self.documents} document{'s are' if self.documents > 1 else ' is'} {TOO_FEW}"
        elif self.documents < MIN_FOR_INTERVAL:
            said += "; too few documents for an interval"
        elif self.low is None:
            said += "; too few documents differ for an interval"
        else:
            said = f"95% interval {self.low:+.2f} to {self.high:+.2f}, {said}"
        return f"{self.points:+.2f} F1@10 ({said})"


def interval(values: Array) -> Bounds | None:
    """Return Student's 95% interval of a mean over documents, if there are enough for it to hold.

    Values that are nearly all zero are too skewed for it, however many they are.
    """
    count = len(values)
    if count < MIN_FOR_INTERVAL or np.count_nonzero(values.round(9)) < _MIN_NOT_ZERO:
        return None
    margin = special.stdtrit(count - 1, 0.975) * values.std(ddof=1) / np.sqrt(count)
    return float(values.mean() - margin), float(values.mean() + margin)


def share_interval(parts: Array, wholes: Array) -> Bounds | None:
    """Return the interval of `parts` in percent of `wholes`, which have an item a document."""
    return interval(parts) and interval(100 * linear_share(parts, wholes))


def sign_flip_test(gains: Array) -> float:
    """Return the two-sided p-value of the documents' gains.

    If the systems are equal, each gain is as likely to have had the other sign. The sum of many
    randomly signed gains is normal, so those need no draws.
    """
    gains = gains[gains.round(9) != 0]
    observed = abs(gains.sum())
    if len(gains) > _MOST_FLIPPED:
        return max(float(2 * special.ndtr(-observed / np.linalg.norm(gains))), 1 / (_FLIPS + 1))
    by_chance = np.abs(gains @ _signs()[: len(gains)])
    return float(np.count_nonzero(by_chance >= observed - 1e-9) + 1) / (_FLIPS + 1)


@cache
def _signs() -> Array:
    """They are seeded, so that a p-value repeats."""
    return np.random.default_rng(0).choice([-1.0, 1.0], (_MOST_FLIPPED, _FLIPS))


def corrected(p_values: Sequence[float]) -> Array:
    """Apply Holm's correction, after which the chance of any false gain is at most the level."""
    order = np.argsort(p_values)
    scaled = np.asarray(p_values)[order] * np.arange(len(order), 0, -1)
    return np.asarray(np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)])


def gains(first: Array, second: Array, protocol: str) -> Array:
    """Return what each document adds to the second run's F1@10 minus the first run's."""
    return np.asarray(contributions(second, protocol) - contributions(first, protocol))[:, MAIN]


def gain_interval(first: Array, second: Array, protocol: str) -> Bounds | None:
    """Only the documents' own F1 shows whether enough of them differ."""
    return interval(gains(first, second, "standard")) and interval(gains(first, second, protocol))


def paired_test(first: Array, second: Array, protocol: str) -> Difference:
    own = gains(first, second, protocol)
    low, high = gain_interval(first, second, protocol) or (None, None)
    return Difference(float(own.mean().round(9)) + 0.0, low, high, sign_flip_test(own), len(own))
