"""A text starts by an explicit act, and all that is said about it stays with it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import SAMPLE
from tab import Tab
from ukx_core.ui.actions import marks, navigation, registry, texts
from ukx_core.ui.state.drafts import marked_documents
from ukx_core.ui.state.text_edits import TextEdit

A = "A winter storm closed the harbour.\nThe storm surge flooded the fish market."
B = "Bees visit apple orchards in spring."
GOLD = (("storm surge",),)


@pytest.fixture
def tab():
    tab = Tab({"ranker": "firstphrases"})
    tab.paste(A)
    tab.type_gold("storm surge")
    tab.type_list("blocklist", "harbour")
    return tab


def listed(tab):
    return [draft.text for draft in tab.state.texts]


def test_a_paste_into_a_text_edits_it_and_a_paste_over_it_starts_another(tab):
    tab.do(texts.paste(A, A + B, B, "nothing"))
    assert (listed(tab), tab.state.marks.gold) == ([A + B], GOLD)
    tab.paste(B)
    assert not tab.state.draft.has_notes
    tab.paste(A)
    assert (tab.state.marks.gold, tab.state.draft.values) == (GOLD, {"blocklist": ("harbour",)})
    assert sorted(listed(tab)) == sorted([A + B, B, A])


@pytest.mark.parametrize("copy", [f"{A}\n", f"  {A}", A.replace("\n", "\r\n")])
def test_a_second_paste_finds_its_text_whatever_the_clipboard_did_to_it(tab, copy):
    tab.paste(B)
    tab.paste(copy)
    assert (listed(tab), tab.state.marks.gold) == ([copy, B], GOLD)


def test_a_similar_text_is_another_one_and_typing_over_all_is_an_edit(tab):
    tab.paste(A.replace("closed", "shut"))
    assert not tab.state.marks
    tab.paste(A)
    tab.do(texts.type_text(A, B))
    assert (tab.state.text, tab.state.marks.gold) == (B, GOLD)
    assert len(marked_documents(tab.state.drafts)) == 1


def test_a_text_that_is_deleted_to_make_room_for_a_paste_stays_in_the_list():
    tab = Tab()
    tab.paste(A)
    tab.do(texts.type_text(A, ""))
    tab.paste(B)
    assert listed(tab) == [A, B]


def test_an_empty_text_takes_the_next_paste_even_if_the_box_still_showed_the_old_one(tab):
    tab.do(texts.start_text(), texts.start_text())
    tab.type_list("seeds", "honey")
    tab.do(texts.paste(A, A + B, B, "nothing"))
    assert (listed(tab), tab.state.draft.values) == ([A, B], {"seeds": ("honey",)})


def test_a_first_paste_replaces_a_sample_and_an_edited_sample_is_ones_own():
    tab = Tab()
    tab.do(texts.paste(SAMPLE, SAMPLE + B, B, "nothing"), texts.open_text("coral-reefs"))
    tab.do(texts.type_text(SAMPLE, f"{SAMPLE}!"), texts.open_text("coral-reefs"))
    assert (tab.state.text, listed(tab)) == (SAMPLE, [f"{SAMPLE}!", B])


def test_a_removed_text_takes_its_notes_along_until_undo(tab):
    tab.paste(B)
    tab.paste(A)
    tab.do(texts.type_text(A, f"{A} More."), texts.remove_text())
    assert [draft.text for draft in tab.state.drafts if draft.text != SAMPLE] == [B]
    tab.do(navigation.undo())
    assert (tab.state.text, tab.state.marks.gold) == (f"{A} More.", GOLD)


def test_a_mark_lands_on_the_text_whose_rows_were_on_screen(tab):
    on_screen = tab.state.shown
    tab.paste(B)
    tab.do(marks.mark(on_screen, "fish market", "rejected"))
    assert not tab.state.marks
    assert tab.state.find(on_screen).marks.rejected == ("fish market",)


def test_typing_is_one_step_and_its_unfinished_words_change_nothing(tab):
    tab.do(marks.mark(tab.state.shown, "winter", "rejected"))
    before, typed = tab.state, "storm surge"
    for more in ("; winter", " storm"):
        tab.do(texts.type_gold(typed, typed := typed + more))
    assert tab.state.marks.gold == (*GOLD, ("winter storm",))
    assert tab.state.marks.rejected == ("winter",)
    tab.do(navigation.undo())
    assert tab.state == before


def test_gold_that_is_typed_before_a_tick_shows_keeps_the_tick(tab):
    tick = marks.mark(tab.state.shown, "fish market", "accepted")
    tab.do(tick, texts.type_gold("storm surge", "storm surge, ice"))
    assert tab.state.marks.gold == (*GOLD, ("fish market",), ("ice",))


def test_a_message_that_is_sent_again_is_carried_out_once(tab):
    message = (tab.count + 1, marks.mark(tab.state.shown, "fish market", "rejected"))
    registry.take(tab.session, [message])
    registry.take(tab.session, [message])
    assert tab.state.marks.rejected == ("fish market",)


def test_a_refused_action_says_why_and_does_not_stop_the_next(tab):
    too_long = texts.type_list("main", "seeds", "", "x" * 200_001)
    errors = tab.attempt(too_long, texts.paste("", "", B, "all"))
    assert (errors, tab.state.text) == (["A typed list has at most 200,000 characters."], B)


@pytest.mark.parametrize(
    ("before", "after", "current", "expected"),
    [
        ("old note", "old note, too", "next", "next, too"),
        ("", "new", "unseen", "unseen | new"),
        ("a bad word", "a good word", "a bad word; more", "a good word; more"),
        ("old note", "old", "unseen", "unseen"),
        ("one\ntwo", "one\n2", "one\r\ntwo", "one\n2"),
    ],
)
def test_an_edit_of_a_box_that_was_behind(before, after, current, expected):
    assert TextEdit(before, after).applied_to(current, " | ") == expected


@given(st.text("ab "), st.text("cd ", min_size=1), st.text("xy", min_size=1))
def test_typing_at_the_end_never_loses_what_was_typed_or_what_was_unseen(before, typed, unseen):
    assert TextEdit(before, before + typed).applied_to(unseen, "") == unseen + typed
