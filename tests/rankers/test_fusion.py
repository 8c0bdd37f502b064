import math

import numpy as np
import pytest

from helpers import EMBEDDED, SAMPLE, rank, scores, texts
from ukx_core.engine.settings import Settings
from ukx_core.rankers import maths
from ukx_core.rankers.fusion import meaning
from ukx_core.rankers.fusion import ranker as fusion
from ukx_core.rankers.fusion.weights import FITTED, LENGTHS, STYLES
from ukx_core.rankers.interface.parameters import PRESETS
from ukx_core.text.tagger import tag

OFF = dict.fromkeys(fusion.SIGNALS, 0)
TEXT = "We train a support vector machine (SVM). A linear support vector machine needs data."


def signal(name, text=TEXT):
    return scores(rank(text, "fusion", **OFF | {name: 1}))


def test_each_signal_on_a_worked_example():
    phrase, longer = "support vector machine", "linear support vector machine"
    assert signal("frequency")[phrase] == pytest.approx(math.log(3))
    assert signal("position")[phrase] == pytest.approx(math.log((18 + 10) / (3 + 10)))
    assert [signal("length")[each] for each in (phrase, longer, "data")] == [1, 0.6, 0]
    assert [signal("wholeness")[each] for each in (phrase, longer)] == pytest.approx([5 / 6, 1])
    assert signal("rarity")[phrase] > signal("rarity")["data"]
    assert [each for each, value in signal("acronym").items() if value] == [phrase]
    assert signal("wordiness")[longer] == pytest.approx(-math.log(4))
    assert signal("theme") == {phrase: 0, longer: 0, "data": signal("similarity")["data"]}
    assert signal("distinctness")["data"] > signal("distinctness")[phrase]
    assert signal("relatedness")[longer] > signal("relatedness")["data"]
    assert signal("word_frequency")[longer] == pytest.approx(3 / 4 * math.log(2))


def test_a_topic_follows_a_preposition_and_is_followed_by_none():
    text = "We study the future of bees. Wasps are rare."
    assert signal("context", text) == {"future": 0, "bees": 2, "Wasps": 1.5}


def test_an_encoder_whose_cosines_are_all_high_gives_the_same_signals():
    vectors = maths.unit(np.random.default_rng(0).normal(size=(21, 16)))
    # A direction that all vectors share turns each cosine c into 0.8 + 0.2 c.
    crowded = np.column_stack([vectors * 0.2**0.5, np.full(21, 0.8**0.5)])
    uses, is_word = np.ones(20), np.arange(20) < 8
    wide, narrow = (meaning.signals(v[1:], v[0], uses, is_word) for v in (vectors, crowded))
    for name in meaning.NAMES:
        assert narrow[name] == pytest.approx(wide[name], abs=1e-4)


def test_what_is_vague_or_an_aside():
    text = (
        "Tram tolls\n\nThe tolls go up. It is an upbeat plan for a tram depot, Ida Brandt said. "
        "They found a cheap way, and a ferry."
    )
    assert signal("aside", text) == {
        "Tram tolls": 0, "tolls": 0, "upbeat plan": -1, "tram depot": -1, "Ida Brandt": -2,
        "cheap way": -1, "ferry": -1,
    }  # fmt: skip
    vagueness = signal("vagueness", text)
    assert vagueness["cheap way"] < -1 < vagueness["ferry"] < vagueness["tram depot"] == 0


def test_an_unknown_word_gets_no_reward_for_being_rare():
    rarity = signal("rarity", "We thank Zxqvlorn for the chlorophyll.")
    assert rarity["Zxqvlorn"] < rarity["chlorophyll"]


def test_redundancy_counts_shared_words_and_meaning_and_ignores_what_is_blocked():
    listed = ["apple juice", "juice", "sofa", "couch", "tax"]
    text = "We sell apple juice, and juice, a sofa, a couch and tax."
    weights = OFF | {"position": 2, "redundancy": 0.01, "candidate_list": listed}
    result = rank(text, "fusion", **weights)
    first, part, unrelated, synonym, other = -100 * result.scores.parts["redundancy"]
    assert (first, unrelated, other) == (0, 0, 0)
    assert 0.25 < synonym < 0.5 < 1 < part
    assert result.scores.evidence(3)[0].rows == [("sofa", pytest.approx(synonym))]
    blocked = rank(text, "fusion", blocklist="apple juice", **weights)
    assert blocked.scores.parts["redundancy"][1] == 0


def test_weights_follow_the_length_and_the_specificity_unless_they_are_set():
    for place, words in enumerate(LENGTHS):
        for style, specificity in STYLES.items():
            settings = Settings.parse("fusion", None, {"specificity": specificity, "rarity": 5})
            values = settings.values_for(tag("so " * words))
            expected = {name: own[place] for name, own in FITTED[style].items()}
            assert {name: values[name] for name in expected} == pytest.approx(
                expected | {"rarity": 5}, abs=0.026
            )


def test_specificity_goes_from_single_words_to_terms():
    def single_words(specificity):
        lists = (
            texts(rank(r.text, "fusion", specificity=specificity), 5) for r in EMBEDDED.documents
        )
        return sum(" " not in phrase for found in lists for phrase in found)

    assert single_words(0) > single_words(0.7) > single_words(1)


def test_no_preset_changes_the_default(sample):
    default = rank(sample, "fusion").top(None)
    assert all(sample.rank(Settings("fusion", preset)).top(None) == default for preset in PRESETS)


def test_phrases_past_the_shortlist_are_still_ranked(monkeypatch):
    everything = texts(rank(SAMPLE, "fusion"))
    monkeypatch.setattr(fusion, "SHORTLIST", 5)
    result = rank(SAMPLE, "fusion")
    assert sorted(texts(result)) == sorted(everything)
    assert (result.scores.parts["similarity"] > 0).sum() == 5
    assert "never compared" in result.scores.evidence(result.order[-1])[0].title
