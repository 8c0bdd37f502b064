"""Fit `fusion` to labelled documents."""

import os
from collections.abc import Iterable
from typing import Any

from ukx_core.api import arguments
from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.evaluation import datasets
from ukx_core.profile import Profile
from ukx_core.teaching.learn import learn, lessons_in


def teach(
    labelled: str | os.PathLike[str] | Iterable[Any],
    *,
    language: str | None = None,
    device: str | None = None,
) -> Profile:
    """Return a `Profile` learned from a labelled file or folder, or any documents `evaluate` takes.

    For example: `extract(text, profile=teach("labelled.jsonl"))`.
    """
    if isinstance(labelled, str | os.PathLike):
        documents = datasets.marked(os.fspath(labelled))
    else:
        documents = arguments.labelled(arguments.items(labelled))
    return learn(lessons_in(Corpus(documents, Models.choose(device=device)), language or ""))
