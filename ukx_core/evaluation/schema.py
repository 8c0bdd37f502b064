"""Runs and plans as JSON. Every stored name is spelled here, so no renaming can change a file."""

from dataclasses import dataclass, fields
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from ukx_core import profile
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.evaluation import mistakes
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.evaluation.run import DataReference, EvaluatedDocument, Likeness, Run
from ukx_core.evaluation.scoring import CUTOFFS, check_protocol
from ukx_core.evaluation.signature import Signature
from ukx_core.explain import fate
from ukx_core.files.records import Record, parse_gold

Json = dict[str, Any]
_Count = Annotated[int, Field(ge=0, lt=2**31)]
_Likeness = Annotated[list[float], Field(min_length=3, max_length=3)]
_MODEL_FIELDS = {field.name for field in fields(Models)}

# Every version that was ever released must stay readable: tests/fixtures has one file of each.
VERSION = 2

_CAUSES = {
    "absent": fate.ABSENT, "no-candidate": fate.NO_CANDIDATE, "inside": fate.INSIDE,
    "around": fate.AROUND, "reworded": fate.REWORDED, "filtered": fate.FILTERED,
    "low": fate.RANKED, "overlapping": mistakes.OVERLAPPING, "redundant": mistakes.REDUNDANT,
    "unrelated": mistakes.UNRELATED,
}  # fmt: skip
CODE_OF_CAUSE = {cause: code for code, cause in _CAUSES.items()}
_VERSION_1_CAUSES = {
    "absent from the text": "absent", "present but no candidate": "no-candidate",
    "inside a longer candidate": "inside", "around a shorter candidate": "around",
    "listed in another wording": "reworded", "removed by a filter": "filtered",
    "ranked too low": "low", "overlaps a gold phrase": "overlapping",
}  # fmt: skip


@dataclass(frozen=True)
class Plan:
    """What to run. It is saved before the work starts, so that a killed process can resume."""

    data: DataReference
    settings: tuple[Settings, ...]
    protocol: str
    models: dict[str, str]
    semantic: bool = False


def from_run(run: Run) -> Json:
    return {
        "summary": run.summary,
        "created": run.created,
        "data": _from_data(run.data),
        "protocol": run.protocol,
        "ranker": run.ranker,
        "settings": run.settings and _from_settings(run.settings),
        "models": run.models,
        "provenance": str(run.provenance),
        "outcomes": list(map(_from_outcome, run.outcomes)),
    }


def from_plan(plan: Plan) -> Json:
    return {
        "data": _from_data(plan.data),
        "settings": list(map(_from_settings, plan.settings)),
        "protocol": plan.protocol,
        "models": plan.models,
        "semantic": plan.semantic,
    }


def _from_settings(settings: Settings) -> Json:
    """A profile is kept whole, so that the run can be repeated without its file."""
    taught = {"profile": profile.to_object(settings.profile)} if settings.profile else {}
    return {
        "ranker": settings.ranker,
        "preset": settings.preset,
        "chosen": settings.chosen | taught,
    }


def _from_data(data: DataReference) -> Json:
    return {
        "name": data.name,
        "split": data.split,
        "size": data.size,
        "fingerprint": data.fingerprint,
        "records": data.records and list(map(_from_record, data.records)),
    }


def _from_record(record: Record) -> Json:
    return {
        "id": record.id,
        "text": record.text,
        "gold": record.gold,
        "stemmed": record.stemmed,
        "problem": record.problem,
        "notice": record.notice,
        "rejected": record.rejected,
        "partial": record.partial,
    }


def _from_outcome(outcome: EvaluatedDocument) -> Json:
    return {
        "id": outcome.id,
        "words": outcome.words,
        "gold": outcome.gold,
        "stemmed": outcome.stemmed,
        "predictions": outcome.predictions,
        "occurrences": outcome.occurrences,
        "mistakes": [
            {
                "phrase": m.phrase,
                "cause": CODE_OF_CAUSE[m.cause],
                "detail": m.detail,
                "rule": m.rule,
            }
            for m in outcome.mistakes
        ],
        "problem": outcome.problem,
        "language": outcome.language,
        "meaning": outcome.meaning,
    }


def to_run(stored: Json) -> Run:
    """Raises pydantic's `ValidationError` for a bad field, and a `UkxError` if fields disagree."""
    return _StoredRun.model_validate(stored).opened()


def to_plan(stored: Json) -> Plan:
    """Raises what `to_run` raises."""
    return _StoredPlan.model_validate(stored).opened()


