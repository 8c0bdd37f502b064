"""What the user brought comes back unchanged, with the keyphrases added."""

import csv
import gzip
import io
import json
import re
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from files.makers import workbook, zipped
from files.test_tables import table
from helpers import FIXTURES
from ukx_core.errors import InputError
from ukx_core.failures import Failure, FailureCode
from ukx_core.files import sheet_rows
from ukx_core.files.kept_columns import OwnTable
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.reading import read_uploads
from ukx_core.keyphrase import Keyphrase

SHEET = "xl/worksheets/sheet1.xml"


def returned(files, kind):
    """Each document's one keyphrase is its first word."""
    documents, (name, data) = read_uploads(files), next(iter(files.items()))
    own = OwnTable.of(name, documents, ReadOptions(), (lambda: data) if len(files) == 1 else None)
    extractions = []
    for document in documents:
        keyphrases = [Keyphrase(word, 1, ()) for word in document.text.split()[:1]]
        failure = Failure(FailureCode.BAD_INPUT, document.error) if document.error else None
        extractions.append(DocumentKeyphrases(document.id, keyphrases, failure))
    return own.as_csv(extractions) if kind == "csv" else own.as_xlsx(extractions)


def csv_rows(files, delimiter=","):
    text = returned(files, "csv").decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def values(data, sheet=0, **options):
    return list(openpyxl.load_workbook(io.BytesIO(data), **options).worksheets[sheet].values)


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(book):
    book.save(output := io.BytesIO())
    return output.getvalue()


def test_a_workbook_keeps_its_formulas_their_values_and_every_other_part():
    book = openpyxl.Workbook()
    rich = CellRichText("Tides ", TextBlock(InlineFont(b=True), "turn"))
    for row in (["text", "n"], [rich, "=3+4"], [], ["=A2", 1]):
        book.active.append(row)
    book.active["B1"].font = Font(bold=True)
    book.create_sheet("totals").append(["=3+4"])
    chart = BarChart()
    chart.add_data(Reference(book.active, 2, 2, 2, 4))
    book.active.add_chart(chart)
    # openpyxl computes nothing, so the values are put in as a spreadsheet would store them.
    before = {
        name: re.sub(rb"<f>3\+4</f><v ?/?>(</v>)?", b"<f>3+4</f><v>7</v>", content)
        for name, content in parts(saved(book)).items()
    }
    before[SHEET] = re.sub(
        rb"><f>A2</f><v ?/?>(</v>)?", b' t="str"><f>A2</f><v>Tides turn</v>', before[SHEET]
    )
    data = returned({"t.xlsx": zipped(before)}, "xlsx")
    assert values(data, data_only=True) == [
        ("text", "n", "keyphrases"), ("Tides turn", 7, "Tides"), (None,) * 3,
        ("Tides turn", 1, "Tides"),
    ]  # fmt: skip
    assert values(data, data_only=True, read_only=True)[1] == ("Tides turn", 7, "Tides")
    assert values(data, rich_text=True)[1] == (rich, "=3+4", "Tides")
    assert openpyxl.load_workbook(io.BytesIO(data)).active["C1"].font.bold
    assert [name for name, content in parts(data).items() if content != before[name]] == [SHEET]
    assert parts(data).keys() == before.keys() and b"<drawing" in parts(data)[SHEET]


def test_the_new_column_avoids_formulas_without_a_value_and_merged_cells():
    book = openpyxl.Workbook()
    for row in (["text"], ["Tides", "=1+1"], ["@Waves"]):
        book.active.append(row)
    book.active.merge_cells("B3:C3")
    book.active["D2"].number_format = book.active["F2"].number_format = "0.0"
    data = returned({"t.xlsx": saved(book)}, "xlsx")
    assert [row[:4] for row in values(data)] == [
        ("text", None, None, "keyphrases"), ("Tides", "=1+1", None, "Tides"),
        ("@Waves", None, None, "@Waves"),
    ]  # fmt: skip
    assert re.findall(rb'r="([A-Z])2"', parts(data)[SHEET]) == [b"A", b"B", b"D", b"F"]


