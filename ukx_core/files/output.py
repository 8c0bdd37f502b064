"""A file of results that an interrupted job takes up again."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ukx_core.errors import InputError

_FORMAT = 1
_CHECKPOINT_SECONDS = 1


class Output:
    """Until it is finished, FILE.progress says which job wrote FILE and how far it is whole."""

    def __init__(self, path: Path, job: str) -> None:
        self._path, self._job = path, job
        self._progress = path.with_name(f"{path.name}.progress")
        self.documents, self.failures, self._size = 0, 0, 0
        with self._errors_named():
            self._lock = _locked(path)
            if self._progress.exists() and path.exists():
                self._resume()
            self._file = path.open("ab")
            self._checkpoint()  # First, so that a folder that cannot be written costs nothing.
            self._file.truncate(self._size)

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OSError):
            self._file.close()
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def add(self, text: str, *, failed: bool) -> None:
        """One document's results."""
        with self._errors_named():
            self._write(text)
            self.documents += 1
            self.failures += failed
            if time.monotonic() - self._saved_at >= _CHECKPOINT_SECONDS:
                self._checkpoint()

    def finish(self, text: str | bytes) -> None:
        with self._errors_named():
            self._write(text)
            self._file.close()
            self._progress.unlink()

    def _write(self, text: str | bytes) -> None:
        data = text if isinstance(text, bytes) else text.encode(errors="backslashreplace")
        self._size += self._file.write(data)
        self._file.flush()

    def _resume(self) -> None:
        try:
            saved = json.loads(self._progress.read_bytes())
            fits = saved["job"] == self._job and saved["bytes"] <= self._path.stat().st_size
        except (ValueError, KeyError, TypeError):
            fits = False
        if not fits:
            raise InputError(
                f"{self._path} holds an unfinished job with other documents, settings or models, "
                "or was changed since. Name another file, or delete it to start again."
            )
        self.documents, self.failures = saved["documents"], saved["failures"]
        self._size = saved["bytes"]

    def _checkpoint(self) -> None:
        os.fsync(self._file.fileno())
        state = {"documents": self.documents, "failures": self.failures, "bytes": self._size}
        fresh = self._progress.with_suffix(".progress-new")
        fresh.write_text(json.dumps({"format": _FORMAT, "job": self._job} | state))
        fresh.replace(self._progress)
        self._saved_at = time.monotonic()

    @contextmanager
    def _errors_named(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"{self._path} cannot be written: {error.strerror}.") from error


def _locked(path: Path) -> FileLock:
    """The system lets go of it when the process ends, however that happens."""
    if not path.parent.is_dir():
        raise InputError(f"{path} cannot be written: there is no folder {path.parent}.")
    lock = FileLock(path.with_name(f"{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another run is writing {path}. Wait for it, or name another file."
        ) from None
    return lock


class Printed:
    """The same on standard output, where a job always starts from the first document."""

    documents = failures = 0

    def __enter__(self) -> "Printed":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def add(self, text: str, *, failed: bool) -> None:
        print(text, end="", flush=True)
        self.documents += 1
        self.failures += failed

    def finish(self, text: str | bytes) -> None:
        print(text.decode() if isinstance(text, bytes) else text, end="", flush=True)
