"""A language model's list is read whole, and its remarks are left out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ukx_core.text.listed_phrases import phrases_in

THREE = ["solar panels", "dust", "deep neural networks"]
OPENINGS = [
    "", "Sure! Here you go.\n\n", "Here are the keyphrases:\n", "### Keyphrases\n",
    "**Keyphrases**\n\n", "Sure! Here are the 15 most important keyphrases, best first\n\n",
    "Okay, the user wants keyphrases. The text is about panels that stand in dust.\n\n",
]  # fmt: skip
CLOSINGS = ["", "\n", "\n\nHope this helps!", "\n\nI left out the verbs of the text."]
LINES = [
    "{phrase}", "{phrase}  ", "{n}. {phrase}", "{n} - {phrase}", "{n} {phrase}", "  - {phrase}",
    "{n}) **{phrase}**: a main topic", "* {phrase}\n    * It is in the text.",
    "{n}. **{phrase}**:\n   It is in the text.",
]  # fmt: skip


@pytest.mark.parametrize("line", LINES)
@given(st.sampled_from(OPENINGS), st.sampled_from(["\n", "\n\n"]), st.sampled_from(CLOSINGS))
def test_the_frame_of_a_list_changes_nothing(line, opening, between, closing):
    lines = (line.format(n=n, phrase=phrase) for n, phrase in enumerate(THREE, 1))
    assert phrases_in(opening + between.join(lines) + closing) == THREE


@pytest.mark.parametrize(
    "reply",
    [
        "solar panels\ndust\ndeep neural networks.",
        "solar panels\ndust\ndeep neural networks\nNote: the text has no more than these.",
        "solar panels\ndust\ndeep neural networks\n\nNotes:\n- short text\n- no verbs",
        "Sure!\n\nsolar panels, dust, and deep neural networks.\n\nLet me know if you need more.",
        "| # | Phrase |\n|---|:--|\n| 1 | solar panels |\n| 2 | dust |\n|3|deep neural networks|",
        "**Main:**\n- solar panels\n- dust\n\n**Other:**\n- deep neural networks",
        "- Energy:\n  - solar panels\n  - dust\n- Methods:\n  - deep neural networks",
        "- solar panels\n- dust\n- deep neural networks\n\nNote:\n- short text\n- no verbs",
        "1. I read it.\n2. It has dust.\n\nSo:\n1. solar panels\n2. dust\n3. deep neural networks",
        '{"reasoning": "None.", "keyphrases": ["solar panels", "dust", "deep neural networks"]}',
    ],
)
def test_tables_groups_and_notes(reply):
    assert phrases_in(reply) == THREE


@pytest.mark.parametrize(
    "phrases", [["3D printing", "5G", ".NET"], ["1 in 4", "24 hours", "dust"], ["dust", "Yahoo!"]]
)
def test_numbers_and_signs_that_belong_to_a_phrase_stay(phrases):
    assert phrases_in("\n".join(phrases)) == phrases


def test_a_comma_in_one_phrase_does_not_make_it_the_whole_list():
    phrases = [*THREE, "Washington, D.C."]
    assert phrases_in("\n\n".join(phrases)) == phrases
