"""Recognise the documents that a ranker's default weights were fitted on, also in a user's copy."""

import json
from collections.abc import Sequence
from functools import cache

from ukx_core.document import Document
from ukx_core.profile import fingerprint
from ukx_core.system.paths import asset

MARK = "fitted on this data"


@cache
def _hashes(ranker: str) -> dict[str, list[str]]:
    """Return a short hash of each text, by its dataset. `benchmarks/fit_fusion.py` writes them."""
    by_ranker = json.loads(asset("fitted_texts.json"))
    return {title: listed.split() for title, listed in by_ranker.get(ranker, {}).items()}


def count(ranker: str, title: str, size: int, documents: Sequence[Document] | None) -> int:
    """Without `documents`, these are the first `size` of the benchmark's split with this title."""
    if documents is None:
        return min(size, len(_hashes(ranker).get(title, ())))
    known = {each for listed in _hashes(ranker).values() for each in listed}
    return sum(fingerprint(each.text) in known for each in documents) if known else 0


def warning(ranker: str, documents: int) -> str:
    return f"{ranker} was fitted on {documents:,} of these documents, so its score is too high."
