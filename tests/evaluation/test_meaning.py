import json

import numpy as np
import pytest

import ukx_core
from ukx_core.evaluation import storage
from ukx_core.evaluation.meaning import likeness
from ukx_core.text.languages.english import ENGLISH

DATA = [("Neural networks learn from labelled data.", ["neural networks", "labelled data"])]


def test_a_worked_example():
    matches = np.array([[1, 0.2], [0.6, -0.3], [-0.1, -0.2]])
    found = likeness(matches, ["neural network", "neural net", "soup"], ENGLISH)
    assert found == pytest.approx(((1 + 0.6 + 0) / 3, (1 + 0.2) / 2, 1 - 4 / 5))


def test_a_paraphrase_counts_by_meaning_and_names_its_nearest_gold():
    tools = {"near": [["neural nets"]], "far": [["soup"]], "same": [DATA[0][1]], "none": [[]]}
    report = ukx_core.evaluate(DATA, predictions=tools, semantic=True)
    near, far, same, none = report.rows()
    assert near["F1@10"] == far["F1@10"] == 0
    assert near["semantic P@10"] > 75 > 35 > far["semantic P@10"]
    assert (same["semantic F1@10"], none["semantic F1@10"]) == (100, 0)
    wrong = next(row for row in report.errors() if row["phrase"] == "neural nets")
    assert wrong["nearest gold"] == "neural networks"
    assert "semantic P@10" not in ukx_core.evaluate(DATA, predictions=tools).rows()[0]


def test_a_saved_run_keeps_and_repeats_its_scores_by_meaning(ukx, tmp_path):
    done = ukx("evaluate", "embedded", "--limit=2", "--semantic", "--save", "--format=json")
    (summary,), saved = json.loads(done.out), done.err.split("Saved ")[1].strip()
    assert summary["semantic_f1"]["10"] > summary["f1"]["10"]
    assert (
        storage.open_run(tmp_path / saved).semantic_metrics.repetition[10]
        == summary["repetition"]["10"]
    )
    assert ukx("evaluate", "--repeat", saved, "--format=json").out == done.out
