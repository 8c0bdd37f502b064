"""The Batch page's state. It lives in the server, so it outlasts clicks, pages and reloads."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, UkxError
from ukx_core.evaluation import datasets, storage
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.evaluate import Evaluation, evaluate
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.jobs import Job
from ukx_core.evaluation.run import DataReference, Run
from ukx_core.evaluation.schema import Plan
from ukx_core.evaluation.scoring import DEPTH
from ukx_core.rankers.registry import DEFAULT_RANKER
from ukx_core.ui import memory, visitors
from ukx_core.ui.controls import SettingsEditor
from ukx_core.ui.memory import Account, NoRoom

OWN = "your own files"


@dataclass
class BatchState:
    on_disk: bool = field(default_factory=visitors.is_owner)
    """Whether runs are saved. A visitor's stay in memory."""
    account: Account = field(default_factory=lambda: visitors.current().account)
    data: str = datasets.EMBEDDED
    split: str = "test"
    limit: int | None = None
    own: Dataset | None = None
    rankers: list[str] = field(default_factory=lambda: [DEFAULT_RANKER, "agrank", "joint"])
    protocol: str = "standard"
    semantic: bool = False
    editor: SettingsEditor = field(default_factory=SettingsEditor)
    job: Job[None] | None = None
    evaluator: Evaluator | None = None
    """Holds the encoded dataset behind `runs`. None while those are reopened ones."""
    runs: list[Run] = field(default_factory=list)
    failures: list[UkxError] = field(default_factory=list)
    """Of the rankers that have no run."""
    kept: list[Run] = field(default_factory=list)
    """What was saved, where `on_disk` is off."""
    studies: dict[str, tuple[str, Any]] = field(default_factory=dict)
    """The last result of each kind of study, with a line on what it was run on."""
    resumed: int = 0
    """How often a plan has filled the form. Each time empties the upload box."""
    _evaluated: tuple[object, ...] = ()

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job.running

    @property
    def all_settings(self) -> tuple[Settings, ...]:
        return tuple(self.editor.settings_for(ranker) for ranker in self.rankers)

    @property
    def _data_choice(self) -> tuple[object, ...]:
        return (self.own if self.data == OWN else (self.data, self.split), self.limit)

    @property
    def is_encoded(self) -> bool:
        """Whether the form still names the dataset that `evaluator` holds."""
        return self.evaluator is not None and self._evaluated == self._data_choice

    def choose_data(self, name: str) -> None:
        self.data, self.split, self.limit = name, "test", None
        self.editor.choose_preset(None if name == OWN else datasets.BENCHMARKS[name].preset)

    def start(self, work: Callable[[], None]) -> None:
        if not self.busy:
            self.job = Job(work)
            self.job.wait(0.3)  # Quick work is then done before the page redraws.

    def run(self, models: Models, resumed: Path | None = None) -> None:
        choice, all_settings, protocol = self._data_choice, self.all_settings, self.protocol
        data, split, own, limit = self.data, self.split, self.own, self.limit
        kept, semantic = self.evaluator if self.is_encoded else None, self.semantic

        def work() -> None:
            evaluator = kept
            if evaluator is None or evaluator.corpus.models != models:
                dataset = own if data == OWN else datasets.load(data, split)
                if dataset is None:
                    raise InputError("Upload a labelled collection first.")
                self.evaluator = None  # Its room is needed for the next one.
                evaluator = self._evaluator_for(dataset.first(limit), models)
            records = evaluator.dataset.records
            size = memory.of_longest(records, all_settings)
            size += len(all_settings) * _size_of_run(len(records))
            reference = DataReference.to(evaluator.dataset)
            plan = Plan(reference, all_settings, protocol, asdict(models), semantic)
            unfinished = resumed or (storage.save_plan(plan) if self.on_disk else None)
            with self.account.reserved(size):
                done = evaluate(evaluator, all_settings, protocol, semantic=semantic)
            self.evaluator, self._evaluated = evaluator, choice
            self.runs, self.failures = done.runs, done.failures
            self.save()
            if unfinished:
                unfinished.unlink(missing_ok=True)

        self.start(work)

    def _evaluator_for(self, dataset: Dataset, models: Models) -> Evaluator:
        """It keeps what it prepares if that leaves room. Otherwise each run reads the cache."""
        size = len(self.rankers) * sum(memory.of_prepared(each.text) for each in dataset.records)
        evaluator = Evaluator(dataset, models)
        try:
            with self.account.reserved(int(memory.visitor_limit() / 3)):
                self.account.hold(evaluator, size)
        except NoRoom:
            return Evaluator(dataset, models, Corpus)
        return evaluator

    def resume(self, plan: Plan, path: Path | None = None) -> None:
        """Fill the form from a plan and run it. What was encoded before comes from the cache."""
        self.data, self.split = (
            (plan.data.name, plan.data.split) if plan.data.split else (OWN, "test")
        )
        self.own = self.own if plan.data.split else plan.data.open()
        self.limit, self.protocol, self.semantic = plan.data.size, plan.protocol, plan.semantic
        self.resumed += 1
        self.rankers = [settings.ranker for settings in plan.settings]
        self.editor = SettingsEditor(self.rankers[0], plan.settings[0].preset)
        for settings in plan.settings:
            self.editor.set(settings.chosen, settings.ranker)
        self.run(Models.choose(**plan.models), path)

    def rescore(self) -> bool:
        """Bring `runs` up to date with the sliders, if that needs no model."""
        evaluator = self.evaluator
        if evaluator is None or self.busy or not self.is_encoded or not self.rankers:
            return False
        shown = {
            run.ranker: run
            for run in self.runs
            if (run.protocol, bool(run.provenance.meaning)) == (self.protocol, self.semantic)
        }
        stale = [
            s for s in self.all_settings if s.ranker not in shown or shown[s.ranker].settings != s
        ]
        is_first_by_meaning = self.semantic and not any(run.provenance.meaning for run in self.runs)
        if is_first_by_meaning or not all(map(evaluator.corpus.is_prepared, stale)):
            return False
        if stale:
            try:
                done = evaluate(evaluator, stale, self.protocol, semantic=self.semantic)
            except UkxError as error:
                done = Evaluation([], [error])
            for settings in stale:
                shown.pop(settings.ranker, None)
            shown, self.failures = shown | {run.ranker: run for run in done.runs}, done.failures
        self.runs = [shown[ranker] for ranker in self.rankers if ranker in shown]
        return True

    def save(self) -> None:
        for run in self.runs:
            if self.on_disk:
                storage.save_run(run)
            elif run not in self.kept:
                self.account.hold(run, _size_of_run(run.data.size))
                self.kept.append(run)

    def reopen(self, runs: list[Run]) -> None:
        self.evaluator, self.runs, self.failures = None, runs, []


def _size_of_run(documents: int) -> int:
    return memory.of_phrases(DEPTH * documents)


def batch_state() -> BatchState:
    return visitors.current().state(BatchState)
