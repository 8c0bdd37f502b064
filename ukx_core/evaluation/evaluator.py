"""Rank a labelled dataset, or read another tool's ranking of it, and make a run."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

import numpy as np

from ukx_core.corpus.local import CorpusMaker, keeping_corpus
from ukx_core.encoding.models import Models
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, UkxError
from ukx_core.evaluation import scoring, signature
from ukx_core.evaluation.datasets import Dataset
from ukx_core.evaluation.mistakes import TOP, false_positives, find_mistakes
from ukx_core.evaluation.run import DataReference, EvaluatedDocument, Run
from ukx_core.files.records import Record
from ukx_core.profile import fingerprint
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.shared.maths import Array
from ukx_core.text.detection import detect
from ukx_core.text.languages import by_code
from ukx_core.text.tagger import tagger_name


class Evaluator:
    """Once it has ranked its dataset, other slider values need no model."""

    def __init__(
        self, dataset: Dataset, models: Models, make_corpus: CorpusMaker = keeping_corpus
    ) -> None:
        self.dataset = dataset
        self.corpus = make_corpus(dataset.records, models)

    def tallies(self, settings: Settings, protocol: str) -> Array:
        """Only the counts, for studies that try many settings."""
        outcomes = self.corpus.map(partial(_outcome, _language_of(self.dataset)), settings)
        return np.array([each.counts(protocol) for each in outcomes])

    def run(self, settings: Settings, protocol: str = "standard") -> Run:
        scoring.check_protocol(protocol)
        outcomes, taggers = [], set()
        used: dict[str, set[Any]] = {name: set() for name in settings.parameters}
        analysed = partial(_analysed, _language_of(self.dataset))
        for outcome, own_values, tagger in self.corpus.map(analysed, settings):
            taggers.add(tagger)
            outcomes.append(outcome)
            for name, value in own_values.items():
                used[name].add(value)
        crashes = [each.problem for each in outcomes if each.crashed]
        if crashes and all(each.problem for each in outcomes):
            raise UkxError(
                f"{settings.ranker} ranked no document, so it has no score. {crashes[0]}"
            )

        spelled = (
            f"{name}={settings.parameters[name].spell(*values) if len(values) == 1 else 'by-text'}"
            for name, values in used.items()
        )
        encoders = self.corpus.models_for(settings)
        provenance = replace(
            signature.of_ranker(settings, encoders),
            taught_on=_seen(settings, self.dataset),
            parameters=",".join(spelled),
            tagger=",".join(sorted(taggers - {""})) or "none",
            stems=_stems(outcomes),
        )
        models = {role: encoder.name for role, encoder in encoders.items()}
        if encoders:
            models["precision"] = next(iter(encoders.values())).precision
        data = DataReference.to(self.dataset)
        return Run(
            _now(), data, protocol, settings.ranker, settings, models, provenance, (*outcomes,)
        )


def score_predictions(
    dataset: Dataset,
    name: str,
    predicted: Sequence[Record],
    protocol: str,
    limit: int | None = None,
) -> Run:
    """`predicted` holds each document's phrases, best first, where a dataset holds its gold."""
    known = {str(record.id) for record in dataset.records}
    phrases: dict[str, tuple[str, ...]] = {}
    for record in predicted:
        if record.gold is None:
            raise InputError(f"{name} has no keyphrases for {record.id}. {record.problem or ''}")
        if str(record.id) not in known:
            raise InputError(f"{name} has the id {record.id}, which {dataset.name} does not.")
        if str(record.id) in phrases:
            raise InputError(f"{name} has the id {record.id} more than once.")
        phrases[str(record.id)] = tuple(wordings[0] for wordings in record.gold)

    dataset, language, outcomes = dataset.first(limit), _language_of(dataset), []
    for record in dataset.records:
        if record.problem or str(record.id) not in phrases:
            outcomes.append(
                _outcome(language, record, record.problem or f"{name} does not list it.")
            )
        else:
            outcomes.append(_predicted(_blank(language, record), phrases[str(record.id)]))
    digest = signature.digest(ascii(sorted(phrases.items())).encode())
    provenance = replace(signature.of_scoring(), predictions=digest, stems=_stems(outcomes))
    protocol = scoring.check_protocol(protocol)
    return Run(
        _now(), DataReference.to(dataset), protocol, name, None, {}, provenance, (*outcomes,)
    )


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _seen(settings: Settings, dataset: Dataset) -> str:
    if not settings.profile:
        return ""
    known = set(settings.profile.documents)
    return str(sum(fingerprint(record.text) in known for record in dataset.records))


def _stems(outcomes: Sequence[EvaluatedDocument]) -> str:
    return ",".join(sorted({each.language for each in outcomes}))


def _predicted(outcome: EvaluatedDocument, phrases: tuple[str, ...]) -> EvaluatedDocument:
    """Why a gold phrase was missed is for the other tool to say."""
    language = by_code(outcome.language)
    top = dict(list(scoring.distinct(phrases, language).items())[:TOP])
    mistakes = false_positives(top, outcome.gold_keys, language)
    return replace(outcome, predictions=phrases, mistakes=tuple(mistakes))


def _language_of(dataset: Dataset) -> str | None:
    """A user's own documents are each scored in the language that they are read in."""
    return dataset.benchmark.language if dataset.benchmark else None


def _blank(language: str | None, record: Record) -> EvaluatedDocument:
    code, words = language or detect(record.text), len(record.text.split())
    return EvaluatedDocument(record.id, words, record.gold or (), record.stemmed, language=code)


def _outcome(language: str | None, record: Record, result: RankedText | str) -> EvaluatedDocument:
    if isinstance(result, str):
        return replace(_blank(language, record), problem=result)
    return replace(
        _blank(language or result.document.language.code, record),
        words=result.document.word_count,
        predictions=tuple(result.candidates[index].text for index in result.order[: scoring.DEPTH]),
        occurrences=_best_occurrences(result),
    )


def _analysed(
    language: str | None, record: Record, result: RankedText | str
) -> tuple[EvaluatedDocument, Values, str]:
    """With its mistakes, and the parameter values and the tagger that this text got."""
    outcome = _outcome(language, record, result)
    if isinstance(result, str):
        return outcome, {}, ""
    stems = by_code(outcome.language)
    mistakes = find_mistakes(result, outcome.predictions, outcome.gold_keys, stems)
    return replace(outcome, mistakes=mistakes), result.values, tagger_name(result.document.language)


def _best_occurrences(result: RankedText) -> tuple[str, ...] | None:
    if result.scores.occurrences is None:
        return None
    candidates, scores = result.scores.occurrences
    ranked = candidates[np.argsort(-scores, kind="stable")].tolist()
    kept = [index for index in ranked if index not in result.scores.removed]
    return tuple(result.candidates[index].text for index in kept[: max(scoring.CUTOFFS)])
