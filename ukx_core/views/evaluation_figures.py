"""Pictures of whole runs: sweeps and errors."""

from collections import Counter

import numpy as np

from ukx_core.evaluation.run import Run
from ukx_core.evaluation.scoring import CUTOFFS, MAIN
from ukx_core.evaluation.studies import Sweep
from ukx_core.explain.causes import FALSE_POSITIVES, MISSES
from ukx_core.rankers.interface import Bars, Lines
from ukx_core.views.svg.heat_grid import HeatGrid
from ukx_core.views.svg.scatter import Scatter


def sweep_figure(sweep: Sweep) -> Lines | HeatGrid:
    """Draw curves for one parameter, and a grid for two."""
    titles = [parameter.title for parameter in sweep.parameters]
    labels = [[p.spell(value) for value in p.grid] for p in sweep.parameters]
    if len(titles) == 2:
        return HeatGrid("F1@10", titles[0], titles[1], labels[0], labels[1], sweep.f1[..., MAIN].T)
    curves = {f"F1@{cutoff}": sweep.f1[:, number] for number, cutoff in enumerate(CUTOFFS)}
    return Lines(range(len(labels[0])), curves, x_title=titles[0], x_labels=labels[0])


def cause_chart(run: Run) -> Bars:
    counts = Counter(mistake.cause for outcome in run.outcomes for mistake in outcome.mistakes)
    causes = (*MISSES, *FALSE_POSITIVES)
    series = {
        name: [counts[cause] if cause in own else 0 for cause in causes]
        for name, own in (("missed gold phrases", MISSES), ("wrong predictions", FALSE_POSITIVES))
    }
    notes = [f"{counts[cause]:,}" for cause in causes]
    return Bars([cause.label for cause in causes], series, "Errors by cause", notes=notes)


def length_chart(run: Run) -> Scatter:
    words, f1 = np.array([outcome.words for outcome in run.outcomes]), run.document_f1
    bands = np.array_split(np.argsort(words), min(5, len(words)))
    x, y = np.array([(words[band].mean(), f1[band].mean()) for band in bands]).T
    ids = [str(outcome.id) for outcome in run.outcomes]
    return Scatter(ids, words, f1, "F1@10 of each document", "Words in the document", (x, y))
