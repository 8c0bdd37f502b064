import pytest

import ukx_core
from helpers import offered, phrases, rank
from ukx_core.explain.fate import fate


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("Many firms delay the move to Windows 11 because of old laptops.", "Windows 11"),
        ("Patients with type 2 diabetes took part.", "type 2 diabetes"),
        ("They ran a phase 3 trial.", "phase 3 trial"),
        ("A type I error is rare.", "type I error"),
        ("Sunlight gives us vitamin D in summer.", "vitamin D"),
        ("The bug is in the TCP/IP stack.", "TCP/IP stack"),
        ("The firm cut its R&D budget.", "R&D budget"),
        ("Shares in Marks & Spencer fell.", "Marks & Spencer"),
        ("He studied at the University of Leeds.", "University of Leeds"),
        ("Chips no longer follow Moore's law.", "Moore's law"),
        ("The Food and Drug Administration (FDA) cleared it.", "Food and Drug Administration"),
        ("The current account deficit widened.", "current account deficit"),
        ("We measure a damaged reef.", "damaged reef"),
        ("We describe a novel routing protocol.", "routing protocol"),
        ("We solve a statically indeterminate system.", "statically indeterminate system"),
        ("They praise the NASA budget.", "NASA"),
        ("Donors such as millionaire Paul Sykes paid for it.", "Paul Sykes"),
    ],
)
def test_a_whole_phrase_is_offered(text, phrase):
    assert phrase in offered(text)


@pytest.mark.parametrize(
    ("text", "junk"),
    [
        ("We describe a novel routing protocol.", "novel"),
        ("Add 200 g flour and 50 ml milk.", "ml"),
        ("In London 20 people were hurt.", "20"),
        ("He got a new phone 2 days ago.", "2"),
        ("The council approved emergency funding.", "approved"),
        ("The board met on Tuesday.", "Tuesday"),
    ],
)
def test_nothing_is_glued_on(text, junk):
    assert offered(text)
    assert not [phrase for phrase in offered(text) if junk in phrase]


def test_a_piece_is_offered_only_if_it_has_a_life_apart():
    bound = "Deep brain stimulation helps. We fund deep brain stimulation."
    assert offered(bound) == ["deep brain stimulation"]
    assert "brain stimulation" in offered(f"{bound} All brain stimulation has risks.")


@pytest.mark.parametrize(
    ("text", "shown", "others"),
    [
        (
            "We train a support vector machine (SVM). The SVM is fast, as SVMs are.",
            "support vector machine",
            ["SVM", "SVM", "SVMs"],
        ),
        (
            "The World Health Organization met. Later the WHO issued advice.",
            "World Health Organization",
            ["WHO"],
        ),
        (
            "The prize went to Marie Curie. Curie had found radium, and Mrs Curie taught.",
            "Marie Curie",
            ["Curie", "Curie"],
        ),
        (
            "We treat wastewater. Farms reuse wastewater, or waste water.",
            "wastewater",
            ["waste water"],
        ),
    ],
)
def test_one_row_an_idea_with_all_its_occurrences(text, shown, others):
    found = {keyphrase.text: keyphrase for keyphrase in ukx_core.extract(text, top=None)}
    assert not set(others) & set(found)
    assert found[shown].variants == (others[0],)
    assert [form for a, b in found[shown].spans if (form := text[a:b]) != shown] == others
    result = rank(text, "fusion")
    assert fate(result, others[0]).candidate == result.find(shown)
    assert shown not in phrases(text, blocklist=[others[0]])


def test_a_surname_that_two_people_share_is_nobodys():
    text = "The prize went to Marie Curie and Pierre Curie. Curie is now a famous name."
    assert {"Marie Curie", "Pierre Curie", "Curie"} <= set(offered(text))
