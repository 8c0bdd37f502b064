"""Score many settings on one dataset: sweeps and ablation tables."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ukx_core.engine.settings import Settings
from ukx_core.errors import ParameterError
from ukx_core.evaluation.ablations import Ablation, full_model
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.run import DataReference
from ukx_core.evaluation.score_tables import published_columns
from ukx_core.evaluation.scoring import rounded_f1
from ukx_core.files.table import Row
from ukx_core.rankers.interface.parameters import Values

MAX_POINTS = 1_000
MAX_WORDS_RANKED = 200_000_000  # Hours of work, even for a ranker that needs no model.

Grid = dict[str, tuple[Any, ...]]
"""The values to try, for one parameter or two."""


@dataclass(frozen=True)
class Sweep:
    settings: Settings
    grid: Grid
    rows: list[Row]
    """A row has the values of one point, and its F1. The last parameter changes fastest."""
    about: Mapping[str, str]


def grid_of(settings: Settings, wanted: Mapping[str, Iterable[Any] | None]) -> Grid:
    """Check the values of a sweep. None stands for those that the parameter declares."""
    if len(wanted) not in (1, 2):
        raise ParameterError(
            f"A sweep needs several values for one parameter or two, and here they are for "
            f"{', '.join(wanted) or 'none'}."
        )
    grid: Grid = {}
    for name, given in wanted.items():
        parameter = settings.parameter(name)
        if not parameter.grid:
            raise ParameterError(f"{name} cannot be swept: it is no number, switch or choice.")
        if parameter.name in grid:
            raise ParameterError(f"{parameter.name} is given twice.")
        # One value too many is enough to refuse an endless range.
        values = list(itertools.islice(parameter.grid if given is None else given, MAX_POINTS + 1))
        if not values:
            raise ParameterError(f"{name} has no values to try.")
        grid[parameter.name] = tuple(values)
    if math.prod(map(len, grid.values())) > MAX_POINTS:
        raise ParameterError(
            f"The grid is too large: it has more than {MAX_POINTS:,} points. Try fewer values."
        )
    return {n: tuple(dict.fromkeys(map(settings.parameter(n).parse, grid[n]))) for n in grid}


def sweep(evaluator: Evaluator, settings: Settings, protocol: str, grid: Grid) -> Sweep:
    points = [dict(zip(grid, point, strict=True)) for point in itertools.product(*grid.values())]
    words = sum(len(document.text.split()) for document in evaluator.dataset.documents)
    if len(points) * words > MAX_WORDS_RANKED:
        raise ParameterError(
            f"The grid is too large: {len(points):,} points on {words:,} words would rank more "
            f"than {MAX_WORDS_RANKED:,} words. Try fewer values, or fewer documents."
        )
    scores = _f1_of_each(evaluator, settings, protocol, points)
    rows = [point | f1 for point, f1 in zip(points, scores, strict=True)]
    fixed = replace(settings, chosen={n: v for n, v in settings.chosen.items() if n not in grid})
    return Sweep(settings, grid, rows, evaluator.about(fixed, protocol))


def ablate(
    evaluator: Evaluator, settings: Settings, protocol: str, ablation: Ablation
) -> list[Row]:
    changes = [row.change for row in ablation.rows]
    scores = _f1_of_each(evaluator, full_model(settings), protocol, changes)
    data = DataReference.to(evaluator.dataset)
    return [
        {"model": row.label, **f1}
        | published_columns(row.published.get(data.name) if data.split == "test" else None, data)
        for row, f1 in zip(ablation.rows, scores, strict=True)
    ]


def _f1_of_each(
    evaluator: Evaluator, settings: Settings, protocol: str, changes: Sequence[Values]
) -> list[dict[str, float]]:
    counted = evaluator.all_tallies([settings.changed(each) for each in changes], [protocol])
    return [rounded_f1(tallies, protocol) for (tallies,) in counted]
