"""One ranker's predictions on one dataset, with all that produced them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ukx_core.engine.settings import Settings
from ukx_core.errors import CRASHED, InputError
from ukx_core.evaluation import scoring, significance
from ukx_core.evaluation.datasets import Dataset, load
from ukx_core.evaluation.mistakes import Mistake
from ukx_core.evaluation.signature import Signature
from ukx_core.explain import fate
from ukx_core.files.records import Gold, Record
from ukx_core.rankers.shared.maths import Array
from ukx_core.text.languages import by_code

_NEVER_A_CANDIDATE = (fate.ABSENT, fate.NO_CANDIDATE, fate.INSIDE, fate.AROUND, fate.REWORDED)


class Likeness(NamedTuple):
    """Scores by meaning, from 0 to 1."""

    precision: float
    recall: float
    repetition: float


@dataclass(frozen=True)
class EvaluatedDocument:
    """What happened to one document."""

    id: str | int
    words: int
    gold: Gold
    stemmed: bool
    predictions: tuple[str, ...] = ()
    occurrences: tuple[str, ...] | None = None
    """The best occurrences, repeats included, from a ranker that scores those."""
    mistakes: tuple[Mistake, ...] = ()
    problem: str | None = None
    language: str = "en"
    """Gold and predictions are stemmed in this one."""
    meaning: tuple[Likeness, ...] | None = None
    """At each cutoff, if that was asked for."""

    @property
    def crashed(self) -> bool:
        return (self.problem or "").startswith(CRASHED)

    @cached_property
    def gold_keys(self) -> dict[frozenset[str], str]:
        return scoring.gold_keys(self.gold, self.stemmed, by_code(self.language))

    @cached_property
    def hits(self) -> list[bool]:
        return scoring.hits(self.predictions, self.gold_keys, False, by_code(self.language))

    def counts(self, protocol: str) -> list[list[int]]:
        found = self.hits
        if protocol == "repeats":
            ranked = self.occurrences or self.predictions
            found = scoring.hits(ranked, self.gold_keys, True, by_code(self.language))
        return scoring.counts(found, len(self.gold_keys))


@dataclass(frozen=True)
class DataReference:
    """Enough to get the same documents again. A user's own are kept whole."""

    name: str
    split: str | None
    size: int
    fingerprint: str
    records: tuple[Record, ...] | None

    @classmethod
    def to(cls, dataset: Dataset) -> "DataReference":
        bare = (replace(record, table=None, fields={}) for record in dataset.records)
        kept = None if dataset.split else tuple(bare)
        return cls(dataset.name, dataset.split, len(dataset.records), dataset.fingerprint, kept)

    @property
    def title(self) -> str:
        return f"{self.name}/{self.split}" if self.split else self.name

    def open(self) -> Dataset:
        if self.records is not None:
            return Dataset(self.name, None, self.records)
        dataset = load(self.name, self.split).first(self.size)
        if dataset.fingerprint != self.fingerprint:
            raise InputError(f"The documents of {self.title} have changed since this run was made.")
        return dataset


@dataclass(frozen=True, eq=False)
class Run:
    created: str
    data: DataReference
    protocol: str
    ranker: str
    settings: Settings | None
    """None for another tool's predictions."""
    models: dict[str, str]
    """The fields of `Models` that mattered."""
    provenance: Signature
    """Without the data, the protocol and the ranker, which have their own fields."""
    outcomes: tuple[EvaluatedDocument, ...]

    @property
    def title(self) -> str:
        return self.settings.describe() if self.settings else self.ranker

    @property
    def signature(self) -> Signature:
        data = f"{self.data.title}#{self.data.size}@{self.data.fingerprint}"
        return replace(self.provenance, data=data, protocol=self.protocol, ranker=self.ranker)

    @property
    def warnings(self) -> list[str]:
        """What a reader of its scores should know."""
        said = []
        if codes := ", ".join(re.findall(r"\b([a-z]{2,3})_none\b", self.provenance.tagger)):
            said.append(f"{self.ranker} read documents without a tagger ({codes}), and so poorly.")
        if (seen := self.provenance.taught_on) not in ("", "0"):
            said.append(
                f"The profile was taught on {seen} of these documents, so its score is too high."
            )
        if self.provenance.meaning and any(outcome.stemmed for outcome in self.outcomes):
            said.append("This gold is stemmed, and an encoder reads stems poorly.")
        return said

    @cached_property
    def tallies(self) -> Array:
        return np.array([outcome.counts(self.protocol) for outcome in self.outcomes])

    @cached_property
    def document_f1(self) -> Array:
        """Each document's F1@10."""
        return scoring.measure(self.tallies[:, None], self.protocol).f1[:, scoring.MAIN]

    @property
    def ceiling(self) -> float | None:
        """The percentage of gold phrases that are candidates."""
        ranked = [outcome for outcome in self.outcomes if not outcome.problem]
        gold = sum(len(outcome.gold_keys) for outcome in ranked)
        lost = sum(m.cause in _NEVER_A_CANDIDATE for outcome in ranked for m in outcome.mistakes)
        return round(100 * (1 - lost / gold), 2) if self.settings and gold else None

    @cached_property
    def summary(self) -> dict[str, Any]:
        """The run's figures in percent: what `ukx evaluate --format json` prints."""

        def by_cutoff(values: Array) -> dict[str, Any]:
            return dict(zip(map(str, scoring.CUTOFFS), values.round(2).tolist(), strict=True))

        def mean(metric: Any) -> float:
            scores = [metric(outcome.hits, len(outcome.gold_keys)) for outcome in self.outcomes]
            return round(100 * float(np.mean(scores)), 2)

        measures = scoring.measure(self.tallies, self.protocol)
        return {
            "ranker": self.ranker,
            "data": self.data.title,
            "protocol": self.protocol,
            "documents": len(self.outcomes),
            "precision": by_cutoff(measures.precision),
            "recall": by_cutoff(measures.recall),
            "f1": by_cutoff(measures.f1),
            "f1_interval": by_cutoff(significance.interval(self.tallies, self.protocol)),
            "map": mean(scoring.average_precision),
            "ndcg": mean(scoring.ndcg),
            "candidate_ceiling": self.ceiling,
            "failures": [{"id": o.id, "cause": o.problem} for o in self.outcomes if o.problem],
            "signature": str(self.signature),
            **({"taught": True} if self.settings and self.settings.profile else {}),
            **{name: by_cutoff(values) for name, values in self._by_meaning().items()},
        }

    def _by_meaning(self) -> dict[str, Array]:
        if not self.provenance.meaning:
            return {}
        precision, recall, repetition = np.array([each.meaning for each in self.outcomes]).T
        f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
        named = {"semantic_precision": precision, "semantic_recall": recall, "semantic_f1": f1}
        named["repetition"] = repetition
        return {name: 100 * values.mean(axis=1) for name, values in named.items()}


def compare(first: Run, second: Run) -> significance.Difference:
    if first.data.fingerprint != second.data.fingerprint:
        raise InputError("A paired test needs two runs on the same documents.")
    if first.protocol != second.protocol:
        raise InputError("A paired test needs two runs under the same protocol.")
    return significance.paired_test(first.tallies, second.tallies, first.protocol)
