"""Small files of the kinds that people bring, with model-labelled expectations."""

import json
import re

import pytest

from helpers import FIXTURES
from ukx_core.errors import InputError
from ukx_core.files.reading import read_path, read_uploads

FOLDER = FIXTURES / "files"
CASES = list(map(json.loads, (FOLDER / "expected.jsonl").read_text().splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_file_gives_its_documents_alone_and_among_others(case):
    name, data = case["file"], (FOLDER / case["file"]).read_bytes()
    try:
        documents = read_path(str(FOLDER / name))
    except InputError as error:
        assert "or_asks" in case and case["or_asks"] in str(error)
        return
    text = re.sub(r"(?<!\n)\n(?!\n)", " ", "\n\n".join(document.text for document in documents))
    assert len(documents) == case.get("documents", len(documents))
    assert [wanted for wanted in case.get("text_has", ()) if wanted not in text] == []
    assert [unwanted for unwanted in case.get("text_lacks", ()) if unwanted in text] == []
    if "keyphrases" in case:
        assert [[entry[0] for entry in r.gold or ()] for r in documents] == case["keyphrases"]
    _, *among = read_uploads({"a.txt": b"Tides", name: data})
    assert [(r.text, r.gold) for r in among] == [(r.text, r.gold) for r in documents]
