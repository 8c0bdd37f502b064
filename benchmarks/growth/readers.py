"""Files that are made to be slow to read. Ten times the size should take ten times as long."""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress

from ukx_core.collection_analysis.columns import columns_of
from ukx_core.collection_analysis.date_columns import dates_of
from ukx_core.errors import InputError
from ukx_core.files.kept_columns import OwnTable
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.reading import read_uploads

Case = Callable[[int], Callable[[], object]]

WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
MAIL = "MIME-Version: 1.0\nTo: a@example.org\n"


def own_keys(size: int) -> Callable[[], object]:
    """Read rows that each have a field of their own, find their dates, and write their table."""
    data = json.dumps([{"text": "reef", f"key {n}": n} for n in range(size)]).encode()

    def read() -> None:
        documents = read_uploads({"a.json": data})
        dates_of(documents, columns_of(documents))
        nothing = [DocumentKeyphrases(each.id, []) for each in documents]
        OwnTable.of("a.json", documents, ReadOptions(), None).as_csv(nothing)

    return read


def reading(name: str, make: Callable[[int], str | bytes]) -> Case:
    """Read the file that `make` writes. A refusal counts too, since it must come quickly."""

    def prepare(size: int) -> Callable[[], object]:
        content = make(size)
        data = content.encode() if isinstance(content, str) else content

        def read() -> None:
            with suppress(InputError):
                read_uploads({name: data})

        return read

    return prepare


def repeating(name: str, part: str, before: str = "", after: str = "") -> Case:
    return reading(name, lambda size: before + part * size + after)


def zipped(files: Mapping[str, str]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def labelled_folders(text_path: str, key_path: str) -> Case:
    def make(size: int) -> bytes:
        return zipped({path.format(n): "Tides" for n in range(size) for path in paths})

    paths = text_path, key_path
    return reading("a.zip", make)


def word_file(part: str, before: str = "", after: str = "") -> Case:
    def make(size: int) -> bytes:
        body = f"<w:body>{before}{part * size}{after}</w:body>"
        document = f'<w:document xmlns:w="{WORD_NAMESPACE}">{body}</w:document>'
        return zipped({"word/document.xml": document})

    return reading("a.docx", make)


def pdf_page(draw: Callable[[int], str], font_size: float = 10) -> Case:
    """Write a page whose text is `draw(0)`, `draw(1)` and so on, as a PDF's operators."""

    def make(size: int) -> str:
        stream = f"BT /F {font_size} Tf {' '.join(map(draw, range(size)))} ET"
        font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 900000] /Contents 4 0 R "
            f"/Resources << /Font << /F {font} >> >> >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
        body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n"

    return reading("a.pdf", make)


def at(x: float, y: float, text: str) -> str:
    return f"1 0 0 1 {x:.4f} {y:.4f} Tm ({text}) Tj"


def notebook(size: int) -> str:
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["Tides"]}] * size})


def many_attributes(size: int) -> str:
    return "<p " + " ".join(f"a{n}=1" for n in range(size)) + ">Tides"


def many_bibtex_fields(size: int) -> str:
    return "@book{a, " + ", ".join(f"f{n}={{Tides}}" for n in range(size)) + "}"


MIXED = f"{MAIL}Content-Type: multipart/mixed; boundary=x\n\n"
RUN = "<w:r><w:t>tides </w:t></w:r>"
FIELD = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'
ENTRY = "@book{a, title={"

