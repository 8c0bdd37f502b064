"""Saved runs, and plans for runs that have not finished. The format is in docs/evaluation.md."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ukx_core.errors import InputError
from ukx_core.evaluation.run import Plan, Run
from ukx_core.evaluation.score_tables import summary
from ukx_core.saved_format import Json, SavedFormat
from ukx_core.system.paths import runs_dir
from ukx_core.system.safe_writing import errors_named, write_file

_VERSION_1_CAUSES = {
    "absent from the text": "absent", "present but no candidate": "no-candidate",
    "inside a longer candidate": "inside", "around a shorter candidate": "around",
    "listed in another wording": "reworded", "removed by a filter": "filtered",
    "ranked too low": "low", "overlaps a gold phrase": "overlapping",
}  # fmt: skip


def _give_causes_codes(stored: Json) -> None:
    """Version 1 spelled out the cause of a mistake. A plan has none."""
    for outcome in stored.get("outcomes", ()):
        for mistake in outcome["mistakes"]:
            mistake["cause"] = _VERSION_1_CAUSES.get(mistake["cause"], mistake["cause"])


def _leave_as_it_is(stored: Json) -> None:
    """Versions 3 and 4 only add codes, and fields that have a default."""


_MIGRATIONS = (_give_causes_codes, _leave_as_it_is, _leave_as_it_is)
_RUN = SavedFormat("ukx-run", Run, _MIGRATIONS)
_PLAN = SavedFormat("ukx-plan", Plan, _MIGRATIONS)


def run_to_json(run: Run) -> str:
    """Write a run with its summary first. Only other programs read that: ukx recomputes it."""
    opening = {"format": _RUN.name, "version": _RUN.version, "summary": summary(run)}
    return json.dumps(opening | _RUN.dump(run))


def save_run(run: Run) -> Path:
    """Write a run. If the same thing was run before, that file is renewed and keeps its name."""
    identity = hashlib.sha256((ascii(run.signature) + ascii(run.name)).encode()).hexdigest()[:8]
    for path, saved in with_signature_of(run):
        if path.stem.endswith(identity) or run.name in ("", saved.name):
            annotations = tuple(dict.fromkeys(saved.annotations + run.annotations))
            return _write(path, run_to_json(replace(run, name=saved.name, annotations=annotations)))
    stamp = run.created[:19].replace(":", "")
    return _write(runs_dir() / f"{stamp}-{identity}.json", run_to_json(run))


def with_signature_of(run: Run) -> Iterator[tuple[Path, Run]]:
    """Searching a file is far quicker than opening it, so only those that can match are opened."""
    marks = [json.dumps(each).encode() for each in (run.data.fingerprint, str(run.provenance))]
    for path in saved_runs():
        with suppress(InputError):
            content = _read(path)
            if all(mark in content for mark in marks):
                saved = _RUN.parse(content, str(path))
                if saved.signature == run.signature:
                    yield path, saved


def holds_annotations(path: Path) -> bool:
    return bool(re.search(rb'"annotations"\s*:\s*\[\s*\{', _read(path)))


def rename_run(path: Path, name: str) -> None:
    """Change the name in a run's file. The file's own name stays, since programs may use it."""
    _write(path, run_to_json(replace(open_run(path), name=name)))


def delete(path: Path) -> None:
    with errors_named(path):
        path.unlink(missing_ok=True)


def save_plan(plan: Plan) -> Path:
    content = json.dumps(_PLAN.dump(plan))
    digest = hashlib.sha256(content.encode()).hexdigest()[:16]
    return _write(runs_dir() / "unfinished" / f"{digest}.json", content)


def saved_runs() -> list[Path]:
    """List the saved runs, newest first."""
    return sorted(runs_dir().glob("*.json"), reverse=True)


def saved_plans() -> list[Path]:
    return sorted((runs_dir() / "unfinished").glob("*.json"))


def open_run(path: Path) -> Run:
    return _RUN.parse(_read(path), str(path))


def open_plan(path: Path) -> Plan:
    return _PLAN.parse(_read(path), str(path))


def _write(path: Path, content: str) -> Path:
    try:
        with errors_named(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, content.encode())
    except InputError as error:
        raise InputError(f"{error} Set UKX_RUNS_DIR to another folder.") from error
    return path


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
