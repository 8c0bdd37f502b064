import pytest

from helpers import SAMPLE, rank
from ukx_core.result import NOT_ENGLISH


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Die Zentralbank hat den Leitzins am Donnerstag unverändert gelassen.", True),
        ("El banco central mantuvo los tipos de interés sin cambios el jueves.", True),
        ("La banque centrale a laissé son taux directeur inchangé jeudi.", True),
        ("中央银行周四维持利率不变，结束了连续七次加息。消费者价格通胀已降至百分之三。", True),
        ("Центральный банк оставил процентную ставку без изменений.", True),
        (SAMPLE, False),
        ("Photosynthesis", False),
        ("Thylakoid membranes; chlorophyll fluorescence; photosystem stoichiometry", False),
    ],
)
def test_only_plainly_foreign_text_gets_the_notice(text, foreign):
    assert (NOT_ENGLISH in rank(text, "firstphrases").notices) == foreign
