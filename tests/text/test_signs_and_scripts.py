"""Words with a sign inside, other scripts, and lines that no writer wrote."""

import pytest

from helpers import offered, phrases, rank, texts


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("We dissolved 1,3-butadiene in water.", "1,3-butadiene"),
        ("The filter removes As(III) from wells.", "As(III)"),
        ("Patients had few CD4+ T cells.", "CD4+ T cells"),
        (r"We extend the theorem to K\"ahler manifolds.", "Kähler manifolds"),
        ("Die Lehrer*innen streiken am Montag.", "Lehrer*innen"),
        ("Les étudiant·e·s occupent la bibliothèque.", "étudiant·e·s"),
        ("Le diabète de type 2 progresse. Le sport prévient le diabète de type 2.", "type 2"),
        ("我们使用Node.js开发了订单系统。", "Node.js"),
        ("這項研究分析了機器學習在醫療診斷中的應用。", "機器學習"),
        ("Booking.com raised its fees last year.", "Booking.com"),
        ("Booking.com raised its fees last year.", "fees"),
    ],
)
def test_a_word_is_offered_whole(text, phrase):
    assert phrase in offered(text)


@pytest.mark.parametrize(
    ("text", "phrase"),
    [("We tune the input/output ratio.", "input/output ratio"), ("We test 5G masts.", "5G masts")],
)
def test_the_papers_candidates_are_not_cut_at_a_slash_or_a_digit(text, phrase):
    assert texts(rank(text, "firstphrases", candidates="papers")) == [phrase]


def test_a_line_break_inside_a_chinese_word_changes_nothing():
    text = "人工智能技术正在改变医疗行业，许多医院已经使用人工智能技术辅助医生进行影像诊断。"
    assert phrases(f"{text[:22]}\n{text[22:]}") == phrases(text)


def test_a_translation_gives_no_phrases():
    french = (
        "La sécheresse réduit la récolte du blé dans les plaines du sud. Nous avons mesuré "
        "l'humidité du sol dans vingt fermes de la région pendant deux saisons."
    )
    english = "Drought reduces the wheat harvest, and the moisture of the soil was measured."
    assert offered(f"{french}\n\n{english}") == offered(french)


def test_a_chat_is_ranked_by_what_people_say():
    chat = (
        "03/05/24, 09:12 - Noor Haddad: Is the boiler repair booked?\n"
        "03/05/24, 09:13 - Noor Haddad: <Media omitted>\n"
        "03/05/24, 09:15 - Piet Smit: This message was deleted\n"
        "03/05/24, 09:16 - Piet Smit: Yes, the plumber comes at noon :thumbsup:\n"
    )
    assert set(phrases(chat)) == {"boiler repair", "plumber", "noon"}
