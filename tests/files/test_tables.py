import csv
import io
import json

import pytest

from files.makers import workbook
from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files.read_options import ColumnQuestion, ReadOptions
from ukx_core.files.reading import read_uploads

HEADER = ["id", "text", "keyphrases"]
ROWS = [
    ["a", 'Café “culture”, "quoted"; old.\nSecond line.', "café; culture"],
    ["b", "Naïve tax", "tax"],
]
EXPECTED = [
    Document("a", ROWS[0][1], ["café", "culture"]),
    Document("b", "Naïve tax", ["tax"]),
]
DRESSED = [["My export"], [], [" ID", "ABSTRACT ", "Key_Words"], ROWS[0], ["", "", ""], ROWS[1], []]


def table(rows, delimiter=",", encoding="utf-8", newline="\n"):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return output.getvalue().replace("\n", newline).encode(encoding)


def read(name, data, **options):
    return read_uploads({name: data}, ReadOptions(**options))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("rows", "newline"), [([HEADER, *ROWS], "\n"), (DRESSED, "\r\n")])
def test_a_table_is_the_same_however_it_was_saved(delimiter, encoding, rows, newline):
    assert read("t.csv", table(rows, delimiter, encoding, newline)) == EXPECTED


def test_a_workbook_and_json_give_the_same():
    assert read("t.xlsx", workbook(data=DRESSED)) == EXPECTED
    objects = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    assert read("t.json", json.dumps({"documents": objects}, indent=2).encode("utf-16")) == EXPECTED
    assert (
        read("t.jsonl", "\r\n\r\n".join(map(json.dumps, objects)).encode("utf-8-sig")) == EXPECTED
    )


def test_sheets_are_all_read_or_named():
    found = read(
        "t.xlsx", workbook(notes=[["By us"]], one=[HEADER, ROWS[0]], two=[HEADER, ROWS[1]])
    )
    assert [document.id for document in found] == ["one/a", "two/b"]
    assert "notes" in found[0].notice


def test_scopus_and_web_of_science_exports():
    scopus = [
        [
            "Authors",
            "Title",
            "Source title",
            "Abstract",
            "Author Keywords",
            "Index Keywords",
            "EID",
        ],
        ["X", "Tides", "Journal", "[No abstract available]", "tide", "sea", "2-s2.0-1"],
    ]
    assert read("scopus.csv", table(scopus)) == [Document("2-s2.0-1", "Tides\n\n", ["tide"])]
    savedrecs = 'PT\tTI\tDE\tID\tAB\tUT\nJ\t"Smart" grids\tgrid\tPOWER\tThey work.\tWOS:1\n'
    assert read("savedrecs.txt", savedrecs.encode("utf-16")) == [
        Document("WOS:1", '"Smart" grids\n\nThey work.', ["grid"])
    ]


@pytest.mark.parametrize("header", [["abstract", "body"], ["summary", "body copy"]])
def test_doubt_about_the_text_column_is_a_question(header):
    data = table([header, ["Short", "Long"]], ";")
    with pytest.raises(ColumnQuestion, match=f"{', '.join(header)}."):
        read("t.csv", data)
    assert read("t.csv", data, columns={"text": header[1].upper()}) == [Document(1, "Long")]


def test_the_flag_answers_it_on_the_command_line(ukx, tmp_path):
    (tmp_path / "t.csv").write_bytes(table([["abstract", "body"], ["Short tides", "Long waves"]]))
    assert "--text-column" in ukx("extract", tmp_path / "t.csv").err
    assert "Long waves" in ukx("extract", tmp_path / "t.csv", "--text-column", "body").out


def test_broken_rows_are_reported_not_cut():
    assert "Row 2" in read("t.csv", b"id,text\na,one, two\nb,three\n")[0].error
    with pytest.raises(InputError, match="not valid CSV"):
        read("t.csv", b'id,text\na,"never closed\nb,three\n')


@pytest.mark.parametrize(
    ("cell", "labels"),
    [
        ("深度学习；图像识别", ["深度学习", "图像识别"]),
        ("深度学习，图像识别、精度", ["深度学习", "图像识别", "精度"]),
        ("中、美关系；贸易", ["中、美关系", "贸易"]),
        ("salt, fat; acid", ["salt, fat", "acid"]),
    ],
)
def test_labels_split_at_commas_only_where_there_is_no_semicolon(cell, labels):
    (document,) = read("t.csv", table([["text", "keywords"], ["Tides", cell]]))
    assert [wordings[0] for wordings in document.gold] == labels


QUESTION = "What should the canteen improve?"
SURVEY_HEADINGS = {
    "Qualtrics": [
        ["StartDate", "ResponseId", "Text"],
        ["Start Date", "Response ID", QUESTION],
        ['{"ImportId":"startDate"}', '{"ImportId":"_recordId"}', '{"ImportId":"QID2_TEXT"}'],
    ],
    "with only the questions left": [
        ["Q1", "Q2", "Text"], ["When?", "Who?", QUESTION], ["{'ImportId': 'QID1'}", "", ""],
    ],
    "without ids": [["StartDate", "ResponseId", "Text"], ["Start Date", "Response ID", QUESTION]],
    "in German": [["StartDate", "ResponseId", "Text"], ["Startdatum", "Antwort-ID", QUESTION]],
    "legacy": [["V8", "V1", "Text"], ["StartDate", "ResponseID", QUESTION]],
    "SurveyMonkey": [["Respondent ID", "Collector ID", "Text"], ["", "", "Open-Ended Response"]],
    "tidied by hand": [["StartDate", "ResponseId", "Text"]],
}  # fmt: skip


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.xlsx"])
@pytest.mark.parametrize("kind", SURVEY_HEADINGS)
def test_a_survey_s_questions_are_no_answers(kind, name):
    rows = [*SURVEY_HEADINGS[kind], ["45717", "R_1", "More soup"], ["45718", "R_2", "Less noise"]]
    saved = {"t.csv": table(rows), "t.tsv": table(rows, "\t", "utf-16"), "t.xlsx": workbook(a=rows)}
    documents = read(name, saved[name])
    assert documents == [Document(1, "More soup"), Document(2, "Less noise")]
    assert ("questions in row 2" in str(documents[0].table)) == (kind != "tidied by hand")


def test_a_code_fence_around_a_table_is_no_document():
    assert read("t.csv", b"```csv\n" + table([HEADER, *ROWS]) + b"```\n") == EXPECTED
