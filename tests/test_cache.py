import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import ukx_core
from ukx_core.system import cache

TEXT = "Solar panels need clean glass."
KEY = cache.key("a")
ENTRY = {"values": np.arange(4.0)}


def test_a_text_is_read_by_the_model_once(empty_cache, forward_passes):
    first = ukx_core.extract(TEXT, "agrank")
    assert forward_passes
    forward_passes.clear()
    assert ukx_core.extract(TEXT, "agrank") == first
    assert not forward_passes


def test_a_damaged_entry_is_recomputed(empty_cache, forward_passes):
    first = ukx_core.extract(TEXT, "joint")
    with closing(sqlite3.connect(cache.database_path())) as database, database:
        database.execute("UPDATE entries SET value = zeroblob(length(value))")
    assert ukx_core.extract(TEXT, "joint") == first
    assert len(forward_passes) == 2


def test_a_damaged_file_is_replaced(empty_cache):
    empty_cache.mkdir()
    cache.database_path().write_bytes(b"not a database" * 100)
    cache.save({KEY: ENTRY})
    cache.save({KEY: ENTRY})
    assert cache.load([KEY])[KEY]["values"].tolist() == [0, 1, 2, 3]


def test_a_folder_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    expected = ukx_core.extract(TEXT, "joint")
    (tmp_path / "file").touch()
    monkeypatch.setenv("UKX_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert ukx_core.extract(TEXT, "joint") == expected


def test_a_full_disk_costs_only_time(empty_cache, caplog):
    cache._connect(cache.database_path()).execute("PRAGMA max_page_count = 1")
    assert [k.text for k in ukx_core.extract(f"{TEXT} " * 5, "joint")] != []
    assert "full" in caplog.text


def test_the_oldest_entries_go_when_the_limit_is_reached(empty_cache, monkeypatch):
    monkeypatch.setenv("UKX_CACHE_LIMIT_MB", "1")
    keys = [cache.key(number) for number in range(100)]
    for key in keys:
        cache.save({key: {"values": np.zeros(4000)}})
    kept = list(cache.load(keys))
    assert 0 < len(kept) <= 32
    assert kept == keys[-len(kept) :]


def test_a_lower_limit_does_not_write_the_dropped_entries_once_more(empty_cache, monkeypatch):
    for number in range(40):
        cache.save({cache.key(number): {"values": np.ones(2**17)}})  # Each has 1 MB.
    monkeypatch.setenv("UKX_CACHE_LIMIT_MB", "2")
    cache._connections[cache.database_path()].execute("PRAGMA wal_checkpoint(TRUNCATE)")
    cache.save({KEY: {"values": np.ones(1)}})
    assert Path(f"{cache.database_path()}-wal").stat().st_size < 5 * 2**20


def test_the_cache_command_shows_and_clears_but_leaves_saved_runs(ukx, empty_cache):
    saved = ukx("evaluate", "embedded", "--limit", "1", "--ranker", "tfidf", "--save").err
    cache.save({KEY: {"values": np.zeros(2**18)}})
    assert float(ukx("cache").out.split("MB)")[1].split()[0]) >= 2
    assert ukx("cache", "clear", "--all").out.split("MB)")[1].split()[0] == "0.00"
    assert cache.load([KEY]) == {}
    assert Path(saved.split("Saved ")[1].strip()).is_file()


def test_the_connection_is_closed_before_the_files_go(empty_cache):
    connection = cache._connect(cache.database_path())
    cache.clear()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")
