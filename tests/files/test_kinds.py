"""A file is read as what it is, or refused, whatever its name says."""

import io
import sys

import pytest

from files.makers import word_document
from files.test_documents import text_of
from files.test_ordinary_files import FOLDER
from files.test_tables import read
from ukx_core.errors import InputError
from ukx_core.files.reading import read_path

SENTENCE = "Oyster reefs damp the waves along the coast"
NOT_READ = {
    "xml": f'<?xml version="1.0"?>\n<book><p>\n{SENTENCE}\n</p></book>',
    "tei": f"<TEI>\n{SENTENCE}\n{SENTENCE}\n</TEI>\n",
    "rtf": f"{{\\rtf1\\ansi {SENTENCE}\\par}}",
    "ltx": f"% Draft\n\\documentclass{{article}}\n\\begin{{document}}\n{SENTENCE}",
    "tex": f"\\section{{Reefs}}\n{SENTENCE}",
    "ics": f"BEGIN:VCALENDAR\r\nDESCRIPTION:{SENTENCE}\r\nEND:VCALENDAR",
    "ass": f"[Script Info]\n\n[Events]\nDialogue: 0,0:00:01.00,0:00:04.00,,,{SENTENCE}",
    "lrc": f"[00:01.00]{SENTENCE}\n[00:04.00]{SENTENCE}",
    "org": f"#+TITLE: Reefs\n\n* Waves\n{SENTENCE}",
    "mbox": f"From a@example.org Mon Jan  1 10:00:00 2024\nSubject: Reefs\n\n{SENTENCE}",
    "yaml": "name: reefs\njobs:\n  build:\n    runs-on: linux\n",
    "toml": '[project]\nname = "reefs"\nversion = "1.0"\n',
    "css": "body {\n  margin: 0;\n}\np{color:red}",
    "js": "const reef = load();\nif (reef) {\n  draw(reef);\n}\n",
    "min.js": 'import{a as e}from"./a.js";var t=e(1),n=t.map(r=>r.x).join("");export default n',
    "py": "import reefs\n\ndef damp(wave):\n    height = wave.height\n    return height\n",
}
PROSE = [
    f"{SENTENCE}.",
    "E = mc2 is the most famous equation in physics.",
    f"Reefs\n=====\n\n{SENTENCE}, and so do marshes.\nInstall it with:\n\n    make(reef)\n",
    f"2024-05-01 12:00:01 INFO [main] {SENTENCE}\n2024-05-01 12:00:02 WARN Disk is full\n",
    f"<nora> {SENTENCE}\n<ivo> so I hear\n",
    f"From: Nora\nTo: Ivo\nSubject: Reefs\n\n{SENTENCE}",
    f"[1] {SENTENCE};\n[2] marshes do too;\n",
    f"{SENTENCE}. If that helps you, please cite it as follows.\n@misc{{a, year=2021}}",
    "RT @nora: reefs work\nAB tests say so\n",
    "分三步进行比较:强度;韧性;碳含量;结果见下文",
    r"\textbf{Aim}: we bound the waves by $\mathcal{O}(n)$. The code is at \url{https://a.org}",
]


@pytest.mark.parametrize("suffix", NOT_READ)
@pytest.mark.parametrize("name", ["a.{}", "a.txt", "a.data", "a"])
def test_markup_that_ukx_does_not_know_is_refused(name, suffix):
    with pytest.raises(InputError, match="ukx does not read"):
        read(name.format(suffix), NOT_READ[suffix].encode())


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.odt", word_document("Reefs", SENTENCE, "")),
        ("a.geojson", b'{"type": "FeatureCollection", "features": []}'),
        ("a.md", NOT_READ["rtf"].encode()),
        ("a.tex", f"{SENTENCE} \\cite{{a}}.".encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_unknown_kinds_are_refused(name, data):
    with pytest.raises(InputError, match="ukx does not read"):
        read(name, data)


@pytest.mark.parametrize("text", PROSE)
@pytest.mark.parametrize("name", ["README", "notes.text", "1.abstr", "a.log", "corpus.pl"])
def test_prose_is_read_under_any_name(name, text):
    assert text_of(name, text.encode()) == text


@pytest.mark.parametrize(
    "name",
    """bibtex.bib email.eml html-boilerplate.html notebook.ipynb pubmed.nbib ris.ris tagged.enw
    saved-page.mhtml subtitles.srt superscript.pdf utf16.eml zoom.vtt""".split(),
)
def test_a_known_kind_is_read_from_standard_input_and_as_txt(name, monkeypatch):
    data = (FOLDER / name).read_bytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    expected = [document.text for document in read(name, data)]
    assert [document.text for document in read_path("-")] == expected
    assert [document.text for document in read("a.txt", data)] == expected


def test_a_notebook_gives_its_markdown_cells_alone():
    assert text_of("a.ipynb", (FOLDER / "notebook.ipynb").read_bytes()) == (
        "River flooding\n\nHeavy rainfall raises the river level within six hours."
    )
