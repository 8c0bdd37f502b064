import csv
import io
import json

import pytest

import ukx_core
from helpers import SAMPLE, write_jsonl

SOLAR = "Solar panels need clean glass."


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_jsonl_keeps_ids_and_order_and_equals_the_api(ukx, tmp_path):
    path = write_jsonl(
        tmp_path / "in.jsonl", [{"id": "z", "text": SAMPLE}, {"id": 0, "text": SOLAR}]
    )
    done = ukx("extract", path, "--ranker", "joint", "--set", "lambda=0.5", "--format", "jsonl")
    first, second = lines(done.out)
    assert (done.status, first["id"], second["id"]) == (0, "z", 0)
    assert first["keyphrases"] == [
        {"text": k.text, "score": k.score, "spans": [list(span) for span in k.spans]}
        for k in ukx_core.extract(SAMPLE, "joint", lambda_=0.5)
    ]
    assert "bert-base-uncased on" in done.err


def test_documents_given_together_are_the_collection(ukx, tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    paths[0].write_text(SOLAR)
    paths[1].write_text("Solar panels are cheap for farmers.")
    done = ukx(
        "extract",
        *paths,
        "--ranker",
        "agrank",
        "--set",
        "df_theta=2",
        "--top",
        "all",
        "--format",
        "json",
    )
    found = [[k["text"] for k in document["keyphrases"]] for document in json.loads(done.out)]
    assert found == [["clean glass"], ["farmers"]]


@pytest.mark.parametrize("content", [SOLAR, json.dumps({"id": 1, "text": SOLAR})])
def test_standard_input_as_text_or_json_lines(ukx, monkeypatch, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    table = ukx("extract", "-", "--ranker", "firstphrases", "--top", "1").out
    assert "Solar panels" in table and "glass" not in table


def test_one_bad_document_does_not_cost_the_others(ukx, tmp_path):
    path = tmp_path / "in.jsonl"
    path.write_text(f'{{"id": "a", "text": " "}}\n{{broken\n{{"id": "c", "text": "{SOLAR}"}}\n')
    done = ukx("extract", path, "--format", "jsonl")
    empty, broken, good = lines(done.out)
    assert done.status == 1
    assert (empty["error"], empty["keyphrases"]) == ("The text is empty.", [])
    assert "Line 2" in broken["error"] and "Line 2" in done.err
    assert len(good["keyphrases"]) == 2


def test_csv_cells_are_never_formulas(ukx, tmp_path):
    path = write_jsonl(tmp_path / "in.jsonl", [{"id": "=SUM(A1)", "text": SOLAR}])
    rows = list(csv.DictReader(io.StringIO(ukx("extract", path, "--format", "csv").out)))
    assert [(row["id"], row["rank"]) for row in rows] == [("'=SUM(A1)", "1"), ("'=SUM(A1)", "2")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt cannot be read"),
        (["-", "--set", "min_words=0"], "from 1 to 10"),
    ],
)
def test_errors_are_one_line(ukx, arguments, message):
    done = ukx("extract", *arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
