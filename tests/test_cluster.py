"""A real scheduler and two real workers, on loopback."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import distributed
import pytest

from helpers import FIXTURES, write_jsonl
from ukx_core.evaluation import datasets

pytestmark = pytest.mark.not_quick

RECORDS = datasets.load("embedded").documents


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Its workers have a cache of their own, so they must compute what they return."""
    folder = tmp_path_factory.mktemp("cluster")
    variables = os.environ | {"UKX_CACHE_DIR": str(folder), "OMP_NUM_THREADS": "1"}
    common = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    common.append(f"--scheduler-file={folder / 'scheduler.json'}")
    dask = str(Path(sys.executable).with_name("dask"))
    commands = [["scheduler", "--port=0"], *[["worker", "--nthreads=1", "--no-nanny"]] * 2]
    processes = [subprocess.Popen([dask, *own, *common], env=variables) for own in commands]
    try:
        with distributed.Client(
            scheduler_file=str(folder / "scheduler.json"), timeout=60
        ) as client:
            client.wait_for_workers(2, timeout=60)
            yield client
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def documents(tmp_path):
    texts = [" ".join(document.text.split()[:30]) for document in RECORDS] + [" "]
    return write_jsonl(tmp_path / "in.jsonl", [{"id": n, "text": t} for n, t in enumerate(texts)])


def test_evaluate_on_a_cluster_equals_one_process(ukx, cluster):
    command = ("evaluate", "embedded", "--limit", 6, "--ranker", "tfidf", "--ranker", "fusion")
    command += ("--profile", FIXTURES / "profile-v1.json")
    spread = ukx(*command, "--format", "json", "--scheduler", cluster.scheduler.address)
    assert json.loads(spread.out) == json.loads(ukx(*command, "--format", "json").out)


def test_a_sweep_on_a_cluster_equals_one_process(ukx, cluster):
    command = ("sweep", "embedded", "--limit", 6, "--ranker", "tfidf", "--format", "json")
    command += ("--vary", "candidates", "--vary", "max_words=1,3")
    spread = ukx(*command, "--scheduler", cluster.scheduler.address)
    assert json.loads(spread.out) == json.loads(ukx(*command).out)


def test_a_worker_s_error_is_one_line(ukx, cluster, documents):
    done = ukx("extract", documents, "--device", "abacus", "--scheduler", cluster.scheduler.address)
    assert done.status == 2 and "ukx: Unknown device 'abacus'" in done.err


def test_the_output_is_the_same_when_a_worker_is_killed(ukx, cluster, documents):
    command = ("extract", documents, "--ranker", "agrank", "--set", "df_theta=2", "--format=jsonl")
    killed = documents.with_name("killed")

    class DieHalfway(distributed.WorkerPlugin):
        """Kills the first worker to start a third group, with it in hand. There are eight or so."""

        started = 0

        def transition(self, key, start, finish, **details):
            if finish == "executing" and key.startswith("Ranking"):
                self.started += 1
                if self.started == 3:
                    with suppress(FileExistsError):
                        killed.mkdir()
                        os.kill(os.getpid(), signal.SIGKILL)

    cluster.register_plugin(DieHalfway())
    alone, spread = ukx(*command), ukx(*command, "--scheduler", cluster.scheduler.address)
    assert killed.exists() and len(cluster.nthreads()) == 1
    assert (spread.status, spread.out) == (alone.status, alone.out)
    assert len(spread.out.splitlines()) == len(RECORDS) + 1


def test_local_workers_count_document_frequency_over_all_documents(ukx, documents):
    command = ("extract", documents, "--ranker", "tfidf", "--format", "csv")
    assert ukx(*command, "--workers", 2).out == ukx(*command).out


def test_without_dask_the_flags_say_what_to_install(ukx, documents, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install" in ukx("extract", documents, "--workers", 2).err
