"""One ranker's predictions on one dataset, with all that produced them.

The fields of `Run` and `Plan` are also those of their files, so renaming one needs a migration.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field, StrictBool, StrictInt, model_validator

from ukx_core.errors import InputError
from ukx_core.evaluation import fitted, scoring, significance
from ukx_core.evaluation import stored_types as stored
from ukx_core.evaluation.datasets import BENCHMARKS, Dataset, load
from ukx_core.evaluation.scoring import Cutoff
from ukx_core.evaluation.signature import Signature
from ukx_core.explain.causes import NEVER_A_CANDIDATE, Cause
from ukx_core.failures import Failure
from ukx_core.rankers.maths import Array
from ukx_core.text.languages import by_code

_ONE_A_CUTOFF = Field(min_length=len(scoring.CUTOFFS), max_length=len(scoring.CUTOFFS))


class Likeness(NamedTuple):
    """Scores by meaning, from 0 to 1."""

    precision: stored.Finite
    recall: stored.Finite
    repetition: stored.Finite


@dataclass(frozen=True)
class Mistake:
    phrase: str
    cause: Cause
    detail: str
    rule: str = ""
    rank: Annotated[StrictInt, Field(ge=1, lt=2**31)] | None = None
    """A phrase that was ranked too low has a rank and a score."""
    score: stored.Finite | None = None


@dataclass(frozen=True)
class WholeLists:
    gold: stored.StoredGold
    predictions: tuple[str, ...]
    scores: tuple[stored.Finite, ...]


@dataclass(frozen=True)
class EvaluatedDocument:
    """What happened to one document."""

    id: str | StrictInt
    words: stored.Count
    gold: stored.StoredGold
    """It is empty if the document is left out of the scores."""
    stemmed: StrictBool
    predictions: tuple[str, ...]
    occurrences: tuple[str, ...] | None
    """The best occurrences, repeats included, from a ranker that scores those."""
    mistakes: tuple[Mistake, ...]
    failure: Annotated[stored.StoredFailure | None, Field(alias="problem")]
    language: stored.LanguageCode = "en"
    """The language whose stemmer is applied to gold and predictions."""
    meaning: Annotated[tuple[Likeness, ...], _ONE_A_CUTOFF] | None = None
    """The scores at each cutoff, if they were asked for."""
    scores: tuple[stored.Finite, ...] = ()
    """Those of the predictions. Another tool's run and an early file have none."""
    is_own_list: StrictBool = False
    """The ranker wrote these phrases itself, and did not order candidates."""
    whole: WholeLists | None = None
    """Under `present` and `absent`, the lists from before the other kind was taken out."""

    @cached_property
    def gold_keys(self) -> dict[scoring.GoldKey, str]:
        return scoring.gold_keys(self.gold, self.stemmed, by_code(self.language))

    @cached_property
    def hits(self) -> list[bool]:
        return scoring.hits(self.predictions, self.gold_keys, False, by_code(self.language))

    def counts(self, protocol: str) -> list[list[int]]:
        found = self.hits
        if protocol == "repeats":
            ranked = self.occurrences or self.predictions
            found = scoring.hits(ranked, self.gold_keys, True, by_code(self.language))
        return scoring.counts(found, len(self.gold_keys), protocol)


@dataclass(frozen=True)
class Annotation:
    """What an analyst has said about a phrase of a document, or about the document itself."""

    id: str | StrictInt
    phrase: str | None
    tags: tuple[str, ...] = ()
    note: str = ""

    def added_to(self, other: "Annotation") -> "Annotation":
        """Join two annotations of one example, so that nothing of either is lost."""
        if other.note in self.note:
            note = self.note
        elif self.note in other.note:
            note = other.note
        else:
            note = f"{other.note} · {self.note}"
        return replace(other, tags=tuple(dict.fromkeys(other.tags + self.tags)), note=note)


@dataclass(frozen=True)
class DataReference:
    """A benchmark's name and fingerprint, or a user's own documents in full."""

    name: str
    split: str | None
    size: Annotated[stored.Count, Field(ge=1)]
    fingerprint: str
    documents: Annotated[tuple[stored.StoredDocument, ...] | None, Field(alias="records")]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.split is None:
            if len(self.documents or ()) != self.size:
                raise ValueError(f"It does not hold its {self.size:,} documents.")
        elif self.name not in BENCHMARKS or self.split not in BENCHMARKS[self.name].splits:
            raise ValueError(f"There is no dataset {self.name}/{self.split}.")
        return self

    @classmethod
    def to(cls, dataset: Dataset) -> "DataReference":
        pairs = zip(dataset.documents, dataset.other_columns, strict=True)
        bare = (replace(document, table=None, columns=columns) for document, columns in pairs)
        kept = None if dataset.split else tuple(bare)
        return cls(dataset.name, dataset.split, len(dataset.documents), dataset.fingerprint, kept)

    @property
    def title(self) -> str:
        return f"{self.name}/{self.split}" if self.split else self.name

    def __str__(self) -> str:
        return f"{self.size:,} of {self.title} (hash {self.fingerprint})"

    def open(self) -> Dataset:
        if self.documents:
            return Dataset(self.name, None, self.documents)
        dataset = load(self.name, self.split).first(self.size)
        if dataset.fingerprint != self.fingerprint:
            raise InputError(f"The documents of {self.title} have changed since this run was made.")
        return dataset


