"""Where a command's results go: a file that an interrupted job takes up again, or a stream."""

import json
import os
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ukx_core.errors import InputError
from ukx_core.system import safe_writing
from ukx_core.system.safe_writing import errors_named

_FORMAT = 3
_CHECKPOINT_SECONDS = 1


def open_output(path: Path | None, job: str) -> "Output | Streamed":
    """Open `path`, or standard output without one. Only the same `job` may resume a file."""
    if path is None:
        return Streamed(None)
    with errors_named(path):
        return Streamed(path) if safe_writing.is_stream(path) else Output(path, job)


class Output:
    """A file of results, written as they come.

    They go into FILE itself if that is new. A finished FILE stays until FILE.partial is whole.
    Meanwhile FILE.progress says which job writes which of the two, and how far it has come.
    """

    def __init__(self, path: Path, job: str) -> None:
        self._path, self._job = path, job
        self.documents, self.failures, self._size, self._checksum = 0, 0, 0, 0
        with errors_named(path):
            self._target = safe_writing.target_of(path)
            self._partial, self._progress = self._beside("partial"), self._beside("progress")
            self._lock = self._locked()
            try:
                self._draft = self._partial if self._target.exists() else self._target
                self._resume()
                self._save_progress()  # First, so that no draft is ever taken for a finished file.
                self._file = safe_writing.open_draft(self._draft, self._target)
                self._file.truncate(self._size)
            except BaseException:
                self._unlock()
                raise

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OSError):
            self._file.close()
        with suppress(OSError):
            if not self.documents and self._progress.exists():  # There is nothing to resume.
                self._draft.unlink()
                self._progress.unlink()
        self._unlock()

    def add(self, text: str, *, failed: bool) -> None:
        """Write one document's results."""
        with errors_named(self._path):
            self._write(text)
            self.documents += 1
            self.failures += failed
            if time.monotonic() - self._saved_at >= _CHECKPOINT_SECONDS:
                os.fsync(self._file.fileno())
                self._save_progress()

    def finish(self, text: str | bytes) -> None:
        with errors_named(self._path):
            self._write(text)
            safe_writing.publish(self._file, self._target)
            self._progress.unlink()

    def _write(self, text: str | bytes) -> None:
        self._size += self._file.write(content := _encoded(text))
        self._checksum = zlib.crc32(content, self._checksum)
        self._file.flush()

    def _resume(self) -> None:
        """Take up an unfinished job, if its file still holds what the job wrote.

        The user may have put a file of their own in its place, which must not be cut or deleted.
        """
        if not self._progress.exists():
            return
        try:
            saved = json.loads(self._progress.read_bytes())
            unfinished = self._partial if saved.get("partial") else self._target
            if not (unfinished.exists() and saved["documents"]):
                return
            self._draft = unfinished
            self.documents, self.failures = int(saved["documents"]), int(saved["failures"])
            self._size = int(saved["bytes"])
            self._checksum = _checksum(unfinished, self._size)
            fits = (saved["job"], saved.get("checksum")) == (self._job, self._checksum)
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{self._progress} is damaged. Delete it to start again.") from None
        if not fits:
            raise InputError(
                f"{unfinished} holds an unfinished job with other documents, settings or models, "
                "or was changed since. Name another file, or delete it to start again."
            )

    def _save_progress(self) -> None:
        state = {"format": _FORMAT, "job": self._job, "partial": self._draft == self._partial}
        counts = {"documents": self.documents, "failures": self.failures, "bytes": self._size}
        content = json.dumps(state | counts | {"checksum": self._checksum}).encode()
        safe_writing.write_file(self._progress, content, self._beside("progress-new"))
        self._saved_at = time.monotonic()

    def _beside(self, suffix: str) -> Path:
        return self._target.with_name(f"{self._target.name}.{suffix}")

    def _locked(self) -> FileLock:
        """The system lets go of the lock when the process ends, however that happens."""
        if not self._target.parent.is_dir():
            raise InputError(
                f"{self._path} cannot be written: there is no folder {self._target.parent}."
            )
        lock = FileLock(self._beside("lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"Another run is writing {self._path}. Wait for it, or name another file."
            ) from None
        return lock

    def _unlock(self) -> None:
        self._lock.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


class Streamed:
    """Results written to a device, a pipe or standard output, where a job cannot resume."""

    documents = failures = 0

    def __init__(self, path: Path | None) -> None:
        self._file = path.open("ab") if path else None

    def __enter__(self) -> "Streamed":
        return self

    def __exit__(self, *error: object) -> None:
        if self._file:
            self._file.close()

    def add(self, text: str, *, failed: bool) -> None:
        self._write(text)
        self.documents += 1
        self.failures += failed

    def finish(self, text: str | bytes) -> None:
        self._write(text)

    def _write(self, text: str | bytes) -> None:
        if self._file:
            self._file.write(_encoded(text))
            self._file.flush()
        else:
            sys.stdout.write(text.decode() if isinstance(text, bytes) else text)
            sys.stdout.flush()


def _checksum(path: Path, size: int) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(min(2**20, max(size - file.tell(), 0))):
            checksum = zlib.crc32(block, checksum)
    return checksum


def _encoded(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode(errors="backslashreplace")
