"""What a table's reader guesses, and how the user corrects it."""

import io
import json

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

import ukx_core
from files.makers import workbook
from files.test_tables import read, table
from ukx_core import UkxError

ANSWERS = ["Cold soup.", "Slow lifts.", "Dark rooms.", "Loud halls.", "Few desks.", "Old books."]


def texts(documents):
    return [document.text for document in documents]


@pytest.mark.parametrize("name", ["t.csv", "t.json"])
def test_a_title_whose_few_values_repeat_is_none_unless_it_is_named(name):
    rows = [{"title": ("Nurse", "Driver")[n % 2], "text": text} for n, text in enumerate(ANSWERS)]
    data = table([["title", "text"], *(row.values() for row in rows)])
    data = data if name == "t.csv" else json.dumps(rows).encode()
    assert texts(read(name, data)) == ANSWERS
    assert read(name, data, columns={"title": "title"})[0].text == "Nurse\n\nCold soup."


def test_any_role_can_be_none_and_an_unnamed_column_can_be_chosen():
    data = table([["", "id", "title", "text"], ["x", "a", "Soup", "It is cold."]])
    (document,) = read("t.csv", data, columns={"title": "none", "id": "column 1"})
    assert (document.id, document.text) == ("x", "It is cold.")
    assert document.table.first_rows == (("x", "a", "Soup", "It is cold."),)


@pytest.mark.parametrize("described", ["Description", "Text"])
def test_a_codebook_is_not_taken_for_the_answers_and_any_sheet_can_be_chosen(described):
    book = workbook(
        Codebook=[["Variable", described], ["Who", "The person"], ["Said", "The answer"]],
        Answers=[["Who", "Said"], *enumerate(ANSWERS)],
    )
    with pytest.raises(UkxError, match=r"sheet Answers .* Its sheets are Codebook, Answers"):
        read("t.xlsx", book)
    assert texts(read("t.xlsx", book, columns={"text": "Said"})) == ANSWERS
    assert texts(read("t.xlsx", book, sheet="codebook")) == ["The person", "The answer"]


def test_each_file_takes_its_own_choices_in_python_and_on_the_command_line(tmp_path, ukx):
    (tmp_path / "a.csv").write_bytes(table([["Q1", "Q2", "on"], ["Cold soup", "Yes", "2019"]]))
    rows = [["Q1", "Q2", "at"], ["Q1", "Q2", "when"], ["No", "Slow lifts", "2020"]]
    (tmp_path / "b.xlsx").write_bytes(workbook(one=[["x"]], two=rows))
    own = {"text_column": "Q2", "sheet": "two", "header_row": 2, "date_column": "when"}
    documents = ukx_core.read(tmp_path, text_column="Q1", date_column="on", files={"b.xlsx": own})
    assert texts(documents) == ["Cold soup", "Slow lifts"]
    flags = "--text-column Q1 --date-column on --for b.xlsx --text-column Q2 --sheet two"
    flags += " --header-row 2 --date-column when --ranker tfidf --format json"
    trends = json.loads(ukx("overview", tmp_path, *flags.split()).out)["trends"]
    assert (trends["column"], trends["periods"]) == ("on or when", ["2019", "2020"])
    with pytest.raises(UkxError, match=r"choices for c.csv, but no table"):
        ukx_core.read(tmp_path, text_column="Q1", files={"c.csv": own})


@pytest.mark.parametrize("name", ['On "Kitchens"', '"Salt", "fat" and heat', 'A 12" pan'])
def test_quotation_marks_that_an_export_did_not_double_are_kept(name):
    (document,) = read("t.csv", f'"Venue","Abstract"\r\n"{name}","Soup, hot."\r\n'.encode())
    assert (document.columns["Venue"], document.text) == (name, "Soup, hot.")


def test_tokens_are_joined_in_a_text_and_in_its_labels():
    row = {"text": ["Rye", "flour", "is", "dark"], "keyphrases": [["rye", "flour"], ["dark"]]}
    (document,) = read("t.jsonl", json.dumps(row).encode())
    assert (document.text, document.keyphrases) == ("Rye flour is dark", ["rye flour", "dark"])


def test_a_label_file_beside_a_text_is_no_document(tmp_path):
    files = {"a.txt": "Soup.", "a.ann": "T1\tFood 0 4\tSoup", "annotation.conf": "[entities]"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    with pytest.warns(UserWarning, match=r"Label files such as a.ann are no documents"):
        assert texts(ukx_core.read(tmp_path)) == ["Soup."]


@pytest.mark.parametrize(
    "notes",
    [
        "ann: hi there\nbo: call the yard\nann: ok",
        "me: ok\nyou: no\nme: hm",
        "todo: buy felt\nreturn the saw\nclass at noon",
    ],
)
def test_notes_in_lower_case_are_no_code(notes):
    assert texts(read("a.txt", notes.encode())) == [notes]


def test_an_empty_cell_is_no_failure(tmp_path):
    (tmp_path / "t.csv").write_text("id,text\na,\nb,Cold soup\n")
    found = ukx_core.extract_many(ukx_core.read(tmp_path / "t.csv"), "yake")
    assert [bool(own) for own in found] == [False, True]


@pytest.mark.parametrize("style", ["csv", "json", "jsonl", "html"])
def test_the_outputs_ending_is_its_format(style, ukx, tmp_path):
    (tmp_path / "a.txt").write_text("Cold soup.")
    command = "extract", tmp_path / "a.txt", "--ranker=yake"
    ukx(*command, "--output", tmp_path / f"out.{style}")
    assert (tmp_path / f"out.{style}").read_text("utf-8") == ukx(*command, "--format", style).out


@pytest.mark.parametrize("is_table", [True, False])
def test_the_added_column_is_sorted_with_the_rest(is_table, ukx, tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(workbook(a=[["id", "text"], [1, "Cold soup"]])))
    if is_table:
        book["a"].add_table(Table(displayName="Answers", ref="A1:B2"))
    else:
        book["a"].auto_filter.ref = "A1:B2"
    book.save(tmp_path / "t.xlsx")
    ukx("extract", tmp_path / "t.xlsx", "--ranker=yake", "--output", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["a"]
    assert (sheet.tables["Answers"].autoFilter if is_table else sheet.auto_filter).ref == "A1:C2"
    if is_table:
        widened = sheet.tables["Answers"]
        assert (widened.ref, widened.column_names) == ("A1:C2", ["id", "text", "keyphrases"])


def test_fields_that_few_rows_have_share_one_column(ukx, tmp_path):
    rows = [{"text": "Cold soup", f"key {n}": n} for n in range(300)]
    (tmp_path / "t.json").write_text(json.dumps(rows))
    lines = ukx("extract", tmp_path / "t.json", "--ranker=yake", "--keep-columns").out.splitlines()
    assert lines[0].endswith("key 98,other fields,keyphrases") and '""key 299"": 299' in lines[-1]
