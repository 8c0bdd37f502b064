"""Saved runs, and plans for runs that have not finished. The format is in docs/evaluation.md."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from ukx_core.errors import InputError, UkxError
from ukx_core.evaluation import schema
from ukx_core.evaluation.run import Run
from ukx_core.evaluation.schema import VERSION, Plan
from ukx_core.system.paths import runs_dir
from ukx_core.system.safe_writing import errors_named, write_file

Opened = TypeVar("Opened")


def run_to_json(run: Run) -> str:
    return json.dumps({"format": "ukx-run", "version": VERSION} | schema.from_run(run))


def save_run(run: Run) -> Path:
    digest = hashlib.sha256(ascii(run.signature).encode()).hexdigest()[:8]
    stamp = run.created[:19].replace(":", "")
    return _write(runs_dir() / f"{stamp}-{digest}.json", run_to_json(run))


def save_plan(plan: Plan) -> Path:
    content = json.dumps({"format": "ukx-plan", "version": VERSION} | schema.from_plan(plan))
    digest = hashlib.sha256(content.encode()).hexdigest()[:16]
    return _write(runs_dir() / "unfinished" / f"{digest}.json", content)


def saved_runs() -> list[Path]:
    """Newest first."""
    return sorted(runs_dir().glob("*.json"), reverse=True)


def saved_plans() -> list[Path]:
    return sorted((runs_dir() / "unfinished").glob("*.json"))


def open_run(path: Path) -> Run:
    return _read(path, "ukx-run", schema.to_run)


def open_plan(path: Path) -> Plan:
    return _read(path, "ukx-plan", schema.to_plan)


def _write(path: Path, content: str) -> Path:
    try:
        with errors_named(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content.encode())
    except InputError as error:
        raise InputError(f"{error} Set UKX_RUNS_DIR to another folder.") from error
    return path


def _read(path: Path, kind: str, convert: Callable[[dict[str, Any]], Opened]) -> Opened:
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path} cannot be read: {error}.") from error
    if not isinstance(stored, dict) or stored.get("format") != kind:
        raise InputError(f"{path} is not a {kind} file.")
    if isinstance(version := stored.get("version"), int) and version > VERSION:
        raise InputError(
            f"{path} has format version {version}, and this ukx reads versions 1 to {VERSION}. "
            "Update ukx."
        )
    try:
        return convert(stored)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"{path} is damaged at {place}. {first['msg']}.") from error
    except UkxError as error:
        raise InputError(f"{path} is damaged. {error}") from error
