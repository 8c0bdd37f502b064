import csv
import io
import json
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from helpers import EMBEDDED, FIXTURES, write_jsonl
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.evaluation import datasets, paper_table, score_tables, signature, storage
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.jobs import Job
from ukx_core.evaluation.run import compare
from ukx_core.explain.causes import Cause
from ukx_core.failures import Failure, FailureCode
from ukx_core.rankers.fusion import ranker as fusion
from ukx_core.rankers.statistical.firstphrases import FirstPhrases
from ukx_core.system import progress

LABELLED = [
    {"id": "a", "text": "Solar panels need clean glass.", "keyphrases": ["solar panel", "energy"]},
    {"id": "b", "text": "The river floods a village.", "keyphrases": ["river", "village"]},
]


@pytest.fixture
def labelled(tmp_path):
    return write_jsonl(tmp_path / "mine.jsonl", LABELLED)


def test_evaluate_prints_one_object_a_ranker(ukx, labelled):
    done = ukx(
        "evaluate",
        labelled,
        "--ranker",
        "joint",
        "--ranker",
        "agrank",
        "--set",
        "k=3",
        "--format",
        "json",
    )
    joint, agrank = json.loads(done.out)
    assert (joint["ranker"], joint["documents"]) == ("joint", 2)
    assert joint["f1"] == {"5": 75.0, "10": 75.0, "15": 75.0}
    assert joint["candidate_ceiling"] == 75.0
    for part in ("mine.jsonl#2@", "protocol:standard", "k=3,", "bert-base-uncased@", "ukx:"):
        assert part in agrank["signature"]


def test_the_signature_covers_fusions_weights(monkeypatch):
    before = signature.of_ranker(Settings("fusion"), {})
    monkeypatch.setitem(fusion.FITTED["terms"], "rarity", [0, 0, 0])
    after = signature.of_ranker(Settings("fusion"), {})
    assert after != before == signature.Signature.parse(str(before))


def test_table_and_csv_show_the_same_figure(ukx, labelled):
    arguments = ("evaluate", labelled, "--ranker", "tfidf", "--limit", "1")
    (row,) = csv.DictReader(io.StringIO(ukx(*arguments, "--format", "csv").out))
    assert (row["documents"], row["F1@10"]) == ("1", "50.0")
    assert "50.00" in ukx(*arguments).out


def test_another_tools_predictions_are_scored_and_a_missing_document_counts(
    ukx, labelled, tmp_path
):
    other = write_jsonl(
        tmp_path / "other.jsonl", [{"id": "b", "keyphrases": [{"text": "Rivers"}, "village"]}]
    )
    (scored,) = json.loads(
        ukx("evaluate", labelled, "--predictions", other, "--format", "json").out
    )
    assert (scored["f1"]["10"], [f["id"] for f in scored["failures"]]) == (50.0, ["a"])
    write_jsonl(other, [{"id": "zzz", "keyphrases": []}])
    assert "id zzz" in ukx("evaluate", labelled, "--predictions", other).err


def test_a_failing_document_scores_zero_and_is_listed(labelled, monkeypatch):
    score = FirstPhrases.score

    def fragile(self, text):
        if "Solar" in text.raw:
            raise MemoryError("too big")
        return score(self, text)

    monkeypatch.setattr(FirstPhrases, "score", fragile)
    run = Evaluator(datasets.load(str(labelled)), Models.choose()).run(Settings("firstphrases"))
    assert (len(run.outcomes), run.metrics.f1[10]) == (2, 50.0)
    crash = Failure(FailureCode.CRASH, "The ranker crashed in firstphrases: MemoryError: too big.")
    assert run.failures == [("a", crash)]


def test_a_run_says_which_languages_had_no_tagger():
    run = storage.open_run(FIXTURES / "run-v1.json")
    assert run.warnings == []
    provenance = replace(run.provenance, tagger="en_core_web_sm-3.8.0,it_none,pl_none")
    assert "without a tagger (it, pl)" in replace(run, provenance=provenance).warnings[0]


