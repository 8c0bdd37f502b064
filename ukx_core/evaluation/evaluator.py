"""Make runs, of rankers or of another tool's predictions, for the page, the command and the API."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from itertools import chain, repeat
from typing import Any

import numpy as np

from ukx_core.corpus.local import Corpus, CorpusMaker
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import ModelError, UkxError
from ukx_core.evaluation import fitted, kinds, scoring, signature
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.judgements import Verdict, judge, with_mistakes
from ukx_core.evaluation.meaning import with_meaning
from ukx_core.evaluation.predictions.matching import Predictions
from ukx_core.evaluation.run import DataReference, EvaluatedDocument, Run, left_out_warning
from ukx_core.failures import RANKERS_FAULTS, Failure, FailureCode
from ukx_core.profile import fingerprint
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array
from ukx_core.system import progress
from ukx_core.system.source_hash import digest
from ukx_core.text.detection import detect
from ukx_core.text.tagger import tagger_name

_KEEP = partial(Corpus, keep=True)


@dataclass(frozen=True)
class Evaluation:
    runs: list[Run]
    failures: list[UkxError]
    """The error of each ranker that has no run."""


def zero_scores(ranker: str, failures: Sequence[tuple[str | int, Failure]], size: int) -> str:
    """Say how many documents failed, and why the first did."""
    name, failure = failures[0]
    return f"{ranker} scores zero on {len(failures):,} of {size:,} documents. {name}: {failure}"


def settings_of(
    rankers: Sequence[str | None], preset: str | None, values: Iterable[tuple[str, Any]]
) -> list[Settings]:
    """Give each value to the rankers that have that parameter; at least one must."""
    all_settings = [Settings.parse(name, preset) for name in rankers]
    for name, value in values:
        takers = [i for i, s in enumerate(all_settings) if name.rstrip("_") in s.parameters]
        for index in takers or [0]:
            all_settings[index] = all_settings[index].changed({name: value})
    return all_settings


class Evaluator:
    """Runs rankers on one dataset. After the first run, other slider values need no model."""

    def __init__(self, dataset: Dataset, models: Models, make_corpus: CorpusMaker = _KEEP) -> None:
        dataset.check_scorable()
        self.dataset = dataset
        self.corpus = make_corpus(dataset.documents, models)
        self.uncounted: dict[str | int, Failure] = {}
        """The documents that have failed while only counts were taken. They score zero."""

    def tallies(self, settings: Settings, protocol: str) -> Array:
        """Return only the counts, for studies that try many settings."""
        counted: Array = self.all_tallies([settings], [protocol])[0, 0]
        return counted

    def all_tallies(self, all_settings: Sequence[Settings], protocols: Sequence[str]) -> Array:
        """Count in one pass over the documents. The first two axes are settings and protocols."""
        task = partial(_counts, _language_of(self.dataset), protocols)
        by_document = []
        mapped = self.corpus.map_all(task, all_settings)
        for document, counted in zip(self.dataset.documents, mapped, strict=True):
            by_document.append(np.array([counts for counts, _ in counted]))
            if failure := next((each for _, each in counted if each), None):
                self.uncounted[document.id] = failure
        tallies = np.stack(by_document, axis=2)
        if not tallies[..., 2].any():
            raise kinds.no_gold(protocols[0])
        return tallies

    def remarks(self, settings: Settings) -> list[str]:
        """Return what the reader of a study should know."""
        documents = self.dataset.documents
        left_out = {each.id: each.error for each in documents if each.error}
        failures = [each for each in self.uncounted.items() if each[0] not in left_out]
        said = []
        if failures:
            said.append(zero_scores(settings.ranker, failures, len(documents) - len(left_out)))
        if left_out:
            said.append(left_out_warning(list(left_out.items()), len(documents)))
        data = DataReference.to(self.dataset)
        by_default = fitted.count(settings.ranker, data.title, data.size, data.documents)
        if seen := max(by_default, int(_count_taught_on(settings, self.dataset) or 0)):
            said.append(fitted.warning(settings.ranker, seen))
        return said

    def about(self, settings: Settings, protocol: str) -> dict[str, str]:
        """Say what a study was made of, for its exports."""
        models = [facts.signature for facts in self.corpus.models_for(settings).values()]
        said = {
            "data": str(DataReference.to(self.dataset)),
            "protocol": protocol,
            "settings": settings.describe(),
            "models": ", ".join(models),
            "remarks": " ".join(self.remarks(settings)),
        }
        return {name: value for name, value in said.items() if value}

    def run_all(
        self,
        systems: Sequence[Settings | Run],
        protocol: str,
        *,
        names: Sequence[str] = (),
        semantic: bool = False,
        on_start: Callable[[Settings, Corpus], None] = lambda settings, corpus: None,
    ) -> Evaluation:
        """Run each ranker, whether or not another fails. A finished run only takes its place.

        `names` are the user's own for the first systems. An empty one is no name.
        """
        runs, failures = [], []
        for system in systems:  # A layer that the last one lacks should not wait for the first.
            if isinstance(system, Settings) and {"layer", "heads"} & system.chosen.keys():
                with suppress(ModelError):
                    self.corpus.models_for(system)
        for number, (system, name) in enumerate(
            zip(systems, chain(names, repeat("")), strict=False), 1
        ):
            if isinstance(system, Run):
                runs.append(kinds.under(system, protocol))
                continue
            place = f" ({number} of {len(systems)})" if len(systems) > 1 else ""
            try:
                on_start(system, self.corpus)
                with progress.labelled(system.ranker + place):
                    runs.append(replace(self.run(system, protocol), name=name))
            except UkxError as error:
                failures.append(error)
        if not runs:
            raise failures[0]
        if semantic:
            runs = [with_meaning(run, self.corpus.models.device) for run in runs]
        return Evaluation(runs, failures)

    def run(self, settings: Settings, protocol: str = "standard") -> Run:
        scoring.check_protocol(protocol)
        outcomes, taggers = [], set()
        used: dict[str, set[Any]] = {name: set() for name in settings.parameters}
        analysed = partial(_outcome_with_mistakes, _language_of(self.dataset))
        for outcome, own_values, tagger in self.corpus.map(analysed, settings):
            taggers.add(tagger)
            outcomes.append(outcome)
            for name, value in own_values.items():
                used[name].add(value)
        failures = [each.failure for each in outcomes if each.failure]
        crashes = [failure for failure in failures if failure.code in RANKERS_FAULTS]
        if crashes and len(failures) == len(outcomes):
            raise UkxError(
                f"{settings.ranker} ranked no document, so it has no score. {crashes[0]}"
            )

        spelled = (
            f"{name}={settings.parameters[name].spell_briefly(*values)}"
            if len(values) == 1
            else f"{name}=by-text"
            for name, values in used.items()
        )
        encoders = self.corpus.models_for(settings)
        provenance = replace(
            signature.of_ranker(settings, encoders),
            taught_on=_count_taught_on(settings, self.dataset),
            parameters=",".join(spelled),
            tagger=",".join(sorted(taggers - {""})) or "none",
            stems=_stems(outcomes),
        )
        models = {role: encoder.name for role, encoder in encoders.items()}
        if encoders:
            models["precision"] = next(iter(encoders.values())).precision
        data = DataReference.to(self.dataset)
        made = Run(
            _now(), data, "standard", settings.ranker, settings, models, provenance, (*outcomes,)
        )
        return kinds.under(made, protocol, self.dataset)


def score_predictions(
    dataset: Dataset, name: str, phrases: Predictions, protocol: str, limit: int | None = None
) -> Run:
    dataset, language, outcomes = dataset.first(limit), _language_of(dataset), []
    dataset.check_scorable()
    for document in dataset.documents:
        failure = None
        if document.error:
            failure = Failure(FailureCode.BAD_INPUT, document.error)
        elif str(document.id) not in phrases:
            failure = Failure(FailureCode.NOT_PREDICTED, f"{name} does not list it.")
        outcome = _without_predictions(language, document, failure)
        outcomes.append(outcome if failure else _predicted(outcome, phrases[str(document.id)]))
    hashed = digest(ascii(sorted(phrases.items())).encode())
    provenance = replace(signature.of_scoring(), predictions=hashed, stems=_stems(outcomes))
    data = DataReference.to(dataset)
    made = Run(_now(), data, "standard", name, None, {}, provenance, (*outcomes,))
    return kinds.under(made, protocol, dataset)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _count_taught_on(settings: Settings, dataset: Dataset) -> str:
    if not settings.profile:
        return ""
    known = set(settings.profile.documents)
    return str(sum(fingerprint(document.text) in known for document in dataset.documents))


def _stems(outcomes: Sequence[EvaluatedDocument]) -> str:
    return ",".join(sorted({each.language for each in outcomes}))


def _predicted(outcome: EvaluatedDocument, phrases: tuple[str, ...]) -> EvaluatedDocument:
    """Add another tool's phrases. The causes of its misses need the tagger, and are found later."""
    outcome = replace(outcome, predictions=phrases)
    judged = judge(outcome, "standard", lambda key, wording: None)
    wrong = (each.mistake for each in judged if each.verdict is Verdict.WRONG and each.mistake)
    return replace(outcome, mistakes=tuple(wrong))


