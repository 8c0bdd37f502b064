"""Saved runs, and plans for runs that have not finished. The format is in docs/evaluation.md."""

import hashlib
import json
import os
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ukx_core import profile
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.evaluation.mistakes import Mistake
from ukx_core.evaluation.run import DataReference, EvaluatedDocument, Run
from ukx_core.evaluation.scoring import check_protocol
from ukx_core.files.records import Record, parse_gold
from ukx_core.system.paths import runs_dir

# Every version that was ever released must stay readable: tests/fixtures has one file of each.
VERSION = 2


@dataclass(frozen=True)
class Plan:
    """What to run. It is saved before the work starts, so that a killed process can resume."""

    data: DataReference
    settings: tuple[Settings, ...]
    protocol: str
    models: dict[str, str]


def run_to_json(run: Run) -> str:
    header = {"format": "ukx-run", "version": VERSION, "summary": run.summary}
    return json.dumps(header | asdict(run) | {"settings": run.settings and _stored(run.settings)})


def save_run(run: Run) -> Path:
    digest = hashlib.sha256(run.signature.encode()).hexdigest()[:8]
    stamp = run.created[:19].replace(":", "")
    return _write(runs_dir() / f"{stamp}-{digest}.json", run_to_json(run))


def save_plan(plan: Plan) -> Path:
    settings = {"settings": list(map(_stored, plan.settings))}
    content = json.dumps({"format": "ukx-plan", "version": VERSION} | asdict(plan) | settings)
    digest = hashlib.sha256(content.encode()).hexdigest()[:16]
    return _write(runs_dir() / "unfinished" / f"{digest}.json", content)


def saved_runs() -> list[Path]:
    """Newest first."""
    return sorted(runs_dir().glob("*.json"), reverse=True)


def saved_plans() -> list[Path]:
    return sorted((runs_dir() / "unfinished").glob("*.json"))


def open_run(path: Path) -> Run:
    stored = _read(path, "ukx-run")
    try:
        return Run(
            created=stored["created"],
            data=_data(stored["data"]),
            protocol=check_protocol(stored["protocol"]),
            ranker=stored["ranker"],
            settings=_settings(stored["settings"]) if stored["settings"] else None,
            models=stored["models"],
            provenance=stored["provenance"],
            outcomes=tuple(map(_outcome, stored["outcomes"])),
        )
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged: {error!r}.") from error


def open_plan(path: Path) -> Plan:
    stored = _read(path, "ukx-plan")
    try:
        settings = tuple(map(_settings, stored["settings"]))
        return Plan(_data(stored["data"]), settings, stored["protocol"], stored["models"])
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged: {error!r}.") from error


def _write(path: Path, content: str) -> Path:
    """Write, then rename, so that no file is ever half there."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch) / "draft"
            with draft.open("w", encoding="utf-8") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"{path} could not be saved: {error.strerror}. Set UKX_RUNS_DIR to another folder."
        ) from error
    return path


def _read(path: Path, kind: str) -> dict[str, Any]:
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}.") from error
    if not isinstance(stored, dict) or stored.get("format") != kind:
        raise InputError(f"{path} is not a {kind} file.")
    if stored.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"{path} has format version {stored.get('version')}, and this ukx reads versions 1 "
            f"to {VERSION}. Update ukx."
        )
    return stored


def _stored(settings: Settings) -> dict[str, Any]:
    """A profile is kept whole, so that the run can be repeated without its file."""
    taught = {"profile": profile.to_object(settings.profile)} if settings.profile else {}
    return {
        "ranker": settings.ranker,
        "preset": settings.preset,
        "chosen": settings.chosen | taught,
    }


def _settings(stored: dict[str, Any]) -> Settings:
    chosen = stored["chosen"]
    if chosen.get("profile"):
        chosen |= {"profile": profile.from_object(chosen["profile"], "in this run")}
    return Settings.parse(stored["ranker"], stored["preset"], chosen)


def _record(stored: dict[str, Any]) -> Record:
    converted: dict[str, Any] = {
        "gold": None if stored["gold"] is None else parse_gold(stored["gold"]),
        "rejected": tuple(stored.get("rejected", ())),
    }
    return Record(**stored | converted)


def _data(stored: dict[str, Any]) -> DataReference:
    records = stored["records"] and tuple(map(_record, stored["records"]))
    return DataReference(
        stored["name"], stored["split"], stored["size"], stored["fingerprint"], records
    )


def _outcome(stored: dict[str, Any]) -> EvaluatedDocument:
    converted: dict[str, Any] = {
        "gold": parse_gold(stored["gold"]),
        "predictions": tuple(stored["predictions"]),
        "occurrences": None if stored["occurrences"] is None else tuple(stored["occurrences"]),
        "mistakes": tuple(Mistake(**mistake) for mistake in stored["mistakes"]),
    }
    return EvaluatedDocument(**stored | converted)
