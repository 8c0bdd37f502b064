"""Runs and plans as JSON. Every stored name is spelled here, so no renaming can change a file."""

from dataclasses import dataclass
from typing import Any

from ukx_core import profile
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import mistakes
from ukx_core.evaluation.run import DataReference, EvaluatedDocument, Likeness, Run
from ukx_core.evaluation.scoring import check_protocol
from ukx_core.evaluation.signature import Signature
from ukx_core.explain import fate
from ukx_core.files.records import Record, parse_gold

Json = dict[str, Any]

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


def to_run(stored: Json) -> Run:
    return Run(
        created=stored["created"],
        data=_to_data(stored["data"]),
        protocol=check_protocol(stored["protocol"]),
        ranker=stored["ranker"],
        settings=_to_settings(stored["settings"]) if stored["settings"] else None,
        models=stored["models"],
        provenance=Signature.parse(stored["provenance"]),
        outcomes=tuple(map(_to_outcome, stored["outcomes"])),
    )


def from_plan(plan: Plan) -> Json:
    return {
        "data": _from_data(plan.data),
        "settings": list(map(_from_settings, plan.settings)),
        "protocol": plan.protocol,
        "models": plan.models,
        "semantic": plan.semantic,
    }


def to_plan(stored: Json) -> Plan:
    return Plan(
        data=_to_data(stored["data"]),
        settings=tuple(map(_to_settings, stored["settings"])),
        protocol=stored["protocol"],
        models=stored["models"],
        semantic=stored.get("semantic", False),
    )


def _from_settings(settings: Settings) -> Json:
    """A profile is kept whole, so that the run can be repeated without its file."""
    taught = {"profile": profile.to_object(settings.profile)} if settings.profile else {}
    return {
        "ranker": settings.ranker,
        "preset": settings.preset,
        "chosen": settings.chosen | taught,
    }


def _to_settings(stored: Json) -> Settings:
    """Unchecked if need be: a run stays readable after its ranker has gone or changed."""
    chosen = dict(stored["chosen"])
    if chosen.get("profile"):
        chosen["profile"] = profile.from_object(chosen["profile"], "in this run")
    found = Settings(stored["ranker"], stored["preset"], chosen)
    return found if found.problem else Settings.parse(found.ranker, found.preset, chosen)


def _from_data(data: DataReference) -> Json:
    return {
        "name": data.name,
        "split": data.split,
        "size": data.size,
        "fingerprint": data.fingerprint,
        "records": data.records and list(map(_from_record, data.records)),
    }


def _to_data(stored: Json) -> DataReference:
    records = stored["records"] and tuple(map(_to_record, stored["records"]))
    return DataReference(
        stored["name"], stored["split"], stored["size"], stored["fingerprint"], records
    )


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


def _to_record(stored: Json) -> Record:
    return Record(
        id=stored["id"],
        text=stored["text"],
        gold=None if stored["gold"] is None else parse_gold(stored["gold"]),
        stemmed=stored["stemmed"],
        problem=stored["problem"],
        notice=stored.get("notice"),
        rejected=tuple(stored.get("rejected", ())),
        partial=stored.get("partial", False),
    )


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


def _to_outcome(stored: Json) -> EvaluatedDocument:
    meaning = stored.get("meaning")
    return EvaluatedDocument(
        id=stored["id"],
        words=stored["words"],
        gold=parse_gold(stored["gold"]),
        stemmed=stored["stemmed"],
        predictions=tuple(stored["predictions"]),
        occurrences=None if stored["occurrences"] is None else tuple(stored["occurrences"]),
        mistakes=tuple(map(_to_mistake, stored["mistakes"])),
        problem=stored["problem"],
        language=stored.get("language", "en"),
        meaning=meaning and tuple(Likeness(*each) for each in meaning),
    )


def _to_mistake(stored: Json) -> mistakes.Mistake:
    code: str = stored["cause"]
    cause = _CAUSES[_VERSION_1_CAUSES.get(code, code)]
    return mistakes.Mistake(stored["phrase"], cause, stored["detail"], stored["rule"])
