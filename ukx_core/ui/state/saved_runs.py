"""A visitor's saved runs and notes: on disk for the owner, and in memory for anyone else."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from ukx_core.error_analysis.note_store import NoteStore
from ukx_core.errors import InputError
from ukx_core.evaluation import storage
from ukx_core.evaluation.run import Run
from ukx_core.evaluation.scoring import DEPTH
from ukx_core.ui.hosting import memory


@dataclass(frozen=True)
class ListedRun:
    outline: Run
    """The run without its documents and outcomes, which are large."""
    f1: float
    documents: int
    is_fitted: bool

    @classmethod
    def of(cls, run: Run) -> "ListedRun":
        outline = replace(run, outcomes=(), data=replace(run.data, documents=None), annotations=())
        return cls(outline, run.metrics.f1[10], len(run.scored), bool(run.fitted_on))


class SavedRuns:
    """A run's key is its file's name, or a random word if it has no file."""

    def __init__(self, account: memory.Account) -> None:
        self._account, self.on_disk = account, not account.is_limited
        self._in_memory: dict[str, Run] = {}
        self.notes = NoteStore.on_disk() if self.on_disk else NoteStore(None)

    def listed(self) -> tuple[dict[str, ListedRun], list[str]]:
        """Return the runs by their keys, newest first, and what is wrong with the other files."""
        found = {key: ListedRun.of(run) for key, run in self._in_memory.items()}
        problems = []
        for key, path in self._files().items():
            with suppress(FileNotFoundError):  # It was just deleted.
                listed = _listed_file(path, path.stat().st_mtime_ns)
                if isinstance(listed, str):
                    problems.append(listed)
                else:
                    found[key] = listed
        newest_first = sorted(found, key=lambda key: found[key].outline.created, reverse=True)
        return {key: found[key] for key in newest_first}, problems

    def open(self, key: str) -> Run:
        return self._in_memory.get(key) or storage.open_run(self._path_of(key))

    def keep(self, run: Run) -> None:
        """A run with the signature of a saved one takes its place and its name, if it is newer."""
        kept = storage.with_signature_of(run) if self.on_disk else self._in_memory.items()
        key, same = next(((k, r) for k, r in kept if r.signature == run.signature), (None, None))
        if same and same.created >= run.created:
            return
        run = replace(run, name=same.name) if same else run
        if self.on_disk:
            storage.save_run(run)
        else:
            self._hold(str(key or secrets.token_hex(4)), run)

    def rename(self, key: str, name: str) -> None:
        if key in self._in_memory:
            self._hold(key, replace(self._in_memory[key], name=name))
        else:
            storage.rename_run(self._path_of(key), name)

    def delete(self, key: str) -> None:
        """The notes on its errors stay, also those that only its file held."""
        if self._in_memory.pop(key, None) is None:
            self.notes.take_in(self.open(key))
            storage.delete(self._path_of(key))

    def _hold(self, key: str, run: Run) -> None:
        self._account.hold(run, size_of_run(run.data.size))
        self._in_memory[key] = run

    def _files(self) -> dict[str, Path]:
        return {path.name: path for path in storage.saved_runs()} if self.on_disk else {}

    def _path_of(self, key: str) -> Path:
        if path := self._files().get(key):
            return path
        raise InputError("That run is no longer saved.")


@lru_cache(maxsize=4096)
def _listed_file(path: Path, modified: int) -> ListedRun | str:
    try:
        return ListedRun.of(storage.open_run(path))
    except InputError as error:
        return str(error)


def size_of_run(documents: int) -> int:
    return memory.of_phrases(DEPTH * documents)
