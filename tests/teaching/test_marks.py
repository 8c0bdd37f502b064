from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import SAMPLE, rank
from ukx_core.corpus.extraction import extracted_from
from ukx_core.files.reading import read_path
from ukx_core.teaching.marks import Marks, corrected, marks_of, to_json_lines, whole_words

PHRASES = st.sampled_from(["coral reefs", "Coral reef", "divers", "volcano"])


@given(st.lists(st.tuples(PHRASES, st.sampled_from(["accepted", "rejected", "added"])), max_size=8))
def test_a_phrase_has_one_mark_at_most(sample, steps):
    result, marks = rank(sample, "fusion"), Marks()
    for phrase, mark in steps:
        marks = marks.marked(result, phrase, mark)
        keys = list(map(result.document.key_of, [*(e[0] for e in marks.gold), *marks.rejected]))
        assert len(keys) == len(set(keys))


@pytest.mark.parametrize(
    ("selected", "phrase"),
    [("apping shri", "Snapping shrimp"), (" boat noise. ", "boat noise"), (". ", "")],
)
def test_a_selection_is_taken_as_whole_words(sample, selected, phrase):
    assert whole_words(rank(sample, "fusion").document, selected) == phrase


def test_marks_hold_in_the_export_and_come_back_from_their_download(sample, tmp_path):
    result = rank(sample, "fusion")
    first, second, third = (keyphrase.text for keyphrase in result.top(3))
    marks = Marks(((second.upper(),), ("falls almost silent", "is quiet")), rejected=(first,))
    exported = corrected(extracted_from("a", result, 3), SAMPLE, marks)
    assert [k.text for k in exported.keyphrases] == [second, third, "falls almost silent"]
    assert SAMPLE[slice(*exported.keyphrases[-1].spans[0])] == "falls almost silent"
    assert exported.marks == {first: "rejected", second: "accepted", "falls almost silent": "added"}

    documents = [marks.as_document("a", SAMPLE)]
    (tmp_path / "marks.jsonl").write_text(to_json_lines(documents))
    (again,) = read_path(str(tmp_path / "marks.jsonl"))
    assert (again.text, marks_of(again)) == (SAMPLE, replace(marks, is_own=False))
