import gzip

import pytest

from files.makers import paper, word_document, zipped
from ukx_core.errors import InputError
from ukx_core.files import archives, reading
from ukx_core.files.markup import markdown_text
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.reading import read_path, read_uploads, stream_paths

PLAIN = "Tides\n\nThe moon & the sea.\n\nA cell"
FILLER = "It goes on for a good many words, so that the paragraph fills several lines of its column"
TITLE = "A title that is long enough to run across the gutter between the columns"


def text_of(name, data, **options):
    (document,) = read_uploads({name: data}, ReadOptions(**options))
    return document.text


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", PLAIN.encode("utf-16")),
        ("a.txt.gz", gzip.compress(PLAIN.encode())),
        ("a.md", b"# Tides\nThe *moon* & the [sea](https://example.org).\n\n- A cell"),
        (
            "a.HTML",
            b"<head><style>p{}</style></head><nav>Menu</nav><h1>Tides</h1><!-- no -->"
            b"<p>The <b>mo</b>on"
            b"\n &amp; the sea.<script>x</script></p><table><tr><td>A cell</td></tr></table>",
        ),
        ("a.docx", word_document("Tides", "The moon & the sea.", "A cell")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_kind_of_document_gives_its_plain_text(name, data):
    assert text_of(name, data) == PLAIN


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_paper_comes_out_in_reading_order_without_running_headers(count):
    pages = [
        [
            [f"Page {page} column {column} part {part}. {FILLER}." for part in "ab"]
            for column in range(count)
        ]
        for page in range(3)
    ]
    expected = " ".join([TITLE, *(part for page in pages for column in page for part in column)])
    assert " ".join(text_of("p.pdf", paper(TITLE, pages)).split()) == expected


def test_a_sentence_runs_on_into_the_next_column_and_references_can_be_left_out():
    data = paper(
        TITLE, [[[f"{FILLER} and ends with solar"], ["panels.", "7 References", "A. Cited, 1999."]]]
    )
    assert "solar\npanels." in text_of("p.pdf", data)
    assert "Cited" in text_of("p.pdf", data)
    assert text_of("p.pdf", data, references=False).rstrip().endswith("panels.")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", paper("", [None]), "scanned"),
        ("a.pdf", paper(TITLE, [[["Text"]]], encrypt="secret"), "encrypted"),
        ("a.pdf", paper(TITLE, [[["Text"]]])[:900], "damaged"),
        ("a.pdf", b"%PDF-1.4 nonsense %%EOF", "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0 locked", "encrypted"),
        ("a.docx", zipped({"other": "x"}), "damaged"),
        ("a.xlsx", b"nonsense", "damaged"),
        ("a.zip", b"nonsense", "damaged"),
        ("a.txt", b"\x89PNG\0\0", "not a text file"),
        ("a.rtf", b"{\\rtf1}", "does not read"),
        ("a.csv", b"", "no documents"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(name, data, message):
    with pytest.raises(InputError, match=message):
        read_uploads({name: data})


def test_a_scanned_page_among_others_is_named():
    (document,) = read_uploads({"p.pdf": paper(TITLE, [[["Text"]], None])})
    assert "Pages 2 of p.pdf" in document.notice


FOLDER = {
    "docs/a.txt": b"Tides",
    "keys/a.key": b"tide\r\nsea\r\n",
    "bad.pdf": b"nonsense",
    "photo.jpg": b"x",
    ".DS_Store": b"\0",
    "z.md": b"*Waves*",
}


def test_a_folder_and_an_archive_give_the_same_and_one_bad_file_costs_no_other(tmp_path):
    for name, data in FOLDER.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    documents = read_path(str(tmp_path))
    assert documents == read_uploads({"all.zip": zipped(FOLDER)})
    assert [(r.id, r.text, r.gold, bool(r.error)) for r in documents] == [
        ("bad.pdf", "", None, True),
        ("docs/a", "Tides", (("tide",), ("sea",)), False),
        ("photo.jpg", "", None, True),
        ("z.md", "Waves", None, False),
    ]
    missing, found = stream_paths([str(tmp_path / "missing.txt"), str(tmp_path / "z.md")])
    assert "cannot be read" in missing.error and found.text == "Waves"


def test_an_archive_writes_nothing_and_cannot_expand_without_bound(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    assert text_of("a.zip", zipped({"../outside.txt": "Tides"})) == "Tides"
    assert [path.name for path in tmp_path.rglob("*")] == ["work"]
    assert read_uploads({"a.zip": zipped({"inner.zip": zipped({"a.txt": "x"})})})[0].error
    monkeypatch.setattr(archives, "MAX_BYTES", 2**20)
    bomb = b"0" * (2**20 + 1)
    for name, data in {
        "a.zip": zipped({"a.txt": bomb}),
        "a.docx": zipped({"a": bomb}),
        "a.gz": gzip.compress(bomb),
    }.items():
        with pytest.raises(InputError, match="limit of 1 MB"):
            read_uploads({name: data})


def test_too_many_documents_are_refused_with_the_limit(monkeypatch):
    monkeypatch.setattr(reading, "MAX_DOCUMENTS", 2)
    with pytest.raises(InputError, match="too many documents; the limit is 2"):
        read_uploads({"t.csv": b"text\na\nb\nc\n"})


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_markdown_loses_its_front_matter_and_keeps_code_fenced(newline):
    lines = ["---", "title: Notes", "---", "Heat pumps", "", "```sh", "make boiler", "```"]
    assert markdown_text("a.md", newline.join(lines)) == "Heat pumps\n\n```\nmake boiler\n```"
