"""Evaluate several rankers on one dataset. The page, the command and the API all come here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ukx_core.engine.settings import Settings
from ukx_core.errors import UkxError
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.meaning import with_meaning
from ukx_core.evaluation.run import Run
from ukx_core.system import progress


@dataclass(frozen=True)
class Evaluation:
    runs: list[Run]
    failures: list[UkxError]
    """One for each ranker that has no run."""


def settings_of(
    rankers: Sequence[str | None], preset: str | None, values: Iterable[tuple[str, Any]]
) -> list[Settings]:
    """Each value goes to the rankers that have that parameter; at least one must."""
    all_settings = [Settings.parse(name, preset) for name in rankers]
    for name, value in values:
        takers = [i for i, s in enumerate(all_settings) if name.rstrip("_") in s.parameters]
        for index in takers or [0]:
            all_settings[index] = all_settings[index].changed({name: value})
    return all_settings


def evaluate(
    evaluator: Evaluator,
    all_settings: Sequence[Settings],
    protocol: str,
    *,
    others: Sequence[Run] = (),
    semantic: bool = False,
    on_start: Callable[[Settings], None] = lambda settings: None,
) -> Evaluation:
    """A ranker that fails costs the others nothing. `others` are other tools' runs."""
    runs, failures = [], []
    for number, settings in enumerate(all_settings, 1):
        label = settings.ranker + f" ({number} of {len(all_settings)})" * (len(all_settings) > 1)
        try:
            on_start(settings)
            with progress.labelled(label):
                runs.append(evaluator.run(settings, protocol))
        except UkxError as error:
            failures.append(error)
    runs += others
    if not runs:
        raise failures[0]
    device = evaluator.corpus.models.device
    return Evaluation([with_meaning(run, device) if semantic else run for run in runs], failures)
