import pytest

from files.makers import paper
from files.test_documents import text_of
from ukx_core.errors import InputError
from ukx_core.files import pdf_glyphs


def drawn(glyphs):
    """Write a page of (character, x, y), in a font whose glyphs are all 5 points wide."""
    characters = list(dict.fromkeys(character for character, _, _ in glyphs))
    pairs = " ".join(
        f"<{code:02x}> <{character.encode('utf-16-be').hex()}>"
        for code, character in enumerate(characters)
    )
    shown = " ".join(
        f"1 0 0 1 {x} {y} Tm <{characters.index(character):02x}> Tj" for character, x, y in glyphs
    )
    streams = f"BT /F 10 Tf {shown} ET", f"begincmap 1 beginbfchar {pairs} endbfchar endcmap"
    font = f"<< /Subtype /Type1 /BaseFont /Own /Widths [{'500 ' * 256}] /ToUnicode 5 0 R >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /MediaBox [0 0 600 800] /Contents 4 0 R /Resources << /Font << /F {font} >> >> >>",  # noqa: E501
        *(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream" for stream in streams),
    ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n".encode()


def line(characters, x=50, y=500):
    return [(each, x + 5 * place, y) for place, each in enumerate(characters) if each != " "]


def backwards(text):
    return text[::-1]


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize(
    ("from_the_left", "text"),
    [
        (backwards("אנרגיה סולארית."), "אנרגיה סולארית."),
        ("(Wind Power) 3.5% " + backwards("עלייה של אנרגיה"), "עלייה של אנרגיה 3.5% (Wind Power)"),
        ("The word " + backwards("שלום עולם") + " is Hebrew", "The word שלום עולם is Hebrew"),
        ("2021 " + backwards("\ufeb3\ufefc\ufee1"), "سلام 2021"),
    ],
)
def test_right_to_left_text_comes_in_reading_order(from_the_left, text, order):
    assert text_of("a.pdf", drawn(list(order(line(from_the_left))))) == text


def test_right_to_left_columns_start_on_the_right():
    glyphs = line(backwards("טור שני"), x=50) + line(backwards("טור ראשון"), x=400)
    assert text_of("a.pdf", drawn(glyphs)) == "טור ראשון\n\nטור שני"


def test_vowel_signs_do_not_split_a_word():
    first, *others = line(backwards("שלום"))
    assert text_of("a.pdf", drawn([first, ("\u05b8", 55, 492), *others])) == "שלום"


@pytest.mark.parametrize(
    ("printed", "text"),
    [("⼤⽓和⻛⼒发电的⽤⼾", "大气和风力发电的用户"), ("⾞輛與⾨⼾", "車輛與門戶")],
)
def test_radicals_become_their_characters(printed, text):
    assert text_of("a.pdf", drawn(line(printed))) == text


@pytest.mark.parametrize("is_accent_first", [True, False])
@pytest.mark.parametrize(
    ("letter", "accent", "rise", "joined"),
    [
        ("u", "¨", 0, "ü"), ("E", "´", 2.5, "É"), ("c", "¸", 0, "ç"), ("n", "˜", 0, "ñ"),
        ("ı", "ˆ", 0, "î"), ("z", "˙", 0, "ż"), ("a", "˛", 0, "ą"), ("S", "ˇ", 2.5, "Š"),
    ],
)  # fmt: skip
def test_an_accent_joins_the_letter_under_it(letter, accent, rise, joined, is_accent_first):
    pair = [(accent, 55.2, 500 + rise), (letter, 55, 500)]
    glyphs = [*line("x"), *(pair if is_accent_first else reversed(pair)), *line("y", x=60)]
    assert text_of("a.pdf", drawn(glyphs)) == f"x{joined}y"


def test_an_accent_between_letters_stays():
    assert text_of("a.pdf", drawn(line("x^y `tide` it´s"))) == "x^y `tide` it´s"


def test_a_page_that_draws_too_much_is_refused_with_the_limit(monkeypatch):
    monkeypatch.setattr(pdf_glyphs, "MAX_DRAWN_ON_PAGE", 100)
    with pytest.raises(InputError, match="limit of 100 a page"):
        text_of("a.pdf", paper("Tides", [[["tide " * 30]]]))
