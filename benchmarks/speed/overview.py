"""`ukx overview` beside `ukx extract`, and on ten times the documents."""

import json
import re
import tempfile
from pathlib import Path

from speed.common import timed
from speed.scale import peak_gigabytes
from ukx_core.evaluation import datasets


def _collections():
    """Sentences of papers stand in for short answers, of which no dataset has enough."""
    papers = " ".join(document.text for document in datasets.load("nguyen2007").documents)
    sentences = (" ".join(each.split()) for each in re.split(r"(?<=[a-z]\.)\s+(?=[A-Z])", papers))
    short = [each for each in dict.fromkeys(sentences) if 8 <= len(each.split()) <= 40]
    for name, dataset in (("news stories", "kpcrowd"), ("French abstracts", "papyrus-fr")):
        yield name, [document.text for document in datasets.load(dataset).documents[:250]]
    yield "sentences", short[:2000]
    yield "sentences", short[:20_000]


def rows():
    """The overview is the whole HTML file, with a map, three groups and ten years."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "texts.jsonl"
        for name, texts in _collections():
            lines = (
                json.dumps({"text": text, "group": number % 3, "year": 2010 + number % 10}) + "\n"
                for number, text in enumerate(texts)
            )
            path.write_text("".join(lines))
            alone, _ = timed(peak_gigabytes, "extract", str(path), "--format=jsonl")
            flags = "--by=group", "--format=html"
            seconds, gigabytes = timed(peak_gigabytes, "overview", str(path), *flags)
            yield {
                "documents": f"{len(texts):,} {name}",
                "`ukx extract`": f"{alone:.0f} s",
                "`ukx overview`": f"{seconds:.0f} s",
                "added": f"{seconds / alone - 1:z.0%}",
                "peak GB": gigabytes,
            }
