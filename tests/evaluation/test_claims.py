"""A table claims only what its data supports."""

import json
import warnings
from collections import Counter

import numpy as np
import pytest

import ukx_core
from helpers import EMBEDDED, write_jsonl
from ukx_core.evaluation import fitted, scoring, significance
from ukx_core.profile import fingerprint

GOLD = ["solar panel", "dust", "clean glass"]
TEXT = "Solar panels need clean glass. Dust covers them."


def test_sign_flips_give_the_share_of_sign_patterns_that_sum_as_high():
    # Of the 16 patterns of 1, 2, 3 and 4, two sum to ±10 and two more to ±8.
    assert significance.sign_flip_test(np.array([1.0, 2, 3, 4, 0])) == pytest.approx(
        2 / 16, abs=0.01
    )
    assert significance.sign_flip_test(np.array([-1.0, 2, 3, 4])) == pytest.approx(4 / 16, abs=0.01)
    many = np.array([1.0] * 220 + [-1.0] * 180)  # Their sum is two standard deviations.
    assert significance.sign_flip_test(many) == pytest.approx(0.0455, abs=0.001)


@pytest.mark.parametrize("protocol", list(scoring.PROTOCOLS))
def test_the_documents_contributions_average_to_the_f1(protocol):
    tallies = np.array([[counts] * 3 for counts in ([1, 2, 4], [3, 10, 3], [0, 0, 0], [0, 5, 9])])
    f1 = scoring.measure(tallies, protocol).f1
    assert scoring.contributions(tallies, protocol).mean(axis=0) == pytest.approx(f1)


def test_equal_systems_seldom_have_a_finding():
    random, with_findings = np.random.default_rng(0), 0
    for _ in range(20):
        columns = random.integers(3, size=(60, 12)).tolist()
        data = [
            {"text": TEXT, "keyphrases": GOLD} | dict(zip("abcdefghijkl", own, strict=True))
            for own in columns
        ]
        tools = {name: [GOLD[:n] for n in random.integers(4, size=60)] for name in "AB"}
        with_findings += bool(ukx_core.evaluate(data, predictions=tools).compare().findings())
    assert with_findings <= 3


def test_few_documents_get_no_interval_and_say_so():
    tools = {"A": [GOLD[:1]] * 9, "B": [GOLD] * 9}
    report = ukx_core.evaluate([(TEXT, GOLD)] * 9, predictions=tools)
    assert report.rows()[0]["F1@10 95% interval"] == "too few to judge"
    assert "+50.00 F1@10 (9 documents are too few to judge)" in repr(report)
    assert {row["verdict"] for row in report.compare().slices()} == {"too few to judge"}


def test_documents_without_gold_or_text_are_left_out_and_counted(tmp_path):
    rows = [{"text": TEXT, "keyphrases": GOLD}, {"text": TEXT}, {"text": "", "keyphrases": GOLD}]
    path = write_jsonl(tmp_path / "mine.jsonl", [*rows, {"text": TEXT, "keyphrases": GOLD}])
    path.write_text(path.read_text() + "{broken\n")
    with pytest.warns(UserWarning, match="leave out 3 of 5 documents"):
        report = ukx_core.evaluate(path, "tfidf", predictions={"1": GOLD})
        swept = ukx_core.sweep(path, "tfidf", max_words=[0, 1])
    ranker, tool = report.rows()
    assert [tool[name] for name in ("documents", "left out", "failed", "F1@10")] == [2, 3, 1, 50]
    alone = ukx_core.evaluate([(TEXT, GOLD)] * 2, "tfidf").rows()[0]
    assert ranker["F1@10"] == alone["F1@10"] == swept.rows()[0]["F1@10"]
    assert sum(row["documents"] for row in report.compare().wins()) == 2
    assert [row["F1@10"] is None for row in report.documents()[:5]] == [
        False,
        True,
        True,
        False,
        True,
    ]
    assert "(2, standard)" in report.markdown()


def test_a_short_list_shows_its_length():
    report = ukx_core.evaluate([(TEXT, GOLD)], predictions=[GOLD[:2]])
    assert (report.rows()[0]["P@10"], report.rows()[0]["phrases returned@10"]) == (100, 2)
    assert "phrases returned@10" in repr(report)
    assert "of 15: predictions 2.0 on documents." in report.latex()


