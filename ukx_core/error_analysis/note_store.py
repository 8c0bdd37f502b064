"""Where an analyst's tags and notes are kept: apart from the runs, and written one at a time.

The format is in docs/error_analysis.md. Every released version must open: tests/fixtures has one
file of each.
"""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from ukx_core.errors import InputError, UkxError
from ukx_core.evaluation import storage
from ukx_core.evaluation.run import Annotation, Run
from ukx_core.system.paths import runs_dir
from ukx_core.text.languages import by_code

Change = Callable[[Annotation], Annotation]

_VERSION = 1
# All columns but `data` hold JSON, which tells the id 2 from "2" and takes any string.
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS notes (
    data TEXT, document TEXT, phrase TEXT, tags TEXT, note TEXT,
    PRIMARY KEY (data, document, phrase)
);
CREATE TABLE IF NOT EXISTS taken_in (digest TEXT PRIMARY KEY);
PRAGMA user_version = {_VERSION};
"""


class StoreError(InputError):
    """The file of notes cannot be read or written."""


@dataclass(frozen=True)
class NoteKey:
    """What a note is about. It names no system, so that every system finds the note."""

    data: str
    """A benchmark's name and split, or a hash of the text for a user's own document."""
    id: str | int
    phrase: str | None
    """None stands for the document itself."""
    language: str

    @classmethod
    def of(cls, run: Run, position: int, phrase: str | None) -> "NoteKey":
        outcome, own = run.outcomes[position], run.data.documents
        data = _digest(own[position].text) if own else run.data.title
        return cls(data, outcome.id, phrase, outcome.language)

    def is_about(self, phrase: str | None) -> bool:
        """Two wordings with the same stems are one phrase."""
        if phrase is None or self.phrase is None:
            return phrase == self.phrase
        language = by_code(self.language)
        return language.stem_phrase(phrase) == language.stem_phrase(self.phrase)


class NoteStore:
    """An SQLite file in a folder of saved runs. Without a folder, the notes stay in memory."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder / "notes.sqlite" if folder else None
        self._memory = sqlite3.connect(":memory:", check_same_thread=False)
        self._lock = threading.Lock()
        self._files_seen: set[tuple[Path, int]] = set()

    @classmethod
    def on_disk(cls) -> "NoteStore":
        return cls(runs_dir())

    def notes_on(self, *runs: Run) -> list[tuple[int, Annotation]]:
        """Return the notes on the documents that these runs share, each with its position."""
        self.take_in_saved_runs()
        rows: list[tuple[str, ...]] = []
        taken_in: set[str] = set()
        if self._path is None or self._path.exists():
            with self._connection() as database:
                rows = database.execute("SELECT * FROM notes ORDER BY rowid").fetchall()
                taken_in = {digest for (digest,) in database.execute("SELECT * FROM taken_in")}
        notes = [(data, _parsed(*fields)) for data, *fields in rows]
        # A run from another folder shows the notes of its file without changing the store.
        for key, note in (each for run in runs for each in _notes_in_file(run)):
            if _digest([key.data, *astuple(note)]) not in taken_in:
                notes.append((key.data, note))
        positions = {outcome.id: place for place, outcome in enumerate(runs[0].outcomes)}
        return [
            (positions[note.id], note)
            for data, note in notes
            if note.id in positions and NoteKey.of(runs[0], positions[note.id], None).data == data
        ]

    def change(self, key: NoteKey, change: Change) -> None:
        """Apply `change` to the note as it stands now, whoever has written it since it was read."""
        with self._connection() as database:
            database.execute("BEGIN IMMEDIATE")
            _change(database, key, change)

    def take_in_saved_runs(self) -> None:
        """Copy the notes that run files hold. Each is copied once, so a deleted one stays so."""
        for path in self._path.parent.glob("*.json") if self._path else ():
            # The list of saved runs reports a damaged file.
            with suppress(OSError, UkxError):
                if (version := (path, path.stat().st_mtime_ns)) not in self._files_seen:
                    if storage.holds_annotations(path):
                        self.take_in(storage.open_run(path))
                    self._files_seen.add(version)

    def take_in(self, run: Run) -> None:
        for key, note in _notes_in_file(run):
            with self._connection() as database:
                digest = _digest([key.data, *astuple(note)])
                added = database.execute("INSERT OR IGNORE INTO taken_in VALUES (?)", [digest])
                if added.rowcount:
                    _change(database, key, note.added_to)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """What is done inside is one transaction."""
        if self._path is None:
            with self._lock, self._memory:
                yield _with_tables(self._memory)
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path)) as database, database:
                yield _with_tables(database)
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"The notes in {self._path} cannot be used: {reason}.") from error


def _with_tables(database: sqlite3.Connection) -> sqlite3.Connection:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > _VERSION:
        raise sqlite3.DatabaseError(f"their format has version {version}, so update ukx")
    if version == 0:
        database.executescript(_SCHEMA)
    return database


def _change(database: sqlite3.Connection, key: NoteKey, change: Change) -> None:
    document = (key.data, json.dumps(key.id))
    rows = database.execute("SELECT * FROM notes WHERE data = ? AND document = ?", document)
    note = Annotation(key.id, key.phrase)
    for earlier in [_parsed(*fields) for _, *fields in rows]:
        if key.is_about(earlier.phrase):
            note = replace(earlier.added_to(note), phrase=earlier.phrase)
            database.execute(
                "DELETE FROM notes WHERE data = ? AND document = ? AND phrase = ?",
                (*document, json.dumps(earlier.phrase)),
            )
    note = change(note)
    if note.tags or note.note.strip():
        fields = map(json.dumps, astuple(note))
        database.execute("INSERT INTO notes VALUES (?, ?, ?, ?, ?)", (key.data, *fields))


def _parsed(*fields: str) -> Annotation:
    identity, phrase, tags, note = map(json.loads, fields)
    return Annotation(identity, phrase, tuple(tags), note)


def _notes_in_file(run: Run) -> list[tuple[NoteKey, Annotation]]:
    positions = {outcome.id: place for place, outcome in enumerate(run.outcomes)}
    return [(NoteKey.of(run, positions[each.id], each.phrase), each) for each in run.annotations]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
