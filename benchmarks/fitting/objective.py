"""Fit weights so that the top ten holds as much as it can of what is wanted.

Whether a phrase is in the top ten is made smooth, so that the gain has a gradient. What a phrase
repeats depends on the list above it, so the fit and the lists are renewed in turns.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from fitting.dev_sets import TOP
from fitting.everyday import NO_IDEA
from ukx_core.rankers.fusion.weights import LENGTHS, max_weight

# Chosen by cross-validation. PULL draws weights to zero, and TIE those of a signal to each other.
PULL, TIE, ROUNDS, SHARPNESS = 1e-4, 2e-4, 3, 3.0
# Only the everyday texts count a repeat as junk, so their verdict must carry to other lengths.
REDUNDANCY_TIE = 0.01
# A softmax term puts the best phrases first within the ten, and most of all a text's subject.
ORDER, ACCEPTABLE, SUBJECT = 0.3, 0.35, 1.0


def _signal_matrix(example, names):
    signals = np.column_stack([example.signals[name] for name in names])
    return signals - signals.mean(axis=0)


def repeats(example, weights, names):
    """`weights` has a row for each length, a column for each name, and last one for redundancy."""
    *own, redundancy = example.length_shares @ weights
    return example.overlaps.repeats(_signal_matrix(example, names) @ own, redundancy, TOP)


def _gains(example, leaders):
    """Return what each phrase adds to the top ten, and to the softmax term."""
    ideas = example.ideas
    if example.is_for_readers:
        gains = np.where(ideas < example.expected, 1, ACCEPTABLE) / TOP
    else:
        gains = np.full(len(ideas), 2 / (TOP + example.expected))
    gains[ideas == NO_IDEA] = 0
    for leader in leaders:  # A second wording of an idea gains nothing.
        if gains[leader]:
            gains[(ideas == ideas[leader]) & (np.arange(len(ideas)) != leader)] = 0
    is_subject = (ideas == 0) & example.is_for_readers
    return gains, ORDER * gains * (1 + SUBJECT * is_subject)


def fit(sets, names):
    """`sets` pairs each list of examples with how much it counts."""
    total = sum(count for _, count in sets)
    examples = [
        (example, count / total / len(own))
        for own, count in sets
        for example in own
        if len(example.ideas) > TOP
    ]
    weights = np.full((len(LENGTHS), len(names) + 1), 0.5)
    bounds = [(0, max_weight(name)) for name in [*names, "redundancy"]] * len(LENGTHS)
    for _ in range(ROUNDS):
        loss = _loss(examples, weights, names)
        found = minimize(
            loss, weights.ravel(), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7
        )
        weights = found.x.reshape(weights.shape)
    return weights


def _loss(examples, weights, names):
    """Return the loss and its gradient as a function, for the lists that these weights give."""
    rows, gains = [], []
    for example, share in examples:
        found = repeats(example, weights, names)
        signals = np.column_stack([_signal_matrix(example, names), -found.amount])
        rows.append(np.kron(example.length_shares, signals))
        gains.append(share * np.array(_gains(example, found.leaders)))
    inputs, (gain, target) = np.vstack(rows), np.hstack(gains)
    sizes = [len(own) for own in rows]
    starts, thresholds = np.cumsum([0, *sizes[:-1]]), np.zeros(len(sizes))

    def sums(values):
        return np.add.reduceat(values, starts)

    def each(by_document):
        return np.repeat(by_document, sizes)

    def loss(flat):
        scores, step = inputs @ flat, np.ones(1)
        while np.abs(step).max() > 1e-4:  # Newton's method finds where the chances add up to ten.
            chance = expit(SHARPNESS * (scores - each(thresholds)))
            slope = SHARPNESS * chance * (1 - chance) + 1e-12
            step = np.clip((sums(chance) - TOP) / sums(slope), -0.7, 0.7)
            thresholds[:] += step
        odds = np.exp(scores)
        value = sums(target) @ np.log(sums(odds)) - target @ scores - gain @ chance
        by_score = odds * each(sums(target) / sums(odds)) - target
        by_score -= slope * (gain - each(sums(slope * gain) / sums(slope)))
        by_length = flat.reshape(weights.shape)
        ties = np.array([*[TIE] * len(names), REDUNDANCY_TIE])
        penalty = PULL * flat + (ties * (by_length - by_length.mean(axis=0))).ravel()
        return value + flat @ penalty / 2, by_score @ inputs + penalty

    return loss


def measured(examples, weights, names):
    """Return each example's measures."""
    return [
        each.measures(each.ideas[repeats(each, weights, names).leaders].tolist())
        for each in examples
    ]
