# ruff: noqa: E501
import csv
import email.message
import io
import json
import textwrap

import docx
import openpyxl
import pytest
from reportlab.pdfgen.canvas import Canvas

from files.makers import workbook, zipped
from files.test_documents import text_of
from files.test_tables import read, table
from ukx_core.errors import InputError
from ukx_core.files.reading import read_uploads
from ukx_core.text.labels import parse_gold

TICKETS = [
    ["Channel", "Country", "Tier", "Note"],
    *[["Text", "DE", "Gold", f"No {n}"] for n in "123"],
]


def saved(document):
    document.save(output := io.BytesIO())
    return output.getvalue()


@pytest.mark.parametrize("above", [[], [["Export"], []], [["Made", "today"]]])
@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_a_row_of_values_that_sound_like_names_is_no_header(name, above):
    data = table(above + TICKETS) if name == "t.csv" else workbook(a=above + TICKETS)
    with pytest.raises(InputError, match="Channel, Country, Tier, Note"):
        read(name, data)
    documents = read(name, data, columns={"text": "note"})
    assert [document.text for document in documents] == ["No 1", "No 2", "No 3"]
    assert f"header in row {len(above) + 1}; text from “Note”" in str(documents[0].table)


def test_a_stray_quote_swallows_no_row_of_a_tsv_file_that_has_a_blank_line():
    documents = read("a.tsv", b'id\ttext\n1\t"Open\n  \n2\tMiddle\n3\tClosed"\n')
    assert [document.text for document in documents] == ['"Open', "Middle", 'Closed"']


def test_the_user_can_name_the_header_row():
    assert [document.text for document in read("t.csv", table(TICKETS), header_row=2)] == [
        "Text"
    ] * 2
    with pytest.raises(InputError, match=r"Row 9 of t\.csv is empty"):
        read("t.csv", table(TICKETS), header_row=9)


def test_a_hidden_sheet_is_named_and_not_read():
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(a=[["text"], ["Tides"]], b=[["text"], ["Old"]]))
    )
    book["b"].sheet_state = "hidden"
    (document,) = read("t.xlsx", saved(book))
    assert (document.text, document.notice) == ("Tides", "Sheets of t.xlsx not read: b (hidden).")


@pytest.mark.parametrize(
    "spelled", ['["a, b", "c"]', "['a, b', 'c']", "('a, b', 'c')", "['a, b' 'c']", "a, b; c"]
)
def test_a_list_in_a_cell_or_a_key_file_is_a_list(spelled):
    assert parse_gold(spelled) == (("a, b",), ("c",))


@pytest.mark.parametrize("folders", [("{}/docs", "{}/keys"), ("docs/{}", "keys/{}"), ("{}", "{}")])
def test_splits_with_the_same_file_names_keep_their_own_labels(folders):
    files = {
        f"{folder.format(split)}/1.{suffix}": split
        for split in ("test", "train")
        for folder, suffix in zip(folders, ("txt", "key"), strict=True)
    }
    assert [(r.text, r.gold) for r in read("a.zip", zipped(files))] == [
        (split, ((split,),)) for split in ("test", "train")
    ]


def test_each_of_many_namesakes_gets_its_own_labels():
    files = {
        path.format(n): f"tide {n}"
        for n in range(200)
        for path in ("all/docs/{}/a.txt", "all/keys/{}/a.key")
    }
    documents = read("a.zip", zipped(files))
    assert [document.gold for document in documents] == [
        ((document.text,),) for document in documents
    ]


def test_an_object_s_tags_are_not_its_documents():
    (document,) = read("a.json", json.dumps({"description": "Tides", "tags": ["a", "b"]}).encode())
    assert document.text == "Tides"
    assert read("a.json", json.dumps({"note": "Tides", "tags": ["a"]}).encode())[0].error


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Use a <script> tag.\n\nTides", "Use a <script> tag.\n\nTides"),
        ("<script> opens it.\n\nTides", "<script> opens it.\n\nTides"),
        (
            "<script>x()</script>\n\n<!-- a\n\nb -->\nA List<T> of <b>tides</b>",
            "A List<T> of tides",
        ),
    ],
)
def test_markdown_keeps_what_follows_a_mentioned_tag(markdown, text):
    assert text_of("a.md", markdown.encode()) == text


def test_a_web_page_is_its_content():
    page = """<style>.later, #x { display: none } @media print { .story { display: none } }</style>
        <div class="has-sidebar"><ul><li><a>Home</a><li><a>News</a><li><a>Shop</a></ul>
        <div class="cookie-note">We use cookies</div><h1>Tides</h1><p class="later">Dialog</p>
        <p class="story">Heatwaves<sup>12</sup> warm 5 m<sup>2</sup> of sea.<sup>[3]</sup></p>
        <h2 id="social-costs">Social costs</h2><div id="footer">Imprint</div></div>"""
    assert (
        text_of("a.html", page.encode()) == "Tides\n\nHeatwaves warm 5 m2 of sea.\n\nSocial costs"
    )


def test_hidden_and_raised_text_of_a_word_file_is_left_out():
    document = docx.Document()
    paragraph = document.add_paragraph("Marine heatwaves")
    paragraph.add_run("12").font.superscript = True
    paragraph.add_run(" draft note").font.hidden = True
    paragraph.add_run(" spread.")
    assert text_of("a.docx", saved(document)) == "Marine heatwaves spread."