def _language_of(dataset: Dataset) -> str | None:
    """A user's own documents are each scored in the language that they are read in."""
    return dataset.benchmark.language if dataset.benchmark else None


def _without_predictions(
    language: str | None, document: Document, failure: Failure | None = None
) -> EvaluatedDocument:
    code, words = language or detect(document.text), len(document.text.split())
    gold = () if document.error else document.gold or ()
    return EvaluatedDocument(
        document.id, words, gold, document.stemmed, predictions=(),
        occurrences=None, mistakes=(), failure=failure, language=code,
    )  # fmt: skip


def _outcome(
    language: str | None, document: Document, result: RankedText | Failure
) -> EvaluatedDocument:
    if isinstance(result, Failure):
        return _without_predictions(language, document, result)
    best = result.order[: None if result.has_own_phrases else scoring.DEPTH]
    return replace(
        _without_predictions(language or result.document.language.code, document),
        words=result.document.word_count,
        predictions=tuple(result.candidates[index].text for index in best),
        scores=tuple(result.total[best].tolist()),
        occurrences=_best_occurrences(result),
        is_own_list=result.has_own_phrases,
    )


def _counts(
    language: str | None, protocols: Sequence[str], document: Document, result: RankedText | Failure
) -> tuple[list[list[list[int]]], Failure | None]:
    outcome = _outcome(language, document, result)
    counts = [kinds.of_kind(outcome, document.text, each).counts(each) for each in protocols]
    return counts, outcome.failure


def _outcome_with_mistakes(
    language: str | None, document: Document, result: RankedText | Failure
) -> tuple[EvaluatedDocument, Values, str]:
    """Return the outcome with its mistakes, and the values and the tagger that the text got."""
    outcome = _outcome(language, document, result)
    if isinstance(result, Failure):
        return outcome, {}, ""
    return with_mistakes(outcome, result), result.values, tagger_name(result.document.language)


def _best_occurrences(result: RankedText) -> tuple[str, ...] | None:
    if result.scores.occurrences is None:
        return None
    candidates, scores = result.scores.occurrences
    ranked = candidates[np.argsort(-scores, kind="stable")].tolist()
    kept = [index for index in ranked if index not in result.scores.removed]
    return tuple(result.candidates[index].text for index in kept[: max(scoring.CUTOFFS)])
