"""The line between slow and instant: prepare a document once, then rank it any number of times."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ukx_core import progress
from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Window
from ukx_core.rankers.base import Context, Readings, Request, Scores
from ukx_core.result import Result
from ukx_core.settings import Settings
from ukx_core.text.candidates import Candidate, merge, noun_phrases
from ukx_core.text.collection import Collection
from ukx_core.text.document import Document

_PREPARED_KEPT = 16
_WORDS_READ_TOGETHER = 20_000


class Features:
    """A tagged document, and what the rankers have prepared from it so far."""

    def __init__(self, document: Document, models: Models) -> None:
        self.document = document
        self.models = models
        self._candidates: dict[object, tuple[Candidate, ...]] = {}
        self._prepared: dict[object, Any] = {}

    def rank(self, settings: Settings, collection: Collection | None = None) -> Result:
        """Runs a model only if these settings' structural parameters are new."""
        context = self._context(settings, collection)
        if not context.candidates:
            return Result(settings, context, Scores({}), np.zeros(0), [])
        key = _structure(settings, context)
        if key not in self._prepared:
            prepare_together([self], settings, collection)
        scores = settings.method.score(context, self._prepared[key])
        total = scores.total
        order = [i for i in np.argsort(-total, kind="stable").tolist() if i not in scores.removed]
        return Result(settings, context, scores, total, order)

    def is_prepared(self, settings: Settings, collection: Collection | None) -> bool:
        context = self._context(settings, collection)
        return not context.candidates or _structure(settings, context) in self._prepared

    def _context(self, settings: Settings, collection: Collection | None) -> Context:
        values = settings.values_for(self.document, collection)
        stemming = values.get("stemming", True)
        if stemming not in self._candidates:
            found = noun_phrases(self.document)
            self._candidates[stemming] = merge(self.document, found, stemming=stemming)
        return Context(self.document, self._candidates[stemming], values, self.models, collection)

    def _keep(self, key: object, prepared: Any) -> None:
        if len(self._prepared) >= _PREPARED_KEPT:
            del self._prepared[next(iter(self._prepared))]
        self._prepared[key] = prepared


def prepare_together(
    documents: Sequence[Features], settings: Settings, collection: Collection | None
) -> None:
    """Prepare several documents with shared model batches, which is faster than one by one."""
    ranker, waiting = settings.method, []
    for features in documents:
        context = features._context(settings, collection)
        key = _structure(settings, context)
        if context.candidates and key not in features._prepared:
            waiting.append((features, key, context))
    if waiting:
        requests = [ranker.requests(context) for _, _, context in waiting]
        readings = _read(requests, documents[0].models)
        for (features, key, context), own in zip(waiting, readings, strict=True):
            features._keep(key, ranker.prepare(context, own))


def groups(word_counts: Sequence[int]) -> Iterator[range]:
    """Runs of consecutive documents that are worth preparing together."""
    start = words = 0
    for end, count in enumerate(word_counts, 1):
        words += count
        if words >= _WORDS_READ_TOGETHER or end == len(word_counts):
            yield range(start, end)
            start, words = end, 0


def _structure(settings: Settings, context: Context) -> tuple[object, ...]:
    names = (name for name, parameter in settings.parameters.items() if parameter.structural)
    return (settings.ranker, *(context.values[name] for name in names))


def _read(requests: list[dict[str, Request]], models: Models) -> list[Readings]:
    passes: dict[tuple[str, Readout], list[Window]] = {}
    for request in (request for own in requests for request in own.values()):
        passes.setdefault((request.role, request.readout), []).extend(request.windows)
    ends = [0, *itertools.accumulate(sum(w.size for w in windows) for windows in passes.values())]
    streams = {}
    for (role, readout), (start, end) in zip(passes, itertools.pairwise(ends), strict=True):
        with progress.portion(start, end, ends[-1]):
            streams[role, readout] = iter(models.encoder(role).read(passes[role, readout], readout))
    return [
        {
            name: list(itertools.islice(streams[r.role, r.readout], len(r.windows)))
            for name, r in own.items()
        }
        for own in requests
    ]
