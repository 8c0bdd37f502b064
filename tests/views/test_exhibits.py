"""Figures and tables as files for a paper."""

import csv
import io
from xml.etree import ElementTree

import pytest
from PIL import Image

import ukx_core

NAME = "<b>R&D_$1"
FIGURES = ("documents", "wins", "gold", "causes", "findings", "words", "pattern", "length", "desk")


@pytest.fixture(scope="module")
def pair():
    gold = ["solar panel", "dust", "clean glass"]
    text = "Solar panels need clean glass. Dust covers them."
    documents = [{"text": text, "keyphrases": gold, "desk": "=a<" + "bc"[n % 2]} for n in range(30)]
    tools = {NAME: [gold[:1]] * 30, "B": [gold[: 2 + n % 2] for n in range(30)]}
    return ukx_core.evaluate(documents, predictions=tools).compare()


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_saves_in_each_format_with_users_text_as_text(pair, name, tmp_path):
    figure = pair.figure(name)
    drawing = ElementTree.parse(figure.save(tmp_path / "f.svg")).getroot()
    assert name == "length" or NAME in "".join(drawing.itertext())
    assert not [each for each in drawing.iter() if each.tag.endswith("}b")]
    # One column of a paper is 219 points wide.
    assert 11 * 219 / float(drawing.get("width")) >= 7
    image = Image.open(figure.save(tmp_path / "f.png")).convert("L")
    title = image.crop((0, 0, image.width, 120))
    assert image.width > 2000 and title.getextrema()[0] < 60 and image.getpixel((0, 0)) == 255
    lines = list(
        csv.DictReader(io.StringIO(figure.save(tmp_path / "f.csv").read_text("utf-8-sig")))
    )
    assert len(lines) == len(figure.rows()) > 0
    assert not [cell for line in lines for cell in line.values() if cell.startswith("=")]


def test_the_two_systems_differ_in_greyscale(pair):
    image = Image.open(io.BytesIO(pair.figure("length").png())).convert("L")
    column = [
        image.getpixel((image.width // 3, y)) for y in range(image.height - 190, image.height)
    ]
    dark, light = sorted(shade for shade in set(column) if shade < 250 and column.count(shade) > 30)
    assert light - dark > 80


def test_a_table_saves_as_latex_and_an_unknown_ending_is_refused(pair, tmp_path):
    latex = pair.totals().save(tmp_path / "t.tex").read_text()
    assert r"\textless{}b\textgreater{}R\&D\_\$1 & 100.00 & 33.33 & 50.00 & 1.00 \\" in latex
    with pytest.raises(ukx_core.UkxError, match=r"must end in \.csv or \.tex"):
        pair.totals().save(tmp_path / "t.png")
    with pytest.raises(ukx_core.UkxError, match=r"\.svg or \.png"):
        pair.figure("wins").save(tmp_path / "t.gif")