def test_the_dev_splits_that_fusion_was_fitted_on_are_known():
    assert fitted.count("fusion", "inspec/dev", 30, None) == 30
    assert fitted.count("fusion", "csl-zh/dev", 1000, None) == 500
    assert fitted.count("fusion", "inspec/test", 30, None) == 0
    assert fitted.count("joint", "inspec/dev", 30, None) == 0


def test_every_export_marks_a_system_that_was_fitted_on_the_data(monkeypatch):
    documents = [(each.text, each.keyphrases) for each in EMBEDDED.documents[:3]]
    known = {"fusion": {"some/dev": [fingerprint(text) for text, _ in documents[:2]]}}
    monkeypatch.setattr(fitted, "_hashes", lambda ranker: known.get(ranker, {}))
    with pytest.warns(UserWarning, match="fusion was fitted on 2 of these documents"):
        report = ukx_core.evaluate(documents, ["fusion", "yake", "firstphrases"])
        swept = ukx_core.sweep(documents, "fusion", diversity=[0, 0.5])
    pair = report.compare()
    tables = (
        report.rows(),
        report.documents(),
        report.phrases(),
        report.errors(),
        pair.totals(),
        pair.slices(),
        swept.rows(),
    )
    exports = [repr(report), pair.figure("gold").svg(), *(table.csv() for table in tables)]
    assert all("fitted on" in each.lower() for each in exports)
    (line,) = (line for line in report.markdown().splitlines() if line.startswith("| fusion"))
    assert "(fitted on documents)" in line and "**" not in line and "**" in report.markdown()


def test_one_judge_finds_the_same_gold_absent_for_a_ranker_and_a_tool():
    text = "Solar-powered buses cross the town. The pumps are robot-based."
    gold = ["bus", "robot", "volcano", "town", "pump"]
    report = ukx_core.evaluate([(text, gold)], "firstphrases", predictions={"tool": [["x y"]]})
    absent = [(row["system"], row["phrase"]) for row in report.errors() if row["cause"] == "absent"]
    assert absent == [("firstphrases", "volcano"), ("tool", "volcano")]
    assert report.documents()[0]["absent gold"] == 1 / 5
    in_phrases = Counter((row["system"], row["cause"]) for row in report.phrases() if row["cause"])
    assert Counter((row["system"], row["cause"]) for row in report.errors()) == in_phrases


def test_every_bar_lists_as_many_examples_as_it_counts():
    pair = ukx_core.evaluate("embedded", ["tfidf", "yake"], limit=5).compare()
    for row in pair.slices():
        count = row["gold"] if row["measure"] == "recall@10" else row["documents"]
        assert len(pair.examples(f"{row['field']}: {row['slice']}")) == count
    assert pair.examples("frequency: 1, wrong phrases")


def test_a_studys_exports_name_its_data_protocol_and_settings(ukx):
    with warnings.catch_warnings(action="error"):
        swept = ukx_core.sweep(
            "embedded", "tfidf", limit=2, protocol="micro", max_words=[1, 2], diversity=0.5
        )
    assert list(swept.rows()[0]) == ["max_words", "F1@5", "F1@10", "F1@15"]
    flags = "--ranker=tfidf --limit=2 --protocol=micro --vary=max_words=1,2 --set=diversity=0.5"
    printed = ukx("sweep", "embedded", *flags.split(), "--format=json").out
    assert ukx("sweep", "embedded", *flags.split(), "--format=csv").out == swept.rows().csv()
    for export in (
        swept.rows().csv(),
        swept.rows().latex(),
        swept.figure().svg(),
        json.dumps(json.loads(printed)[0]),
    ):
        assert all(part in export for part in ("embedded/test", "micro", "diversity=0.5"))
    assert "joint beta=0.3" in ukx_core.ablate("embedded", "joint", limit=1, beta=0.3).csv()


def test_gold_with_a_dash_is_found_in_its_text_however_each_is_typed():
    report = ukx_core.evaluate(
        [("The Navier–Stokes equations hold.", ["Navier-Stokes equations"])], predictions=[["x y"]]
    )
    assert [row["frequency"] for row in report.phrases() if row["gold"]] == [1]
