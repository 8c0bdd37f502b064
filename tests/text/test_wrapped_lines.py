import textwrap

import pytest

from files.makers import paper
from helpers import offered, phrases
from ukx_core.files.reading import read_uploads

MANUSCRIPT = (
    "This thesis asks how the policies of the European Central\n"
    "Bank affect small firms. We compare them with the Federal\n"
    "Reserve and use a Monte\n"
    "Carlo simulation of credit supply."
)
ARTICLE = (
    "This report asks how the policies of the European Central Bank affect small firms in the "
    "Czech Republic. Each bank holds a reserve against losses. We compare them with the Federal "
    "Reserve and use a Monte Carlo simulation of credit supply. The new US tariffs also reach "
    "lenders through the World Trade Organization, and trade has slowed."
)


def test_names_that_the_lines_cut_rank_whole():
    top = phrases(MANUSCRIPT, top=5)
    assert {"European Central Bank", "Federal Reserve", "Monte Carlo simulation"} <= set(top)
    assert top == phrases(MANUSCRIPT.replace("\n", " "), top=5)


@pytest.mark.parametrize("width", range(28, 100, 3))
def test_a_text_has_the_same_phrases_at_any_width(width):
    assert offered(textwrap.fill(ARTICLE, width)) == offered(ARTICLE)


@pytest.mark.parametrize("name", ["European Central Bank", "Monte Carlo simulation"])
@pytest.mark.parametrize("turn", ["column", "page"])
def test_a_name_goes_on_in_the_next_column_or_page_of_a_pdf(name, turn):
    cut = ARTICLE.index(name) + len(name.split()[0])
    before, after = f"Firms need credit. {ARTICLE[:cut]}", ARTICLE[cut:].strip()
    pages = [[[before], [after]]] if turn == "column" else [[[before]], [[after]]]
    title = "What the rates of the last ten years did to the lending of banks in Europe"
    (record,) = read_uploads({"report.pdf": paper(title, pages)})
    assert {name, "Europe"} <= set(offered(record.text))


def test_a_heading_on_the_next_page_of_a_pdf_stays_apart():
    pages = [[[ARTICLE.partition(", and trade")[0]]], [["Lessons for Norway", "Rates matter."]]]
    (record,) = read_uploads({"report.pdf": paper("Lending", pages)})
    assert "Organization\n\nLessons for Norway" in record.text


def test_a_short_line_with_a_full_stop_inside_is_prose():
    text = (
        "Divers counted the fish at twelve sites along the northern coast of the\n"
        "island. We then left the Great\n"
        "Barrier Reef for the open sea."
    )
    assert "Great Barrier Reef" in offered(text)


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        (
            "The market for heat pumps in Norway\nLena Orlick runs a firm that installs them in "
            "old houses, and she has\nnever been so busy.",
            "Norway",
            "Lena Orlick",
        ),
        (
            "What the rise of the heat pump has done to the price of power in the\n"
            "north of Norway\n"
            "Prices fell last year, and most buyers expect lower prices again.",
            "Norway",
            "price",
        ),
        (
            "The forms are due on Friday. Please send them by post to the head of\n"
            "our office, Lena Orlick\nTarn House\nMill Lane\nLeeds",
            "Lena Orlick",
            "Tarn House",
        ),
        (
            "Three things remain to be done before the end of the month.\n"
            "Book the hall in Leeds\nRavi Tolle sends the invitations\nPay the band.",
            "Leeds",
            "Ravi Tolle",
        ),
    ],
    ids=["heading", "wrapped heading", "address", "list"],
)
def test_a_name_still_ends_with_a_line_that_the_writer_ended(text, before, after):
    assert {before, after} <= set(offered(text))
