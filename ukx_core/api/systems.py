"""Read the systems that `evaluate` is given: names of rankers, dicts of settings, saved runs."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ukx_core.api import arguments
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ParameterError
from ukx_core.evaluation import storage
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.evaluator import settings_of
from ukx_core.evaluation.run import DataReference, Run

_NO_PARAMETERS = ("ranker", "name", "preset")


@dataclass(frozen=True)
class System:
    name: str
    settings: Settings

    def on(self, preset: str | None) -> Settings:
        """Return its settings for a dataset with this preset. A preset of its own wins."""
        own = self.settings
        return Settings(own.ranker, own.preset or preset, own.chosen)


def systems_of(
    given: list[Any], shared: Mapping[str, Any], model: object = None
) -> list[System | Run]:
    """A shared value goes to each ranker that has that parameter, and a dict's own values win."""
    rankers = [_as_dict(each) for each in given if not _is_path(each)]
    if shared and not rankers:
        raise ParameterError("Name a ranker.")
    starts = settings_of([each["ranker"] for each in rankers], None, shared.items())
    made = map(_system, rankers, (start.with_model(model) for start in starts))
    systems: list[System | Run] = [
        storage.open_run(Path(each)) if _is_path(each) else next(made) for each in given
    ]
    names = [each.name for each in systems if each.name]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise ParameterError(f"Two systems have the name {repeated!r}.")
    return systems


def _is_path(given: Any) -> bool:
    return isinstance(given, os.PathLike) or (isinstance(given, str) and given.endswith(".json"))


def _as_dict(given: Any) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        return {"ranker": given}
    if "ranker" not in given:
        raise ParameterError('A dict needs a ranker, as in {"ranker": "joint", "beta": 0.4}.')
    return given


def _system(given: Mapping[str, Any], start: Settings) -> System:
    name = given.get("name")
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise ParameterError(f"A system's name must be a string with a letter in it, not {name!r}.")
    values = {str(key): value for key, value in given.items() if key not in _NO_PARAMETERS}
    own = Settings.parse(start.ranker, given.get("preset"), start.chosen)
    return System(name or "", own.changed(arguments.values(values)))


def check_saved(run: Run, dataset: Dataset) -> None:
    if run.data.fingerprint != dataset.fingerprint:
        raise InputError(
            f"The saved run of {run.title} is on different documents: {run.data}, and not "
            f"{DataReference.to(dataset)}."
        )
