"""What is saved for a paper shows what the screen showed, and can be printed."""

import re
import shutil
import subprocess

import pytest

from ukx_core import Bars, Lines
from ukx_core.files.escaping import escape_latex
from ukx_core.files.table import Table
from ukx_core.views.exhibits import Figure
from ukx_core.views.figure import draw

SIGNS = "".join(map(chr, [*range(0xA0, 0x530), *range(0x2000, 0x2300), 0x6DF1, 0x1F600]))
LONG = "a long phrase about the ways in which dust settles on glass in the desert " * 2
TABLES = [
    Table(["signs"], [[SIGNS[at : at + 8]] for at in range(0, len(SIGNS), 8)]),
    Table(["id", "phrase", "detail"], [["S0021999113005718" * 2, LONG, LONG]] * 60),
    Table(
        ["system", *(f"score of system {n}" for n in range(20))],
        [[f"joint {n}", *[12.5] * 20] for n in range(3)],
    ),
    Table(
        ["System", *["F1@5", "F1@10", "F1@15"] * 5], [["agrank, published (micro)", *[12.5] * 15]],
        groups=["semeval2017/test (493, standard)"] * 5, bold=[(0, 1)], about={"data": LONG},
    ),
]  # fmt: skip


def test_greek_and_mathematical_signs_become_commands():
    assert (
        escape_latex("α ≥ CO₂ café")
        == r"\ensuremath{\alpha} \ensuremath{\geq} CO\ensuremath{_2} café"
    )


def test_a_long_or_wide_table_is_cut_into_parts_that_keep_every_cell():
    long, wide = TABLES[1].latex(), TABLES[2].latex()
    assert long.count(r"\toprule") > 1 and long.count("desert") == 240
    assert wide.count("joint") == 3 * wide.count(r"\toprule") > 3 and wide.count("12.50") == 60


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pdflatex_sets_every_table_within_the_page(tmp_path):
    body = "\n\n".join(table.latex() for table in TABLES)
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "t.tex").write_text(f"{preamble}\n{body}\\end{{document}}", "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "t.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout.decode("latin-1")
    assert "Output written" in log and "Overfull" not in log, log[-2000:]


def test_side_by_side_bars_draw_a_negative_value_to_the_left():
    svg = draw(Bars(["up", "down"], {"part": [1, -1]}, side_by_side=True))
    (up, length), (down, same) = (
        map(float, each) for each in re.findall(r'<rect x="([\d.]+)" y="2" width="([\d.]+)"', svg)
    )
    assert length == pytest.approx(same, abs=1) and down + same == up


def test_a_png_draws_a_subscript_with_the_letters_that_its_font_has(monkeypatch):
    monkeypatch.setattr("vl_convert.svg_to_png", lambda svg, scale: svg)
    drawn = Figure("f", Lines([0, 1], {"F1": [1, 2]}, "By pₛ", x_title="pₛ"), []).png()
    assert 'p<tspan baseline-shift="sub" font-size="75%">s</tspan>' in drawn
    assert not re.search(r">[^<]*ₛ", drawn)
