"""Cells that say nothing, and cells that say several things."""

import pytest

import ukx_core
from ukx_core.collection_analysis.columns import as_value
from ukx_core.collection_analysis.groups import members_of
from ukx_core.files.non_answers import is_non_answer

NON_ANSWERS = """NA|N/A.|None|No comment|No further comments, thanks|Nothing to add|Not applicable
|[deleted]|NULL|#N/A|<missing>|I don't know|keine Angabe|R.A.S.|n.v.t.|暂无|(blank)|--"""


@pytest.mark.parametrize("text", NON_ANSWERS.split("|"))
def test_a_non_answer_is_recognised(text):
    assert is_non_answer(text)


@pytest.mark.parametrize(
    "text", ["No parking", "Nothing works", "Missing books", "NASA", "#parking", "没有停车位"]
)
def test_a_short_answer_is_not(text):
    assert not is_non_answer(text)


@pytest.mark.parametrize(
    ("cells", "groups"),
    [
        (["Bus;Train", "train; Bus", "Train"], {"Bus": [0, 1], "Train": [0, 1, 2]}),
        (["Bus, Train", "Train", "Bus"], {"Bus": [0, 2], "Train": [0, 1]}),
        (["['Bus', 'Train']", ["Bus"]], {"Bus": [0, 1], "Train": [0]}),
        (["Lyon, France", "Nice, France"], {"Lyon, France": [0], "Nice, France": [1]}),
        (["1", "1.0", 1.0, "1.5"], {"1": [0, 1, 2], "1.5": [3]}),
    ],
)
def test_a_document_is_in_each_group_that_its_cell_names(cells, groups):
    assert members_of(dict(enumerate(map(as_value, cells)))) == groups


def test_two_groups_are_compared_directly_and_non_answers_are_left_out():
    subjects = {"a": "cold soup", "b": "slow lifts", "c": "cold soup", "a;b": "dark rooms"}
    rows = [
        {"text": f"We mind the {subjects[team]}, {n}.", "team": team}
        for team in subjects
        for n in range(12)
    ]
    rows.append({"text": "No comment", "team": "a"})
    found = ukx_core.overview(rows, by="team", between=("A", "b"), ranker="tfidf")
    assert [(g.value, g.size, g.phrases, g.counts_elsewhere) for g in found.groups] == [
        ("a", 12, ["cold soup"], [0]), ("b", 12, ["slow lifts"], [0]),
    ]  # fmt: skip
    assert found.to_dict()["left_out"] == [48]
    with pytest.raises(ukx_core.UkxError, match=r"no group “d”. Its groups are a, b, c"):
        ukx_core.overview(rows, by="team", between=("a", "d"))