def test_a_workbook_whose_rows_and_cells_have_no_references_gets_its_column():
    before = parts(workbook(data=[["text", "n"], ["Tides", 1], ["Waves"]]))
    name = "xl/worksheets/sheet2.xml"
    before[name] = re.sub(rb' r="\w+"', b"", before[name])
    assert values(returned({"t.xlsx": zipped(before)}, "xlsx"), 1)[1:] == [
        ("Tides", 1, "Tides"),
        ("Waves", None, "Waves"),
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_csv_keeps_its_cells(delimiter):
    cells = [
        "-1.5e-05", "-.5", "+3", "-1,5", "-12 %", "-1 234", "-1\u202f234,50 €", "-$5", "-1E+5", "-",
        "--", " -5", "-inf", "+49 30 123", "007", "1.50", "-0", "1e5", "  indented", "after ",
    ]  # fmt: skip
    rows = [["text", "mine"], *(["Tides", cell] for cell in cells)]
    assert [row[:2] for row in csv_rows({"t.csv": table(rows, delimiter)}, delimiter)] == rows


@pytest.mark.parametrize(
    "formula", ["=1", "-1+1", "+A1", "-2+3+cmd|' /C calc'!A0", "@SUM(1)", "\t=1", "-e1", "-$A$1"]
)
def test_a_formula_is_text_in_either_format(formula):
    files = {"t.csv": table([["text", "mine"], ["Tides", formula]])}
    assert csv_rows(files)[1][1] == f"'{formula}"
    assert values(returned(files, "xlsx"), data_only=True)[1][1] == formula


def test_a_space_before_a_quoted_cell_does_not_split_it():
    assert csv_rows({"t.csv": b'id, text\n1, "Tides, waves"\n'})[1][1] == "Tides, waves"


def test_numbers_of_a_csv_are_numbers_in_xlsx_unless_that_would_change_them():
    cells = ["12", "-1.5e-05", "1.50", "0.30000000000000004", "007", "1234567890123456789", "1e5"]
    data = returned({"t.csv": table([["text", *"abcdefg"], ["Tides", *cells]])}, "xlsx")
    assert values(data)[1][1:-1] == (12, -1.5e-05, 1.5, 0.30000000000000004, *cells[4:])
    assert openpyxl.load_workbook(io.BytesIO(data)).active["D2"].number_format == "0.00"
    assert values(returned({"t.csv": b"text;n\nTides;1.234"}, "xlsx"))[1][1] == "1.234"


def test_several_tables_give_the_union_of_their_columns_and_name_their_files():
    files = {
        "a.csv": table([["text", "n", "n", ""], ["Tides turn", "1", "2", "x"]]),
        "b.xlsx": workbook(data=[["day", "text"], [date(2024, 5, 1), "Waves break"]]),
    }
    assert csv_rows(files) == [
        ["file", "text", "n", "n (column 3)", "column 4", "day", "keyphrases"],
        ["a.csv", "Tides turn", "1", "2", "x", "", "Tides"],
        ["b.xlsx", "Waves break", "", "", "", "2024-05-01", "Waves"],
    ]
    _, first, second = values(returned(files, "xlsx"))
    assert (first[2], second[5]) == (1, datetime(2024, 5, 1))


def test_several_sheets_come_back_as_one_csv_or_each_with_its_own_keyphrases():
    files = {"t.xlsx": workbook(one=[["text"], ["Tides"]], two=[["text"], ["Waves"]])}
    assert csv_rows(files)[1:] == [
        ["t.xlsx, sheet one", "Tides", "Tides"],
        ["t.xlsx, sheet two", "Waves", "Waves"],
    ]
    assert values(returned(files, "xlsx"), 2)[1] == ("Waves", "Waves")


def test_json_comes_back_with_every_field_and_a_row_for_a_broken_line():
    line = {"id": "a", "text": "Tides", "keyphrases": ["x", "y"], "meta": {"n": [1]}, "ok": True}
    data = gzip.compress(json.dumps(line).encode() + b"\n{broken\n")
    header, first, broken = csv_rows({"t.jsonl.gz": data})
    assert header == [*line, "ukx keyphrases", "keyphrase notes"]
    assert first == ["a", "Tides", "x; y", '{"n": [1]}', "True", "Tides", ""]
    assert "Line 2" in broken[-1]


@pytest.mark.parametrize("name", ["pubmed.nbib", "ris.ris", "wos-plain.txt", "bibtex.bib"])
def test_a_bibliography_comes_back_with_its_titles_in_a_column_of_their_own(name):
    files = {name: (FIXTURES / "files" / name).read_bytes()}
    documents, (_, *rows) = read_uploads(files), csv_rows(files)
    for document, row in zip(documents, rows, strict=True):
        assert document.text.partition("\n\n")[0] in row


def test_a_text_that_is_too_long_for_a_cell_is_cut_with_a_note():
    _, (_, text, _, note) = values(returned({"a.txt": b"Tides \x01" * 6000}, "xlsx"))
    assert len(text) == 32_767 and "was cut" in note


def test_a_table_of_too_many_cells_is_refused(monkeypatch):
    monkeypatch.setattr(sheet_rows, "MAX_CELLS", 50)
    lines = "\n".join(json.dumps({"text": "Tides", f"field {n}": n}) for n in range(10))
    with pytest.raises(InputError, match="limit of 50 cells"):
        returned({"t.jsonl": lines.encode()}, "csv")


def test_the_command_writes_a_folder_as_one_row_a_document(ukx, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text("Solar panels work.")
    (folder / "a.key").write_text("sun")
    (folder / "b.csv").write_text("text,year\nThe river rises.,2024\n")
    done = ukx("extract", folder, "--ranker", "firstphrases", "--output", tmp_path / "o.xlsx")
    assert done.status == 0
    assert [row[1:] for row in values((tmp_path / "o.xlsx").read_bytes())] == [
        ("id", "text", "gold", "year", "keyphrases"),
        ("a", "Solar panels work.", "sun", None, "Solar panels"),
        (None, "The river rises.", None, 2024, "river"),
    ]
