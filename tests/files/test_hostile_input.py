import gzip
import html
import io
import json
import subprocess
import sys
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from files.makers import zipped
from files.test_documents import text_of
from files.test_ordinary_files import CASES, FOLDER
from files.test_tables import read, table
from ukx_core.errors import InputError

CAPPED = """
import json, resource, sys
from ukx_core.files.reading import stream_paths
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
print(json.dumps([(r.error or r.text)[-70:] for r in stream_paths(sys.argv[1:])]))
"""
WORDS = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
TEXTS = st.lists(WORDS, min_size=1, max_size=6).map(" ".join)


def far_formatted_sheet():
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active.append(["Sheet"])
    for row in range(1, 3000):
        book.active.cell(row, 16_384).number_format = "0.0"
    book.save(output := io.BytesIO())
    return output.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="sets Linux's limits")
def test_no_input_stops_the_rest_or_exhausts_memory_or_time(tmp_path):
    files = {
        "a.jsonl": f'{"[" * 2000}{"]" * 2000}\n{{"text": "Long", "n": {"9" * 5000}}}\n'.encode(),
        "b.zip": zipped({f"{n}.gz": gzip.compress(b"a" * 40_000_000) for n in range(3)}),
        "c.xlsx": far_formatted_sheet(),
        "d.html": b"<font>a<br>" * 100_000 + b"<p>" + b"End " * 30,
        "e.md": b">" * 5000,
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in files)]
    found = json.loads(subprocess.check_output(command))
    wanted = ["too deeply", "Long", "aaa", "64 MB", "64 MB", "Sheet", "End End", "too deeply"]
    assert [part in text for part, text in zip(wanted, found, strict=True)] == [True] * 8


@given(st.lists(TEXTS, min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_every_row_of_a_table_comes_back(texts, delimiter):
    rows = [["id", "text"], *([f"d{n}", text] for n, text in enumerate(texts))]
    assert [document.text for document in read("t.csv", table(rows, delimiter))] == texts


@given(st.lists(TEXTS, min_size=1, max_size=5))
def test_every_paragraph_of_a_page_comes_back(texts):
    page = "".join(f"<p>{html.escape(text)}" for text in texts)
    assert text_of("a.html", page.encode()) == "\n\n".join(texts)


@pytest.mark.parametrize("name", [case["file"] for case in CASES])
@given(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_a_damaged_file_gives_documents_or_a_clear_error(name, share, cut, junk):
    data = (FOLDER / name).read_bytes()
    at = int(share * len(data))
    with suppress(InputError):
        assert read(name, data[:at] + junk + data[at + cut :])
