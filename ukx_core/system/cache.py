"""A bounded store of arrays on disk. If it fails, the caller computes the values again."""

import hashlib
import json
import logging
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import safetensors.numpy
from numpy.typing import NDArray

from ukx_core.system import access
from ukx_core.system.paths import cache_dir
from ukx_core.system.variables import size_in_bytes

Arrays = dict[str, NDArray[Any]]

_FORMAT = 1
_DEFAULT_LIMIT_MB = 8192
_MEMORY_LIMIT_MB = 512
_TOUCH_AFTER_SECONDS = 3600
_SCHEMA = """
PRAGMA page_size = 16384; -- Most entries fill many of the default pages, each with its own write.
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF; -- A power cut may damage entries, but their checksums show it.
PRAGMA secure_delete = FAST; -- Some builds overwrite each dropped entry, and log all of that.
CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, checksum INTEGER, value BLOB);
CREATE TABLE IF NOT EXISTS uses (key BLOB PRIMARY KEY, used REAL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_use ON uses (used);
"""
_DAMAGE_ERRORS = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_log = logging.getLogger(__name__)
_warned: set[str] = set()
_lock = threading.Lock()
_connections: dict[Path | None, sqlite3.Connection] = {}


def key(*parts: object) -> bytes:
    """Hash everything that a value depends on into the key to store it under."""
    return hashlib.sha256(json.dumps([_FORMAT, *parts]).encode()).digest()


def load(keys: Sequence[bytes]) -> dict[bytes, Arrays]:
    """Return the entries for these keys, leaving out those that are missing or damaged."""
    found: dict[bytes, Arrays] = {}
    with _database() as database:
        for wanted in keys:
            row = database.execute(
                "SELECT checksum, value FROM entries WHERE key = ?", (wanted,)
            ).fetchone()
            if row and isinstance(row[1], bytes) and _checksum(wanted, row[1]) == row[0]:
                found[wanted] = safetensors.numpy.load(row[1])
        now = time.time()
        database.executemany(
            "UPDATE uses SET used = ? WHERE key = ? AND used < ?",
            [(now, hit, now - _TOUCH_AFTER_SECONDS) for hit in found],
        )
    return found


def save(entries: Mapping[bytes, Arrays]) -> None:
    """Store entries, then drop the least recently used until the cache fits its limit."""
    limit = limit_bytes()
    with _database() as database:
        if not database.execute("PRAGMA database_list").fetchone()[2]:
            limit = min(limit, _MEMORY_LIMIT_MB * 2**20)
        now = time.time()
        values = ((name, safetensors.numpy.save(arrays)) for name, arrays in entries.items())
        rows = ((name, _checksum(name, value), value) for name, value in values)
        database.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows)
        database.executemany("REPLACE INTO uses VALUES (?, ?)", ((name, now) for name in entries))
        while _used_bytes(database) > limit:
            oldest = database.execute("SELECT key FROM uses ORDER BY used LIMIT 16").fetchall()
            if not oldest:
                break
            database.executemany("DELETE FROM entries WHERE key = ?", oldest)
            database.executemany("DELETE FROM uses WHERE key = ?", oldest)


def _checksum(name: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(name))


def clear() -> None:
    with _lock:
        _remove_files()


def _remove_files() -> None:
    if connection := _connections.pop(database_path(), None):
        connection.close()  # Windows cannot delete a file that is open.
    for file in database_path().parent.glob(f"{database_path().name}*"):
        file.unlink()


def database_path() -> Path:
    return cache_dir() / "features.sqlite"


def limit_bytes() -> float:
    return size_in_bytes("UKX_CACHE_LIMIT_MB", _DEFAULT_LIMIT_MB)


def _used_bytes(database: sqlite3.Connection) -> int:
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def _connect(path: Path | None) -> sqlite3.Connection:
    """Open the database. Without a path, or if that fails, open one in memory."""
    try:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        _connections[path] = sqlite3.connect(
            path or ":memory:", timeout=30, check_same_thread=False
        )
        _connections[path].executescript(_SCHEMA)
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        _warn_and_remove_if_damaged(error)
        _connections[path] = sqlite3.connect(":memory:", check_same_thread=False)
        _connections[path].executescript(_SCHEMA)
    return _connections[path]


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    """Run one transaction. If it fails, log that, and let the caller go on with what it has."""
    # An entry can give away the text that it came from, so visitors' entries stay in memory.
    path = database_path() if access.current().uses_disk else None
    with _lock:
        connection = _connections.get(path) or _connect(path)
        try:
            with connection:
                yield connection
        except (sqlite3.Error, UnicodeDecodeError) as error:
            _warn_and_remove_if_damaged(error)


def _warn_and_remove_if_damaged(error: Exception) -> None:
    path = database_path()
    if str(error) not in _warned:
        _warned.add(str(error))
        _log.warning("The cache at %s is not usable (%s); computing without it.", path, error)
    # Our statements are right, so a plain error or unreadable names mean a damaged schema.
    is_damaged = getattr(error, "sqlite_errorname", "").startswith(_DAMAGE_ERRORS)
    if is_damaged or isinstance(error, UnicodeDecodeError):
        with suppress(OSError):
            _remove_files()
