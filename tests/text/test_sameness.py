import pytest

from helpers import offered, phrases, rank, texts
from ukx_core.explain.causes import Cause
from ukx_core.explain.fate import fate
from ukx_core.explain.gold import match_gold
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.phrase_keys import phrase_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("mouse", "mice"),
        ("child", "Children"),
        ("city", "cities"),
        ("movie", "movies"),
        ("analysis", "analyses"),
        ("lens", "lenses"),
        ("knife", "knives"),
        ("GPU", "GPUs"),
        ("e-mail", "email"),
        ("waste water", "wastewater"),
        ("Down’s syndrome", "Down's syndrome"),
        ("tumour", "tumor"),
        ("optimisation", "optimization"),
        ("café", "cafe"),
        ("e\ufb03cient design", "“efficient  design”."),
    ],
)
def test_the_same_phrase(one, other):
    assert phrase_key(one, ENGLISH) == phrase_key(other, ENGLISH)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("organ", "organization"),
        ("Universe", "university"),
        ("policy", "police"),
        ("news", "new"),
        ("experiment", "experience"),
        ("C", "C++"),
        ("type 1 diabetes", "type 2 diabetes"),
        ("version 1.1", "version 11"),
    ],
)
def test_different_phrases(one, other):
    assert phrase_key(one, ENGLISH) != phrase_key(other, ENGLISH)


TEXT = "The organization gave the university an organ. Mice live in its waste water."


@pytest.mark.parametrize("ranker", ["fusion", "tfidf"])
def test_every_typed_list_means_the_same(ranker):
    kept = texts(rank(TEXT.replace(" an organ", " a gift"), ranker, blocklist="organ; mouse"))
    assert "organization" in kept and "Mice" not in kept
    own = phrases(TEXT, ranker=ranker, candidate_list="Universe; wastewater; mouse")
    assert sorted(own) == ["Mice", "waste water"]
    result = rank(TEXT, ranker)
    assert fate(result, "wastewater").cause == Cause.RANKED
    match = match_gold(result, (("mouse",), ("mice",), ("Universe",), ("wastewater",)))
    assert {result.candidates[index].text for index in match.correct} == {"Mice", "waste water"}
    assert len(match.fates) == 3


def test_words_that_share_a_stem_are_two_candidates():
    assert offered(TEXT)[:3] == ["organization", "university", "organ"]


def test_a_typed_word_is_not_found_across_two_others():
    assert rank("They caught the rapist.", "firstphrases").document.locate("therapist") == []
