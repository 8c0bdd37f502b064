import io
import json
import tracemalloc
from unittest.mock import Mock

import pytest

from helpers import write_jsonl
from ukx_core.cli import extract_command
from ukx_core.corpus import local
from ukx_core.files import output, reading
from ukx_core.files.spool import Spool

TEXTS = [f"Solar panels need clean glass in {town}." for town in ("Lima", "Oslo", "Pune", "Nome")]


@pytest.fixture
def documents(tmp_path):
    texts = [" ", *TEXTS]
    return write_jsonl(tmp_path / "in.jsonl", [{"id": n, "text": t} for n, t in enumerate(texts)])


@pytest.fixture
def interrupt(monkeypatch, ukx):
    """Runs a command that is stopped after three documents."""

    def run(*arguments):
        spell = extract_command._spell

        def stopping(document, *rest):
            if document.id == 3:
                raise KeyboardInterrupt
            return spell(document, *rest)

        with monkeypatch.context() as patch:
            patch.setattr(extract_command, "_spell", stopping)
            patch.setattr(output, "_CHECKPOINT_SECONDS", 0)
            assert ukx(*arguments).status == 130

    return run


@pytest.mark.parametrize("style", ["jsonl", "json", "csv", "table"])
def test_an_interrupted_job_goes_on_where_it_stopped(ukx, interrupt, documents, tmp_path, style):
    command, path = ("extract", documents, "--ranker", "tfidf", "--format", style), tmp_path / "out"
    interrupt(*command, "--output", path)
    assert "Oslo" in path.read_text() and "Pune" not in path.read_text()
    with path.open("a") as file:
        file.write("half a li")
    resumed = ukx(*command, "--output", path)
    assert "Resuming after 3 of 5" in resumed.err
    assert resumed.status == 1, "the failure before the interruption still counts"
    assert path.read_text() == ukx(*command).out
    assert not list(tmp_path.glob("out.*"))


def test_another_job_leaves_an_unfinished_file_alone(ukx, interrupt, documents, tmp_path):
    command = ("extract", documents, "--ranker", "tfidf", "--output", tmp_path / "out")
    interrupt(*command)
    before = (tmp_path / "out").read_text()
    refused = ukx(*command, "--top", "1")
    assert refused.status == 2 and "unfinished job" in refused.err
    assert (tmp_path / "out").read_text() == before


def test_the_output_is_never_written_over_or_among_the_input(ukx, documents):
    for path, target in ((documents, documents), (documents.parent, documents.parent / "out")):
        assert "among the documents" in ukx("extract", path, "--output", target).err
    assert len(documents.read_text().splitlines()) == 5


def test_json_lines_in_blocks_equal_the_whole_file(documents, monkeypatch):
    documents.write_bytes(documents.read_bytes().replace(b"\n", b"\r\n\r\n") + b"{broken\r\n")
    whole = reading.read_path(str(documents))
    monkeypatch.setattr(reading, "_BLOCK_BYTES", 50)
    assert reading.read_path(str(documents)) == whole
    assert "Line 11" in whole[-1].error
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(documents.read_bytes())))
    assert reading.read_path("-")[:-1] == whole[:-1]


def test_ten_times_the_documents_take_no_more_memory_to_read(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "_BLOCK_BYTES", 2**16)

    def peak(count):
        path = write_jsonl(tmp_path / "in.jsonl", [{"text": TEXTS[0] * 50}] * count)
        tracemalloc.start()
        try:
            assert len(Spool(reading.stream_paths([str(path)]))) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2000) < 1.5 * peak(200)


def test_tagging_ahead_as_for_a_gpu_gives_the_same_output(ukx, documents, monkeypatch):
    expected = ukx("extract", documents, "--format", "json").out
    monkeypatch.setattr(local.Corpus, "_is_on_gpu", lambda *_: True)
    monkeypatch.setattr(local, "_WORDS_TOGETHER_ON_GPU", 10)
    assert ukx("extract", documents, "--format", "json").out == expected
    assert len(json.loads(expected)) == 5


@pytest.mark.parametrize("documents_done", [0, 3])
def test_a_leftover_progress_file_never_costs_a_file_that_was_written_since(
    ukx, interrupt, documents, tmp_path, monkeypatch, documents_done
):
    path, progress = tmp_path / "out", tmp_path / "out.progress"
    command = ("extract", documents, "--ranker", "tfidf", "--output", path)
    interrupt(*command)
    if not documents_done:
        progress.write_text(
            json.dumps(json.loads(progress.read_text()) | {"documents": 0, "bytes": 0})
        )
    path.write_text(mine := "My own notes.\n" * 500)
    monkeypatch.setattr(extract_command, "_spell", Mock(side_effect=KeyboardInterrupt))
    assert ukx(*command).status in (2, 130)
    assert path.read_text() == mine
