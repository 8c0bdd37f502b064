"""Fit `fusion` to labelled documents."""

import os
from collections.abc import Iterable
from typing import Any

from ukx_core.profile import Profile


def teach(
    labelled: str | os.PathLike[str] | Iterable[Any],
    *,
    language: str | None = None,
    device: str | None = None,
) -> Profile:
    """From a labelled file or folder, or from any documents that `evaluate` takes."""
    from ukx_core.api import arguments
    from ukx_core.corpus.local import Corpus
    from ukx_core.encoding.models import Models
    from ukx_core.evaluation import datasets
    from ukx_core.teaching.learn import learn, lessons_in

    if isinstance(labelled, str | os.PathLike):
        records = datasets.marked(os.fspath(labelled))
    else:
        records = arguments.labelled(arguments.items(labelled))
    return learn(lessons_in(Corpus(records, Models.choose(device=device)), language or ""))
