"""One function for each layout of original files."""

import csv
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from ukx_core.files.records import Gold, Record, parse_gold


def _members(archive: bytes, suffix: str) -> dict[str, str]:
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        paths = (PurePosixPath(entry.filename) for entry in files.infolist() if not entry.is_dir())
        return {p.stem: files.read(str(p)).decode() for p in paths if p.suffix == suffix}


def _clean(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def _phrases(listed: list[str]) -> list[str]:
    return [" ".join(phrase.split()) for phrase in listed]


def _gold(entries: list[Any]) -> Gold:
    """Without entries that are listed twice."""
    return tuple(dict.fromkeys(parse_gold(entries)))


def _stripped(labels: list[str]) -> Gold:
    return parse_gold([label.strip() for label in labels])


def inspec(archive: bytes, *, part: str) -> list[Record]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as outer:
        member = outer.extractfile(f"Hulth2003/{part}.zip")
        assert member is not None
        inner = member.read()
    texts, keys, records = _members(inner, ".abstr"), _members(inner, ".uncontr"), []
    for identity in sorted(texts, key=int):
        # A tab-indented line continues the one above; the first line is the title.
        lines = re.sub(r"\s*\n\t\s*", " ", texts[identity]).strip().splitlines()
        text = "\n\n".join(" ".join(line.split()) for line in lines)
        records.append(Record(identity, text, _gold(_phrases(keys[identity].split(";")))))
    return records


def liaad(archive: bytes) -> list[Record]:
    texts, keys = _members(archive, ".txt"), _members(archive, ".key")
    return [
        Record(name, texts[name].strip(), _stripped(keys[name].splitlines()))
        for name in sorted(keys)
    ]


def tidied_liaad(archive: bytes) -> list[Record]:
    """Saved runs hold a hash of the documents, so the sets that were released so stay so."""
    return [
        Record(r.id, _clean(r.text), _gold(_phrases([wording for (wording,) in r.gold or ()])))
        for r in liaad(archive)
    ]


def papyrus(table: bytes) -> list[Record]:
    """Without the titles, which may be in another language than the abstract."""
    rows = csv.DictReader(io.StringIO(table.decode(), newline=""), delimiter="\t")
    return [
        Record(
            id=row["index"].removesuffix(".0").zfill(5),
            text=row["sentences"].strip(),
            gold=_stripped(row["label"].split(" , ")),
        )
        for row in rows
    ]


def csl(table: bytes) -> list[Record]:
    rows = (line.split("\t") for line in table.decode().split("\n") if line)
    return [
        Record(f"{number:04}", text.strip(), _stripped(labels.split("_")))
        for number, (_, text, labels) in enumerate(rows)
    ]


def dealt(source: bytes, *, parse: Callable[[bytes], list[Record]], split: str) -> list[Record]:
    """For a source without splits: its documents go by id to dev and to test in turn."""
    usable = (record for record in parse(source) if record.text and record.gold)
    return sorted(usable, key=lambda record: str(record.id))[split == "test" :: 2]


def with_references(
    archive: bytes, references: bytes, *, suffix: str, stemmed: bool
) -> list[Record]:
    """Texts from an archive, with gold from one of Boudin's reference files."""
    texts, gold = _members(archive, suffix), json.loads(references)
    return [
        Record(name, _clean(texts[name]), (parse_gold if stemmed else _gold)(gold[name]), stemmed)
        for name in sorted(gold)
        if name in texts  # LIAAD's SemEval2010 lacks the test paper C-86.
    ]


def tokenized(lines: bytes) -> list[Record]:
    """Liang et al.'s input. A blank line after each sentence keeps their sentence ends."""
    return [
        Record(
            id=item["document_id"],
            text="\n\n".join(" ".join(sentence) for sentence in item["tokens"]),
            gold=parse_gold(item["keyphrases"]),
            stemmed=True,
        )
        for item in map(json.loads, lines.splitlines())
    ]
