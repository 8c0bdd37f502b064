"""Score many settings on one dataset: sweeps and ablation tables."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.engine.settings import Settings
from ukx_core.evaluation.ablations import Ablation, full_model
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.run import DataReference
from ukx_core.evaluation.score_tables import published_columns
from ukx_core.evaluation.scoring import CUTOFFS, measure
from ukx_core.files.table import Table
from ukx_core.rankers.interface.parameters import Parameter, Values
from ukx_core.rankers.maths import Array
from ukx_core.system import progress


@dataclass(frozen=True)
class Sweep:
    parameters: tuple[Parameter, ...]
    f1: Array
    """One axis for each parameter's grid, and the cutoffs last."""


def _f1_of_each(
    evaluator: Evaluator, settings: Settings, protocol: str, changes: Sequence[Values]
) -> Array:
    scores = []
    for done, change in enumerate(changes):
        with progress.portion(done, done + 1, len(changes), "Scoring settings"):
            scores.append(
                measure(evaluator.tallies(settings.changed(change), protocol), protocol).f1
            )
    return np.array(scores)


def sweep(evaluator: Evaluator, settings: Settings, protocol: str, names: Sequence[str]) -> Sweep:
    parameters = tuple(settings.parameters[name] for name in names)
    grids = [parameter.grid for parameter in parameters]
    changes = [dict(zip(names, point, strict=True)) for point in itertools.product(*grids)]
    f1 = _f1_of_each(evaluator, settings, protocol, changes)
    return Sweep(parameters, f1.reshape(*map(len, grids), -1))


def ablate(evaluator: Evaluator, settings: Settings, protocol: str, ablation: Ablation) -> Table:
    changes = [row.change for row in ablation.rows]
    scores = _f1_of_each(evaluator, full_model(settings), protocol, changes)
    data = DataReference.to(evaluator.dataset)
    rows = [
        {"model": row.label}
        | {f"F1@{k}": round(float(score), 2) for k, score in zip(CUTOFFS, f1, strict=True)}
        | published_columns(row.published.get(data.name) if data.split == "test" else None, data)
        for row, f1 in zip(ablation.rows, scores, strict=True)
    ]
    return Table.of(rows)
