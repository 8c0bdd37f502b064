"""Move the default weights just far enough to explain the marks."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from ukx_core.rankers.maths import Array
from ukx_core.teaching.lesson import NAMES, Lesson, Memory

# How far a weight, and the specificity, is expected to lie from its default. Chosen on dev splits.
SPREAD, SPECIFICITY_SPREAD, MEMORY_SPREAD = 0.4, 0.6, 1.5
MOST_MARKS = 8
"""A document with more accepted phrases counts as one with this many: they are not independent."""


def fit(lessons: Sequence[Lesson]) -> Array:
    """Return each weight's change, fitted by a softmax over candidates with a normal prior."""
    remembered, lessons = Memory(lessons), [each for each in lessons if each.can_teach]
    if not lessons:
        return np.zeros(len(NAMES))
    matrices = [each.inputs(remembered) for each in lessons]
    inputs = np.vstack(matrices)
    base = np.concatenate(
        [own @ each.defaults for own, each in zip(matrices, lessons, strict=True)]
    )
    target = np.concatenate(
        [each.is_accepted * min(MOST_MARKS / each.is_accepted.sum(), 1) for each in lessons]
    )
    sizes = [len(own) for own in matrices]
    starts = np.cumsum([0, *sizes[:-1]])
    mass = np.add.reduceat(target, starts)
    precision = np.linalg.inv(_covariance(np.mean([e.towards_terms for e in lessons], axis=0)))

    def loss(change: Array) -> tuple[float, Array]:
        merit = base + inputs @ change
        merit -= np.repeat(np.maximum.reduceat(merit, starts), sizes)
        odds = np.exp(merit)
        totals, pull = np.add.reduceat(odds, starts), precision @ change
        value = mass @ np.log(totals) - target @ merit + change @ pull / 2
        return value, inputs.T @ (odds * np.repeat(mass / totals, sizes) - target) + pull

    bounds = [(-weight, None) for weight in typical_defaults(lessons)]
    found = minimize(loss, np.zeros(len(NAMES)), jac=True, method="L-BFGS-B", bounds=bounds)
    return np.asarray(found.x)


def typical_defaults(lessons: Sequence[Lesson]) -> Array:
    return np.asarray(np.median([each.defaults for each in lessons], axis=0))


def _covariance(towards_terms: Array) -> Array:
    """Make the prior widest along the axis from topics to terms, where people differ most."""
    spreads = np.array([*[SPREAD] * (len(NAMES) - 1), MEMORY_SPREAD])
    along = SPECIFICITY_SPREAD**2 * np.outer(towards_terms, towards_terms)
    return np.asarray(np.diag(spreads**2) + along)