CASES: dict[str, tuple[Case, int]] = {
    "Markdown: <select> that is never closed": (repeating("a.md", "a <select> "), 2000),
    "Markdown: comments that are never closed": (repeating("a.md", "<!-- a\n"), 2000),
    "Markdown: <? in one paragraph": (repeating("a.md", "a <? "), 2000),
    "Markdown: open brackets": (repeating("a.md", "[a]("), 500),
    "Markdown: entities in one paragraph": (repeating("a.md", "tides &amp; "), 5000),
    "Markdown: emphasis that is never closed": (repeating("a.md", "*a _b "), 2000),
    "Markdown: one paragraph of many lines": (repeating("a.md", "tides, tides!\n"), 5000),
    "Markdown: a link's title that is never closed": (repeating("a.md", "b\n", '[a]: b "'), 5000),
    "Markdown: definitions of links": (repeating("a.md", "[a]: b\n"), 2000),
    "Markdown: front matter that is never closed": (repeating("a.md", "a: b\n", "---\n"), 2000),
    "Markdown: a wide table": (
        reading("a.md", lambda n: f"{'|a' * n}\n{'|-' * n}\n" + "b\n" * n),
        200,
    ),
    "notebook: many cells": (reading("a.ipynb", notebook), 200),
    "HTML: @a in a style sheet": (repeating("a.html", "@a ", "<style>", "</style>Tides"), 50_000),
    "HTML: braces in a style sheet": (repeating("a.html", "a{", "<style>", "</style>"), 20_000),
    "HTML: nested <sup>": (repeating("a.html", "<sup>"), 3000),
    "HTML: nested <pre>": (repeating("a.html", "<pre>a"), 3000),
    "HTML: end tags that close nothing": (repeating("a.html", "<b>a</i>"), 10_000),
    "HTML: attributes of one tag": (reading("a.html", many_attributes), 5000),
    "subtitles: {\\ in a cue": (repeating("a.srt", "{\\", CUE), 50_000),
    "subtitles: < in a cue": (repeating("a.srt", "<v ", CUE), 50_000),
    "subtitles: lines of one cue": (repeating("a.srt", "Ana: tides\n", CUE), 5000),
    "subtitles: digits in a cue's times": (repeating("a.srt", "1", "1\n", " --> 2\na"), 200_000),
    "mail: parts": (repeating("a.eml", "--x\n\nTides\n", MIXED, "--x--"), 500),
    "mail: words of the subject": (repeating("a.eml", "=?utf-8?q?a?= ", f"{MAIL}Subject: "), 5000),
    "mail: parameters of a header": (repeating("a.eml", ";", f"{MAIL}Content-Type: a/b"), 5000),
    "RIS: lines of one abstract": (repeating("a.ris", "tides\n", "TY  - JOUR\nAB  - "), 10_000),
    "RIS: keywords of one record": (repeating("a.ris", "KW  - tide\n", "TY  - JOUR\n"), 5000),
    "BibTeX: entries that are never closed": (repeating("a.bib", f"{ENTRY}Tides\n"), 5000),
    "BibTeX: fields of one entry": (reading("a.bib", many_bibtex_fields), 8000),
    "BibTeX: commands in one title": (repeating("a.bib", "\\emph{a} ", ENTRY, "}}"), 500),
    "BibTeX: brackets that are never closed": (repeating("a.bib", "\\sqrt[", ENTRY, "}}"), 300),
    "BibTeX: formulas that are never closed": (repeating("a.bib", "\\( a ", ENTRY, "}}"), 5000),
    "DOCX: runs of one paragraph": (word_file(RUN, "<w:p>", "</w:p>"), 1000),
    "DOCX: fields that are never closed": (
        word_file(FIELD.format("begin") + RUN, "<w:p>", "</w:p>"),
        1000,
    ),
    "PDF: tiny letters in one spot": (pdf_page(lambda n: at(9 + n / 1e4, 9, "a"), 1e-5), 1000),
    "PDF: lines of one paragraph": (pdf_page(lambda n: at(50, 9e5 - 12 * n, "tides")), 1000),
    "PDF: lines on top of each other": (
        pdf_page(lambda n: at(50 + n % 2 * 300, 4e5 + n / 100, "a"), 0.01),
        1000,
    ),
    "PDF: paragraphs that step from side to side": (
        pdf_page(lambda n: at(50 + n % 2 * 300, 8e5 - 40 * n, "tides")),
        1000,
    ),
    "ZIP: folders with a.txt and a.key": (labelled_folders("{}/a.txt", "{}/a.key"), 200),
    "ZIP: each a.key in a folder of its own": (
        labelled_folders("all/docs/{}/a.txt", "all/keys/{}/a.key"),
        200,
    ),
    "unknown suffix: one long line of signs": (repeating("a.dat", "{a(b["), 2000),
    "JSON: rows with a key of their own each": (own_keys, 900),
}
