import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import EMBEDDED, SAMPLE, rank
from ukx_core.corpus.extraction import extracted_from
from ukx_core.files.reading import read_path
from ukx_core.teaching.marks import MarkBook, Marks, corrected, to_json_lines, whole_words
from ukx_core.ui.workspace import Draft, Workspace

PHRASES = st.sampled_from(["coral reefs", "Coral reef", "divers", "volcano"])


@given(st.lists(st.tuples(PHRASES, st.sampled_from(["accepted", "rejected", "added"])), max_size=8))
def test_a_phrase_has_one_mark_at_most_and_every_step_can_be_undone(sample, steps):
    result, book, before = rank(sample, "fusion"), MarkBook(), []
    for phrase, mark in steps:
        before.append(book.of(SAMPLE))
        book.change(SAMPLE, before[-1].marked(result, phrase, mark))
        marks = book.of(SAMPLE)
        keys = list(map(result.document.key_of, [*(e[0] for e in marks.gold), *marks.rejected]))
        assert len(keys) == len(set(keys))
    while before:
        book.undo(SAMPLE)
        assert book.of(SAMPLE) == before.pop()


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

    records = MarkBook({SAMPLE: marks}).records()
    (tmp_path / "marks.jsonl").write_text(to_json_lines(records))
    assert read_path(str(tmp_path / "marks.jsonl")) == records


def test_marks_follow_an_edit_but_stay_with_their_text_when_another_is_pasted():
    space, marks = Workspace(SAMPLE), Marks((("divers",),))
    space.mark(marks)
    space.edit(edited := SAMPLE + " One more sentence.")
    assert space.book.by_text == {edited: marks}
    space.edit(EMBEDDED.records[1].text)
    assert (space.marks, space.book.by_text) == (Marks(), {edited: marks})
    space.open(Draft(edited))
    assert space.marks == marks
