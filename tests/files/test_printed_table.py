import csv
import io

from bs4 import BeautifulSoup

from ukx_core.files.table import Table

AWKWARD = "=<b>50% & a|b_c</b>"
TABLE = Table.of([{"name": AWKWARD, "F1": 1 / 3}, {"name": "other", "count": 7}])


def test_users_text_stays_text_in_every_format():
    page = BeautifulSoup(TABLE.html(picks=['"a"', "b"]), "html.parser")
    assert [cell.text for cell in page.select("td")] == [AWKWARD, "0.33", "", "other", "", "7"]
    assert [row["data-pick"] for row in page.select("tbody tr")] == ['"a"', "b"]
    assert list(csv.reader(io.StringIO(TABLE.csv())))[1] == [f"'{AWKWARD}", str(1 / 3), ""]
    assert r"| =\<b\>50% \& a\|b\_c\</b\> | 0.33 |  |" in TABLE.markdown()
    assert r"50\% \& a\textbar{}b\_c" in TABLE.latex()
    assert f"{AWKWARD}  0.33" in TABLE.plain()


def test_a_papers_table_has_groups_bold_cells_a_second_block_and_notes():
    rows = [("ours", 1.0, 2.0), ("theirs", 3.0, None)]
    table = Table(("", "P", "R"), rows, ".1f", ["A_1"], [(0, 2)], rule_above=1, notes=["A note."])
    assert table.markdown().splitlines() == [
        r"|  | A\_1 P | R |",
        "| --- | ---: | ---: |",
        "| ours | 1.0 | **2.0** |",
        "| theirs | 3.0 |  |",
        "",
        "- A note.",
    ]
    assert table.latex().splitlines()[3:10] == [
        r" & \multicolumn{2}{c}{A\_1} \\",
        r"\cmidrule(lr){2-3}",
        r" & P & R \\",
        r"\midrule",
        r"ours & 1.0 & \textbf{2.0} \\",
        r"\midrule",
        r"theirs & 3.0 &  \\",
    ]