def test_a_saved_run_repeats_after_its_file_is_gone(ukx, labelled):
    done = ukx(
        "evaluate",
        labelled,
        "--ranker",
        "joint",
        "--set",
        "beta=0.4",
        "--protocol",
        "micro",
        "--save",
        "--format",
        "json",
    )
    labelled.unlink()
    saved = done.err.split("Saved ")[1].strip()
    assert ukx("evaluate", "--repeat", saved, "--format", "json").out == done.out


def holds(written, stored):
    """A later version may add fields."""
    if isinstance(stored, dict):
        return all(holds(written[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(written) == len(stored) and all(map(holds, written, stored))
    return written == stored


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_format_version_opens_whole(version):
    stored = json.loads((FIXTURES / f"run-v{version}.json").read_bytes())
    assert stored.pop("version") == version
    run = storage.open_run(FIXTURES / f"run-v{version}.json")
    if version == 1:  # It held each cause as the sentence that the pages show.
        for mistake in (each for outcome in stored["outcomes"] for each in outcome["mistakes"]):
            mistake["cause"] = next(c for c in Cause if c.label == mistake["cause"])
    del stored["summary"]["f1_interval"]  # Two documents are too few for one.
    assert holds(json.loads(storage.run_to_json(run)), stored)
    assert run.data.open().fingerprint == run.data.fingerprint
    plan = storage.open_plan(FIXTURES / f"plan-v{version}.json")
    assert (plan.data, plan.settings) == (run.data, (run.settings,))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": "ukx-run", "version": 99}', "Update ukx"),
        ('{"format": "ukx-run", "version": 1}', "damaged"),
        ("[]", "not a ukx-run"),
        ("{", "cannot be read"),
    ],
)
def test_a_file_that_is_no_readable_run_says_why(tmp_path, content, message):
    (tmp_path / "run.json").write_text(content)
    with pytest.raises(InputError, match=message):
        storage.open_run(tmp_path / "run.json")


def test_exports_escape_names_and_label_published_figures():
    run = storage.open_run(FIXTURES / "run-v1.json")
    named = replace(run, data=replace(run.data, name="50%_of <b>&"))
    assert r"50\%\_of" in paper_table.latex([named])
    assert r"50%\_of \<b\>" in paper_table.markdown([named])
    public = replace(run, ranker="joint", data=replace(run.data, name="inspec", split="test"))
    assert score_tables.objects([public])[0]["published"]["protocol"] == "repeats"
    assert "published on all documents (repeats) | 32.61 | 40.17" in paper_table.markdown([public])
    with pytest.raises(InputError, match="same protocol"):
        compare(run, replace(run, protocol="micro"))


KILLED_HALFWAY = """
import os, sys
from ukx_core.cli import main
from ukx_core.encoding.encoder import Encoder
forward, read = Encoder._forward, []
def until_killed(self, batch, *arguments):
    if len(read) >= 3:
        print(len(read), flush=True)
        os.kill(os.getpid(), 9)
    read.extend(batch)
    return forward(self, batch, *arguments)
Encoder._forward = until_killed
main(sys.argv[1:])
"""


@pytest.mark.not_quick
def test_a_killed_run_resumes_to_the_same_result_and_encodes_nothing_twice(
    ukx, monkeypatch, tmp_path, forward_passes
):
    arguments = ["evaluate", "embedded", "--limit", "6", "--ranker", "joint", "--format", "json"]
    whole = ukx(*arguments).out
    monkeypatch.setenv("UKX_CACHE_DIR", str(tmp_path))
    killed = subprocess.run([sys.executable, "-c", KILLED_HALFWAY, *arguments], capture_output=True)
    assert killed.returncode != 0
    forward_passes.clear()
    assert ukx(*arguments).out == whole
    assert 0 < sum(map(len, forward_passes)) == 6 - int(killed.stdout)


def test_a_job_reports_progress_and_stops_when_cancelled():
    halfway, go_on = threading.Event(), threading.Event()

    def work():
        progress.report("Step", 0, 2)
        progress.report("Step", 1, 2)
        halfway.set()
        go_on.wait()
        return Evaluator(EMBEDDED, Models.choose()).run(Settings("tfidf"))

    job = Job(work)
    halfway.wait()
    assert (job.step, job.fraction, job.seconds_left is None) == ("Step", 0.5, False)
    job.cancel()
    go_on.set()
    job.wait()
    assert (job.error, job.running) == (None, False)