class _Stored(BaseModel):
    """A part of a file. A field with a default is one that early files lack."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False, defer_build=True)


class _StoredSettings(_Stored):
    ranker: str
    preset: str | None
    chosen: Json

    def opened(self) -> Settings:
        """Unchecked if need be: a run stays readable after its ranker has gone or changed."""
        chosen = dict(self.chosen)
        if chosen.get("profile") is not None:
            chosen["profile"] = profile.from_object(chosen["profile"], "in this run")
        found = Settings(self.ranker, self.preset, chosen)
        return found if found.problem else Settings.parse(self.ranker, self.preset, chosen)


class _StoredRecord(_Stored):
    id: str | int
    text: str
    gold: list[list[str]] | None
    stemmed: bool
    problem: str | None
    notice: str | None = None
    rejected: list[str] = []
    partial: bool = False

    def opened(self) -> Record:
        return Record(
            id=self.id,
            text=self.text,
            gold=None if self.gold is None else parse_gold(self.gold),
            stemmed=self.stemmed,
            problem=self.problem,
            notice=self.notice,
            rejected=tuple(self.rejected),
            partial=self.partial,
        )


class _StoredData(_Stored):
    name: str
    split: str | None
    size: _Count = Field(ge=1)
    fingerprint: str
    records: list[_StoredRecord] | None

    def opened(self) -> DataReference:
        if self.split is None:
            if self.records is None or len(self.records) != self.size:
                raise InputError(f"It does not hold its {self.size:,} documents.")
        elif self.name not in BENCHMARKS or self.split not in BENCHMARKS[self.name].splits:
            raise InputError(f"There is no dataset {self.name}/{self.split}.")
        records = tuple(record.opened() for record in self.records) if self.records else None
        return DataReference(self.name, self.split, self.size, self.fingerprint, records)


class _StoredMistake(_Stored):
    phrase: str
    cause: str
    detail: str
    rule: str

    def opened(self) -> mistakes.Mistake:
        code = _VERSION_1_CAUSES.get(self.cause, self.cause)
        if code not in _CAUSES:
            raise InputError(f"A mistake has the unknown cause {code!r}.")
        return mistakes.Mistake(self.phrase, _CAUSES[code], self.detail, self.rule)


class _StoredOutcome(_Stored):
    id: str | int
    words: _Count
    gold: list[list[str]]
    stemmed: bool
    predictions: list[str]
    occurrences: list[str] | None
    mistakes: list[_StoredMistake]
    problem: str | None
    language: str = Field("en", pattern=r"^[a-z][\w-]{0,40}$")
    meaning: list[_Likeness] | None = Field(None, min_length=len(CUTOFFS), max_length=len(CUTOFFS))

    def opened(self) -> EvaluatedDocument:
        return EvaluatedDocument(
            id=self.id,
            words=self.words,
            gold=parse_gold(self.gold),
            stemmed=self.stemmed,
            predictions=tuple(self.predictions),
            occurrences=None if self.occurrences is None else tuple(self.occurrences),
            mistakes=tuple(mistake.opened() for mistake in self.mistakes),
            problem=self.problem,
            language=self.language,
            meaning=tuple(Likeness(*each) for each in self.meaning) if self.meaning else None,
        )


class _StoredFile(_Stored):
    version: int = Field(ge=1)
    data: _StoredData
    protocol: str
    models: dict[str, str]

    def check_models(self, allowed: set[str]) -> dict[str, str]:
        if unknown := sorted(self.models.keys() - allowed):
            raise InputError(f"Its models have the unknown field {unknown[0]!r}.")
        return self.models


class _StoredRun(_StoredFile):
    created: str
    ranker: str
    settings: _StoredSettings | None
    provenance: str
    outcomes: list[_StoredOutcome]

    def opened(self) -> Run:
        provenance = Signature.parse(self.provenance)
        if len(self.outcomes) != self.data.size:
            raise InputError(
                f"It has {len(self.outcomes):,} outcomes for {self.data.size:,} documents."
            )
        if provenance.meaning and not all(outcome.meaning for outcome in self.outcomes):
            raise InputError("It lacks some of its scores by meaning.")
        return Run(
            created=self.created,
            data=self.data.opened(),
            protocol=check_protocol(self.protocol),
            ranker=self.ranker,
            settings=self.settings.opened() if self.settings else None,
            models=self.check_models(_MODEL_FIELDS - {"device"}),
            provenance=provenance,
            outcomes=tuple(outcome.opened() for outcome in self.outcomes),
        )


class _StoredPlan(_StoredFile):
    settings: list[_StoredSettings] = Field(min_length=1)
    semantic: bool = False

    def opened(self) -> Plan:
        return Plan(
            data=self.data.opened(),
            settings=tuple(settings.opened() for settings in self.settings),
            protocol=check_protocol(self.protocol),
            models=self.check_models(_MODEL_FIELDS),
            semantic=self.semantic,
        )
