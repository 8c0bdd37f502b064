"""Lists that people type: gold, seeds, the block list and own candidates."""

import json
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ukx_core
from helpers import write_jsonl
from ukx_core.engine.settings import parameters_of
from ukx_core.text import phrase_keys
from ukx_core.text.phrase_lists import join_entries, join_phrases, split_entries, split_phrases
from ukx_core.ui.state import links, tab_format
from ukx_core.ui.state.app_state import MAIN, AppState
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.history import History

CAPITAL = "Floods closed Washington,\nD.C. and the harbour. Salt and sand blocked the roads."
BLOCKLIST = parameters_of("tfidf")["blocklist"]
AWKWARD = st.text("ab1 .,;|=-[]\"'“”‘’「」，；、\n", max_size=12)
PHRASES = (AWKWARD | st.text(max_size=8)).map(lambda words: " ".join(words.split())).filter(bool)


@pytest.mark.parametrize(
    ("typed", "text", "phrases"),
    [
        ("reefs, fish calls; heat\nstorms", "", ["reefs", "fish calls", "heat", "storms"]),
        ("深度学习，图像识别；精度、模型", "", ["深度学习", "图像识别", "精度", "模型"]),
        ("\"salt, fat\", “a; b”; 'c, d'", "", ["salt, fat", "a; b", "c, d"]),
        ('12" pipes, farmers\' tools, "open', "", ['12" pipes', "farmers' tools", '"open']),
        ("1,000 islands, 2,4-D", "", ["1,000 islands", "2,4-D"]),
        ("salt, washington, d.c., sand", CAPITAL, ["salt", "washington, d.c.", "sand"]),
        ("salt, Washington, D.C.", "Salt.", ["salt", "Washington", "D.C."]),
        ("ton, D", CAPITAL, ["ton", "D"]),
        ("TL;DR;notes", "Write a TL;DR first.", ["TL;DR", "notes"]),
        ("中、美关系、贸易", "本文讨论中、美关系和贸易。", ["中、美关系", "贸易"]),
        ("reefs, fish calls", "Reefs sing.\nKeywords: reefs, fish calls", ["reefs", "fish calls"]),
        ("深度学习；图像识别", "摘要。关键词：深度学习；图像识别", ["深度学习", "图像识别"]),
    ],
)
def test_every_separator_splits_unless_the_phrase_is_quoted_or_in_the_text(typed, text, phrases):
    assert list(split_phrases(typed, text)) == phrases
    assert BLOCKLIST.for_text(BLOCKLIST.parse(typed), text) == tuple(phrases)


def test_gold_has_alternatives_and_loses_its_bullets():
    typed = '- Washington, D.C. = the capital\n2. "E=mc2", salt, sand.'
    assert split_entries(typed, CAPITAL) == (
        ("Washington, D.C.", "the capital"), ("E=mc2",), ("salt",), ("sand",),
    )  # fmt: skip


@settings(max_examples=300)
@given(st.lists(PHRASES, max_size=4))
def test_joined_phrases_read_back_the_same_even_where_the_text_holds_the_list(phrases):
    joined = join_phrases(phrases)
    assert list(split_phrases(joined, joined)) == list(dict.fromkeys(phrases))
    assert BLOCKLIST.parse(joined) == BLOCKLIST.parse(phrases)


@settings(max_examples=300)
@given(st.lists(st.lists(PHRASES, min_size=1, max_size=2).map(tuple), max_size=3).map(tuple))
def test_joined_gold_reads_back_the_same(gold):
    joined = join_entries(gold)
    assert split_entries(joined, joined) == gold


@settings(max_examples=300)
@given(st.lists(AWKWARD, max_size=3).map(", ".join))
def test_a_box_shows_a_typed_list_so_that_it_means_the_same(typed):
    shown = BLOCKLIST.spell(BLOCKLIST.parse(typed))
    assert "\n" not in shown
    for text in ("", typed):
        meant = BLOCKLIST.parse(split_phrases(typed, text))
        assert BLOCKLIST.for_text(BLOCKLIST.parse(shown), text) == meant


def test_each_text_decides_for_itself_in_python_and_on_the_command_line(ukx, tmp_path):
    texts, typed = [CAPITAL, "Washington wants salt."], "salt, Washington, D.C."
    expected = [["Washington, D.C.", "Salt"], ["Washington", "salt"]]
    found = ukx_core.extract_many(texts, "firstphrases", candidate_list=typed)
    assert [[keyphrase.text for keyphrase in own] for own in found] == expected
    path = write_jsonl(tmp_path / "in.jsonl", [{"text": text} for text in texts])
    done = ukx(
        "extract", path, "--ranker", "firstphrases", "--format", "json",
        "--set", "candidate_list=Washington; salt; sand", "--set", f"blocklist={typed}",
    )  # fmt: skip
    found = [[each["text"] for each in own["keyphrases"]] for own in json.loads(done.out)]
    assert found == [["Washington", "sand"], []]


def seeds_in(query):
    state, problems = links.follow(AppState.of(""), query, "token")
    assert problems == []
    return BLOCKLIST.for_text(state.draft.values["seeds"], "")


def test_a_link_of_version_1_keeps_its_phrases_and_a_typed_link_splits_at_commas():
    written = {"ranker": "tfidf", "top": "10"}
    assert seeds_in(written | {"seeds": "salt, fat; acid"}) == ("salt, fat", "acid")
    assert seeds_in(written | {"seeds": "salt, fat;"}) == ("salt, fat",)
    assert seeds_in({"seeds": "salt, fat; acid"}) == ("salt", "fat", "acid")


@pytest.mark.parametrize("seeds", ["salt, fat; acid", ["salt, fat", "acid"], ["a;b"], "a; b"])
def test_a_list_comes_back_from_its_link_and_from_its_tab(seeds):
    state = AppState.of("Tides").with_choices(MAIN, RankerChoices.with_values, {"seeds": seeds})
    linked, _ = links.follow(AppState.of(""), links.to_query(state, "token"), "token")
    reloaded = tab_format.from_json(tab_format.to_json("token", History(state))).history.present
    assert linked.draft.values == reloaded.draft.values == state.draft.values != {}


@pytest.mark.parametrize("joint", [list, "; ".join, ", ".join])
def test_a_block_list_is_normalised_once_for_a_collection(joint, monkeypatch):
    blocked = joint([f"word{n}" for n in range(200)] + ["cold soups"])
    monkeypatch.setattr(phrase_keys, "normalize", counted := Mock(wraps=phrase_keys.normalize))
    texts = [f"Cold soup is on plate {n}." for n in range(10)]
    found = ukx_core.extract_many(texts, "firstphrases", blocklist=blocked)
    assert [[k.text for k in own] for own in found] == [["plate"]] * 10
    assert counted.call_count < 2 * 200


def test_a_typed_list_has_a_limit():
    with pytest.raises(ukx_core.UkxError, match="at most 200,000 characters"):
        ukx_core.extract("Cold soup.", blocklist="soup; " * 40_000)
