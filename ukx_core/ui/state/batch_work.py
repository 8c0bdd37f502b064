"""The Batch page's data and results. They stay on the server, so they outlast a reload."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, UkxError
from ukx_core.evaluation import datasets, kinds, storage
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.evaluator import Evaluation, Evaluator
from ukx_core.evaluation.run import DataReference, Plan, Run, are_comparable, check_comparable
from ukx_core.reproduction.plan import ReproductionPlan
from ukx_core.reproduction.rebuild import Reproduction, reproduce
from ukx_core.system import endpoint
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.app_state import BATCH, AppState
from ukx_core.ui.state.batch_form import OWN_FILES, BatchForm
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.results import Inputs, PageWork, Result
from ukx_core.ui.state.saved_runs import SavedRuns, size_of_run
from ukx_core.ui.state.session import Session

_SIZE_OF_A_REPRODUCTION = 300 * memory.MEGABYTE  # BERT reads the longest of the papers.


@dataclass(frozen=True)
class BatchRequest:
    """All that a press of Run would use."""

    form: BatchForm
    choices: RankerChoices
    own: Dataset | None
    models: Models
    asked: endpoint.Endpoint | None = None

    @classmethod
    def of(cls, session: Session) -> "BatchRequest":
        own = session.visitor.work(BatchWork).own
        form, choices = session.state.batch, session.state.choices_at(BATCH)
        return cls(form, choices, own, session.models, endpoint.current_or_none())

    @property
    def all_settings(self) -> tuple[Settings, ...]:
        return tuple(map(self.choices.settings, self.form.rankers))

    @property
    def data_inputs(self) -> dict[str, object]:
        form = self.form
        own = (self.own.name, self.own.fingerprint, self.own.other_columns) if self.own else None
        data = own if form.data == OWN_FILES else (form.data, form.split)
        return {"the data": (data, form.limit), "the model": (self.models, self.asked)}

    def study_inputs(self, settings: object) -> dict[str, object]:
        return self.data_inputs | {"the protocol": self.form.protocol, "the settings": settings}

    @property
    def inputs(self) -> Inputs:
        return self.study_inputs((self.all_settings, self.form.semantic))

    def dataset(self) -> Dataset:
        form = self.form
        whole = self.own if form.data == OWN_FILES else datasets.load(form.data, form.split)
        if whole is None:
            raise InputError("Upload a labelled collection first.")
        return whole.first(form.limit)


@dataclass(frozen=True)
class Study:
    """A finished sweep, ablation table, search or profile."""

    label: str
    description: str
    settings: Settings
    outcome: Any
    about: dict[str, str]


class BatchWork(PageWork):
    def __init__(self, account: memory.Account) -> None:
        super().__init__(account)
        self.saved = SavedRuns(account)
        self.own: Dataset | None = None
        self.scores: Result[Evaluation] | None = None
        """Saved runs that were reopened have no inputs, for they never followed the form."""
        self.added: list[Run] = []
        """The systems that stand beside the form's: saved runs, kept sliders and other tools."""
        self.reproduction: Reproduction | None = None
        self.studies: dict[str, Result[Study]] = {}
        self.last_form = BatchForm(), RankerChoices()
        self._encoded: Result[Evaluator] | None = None

    @property
    def own_runs(self) -> list[Run]:
        return self.scores.value.runs if self.scores else []

    @property
    def runs(self) -> list[Run]:
        """An added system shows only while the others are on its documents, under its protocol."""
        own = self.own_runs
        fitting = (run for run in self.added if own and are_comparable(own[0], run))
        return list(dict.fromkeys([*own, *fitting]))

    def add(self, run: Run) -> None:
        saved, first = run, self.own_runs[0]
        if run.data.fingerprint == first.data.fingerprint:
            run = kinds.under(run, first.protocol)
        check_comparable(first, run)
        self.saved.keep(saved)
        same = (run.signature, run.name)
        self.added = [*(e for e in self.added if (e.signature, e.name) != same), run]

    def put_under(self, protocol: str) -> None:
        """Score the added systems and any reopened runs under another protocol."""
        self.added = [kinds.under(run, protocol) for run in self.added]
        if self.scores and not self.scores.inputs:
            runs = [kinds.under(run, protocol) for run in self.own_runs]
            self.scores = Result(Evaluation(runs, []), {})

    def encoded_corpus(self, run: Run) -> Corpus | None:
        """Return the corpus of the last press of Run, if it has this run's documents and models."""
        evaluator = self._encoded.value if self._encoded else None
        if evaluator is None or evaluator.dataset.fingerprint != run.data.fingerprint or self.busy:
            return None
        base = evaluator.corpus.models
        models = asdict(run.settings.models_from(base) if run.settings else base)
        is_same = all(
            models[role] == run.models[role] for role in run.models.keys() - {"precision"}
        )
        return evaluator.corpus if is_same else None

    def use_own(self, dataset: Dataset) -> None:
        self.account.hold(dataset, memory.of_documents(dataset.documents))
        self.own = dataset

    def evaluator_for(self, request: BatchRequest) -> Evaluator | None:
        """Return the dataset that the last run encoded, if the form still names it."""
        encoded = self._encoded
        return encoded.value if encoded and encoded.inputs == request.data_inputs else None

    def run(self, request: BatchRequest, resumed: Path | None = None) -> None:
        form, all_settings = request.form, request.all_settings

        def work() -> None:
            evaluator = self.evaluator_for(request) or self._new_evaluator(request)
            documents = evaluator.dataset.documents
            size = memory.of_longest(documents, all_settings)
            size += len(all_settings) * size_of_run(len(documents))
            data = DataReference.to(evaluator.dataset)
            plan = Plan(data, all_settings, form.protocol, asdict(request.models), form.semantic)
            unfinished = resumed or (storage.save_plan(plan) if self.saved.on_disk else None)
            with self.account.reserved(size):
                done = evaluator.run_all(all_settings, form.protocol, semantic=form.semantic)
            self._encoded = Result(evaluator, request.data_inputs)
            self.scores = Result(done, request.inputs)
            self.save()
            if unfinished:
                unfinished.unlink(missing_ok=True)

        self.last_form = form, request.choices
        self.start(work)

    def _new_evaluator(self, request: BatchRequest) -> Evaluator:
        """It keeps what it prepares if that leaves room. Otherwise each run reads the cache."""
        dataset = request.dataset()
        self._encoded = None  # Its room is needed for the next one.
        size = sum(memory.of_prepared(each.text) for each in dataset.documents)
        evaluator = Evaluator(dataset, request.models)
        try:
            with self.account.reserved(int(memory.visitor_limit() / 3)):
                self.account.hold(evaluator, size * len(request.form.rankers))
        except memory.NoRoom:
            return Evaluator(dataset, request.models, Corpus)
        return evaluator

    def rescore(self, request: BatchRequest) -> None:
        """Bring the scores up to date with the sliders, if that needs no model."""
        evaluator, form = self.evaluator_for(request), request.form
        if not (evaluator and self.scores and form.rankers) or self.busy:
            return
        if self.scores.inputs in ({}, request.inputs):
            return
        current = {
            run.ranker: run
            for run in self.own_runs
            if (run.protocol, bool(run.provenance.meaning)) == (form.protocol, form.semantic)
            and run.settings in request.all_settings
        }
        stale = [each for each in request.all_settings if each.ranker not in current]
        has_meaning = any(run.provenance.meaning for run in self.own_runs)
        is_first_by_meaning = form.semantic and not has_meaning
        if is_first_by_meaning or not all(map(evaluator.corpus.is_prepared, stale)):
            return
        done = Evaluation([], [])
        try:
            if stale:
                done = evaluator.run_all(stale, form.protocol, semantic=form.semantic)
        except UkxError as error:
            done.failures.append(error)
        current |= {run.ranker: run for run in done.runs}
        runs = [current[ranker] for ranker in form.rankers if ranker in current]
        self.scores = Result(Evaluation(runs, done.failures), request.inputs)
        self.last_form = form, request.choices

    def study(
        self,
        kind: str,
        label: str,
        request: BatchRequest,
        settings: Settings,
        make: Callable[[Evaluator, Settings, str], Any],
    ) -> None:
        evaluator, protocol = self.evaluator_for(request), request.form.protocol

        def work() -> None:
            if evaluator is None:
                raise InputError("Run the dataset first.")
            data = DataReference.to(evaluator.dataset)
            on = (
                f"{settings.describe()} on {data.size} documents of {data.title}, under {protocol}."
            )
            outcome = make(evaluator, settings, protocol)
            done = Study(label, on, settings, outcome, evaluator.about(settings, protocol))
            self.studies[kind] = Result(done, request.study_inputs(settings))

        self.start(work)

    def reproduce(self, plan: ReproductionPlan) -> None:
        def work() -> None:
            with self.account.reserved(_SIZE_OF_A_REPRODUCTION):
                self.reproduction = reproduce(plan)

        self.start(work)

    def save(self) -> None:
        for run in self.runs:
            self.saved.keep(run)

    def reopen(self, runs: list[Run]) -> None:
        self.scores = Result(Evaluation(runs, []), {})


def with_saved_model(settings: Settings, saved: Mapping[str, str]) -> Settings:
    """Choose the model that a run or a plan has used, if its settings alone would give another."""
    present = settings.models_from(Models.choose())
    for role in settings.spec.roles[:1]:
        if saved.get(role, getattr(present, role)) != getattr(present, role):
            return settings.with_model(saved[role])
    return settings


def with_plan(state: AppState, plan: Plan) -> AppState:
    """Fill the form so that Run does what the plan says."""
    data, limit = plan.data, None
    if data.split and data.size < len(datasets.load(data.name, data.split).documents):
        limit = data.size
    rankers = tuple(settings.ranker for settings in plan.settings)
    name = data.name if data.split else OWN_FILES
    form = BatchForm(name, data.split or "test", limit, rankers, plan.protocol, plan.semantic)
    choices = RankerChoices(shared_preset=plan.settings[0].preset)
    for settings in reversed(plan.settings):
        choices = choices.with_ranker(settings.ranker).with_preset(settings.preset)
        choices = choices.with_values(with_saved_model(settings, plan.models).chosen)
    return state.with_fields(batch=form).with_choices(BATCH, lambda _: choices)