@pytest.mark.parametrize(
    ("page_turn", "text_turn"), [(90, 0), (180, 0), (0, 90), (0, 270), (270, 90)]
)
def test_a_turned_page_is_read(page_turn, text_turn):
    lines = textwrap.wrap("The moon moves the sea twice a day, and the sun helps it a little.", 40)
    canvas = Canvas(output := io.BytesIO(), pagesize=(600, 600))
    canvas.setPageRotation(page_turn)
    canvas.translate(300, 300)
    canvas.rotate(text_turn)
    for number, line in enumerate(lines):
        canvas.drawString(-200, 100 - 14 * number, line)
    canvas.save()
    assert text_of("a.pdf", output.getvalue()) == "\n".join(lines)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "TY  - JOUR\nT1  - Café tides\nAB  - Up 5% and\ndown.\nKW  - tide\nKW  - sea level"),
        ("a.txt", "TY\xa0\xa0- JOUR\nT1  – Café tides\nAB\xa0 – Up 5% and down.\nKW  - tide\nKW  - sea level"),
        ("a.txt", "PMID- 1\nTI  - Café tides\nAB  - Up 5% and\n      down.\nOT  - *tide\nOT  - sea level"),
        ("a.txt", "FN X\nPT J\nTI Café\n   tides\nDE tide; sea\n   level\nID OTHER\nAB Up 5% and down.\nER\nEF"),
        ("a.bib", "@Book{k,\n Title={Caf\\'{e} {tides}}, abstract={Up 5% and down.}, keywords={tide, sea level}}"),
    ],
)  # fmt: skip
def test_a_bibliography_s_keywords_are_its_labels(name, content):
    (document,) = read(name, content.replace("\n", "\r\n").encode("utf-8-sig"))
    assert (document.text, document.gold) == (
        "Café tides\n\nUp 5% and down.",
        (("tide",), ("sea level",)),
    )


def test_a_broken_bibtex_entry_is_reported_and_a_repeated_key_is_read():
    entries = "@book{a, title={One}}\n@book{b, title={Two\n@book{a, title={Three}}\n"
    assert [r.text or r.error for r in read("a.bib", entries.encode())] == [
        "One", "The entry at line 2 of a.bib is not valid BibTeX.", "Three",
    ]  # fmt: skip


def test_rolling_captions_are_read_once():
    cues = "WEBVTT\n\nNOTE x\n\n00:01.000 --> 00:02.000\n<v Ana>spring &amp; neap\n\n"
    cues += "00:02.000 --> 00:03.000 align:start\nspring &amp; neap\ntides [music]\n"
    assert text_of("a.vtt", cues.encode()) == "spring & neap tides"


def test_a_mail_is_decoded_and_its_attachments_are_named():
    mail = email.message.EmailMessage()
    mail["Subject"] = "Re: Café"
    mail.set_content("<p>Naïve <b>tides</b></p>", subtype="html", charset="latin-1", cte="base64")
    mail.add_attachment(b"x", maintype="application", subtype="pdf", filename="plan.pdf")
    (document,) = read("a.eml", mail.as_bytes())
    assert (document.text, "plan.pdf" in document.notice) == ("Café\n\nNaïve tides", True)


def test_ids_stay_unique_and_a_table_without_text_costs_no_other_file():
    files = {
        "a.csv": b"text\nOne",
        "b.csv": b"text\nTwo",
        "metadata.csv": b"x,y\n1,2",
        "z.rst": b"Z",
    }
    assert [(r.id, r.text, bool(r.error)) for r in read_uploads(files)] == [
        (1, "One", False), ("b.csv:1", "Two", False), ("metadata.csv", "", True), ("z.rst", "Z", False),
    ]  # fmt: skip


ROWS = [["My export"], [], ["id", "text", "", "id"], ["a\r=1", "Solar panels work.", "x", "-5"], [], ["b", ""]]  # fmt: skip


def test_the_own_table_comes_back_whole_as_csv(ukx, tmp_path):
    with (tmp_path / "t.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(ROWS)
    done = ukx("extract", tmp_path / "t.csv", "--keep-columns", "--output", tmp_path / "o.csv")
    with (tmp_path / "o.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file, delimiter=";")) == [
            *ROWS[:2],
            [*ROWS[2], "keyphrases"],
            ["a\r'=1", *ROWS[3][1:], "Solar panels"],
            [],
            ["b", "", "", "", ""],
        ]
    assert (done.status, "header in row 3" in done.err) == (0, True)


def test_a_workbook_comes_back_with_its_other_sheets_and_its_values(ukx, tmp_path):
    rows = [["text", "keyphrases", "n"], ["Solar panels work.", "mine", 7]]
    (tmp_path / "t.xlsx").write_bytes(workbook(notes=[["=1+1"]], data=rows))
    assert ukx("extract", tmp_path / "t.xlsx", "--output", tmp_path / "o.xlsx").status == 0
    book = openpyxl.load_workbook(tmp_path / "o.xlsx")
    assert list(book["data"].values) == [(*rows[0], "ukx keyphrases"), (*rows[1], "Solar panels")]
    assert book["notes"]["A1"].value == "=1+1"