@dataclass(frozen=True)
class Metrics:
    """A run's figures in percent. A dict is by cutoff, as in `f1[10]`."""

    precision: dict[Cutoff, float]
    recall: dict[Cutoff, float]
    f1: dict[Cutoff, float]
    f1_interval: dict[Cutoff, Sequence[float] | None]
    phrases_returned: dict[int, float]
    """The mean length of the lists, which is less than the cutoff if some are short."""
    map: float
    ndcg: float
    candidate_ceiling: float | None


@dataclass(frozen=True)
class SemanticMetrics:
    """A run's figures by meaning, in percent and by cutoff."""

    semantic_precision: dict[int, float]
    semantic_recall: dict[int, float]
    semantic_f1: dict[int, float]
    repetition: dict[int, float]


@dataclass(frozen=True)
class Plan:
    """What to run. It is saved before the work starts, so that a killed process can resume."""

    data: DataReference
    settings: Annotated[tuple[stored.StoredSettings, ...], Field(min_length=1)]
    protocol: stored.ProtocolName
    models: stored.ModelNames
    semantic: StrictBool = False


@dataclass(frozen=True, eq=False)
class Run:
    created: str
    data: DataReference
    protocol: stored.ProtocolName
    ranker: str
    settings: stored.StoredSettings | None
    """None for another tool's predictions."""
    models: stored.ModelNames
    """The fields of `Models` that mattered."""
    provenance: stored.StoredSignature
    """The signature without the data, the protocol and the ranker, which have their own fields."""
    outcomes: tuple[EvaluatedDocument, ...]
    name: str = ""
    """The user's own name for this system."""
    annotations: tuple[Annotation, ...] = ()
    """The notes that an exported file carries. At home they are in a `NoteStore`."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (count := len(self.outcomes)) != self.data.size:
            raise ValueError(f"It has {count:,} outcomes for {self.data.size:,} documents.")
        if not self.scored:
            raise ValueError("None of its documents has gold.")
        if self.provenance.meaning and not all(outcome.meaning for outcome in self.outcomes):
            raise ValueError("It lacks some of its scores by meaning.")
        if {each.id for each in self.annotations} - {each.id for each in self.outcomes}:
            raise ValueError("It has a note on a document that it does not hold.")
        if "device" in self.models:
            raise ValueError("Its models name a device, which only a plan does.")
        return self

    @property
    def title(self) -> str:
        return self.name or (self.settings.describe() if self.settings else self.ranker)

    @property
    def encoder(self) -> str:
        """Name the models that the ranker ran, if it ran any."""
        names = " and ".join(name for role, name in self.models.items() if role != "precision")
        return names or self.provenance.endpoint

    @property
    def is_taught(self) -> bool:
        return bool(self.settings and self.settings.profile)

    @property
    def failures(self) -> list[tuple[str | int, Failure]]:
        """The id of each document that failed and scores zero, with the reason."""
        return [(outcome.id, outcome.failure) for outcome in self.scored if outcome.failure]

    @cached_property
    def scored(self) -> list[EvaluatedDocument]:
        return [outcome for outcome in self.outcomes if outcome.gold]

    @property
    def left_out(self) -> list[tuple[str | int, str]]:
        """The id of each document that has no gold or could not be read, with the reason."""
        return [
            (each.id, str(each.failure)) for each in self.outcomes if not (each.gold or each.whole)
        ]

    @cached_property
    def fitted_on(self) -> int:
        """How many of the documents this system's weights or profile were made from."""
        data, taught_on = self.data, self.provenance.taught_on
        by_default = 0
        if self.settings:
            by_default = fitted.count(self.ranker, data.title, data.size, data.documents)
        return max(by_default, int(taught_on) if taught_on.isdecimal() else 0)

    @property
    def signature(self) -> Signature:
        data = f"{self.data.title}#{self.data.size}@{self.data.fingerprint}"
        return replace(self.provenance, data=data, protocol=self.protocol, ranker=self.ranker)

    @property
    def warnings(self) -> list[str]:
        """What a reader of its scores should know."""
        said = []
        if codes := ", ".join(self.provenance.untagged_languages):
            said.append(f"{self.ranker} read documents without a tagger ({codes}), and so poorly.")
        if (seen := self.provenance.taught_on) not in ("", "0"):
            said.append(
                f"The profile was taught on {seen} of these documents, so its score is too high."
            )
        elif self.fitted_on:
            said.append(fitted.warning(self.ranker, self.fitted_on))
        if self.left_out:
            said.append(left_out_warning(self.left_out, self.data.size))
        if self.protocol in scoring.KINDS:
            said += self._warnings_about_the_kind()
        if self.provenance.meaning and any(outcome.stemmed for outcome in self.outcomes):
            said.append("This gold is stemmed, and an encoder reads stems poorly.")
        return said

    def _warnings_about_the_kind(self) -> list[str]:
        said = []
        if others := sum(bool(each.whole) and not each.gold for each in self.outcomes):
            said.append(
                f"The scores leave out {others:,} of {self.data.size:,} documents, which have no "
                f"{self.protocol} gold."
            )
        if self.orders_candidates and self.protocol == "absent":
            said.append(f"{self.ranker} orders phrases of the text, so it finds no absent ones.")
        elif self.orders_candidates:
            said.append(
                f"{self.ranker} chooses no number of phrases, so its F1@M says little: its list "
                f"ends with its candidates, or is cut at {scoring.DEPTH}."
            )
        return said

    @property
    def orders_candidates(self) -> bool:
        return bool(self.settings) and not any(each.is_own_list for each in self.outcomes)

    @cached_property
    def returned(self) -> Array:
        """How many phrases each document's list has up to each of the usual cutoffs."""
        if self.protocol not in scoring.KINDS:
            return self.tallies[:, :, 1]
        return np.array([outcome.counts("standard") for outcome in self.outcomes])[:, :, 1]

    @cached_property
    def tallies(self) -> Array:
        return np.array([outcome.counts(self.protocol) for outcome in self.outcomes])

    @cached_property
    def document_f1(self) -> Array:
        """Each document's F1@10."""
        return scoring.measure(self.tallies[:, None], self.protocol).f1[:, scoring.MAIN]

    @cached_property
    def ceiling(self) -> float | None:
        """The percentage of gold phrases that are candidates."""
        ranked = [outcome for outcome in self.outcomes if not outcome.failure]
        gold = sum(len(outcome.gold_keys) for outcome in ranked)
        lost = sum(
            mistake.cause in NEVER_A_CANDIDATE and mistake.phrase in outcome.gold_keys.values()
            for outcome in ranked
            for mistake in outcome.mistakes
        )
        return round(100 * (1 - lost / gold), 2) if self.orders_candidates and gold else None

    @cached_property
    def metrics(self) -> Metrics:
        measures = scoring.measure(self.tallies, self.protocol)
        by_cutoff = scoring.contributions(self.tallies, self.protocol).T
        intervals = (significance.interval(own) for own in by_cutoff)
        bounds = (own and np.clip(own, 0, 100).round(2).tolist() for own in intervals)
        cutoffs = scoring.cutoffs_of(self.protocol)
        return Metrics(
            precision=_by_cutoff(measures.precision, cutoffs),
            recall=_by_cutoff(measures.recall, cutoffs),
            f1=_by_cutoff(measures.f1, cutoffs),
            f1_interval=dict(zip(cutoffs, bounds, strict=True)),
            phrases_returned=_by_cutoff(self.returned.sum(axis=0) / len(self.scored)),
            map=self._mean(scoring.average_precision),
            ndcg=self._mean(scoring.ndcg),
            candidate_ceiling=self.ceiling,
        )

    @cached_property
    def semantic_metrics(self) -> SemanticMetrics | None:
        if not self.provenance.meaning:
            return None
        precision, recall, repetition = np.array([each.meaning for each in self.scored]).T
        f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
        means = (100 * values.mean(axis=1) for values in (precision, recall, f1, repetition))
        return SemanticMetrics(*map(_by_cutoff, means))

    def _mean(self, metric: Callable[[Sequence[bool], int], float]) -> float:
        scores = [metric(outcome.hits, len(outcome.gold_keys)) for outcome in self.scored]
        return round(100 * float(np.mean(scores)), 2)


