"""Sweeps, ablation tables and tuning. Each encodes its documents once."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ukx_core.api import arguments
from ukx_core.api.labelled_data import Setup
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import studies, tuning
from ukx_core.evaluation.ablations import ABLATIONS, full_model
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.text.labels import is_sequence
from ukx_core.views.evaluation_figures import sweep_figure
from ukx_core.views.exhibits import Figure, Rows

_Model = str | os.PathLike[str] | None


class SweepReport:
    """The scores that `sweep` returns. It displays in a notebook."""

    def __init__(self, _sweep: studies.Sweep) -> None:
        self._sweep = _sweep

    def rows(self) -> Rows:
        """Return a row for each point, with its values and its F1 at each cut-off."""
        return self.figure().rows()

    def figure(self) -> Figure:
        """Draw curves for one parameter, and a grid for two."""
        return sweep_figure(self._sweep)

    def __repr__(self) -> str:
        return self.rows().table().plain()

    def _repr_svg_(self) -> str:
        return self.figure().svg()


def sweep(
    data: Any,
    ranker: str | None = None,
    *,
    split: str | None = None,
    limit: int | None = None,
    protocol: str = "standard",
    preset: str | None = None,
    model: _Model | Sequence[_Model] = None,
    device: str | None = None,
    **params: Any,
) -> SweepReport:
    """Score a ranker at every combination of the values that one parameter or two are given.

    A parameter with a single value stays fixed. The other arguments are those of `evaluate`.

        sweep("inspec", "joint", beta=[0.1, 0.4], limit=30).rows()
    """
    if model is not None and not isinstance(model, str | os.PathLike):
        params, model = {"model": model} | params, None
    start = Settings.parse(ranker, preset).with_model(model)
    swept = {
        name: values
        for name, values in params.items()
        if is_sequence(values) and studies.can_be_swept(start.parameter(name))
    }
    grid = studies.grid_of(start, swept)
    start = start.changed(arguments.values({n: v for n, v in params.items() if n not in swept}))
    setup = Setup(split, limit, protocol, Models.choose(device=device).with_own(model))
    with study(setup, data, start, _warn) as (evaluator, settings):
        return SweepReport(studies.sweep(evaluator, settings, protocol, grid))


def ablate(
    data: Any,
    ranker: str,
    *,
    split: str | None = None,
    limit: int | None = None,
    protocol: str = "standard",
    preset: str | None = None,
    model: _Model = None,
    device: str | None = None,
    **params: Any,
) -> Rows:
    """Return the rows of the ablation tables of "joint" or "agrank", with any published figures.

    For example: `ablate("inspec", "agrank", limit=30).latex()`.
    """
    start = Settings.parse(ranker, preset, arguments.values(params)).with_model(model)
    tables = [each for each in ABLATIONS if each.ranker == start.ranker]
    if not tables:
        known = " and ".join(dict.fromkeys(each.ranker for each in ABLATIONS))
        raise ParameterError(
            f"Only {known} have ablation tables. Sweep a switch of {start.ranker}."
        )
    setup = Setup(split, limit, protocol, Models.choose(device=device).with_own(model))
    with study(setup, data, start, _warn) as (evaluator, settings):
        rows = [
            {"table": table.title} | row
            for table in tables
            for row in studies.ablate(evaluator, settings, protocol, table)
        ]
        return Rows(rows, evaluator.about(full_model(settings), protocol))


def tune(
    data: Any,
    ranker: str | None = None,
    *,
    split: str | None = None,
    limit: int | None = None,
    protocol: str = "standard",
    preset: str | None = None,
    model: _Model = None,
    device: str | None = None,
    **params: Any,
) -> tuning.Tuned:
    """Search a ranker's sliders, and measure the gain on documents that the search did not see.

    The search uses the dev split, or cross-validation where there is none.

        extract(text, "joint", **tune("inspec", "joint", limit=100).values)
    """
    start = Settings.parse(ranker, preset, arguments.values(params)).with_model(model)
    setup = Setup(split, limit, protocol, Models.choose(device=device).with_own(model))
    with study(setup, data, start, _warn) as (evaluator, settings):
        return tuning.tune(evaluator, settings, protocol)


@contextmanager
def study(
    setup: Setup, data: Any, settings: Settings, say: Callable[[str], None]
) -> Iterator[tuple[Evaluator, Settings]]:
    """Open the dataset and apply its preset. Afterwards, `say` what a reader should know."""
    (dataset, preset), *others = setup.datasets_of(data)
    if others:
        raise InputError("A study takes one dataset, and these are several.")
    evaluator, settings = (
        setup.evaluator(dataset),
        replace(settings, preset=settings.preset or preset),
    )
    setup.on_start(settings, evaluator.corpus)
    yield evaluator, settings
    for remark in evaluator.remarks(settings):
        say(remark)


def _warn(remark: str) -> None:
    warnings.warn(remark, stacklevel=5)
