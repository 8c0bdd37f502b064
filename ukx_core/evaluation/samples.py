"""The texts that come with ukx."""

from functools import cache

from ukx_core.document import Document
from ukx_core.evaluation import datasets
from ukx_core.files.reading import read_path
from ukx_core.system.paths import ASSETS

SHORT = "sleep-and-memory"
"""This sample has so few phrases that a presentation can show them all."""
CREDIT = "The texts are ukx's own samples, and their right answers are model-labelled."


@cache
def samples() -> dict[str, Document]:
    others = read_path(str(ASSETS / "more_samples.jsonl"))
    return {str(each.id): each for each in (*datasets.load(datasets.EMBEDDED).documents, *others)}


def in_english() -> list[Document]:
    return [samples()[SHORT], *datasets.load(datasets.EMBEDDED).documents]


def first_sample() -> str:
    return next(iter(samples().values())).text


def sample_name(text: str) -> str | None:
    text = text.strip()
    return next((name for name, sample in samples().items() if sample.text.strip() == text), None)
