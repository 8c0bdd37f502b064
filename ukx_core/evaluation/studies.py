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
from ukx_core.rankers.interface.parameters import Parameter, Values
from ukx_core.rankers.model_parameters import MODEL, ModelName, sized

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


def can_be_swept(parameter: Parameter) -> bool:
    return bool(parameter.grid) or isinstance(parameter, ModelName)


def usual_values(evaluator: Evaluator, settings: Settings, names: Iterable[str]) -> Grid:
    """Return each parameter's own values to try. Layers and heads are all that the model has."""
    offered = settings.parameters
    for facts in list(evaluator.corpus.models_for(settings).values())[:1]:
        offered = sized(offered, facts)
    return {name: offered[name].grid for name in names}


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
        if not can_be_swept(parameter) or (given is None and not parameter.grid):
            raise ParameterError(
                f"{name} cannot be swept: it is no number, switch, choice or list of models."
            )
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
    rows = [_as_cells(settings, point) | f1 for point, f1 in zip(points, scores, strict=True)]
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
    """Each model reads all documents in its turn, so that only one need be loaded."""
    tried = [settings.changed(each) for each in changes]
    scores: dict[int, dict[str, float]] = {}
    for each in tried:
        evaluator.corpus.models_for(each)
    for model in dict.fromkeys(each.chosen.get(MODEL.name) for each in tried):
        own = {n: each for n, each in enumerate(tried) if each.chosen.get(MODEL.name) == model}
        counted = evaluator.all_tallies(list(own.values()), [protocol])
        scores |= {
            n: rounded_f1(tallies, protocol) for n, (tallies,) in zip(own, counted, strict=True)
        }
    return [scores[number] for number in range(len(tried))]


def _as_cells(settings: Settings, point: Values) -> Values:
    """One head is given as its number. Other values that are no number are spelled."""
    cells = dict(point)
    for name, value in point.items():
        if isinstance(value, tuple) and len(value) == 1:
            cells[name] = value[0]
        elif value in (None, "") or isinstance(value, tuple):
            cells[name] = settings.parameters[name].spell(value)
    return cells
