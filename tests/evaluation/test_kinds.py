"""The protocols `present` and `absent`, and a paper's table, against examples worked by hand."""

import csv
import io
import json

import pytest

import ukx_core
from ukx_core.evaluation.significance import corrected

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

DATA = [
    (
        "Solar panels, when dust covers the glass, lose power.",
        ["solar panel", "dust", "power", "soiling", "energy yield"],
    ),
    ("Rivers flood the valley.", ["river", "rivers"]),
    ("Bees visit orchards.", ["pollination"]),
]
LISTS = [
    ["soiling", "Solar panels", "glass", "solar panel", "cleaning", "wind", "power", "cover"],
    ["valley", "water", "river"],
    ["bees"],
]
MEASURES = ("F1@5", "F1@10", "F1@M", "F1@O")
# F1 is 2 × correct / (k + gold). Present: the first list is ✓ ✗ ✓ ✗ for 3 gold, and the second
# ✗ ✓ for 1. Absent: the first is ✓ ✗ ✗ for 2, and the third is empty for 1.
WORKED = {
    "present": [(4 / 8 + 2 / 6), (4 / 13 + 2 / 11), (4 / 7 + 2 / 3), (4 / 6 + 0)],
    "absent": [2 / 7, 2 / 12, 2 / 5, 2 / 4],
}


def figures(row):
    return pytest.approx([float(row[name]) / 50 for name in MEASURES], abs=1e-3)


@pytest.mark.parametrize("protocol", WORKED)
def test_the_worked_example_from_python_the_command_and_a_saved_run(protocol, own_runs, ukx):
    report = ukx_core.evaluate(DATA, predictions=LISTS, protocol=protocol)
    (row,) = report.rows()
    assert figures(row) == WORKED[protocol]
    assert (row["documents"], row["left out"], "F1@15" in row) == (2, 0, False)
    assert "F1@M" in report.markdown() and "F1@O" in repr(report)
    assert [each["predicted"] for each in report.documents()] == (
        [4, 2, 0] if protocol == "present" else [3, 0, 0]
    )
    assert report.compare().slices()

    for saved_under in ("standard", "present", "absent"):
        (path,) = ukx_core.evaluate(DATA, predictions=LISTS, protocol=saved_under).save()
        assert (
            figures(ukx_core.evaluate(DATA, [path], protocol=protocol).rows()[0])
            == WORKED[protocol]
        )

    data, tool = own_runs / "data.jsonl", own_runs / "tool.jsonl"
    data.write_text("\n".join(json.dumps({"text": t, "keyphrases": g}) for t, g in DATA))
    tool.write_text("\n".join(json.dumps({"predictions": each}) for each in LISTS))
    done = ukx("evaluate", data, "--predictions", tool, "--protocol", protocol, "--format", "csv")
    assert figures(next(csv.DictReader(io.StringIO(done.out)))) == WORKED[protocol]
    assert f"1 of 3 documents, which have no {protocol} gold" in done.err


def test_a_ranker_says_where_its_list_was_cut_and_a_sweep_agrees(tmp_path):
    with pytest.warns(UserWarning, match="F1@M says little.*cut at 50"):
        (row,) = ukx_core.evaluate(DATA, "tfidf", protocol="present", max_words=1).rows()
    swept = ukx_core.sweep(DATA, "tfidf", protocol="present", max_words=[1, 2])
    assert [swept.rows()[0][name] for name in MEASURES] == [row[name] for name in MEASURES]
    assert swept.figure().save(tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")


def test_data_without_that_kind_of_gold_is_refused():
    with pytest.raises(ukx_core.UkxError, match="No document has absent gold"):
        ukx_core.evaluate(DATA[1:2], "tfidf", protocol="absent")


def test_holms_correction():
    assert corrected([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_a_papers_table_marks_only_gains_that_survive_the_correction():
    data = [(f"Rivers flood valley {n}.", ["river"]) for n in range(40)]

    def right_on(count):
        return [["river" if n < count else "flood"] for n in range(40)]

    # Six gains of six have p = 2 / 64, which is under 0.05 only if it stands alone.
    tools = {
        "base": right_on(20),
        "lucky": right_on(26),
        "better": right_on(40),
        "worse": right_on(0),
    }
    report = ukx_core.evaluate(data, predictions=tools)
    assert report.rows()[1]["p"] < 0.05
    rows = report.markdown(against="base", intervals=True).splitlines()[2:6]
    assert [row.count("†") for row in rows] == [0, 0, 3, 0]
    assert "50.00 ± 16.2" in rows[0]  # 2.023 × 50.64 / √40
    latex = report.latex(against="base")
    assert "correction for 9 tests" in latex and latex.count("†") == 4
    assert "†" not in report.markdown()
    with pytest.raises(ukx_core.UkxError, match="no system 'other'"):
        report.latex(against="other")