def _by_cutoff(values: Array, cutoffs: Sequence[Cutoff] = scoring.CUTOFFS) -> dict[Any, Any]:
    return dict(zip(cutoffs, values.round(2).tolist(), strict=True))


def left_out_warning(left_out: Sequence[tuple[str | int, str]], size: int) -> str:
    name, reason = left_out[0]
    return (
        f"The scores leave out {len(left_out):,} of {size:,} documents, which have no gold or "
        f"could not be read. {name}: {reason}"
    )


def are_comparable(first: Run, second: Run) -> bool:
    return (first.data.fingerprint, first.protocol) == (second.data.fingerprint, second.protocol)


def check_comparable(first: Run, second: Run) -> None:
    if first.data.fingerprint != second.data.fingerprint:
        raise InputError(
            f"A paired test needs two runs on the same documents. These are on {first.data} and "
            f"on {second.data}."
        )
    if first.protocol != second.protocol:
        raise InputError(
            f"A paired test needs two runs under the same protocol. These are under "
            f"{first.protocol} and {second.protocol}."
        )
    if len(first.scored) != len(second.scored):
        raise InputError(
            f"{first.title} and {second.title} leave out different documents, because an earlier "
            "ukx scored those that could not be read. Run the older one again."
        )


def compare(first: Run, second: Run) -> significance.Difference:
    check_comparable(first, second)
    return significance.paired_test(first.tallies, second.tallies, first.protocol)
