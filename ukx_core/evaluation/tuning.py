"""Search a ranker's sliders on some documents, and report on others."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.evaluation import datasets
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.scoring import MAIN, measure
from ukx_core.evaluation.significance import Difference, paired_test
from ukx_core.rankers.interface import Slider
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array
from ukx_core.system import progress

FOLDS = 5
_ROUNDS = 2

Search = Callable[[Array], Values]


@dataclass(frozen=True)
class Tuned:
    """The result of `tune`."""

    values: Values
    """The sliders that it moved. It is empty if no value beat the starting settings."""
    method: str
    before: float
    """F1@10 of the starting settings, on the same held-out documents as `difference`."""
    difference: Difference


def tune(evaluator: Evaluator, settings: Settings, protocol: str) -> Tuned:
    dataset, benchmark = evaluator.dataset, evaluator.dataset.benchmark
    size = len(dataset.documents)
    if benchmark and "dev" in benchmark.splits and dataset.split == "test":
        dev = Evaluator(datasets.load(dataset.name, "dev").first(size), evaluator.corpus.models)
        search, _ = _searcher(dev, settings, protocol)
        values = search(np.arange(len(dev.dataset.documents)))
        after = evaluator.tallies(settings.changed(values), protocol)
        method = (
            f"Tuned on {len(dev.dataset.documents)} dev documents, scored on {size} test documents."
        )
    else:
        if size < FOLDS:
            raise InputError(
                f"Cross-validation needs at least {FOLDS} documents; there are {size}."
            )
        search, tallies = _searcher(evaluator, settings, protocol)
        fold = np.random.default_rng(0).permutation(size) % FOLDS
        after = np.zeros_like(tallies({}))
        for held_out in range(FOLDS):
            with progress.portion(held_out, held_out + 1, FOLDS + 1):
                best = search(np.flatnonzero(fold != held_out))
            after[fold == held_out] = tallies(best)[fold == held_out]
        with progress.portion(FOLDS, FOLDS + 1, FOLDS + 1):
            values = search(np.arange(size))
        method = (
            f"{FOLDS}-fold cross-validation: each document is scored with values tuned without "
            "it. The values shown were then tuned on all documents."
        )
    before = evaluator.tallies(settings, protocol)
    start = float(measure(before, protocol).f1[MAIN])
    return Tuned(values, method, start, paired_test(before, after, protocol))


def _searcher(
    evaluator: Evaluator, settings: Settings, protocol: str
) -> tuple[Search, Callable[[Values], Array]]:
    """Return a search over a subset of the documents, and its cached function for counts."""
    sliders = [p for p in settings.spec.parameters if isinstance(p, Slider) and not p.structural]
    trials = [(slider.name, value) for slider in sliders for value in slider.grid] * _ROUNDS

    @cache
    def counted(items: frozenset[tuple[str, Any]]) -> Array:
        return evaluator.tallies(settings.changed(dict(items)), protocol)

    def tallies(values: Values) -> Array:
        return counted(frozenset(values.items()))

    def search(documents: Array) -> Values:
        """Try one slider at a time, and keep a value only if it beats the best so far."""
        best: Values = {}
        best_f1 = measure(tallies(best)[documents], protocol).f1[MAIN]
        for done, (name, value) in enumerate(trials):
            with progress.portion(done, done + 1, len(trials), "Searching"):
                f1 = measure(tallies(best | {name: value})[documents], protocol).f1[MAIN]
            if f1 > best_f1:
                best, best_f1 = best | {name: value}, f1
        return best

    return search, tallies
