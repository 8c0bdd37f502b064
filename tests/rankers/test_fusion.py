import math

import pytest

from helpers import SAMPLE, rank, scores, texts
from ukx_core.rankers import fusion
from ukx_core.settings import Settings
from ukx_core.text import extended
from ukx_core.text.tagger import tag

OFF = dict.fromkeys(fusion.WEIGHTS, 0)
TEXT = "We train a support vector machine (SVM). A linear support vector machine needs data."


def signal(name):
    return scores(rank(TEXT, "fusion", **OFF | {name: 1}))


def test_each_signal_on_a_worked_example():
    phrase, longer = "support vector machine", "linear support vector machine"
    assert signal("frequency")[phrase] == pytest.approx(math.log(2))
    assert signal("position")[phrase] == pytest.approx(math.log((18 + 10) / (3 + 10)))
    assert [signal("length")[each] for each in (phrase, longer, "data")] == [1, 0.6, 0]
    assert [signal("wholeness")[each] for each in (phrase, longer, "vector machine")] == [
        0.75,
        1,
        0,
    ]
    assert signal("rarity")["SVM"] > signal("rarity")["data"]
    assert [each for each, value in signal("acronym").items() if value] == [phrase]


def test_redundancy_is_the_stems_shared_with_a_better_phrase_that_is_not_blocked():
    weights = OFF | {"acronym": 5, "redundancy": 1, "candidates": "papers"}
    assert scores(rank(TEXT, "fusion", **weights))["linear support vector machine"] == -3 / 4
    blocked = rank(TEXT, "fusion", blocklist="support vector machine", **weights)
    assert scores(blocked)["linear support vector machine"] == 0


def test_weights_move_from_the_short_to_the_long_ones():
    short, long = (Settings("fusion").values_for(tag(text)) for text in (TEXT, "It is so. " * 2700))
    for name, ends in fusion.WEIGHTS.items():
        assert [short[name], long[name]] == pytest.approx(ends, abs=0.026)


def test_phrases_past_the_shortlist_are_still_ranked(monkeypatch):
    everything = texts(rank(SAMPLE, "fusion"))
    monkeypatch.setattr(fusion, "SHORTLIST", 5)
    result = rank(SAMPLE, "fusion")
    assert sorted(texts(result)) == sorted(everything)
    assert (result.scores.parts["similarity"] > 0).sum() == 5
    assert "never read" in result.scores.evidence(result.order[-1])[0].title


@pytest.mark.parametrize(
    ("text", "phrase", "kind"),
    [
        ("We measure a damaged reef.", "damaged reef", extended.WHOLE),
        ("We study a highly nonlinear signal.", "highly nonlinear signal", extended.WHOLE),
        ("We use higher derivatives.", "higher derivatives", extended.WHOLE),
        ("We describe a novel routing protocol.", "routing protocol", extended.WHOLE),
        ("We describe a novel routing protocol.", "novel routing protocol", extended.DOUBTFUL),
        ("ABSTRACT\nSensor networks are cheap.", "Sensor networks", extended.WHOLE),
        ("We bound the price of anarchy.", "price of anarchy", extended.PARTIAL),
        ("They praise the NASA budget.", "NASA", extended.PARTIAL),
    ],
)
def test_the_extended_scheme(text, phrase, kind):
    document = tag(text)
    found = {document.phrase(*words): k for words, k in extended.extended_phrases(document).items()}
    assert found[phrase] == kind
