import pytest

from ukx_core.errors import InputError
from ukx_core.text.candidates import PAPERS, CandidateRule
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.normalize import normalize
from ukx_core.text.tagger import MAX_WORDS, tag


def candidates(text, **options):
    return [c.text for c in CandidateRule(PAPERS).candidates(tag(text), **options)]


def test_candidates_are_the_longest_runs_of_adjectives_and_nouns():
    found = candidates("The fast-moving river has flooded a small village and other towns.")
    assert found == ["fast-moving river", "small village", "towns"]


def test_stemming_merges_inflections_and_can_be_switched_off():
    text = "A solar panel is cheap. Solar panels are heavy."
    assert candidates(text) == ["solar panel"]
    assert candidates(text, merge=False) == ["solar panel", "Solar panels"]


def test_an_acronym_that_spells_a_stop_word_is_kept():
    assert "IT department" in candidates("The IT department bought it.")


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("classi-\nfication", "classification"),
        ("classi-\r\nfication", "classification"),
        ("a well-\nknown result", "a well-known result"),
        ("the long-\nterm goal", "the long-term goal"),
        ("a data-\nbase", "a database"),
        ("pre-\nand post-test", "pre- and post-test"),
        ("COVID-\n19", "COVID-19"),
        ("non\u2011linear", "non-linear"),
        ("networks¹² grow", "networks  grow"),
        ("Acme™ tools", "Acme  tools"),
        ("e\ufb03cient\u200d", "efficient"),
        ("one\r\n \r\ntwo\r\nthree", "one\ntwo\tthree"),
    ],
)
def test_normalising(raw, clean):
    assert normalize(raw, ENGLISH).text == clean


def test_any_phrase_can_be_located_also_where_the_tokenizer_split_it():
    document = tag("We recall Moore's law and the input/output ratio.")
    assert [document.phrase(*at) for at in document.locate("moore’s laws")] == ["Moore's law"]
    assert document.locate("input/output ratio")
    assert document.locate("law ratio") == []


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "empty"), (" \n", "empty"), ("\u200b", "invisible"), (b"x", "string"), (None, "string")],
)
def test_unusable_text_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        tag(text)


def test_a_text_past_the_limit_is_refused_and_the_limit_named():
    with pytest.raises(InputError, match="200,000 words"):
        tag("a " * (MAX_WORDS + 1))
