"""Texts at the extremes give right results. `benchmarks/growth_table.py` times such texts."""

import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import EMBEDDED, offered, rank, texts
from ukx_core.errors import InputError
from ukx_core.text import tagger, turns
from ukx_core.text.languages import for_reading
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.layout import mark
from ukx_core.text.normalize import normalize
from ukx_core.text.search import Prefixes, substrings_among

PROSE = "The heat pump saves fuel in winter."
WORDS = st.lists(st.text("ab", min_size=1, max_size=5), max_size=6)


@given(WORDS, WORDS)
def test_searches_find_what_a_scan_of_every_word_finds(wanted, words):
    starts = [any(word.startswith(each) for word in words) for each in wanted]
    assert [each in Prefixes(words) for each in wanted] == starts
    inside = {each for each in wanted if any(each in word for word in words)}
    assert substrings_among(set(wanted), words) == inside


@pytest.mark.parametrize(
    ("elsewhere", "expected"),
    [("", "reef-fish"), ("Subreeffishes", "reeffish"), ("reeffish, reef-fishes", "reef-fish")],
)
def test_a_split_word_follows_its_use_inside_other_words(elsewhere, expected):
    assert normalize(f"reef-\nfish {elsewhere}", ENGLISH).text.split()[0] == expected


def test_a_letter_keeps_thirty_marks_and_its_span_covers_all():
    clean = normalize("x" + "\u0316" * 1000 + " y", ENGLISH)
    assert clean.text == "x" + "\u0316" * 30 + " y"
    assert (clean.starts[0], clean.ends[0]) == (0, 1001)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("(" * 600_001, "600,000 words, signs and Chinese characters"),
        ("鱼" * 600_001, "600,000 words, signs and Chinese characters"),
        ("\ufdfa" * 120_000, "2,000,000 characters with ligatures written out"),
    ],
    ids=["signs", "Chinese", "ligatures"],
)
def test_a_text_of_few_words_can_be_too_long(text, limit):
    with pytest.raises(InputError, match=f"the limit is {limit}"):
        tagger.check(text)


def test_prose_of_the_greatest_length_passes():
    tagger.check("Reefs, (mostly) low-lying ones, fade. " * 40_000)


@pytest.mark.parametrize("ranker", ["fusion", "tfidf"])
@pytest.mark.parametrize(
    ("language", "word"),
    [("en", "y" * 1990 + "ing"), ("en", "A" + "1" * 350), ("de", "e" * 1990)],
    ids=["stem", "frequency", "inflection"],
)
def test_an_endless_word_leaves_the_rest_ranked(language, word, ranker):
    result = rank(f"Berlin, {word}, Hamburg.", ranker, language=language)
    assert result.rank_of_phrase("Berlin") and result.rank_of_phrase("Hamburg")


def test_a_long_paragraph_has_the_tokens_of_its_sentences():
    sentence = "Dr. Lee's (new) C++ code, e.g. at www.example.org/a, isn't low-cost! "
    assert tagger.tag(sentence * 100).words == tagger.tag(sentence).words * 100


def test_no_character_of_an_endless_run_is_lost():
    run = "abcdefg" * 1000
    assert tagger.tag(run).words == (run[:2000], run[2000:4000], run[4000:6000], run[6000:])
    assert offered(f"{PROSE} {run[:500]}") == offered(PROSE)


def test_a_tag_that_is_never_closed_hides_no_prose():
    text = f"<pre> {PROSE} <pre>valve.open()</pre>"
    code = [
        text[start:end] for start, end, kind, _ in mark(text, ENGLISH).regions if kind == "code"
    ]
    assert code == ["<pre>valve.open()</pre>"]


@pytest.mark.parametrize(
    ("language", "text", "stems", "expected"),
    [
        ("en", "Cats see cats; cats see dogs.", "cat see", [(0, 2), (4, 6)]),
        ("en", "Data data data", "data data", [(0, 2), (1, 3)]),
        ("en", "The dog's tea/coffee cups", "tea/coffe cup", [(3, 7)]),
        ("en", "A catfish", "cat fish", []),
        ("fr", "Le chat, noir, et le chat noir.", "chat noir", [(1, 4), (7, 9)]),
        ("fr", "Un chaton", "chat", []),
    ],
)
def test_stems_are_found_at_whole_words(language, text, stems, expected):
    document = tagger.tag(text, for_reading(language, is_chosen=True))
    assert document.locate_stems(stems) == expected


def test_a_phrase_is_looked_for_up_to_a_hundred_words():
    document = tagger.tag("reef " * 101)
    for locate in (document.locate, document.locate_stems):
        assert locate("reef " * 100) == [(0, 100), (1, 101)]
        assert locate("reef " * 101) == []


def test_a_row_follows_its_long_form_into_another_row():
    text = "Doctors read Alois Alzheimer. They cite Alzheimer (ALZ) often, and they praise ALZ."
    assert [each for each in offered(text) if each.startswith("A")] == ["Alois Alzheimer"]


def test_a_waiting_thread_tags_before_a_long_text_goes_on(monkeypatch):
    monkeypatch.setattr(turns, "_TURN_SECONDS", 0)
    language, order = for_reading("en", is_chosen=True), []

    def visit():
        with turns.Turn(language):
            order.append("short text")

    visitor = threading.Thread(target=visit)
    with turns.Turn(language) as turn:
        visitor.start()
        while len(turns._in_use._queue) < 2:
            visitor.join(0.01)
        turn.give_way()
        order.append("long text")
    visitor.join()
    assert order == ["short text", "long text"]


def test_taking_turns_changes_no_phrase(monkeypatch, empty_cache):
    text = "\n\n".join(record.text for record in EMBEDDED.documents[:3])
    monkeypatch.setattr(tagger, "_BATCH_WORDS", 50)
    alone = texts(rank(text, "firstphrases"))
    monkeypatch.setattr(turns, "_TURN_SECONDS", 0)
    assert texts(rank(f"{text} ", "firstphrases")) == alone  # The space avoids the cache.
