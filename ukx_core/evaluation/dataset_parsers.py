"""Parse the datasets' original files, with one function for each layout."""

import csv
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from ukx_core.document import Document, Gold
from ukx_core.text.labels import parse_gold


def _members(archive: bytes, suffix: str) -> dict[str, str]:
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        paths = (PurePosixPath(entry.filename) for entry in files.infolist() if not entry.is_dir())
        return {p.stem: files.read(str(p)).decode() for p in paths if p.suffix == suffix}


def _clean(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _distinct(entries: list[Any]) -> Gold:
    return tuple(dict.fromkeys(parse_gold(entries)))


def _tidied(labels: list[str]) -> Gold:
    return _distinct([" ".join(label.split()) for label in labels])


def _stripped(labels: list[str]) -> Gold:
    return parse_gold([label.strip() for label in labels])


def inspec(archive: bytes, *, part: str) -> list[Document]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as outer:
        member = outer.extractfile(f"Hulth2003/{part}.zip")
        assert member is not None
        inner = member.read()
    texts, keys, documents = _members(inner, ".abstr"), _members(inner, ".uncontr"), []
    for identity in sorted(texts, key=int):
        # A tab-indented line continues the one above; the first line is the title.
        lines = re.sub(r"\s*\n\t\s*", " ", texts[identity]).strip().splitlines()
        text = "\n\n".join(" ".join(line.split()) for line in lines)
        documents.append(Document(identity, text).with_gold(_tidied(keys[identity].split(";"))))
    return documents


def liaad(archive: bytes) -> list[Document]:
    texts, keys = _members(archive, ".txt"), _members(archive, ".key")
    return [
        Document(name, texts[name].strip()).with_gold(_stripped(keys[name].splitlines()))
        for name in sorted(keys)
    ]


def tidied_liaad(archive: bytes) -> list[Document]:
    """Also normalise white space. Saved runs hold a hash of the result, so this must stay."""
    return [Document(d.id, _clean(d.text)).with_gold(_tidied(d.keyphrases)) for d in liaad(archive)]


def papyrus(table: bytes) -> list[Document]:
    """Leave out the titles, which may be in another language than the abstract."""
    rows = csv.DictReader(io.StringIO(table.decode(), newline=""), delimiter="\t")
    return [
        Document(row["index"].removesuffix(".0").zfill(5), row["sentences"].strip()).with_gold(
            _stripped(row["label"].split(" , "))
        )
        for row in rows
    ]


def csl(table: bytes) -> list[Document]:
    rows = (line.split("\t") for line in table.decode().split("\n") if line)
    return [
        Document(f"{number:04}", text.strip()).with_gold(_stripped(labels.split("_")))
        for number, (_, text, labels) in enumerate(rows)
    ]


def alternate(
    source: bytes, *, parse: Callable[[bytes], list[Document]], split: str
) -> list[Document]:
    """Split a source that has no splits: in order of id, documents go to dev and test in turn."""
    usable = (document for document in parse(source) if document.text and document.gold)
    return sorted(usable, key=lambda document: str(document.id))[split == "test" :: 2]


def with_references(
    archive: bytes, references: bytes, *, suffix: str, stemmed: bool
) -> list[Document]:
    """Read texts from an archive, with gold from one of Boudin's reference files."""
    texts, gold = _members(archive, suffix), json.loads(references)
    parse = parse_gold if stemmed else _distinct
    return [
        Document(name, _clean(texts[name]), stemmed=stemmed).with_gold(parse(gold[name]))
        for name in sorted(gold)
        if name in texts  # LIAAD's SemEval2010 lacks the test paper C-86.
    ]


def tokenized(lines: bytes) -> list[Document]:
    """Read Liang et al.'s input. A blank line after each sentence keeps their sentence ends."""
    documents = []
    for item in map(json.loads, lines.splitlines()):
        text = "\n\n".join(" ".join(sentence) for sentence in item["tokens"])
        document = Document(item["document_id"], text, stemmed=True)
        documents.append(document.with_gold(parse_gold(item["keyphrases"])))
    return documents
