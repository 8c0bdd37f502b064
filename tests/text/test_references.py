"""A reference list ends where its entries end, and a database's stamps are no prose."""

import pytest

from helpers import offered
from ukx_core.text.layout.references import without_references

BEFORE = "Dust lowers the yield of solar panels.\n\n"
LISTS = [
    "References\n\n1. Aa, B. (2011). On surfaces. Invented Studies 4, 11-20.\n"
    "2. Cc, D. (2014). A survey.",
    "7. REFERENCES\n[1] B. Aa and D. Cc. On the use of a brush in the\n"
    "desert. In Proc. Invented, 2011.",
    "## Bibliography\n\nBea Aa and Dan Cc. 2011. On surfaces. Invented Press.\n\n"
    "Aa B, Cc D. Dust. Invented. 2014;5:22-31.",
]
AFTER = [
    "",
    "Methods\n\nElectrostatic cleaning was done twice.",
    "Chapter 2: Water\n\n"
    "In 2015 we took the panels to a lake, as Aa (2011) had done with a few of them.",
    "Electrostatic cleaning was done with an electrode, and it ran at dawn in the spring of 2019.",
    "Appendix A\n\n2011 2012\n1-2 3-4",
]


@pytest.mark.parametrize("after", AFTER)
@pytest.mark.parametrize("listed", LISTS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_entries_are_left_out(listed, after, newline):
    text = f"{BEFORE}{listed}\n\n{after}".replace("\n", newline)
    assert without_references(text) == (BEFORE + after).replace("\n", newline)


def test_every_chapters_list_is_left_out_of_the_ranking_too():
    text = f"{BEFORE}{LISTS[0]}\n\n{AFTER[1]}\n\n{LISTS[1]}"
    found = " ".join(offered(text)).lower()
    assert "electrostatic cleaning" in found and "invented" not in found


@pytest.mark.parametrize(
    "stamped",
    [
        "© 2018 Elsevier Ltd{}",
        "© 2018 Elsevier B.V.{}",
        "© 2020 IEEE {}",
        "© 2019, The Author(s). {}",
        "Copyright © 2017 John Wiley & Sons, Ltd.{}",
        "{} © 2018 Published by Elsevier Ltd on behalf of the Invented Society",
        "{} (PsycInfo Database Record (c) 2020 APA, all rights reserved)",
        "{} [ABSTRACT FROM AUTHOR]",
        "{} (Contains 3 tables and 2 figures.)",
        "Purpose – {} Research limitations/implications – It is so. Social implications – It is.",
    ],
)
def test_an_abstract_has_the_same_phrases_with_a_databases_additions(stamped):
    abstract = "Sourdough starters need rye flour and a warm kitchen."
    assert offered(stamped.format(abstract)) == offered(abstract)
