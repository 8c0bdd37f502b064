"""The texts that come with ukx."""

from functools import cache

from ukx_core.document import Document
from ukx_core.evaluation import datasets
from ukx_core.files.reading import read_path
from ukx_core.system.paths import ASSETS


@cache
def samples() -> dict[str, Document]:
    others = read_path(str(ASSETS / "samples_other_languages.jsonl"))
    return {str(each.id): each for each in (*datasets.load(datasets.EMBEDDED).documents, *others)}


def first_sample() -> str:
    return next(iter(samples().values())).text


def sample_name(text: str) -> str | None:
    text = text.strip()
    return next((name for name, sample in samples().items() if sample.text.strip() == text), None)
