import pytest

from helpers import EMBEDDED, IN_LANGUAGE, SAMPLE
from ukx_core.text.detection import detect


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Die Zentralbank hat den Leitzins am Donnerstag unverändert gelassen.", "de"),
        ("El banco central mantuvo los tipos de interés sin cambios el jueves.", "es"),
        ("La banque centrale a laissé son taux directeur inchangé jeudi.", "fr"),
        ("O banco central manteve as taxas de juro inalteradas na quinta-feira.", "pt"),
        ("La banca centrale ha lasciato invariati i tassi di interesse giovedì.", "it"),
        ("De centrale bank heeft de rente donderdag ongewijzigd gelaten.", "nl"),
        ("Bank centralny pozostawił w czwartek stopy procentowe bez zmian.", "pl"),
        ("中央银行周四维持利率不变，结束了连续七次加息。", "zh"),
        ("Центральный банк оставил процентную ставку без изменений.", "ru"),
        (SAMPLE[:400] + "\n\n" + IN_LANGUAGE["de"] * 8, "de"),
        ("Der Akku ist zu schwach", "de"),
        ("La livraison était trop lente", "fr"),
        ("Ik heb de nieuwe laptop en de software update gedownload", "nl"),
        ("LE CONSEIL MUNICIPAL REPORTE LA RÉNOVATION DU GYMNASE", "fr"),
        ("电池续航太差", "zh"),
        ("国際宇宙基地建設計画、来年度予算の増額決定", "ja"),
        ("Great pizza, slow service", "en"),
        ("Photosynthesis", "en"),
        ("Crème brûlée", "en"),
        ("Thylakoid membranes; chlorophyll fluorescence; photosystem stoichiometry", "en"),
        ("The café on the Rue de la Paix serves pâté, rösti and 北京烤鸭 to its guests.", "en"),
    ],
)
def test_a_plain_text_is_detected_and_a_short_or_doubtful_one_is_english(text, code):
    assert detect(text) == code


def test_the_samples_are_detected():
    assert {detect(record.text) for record in EMBEDDED.documents} == {"en"}
    assert list(map(detect, IN_LANGUAGE.values())) == list(IN_LANGUAGE)


def test_the_letters_of_a_formula_are_no_polish_words():
    assert detect("P(w | z) = n(w, z) / n(z), where w i z j") == "en"
    assert detect("W domu i w pracy, a z rana w szkole o tym rozmawiamy z dziećmi.") == "pl"
