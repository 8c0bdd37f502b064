"""Many documents, ranked as one collection. One that fails never costs the others."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ukx_core import progress
from ukx_core.encoding.models import Models
from ukx_core.engine import Features, prepare_together
from ukx_core.errors import InputError, ModelError, ParameterError
from ukx_core.files.records import Record
from ukx_core.result import Result
from ukx_core.settings import Settings
from ukx_core.text.collection import Collection
from ukx_core.text.document import Document
from ukx_core.text.tagger import tag

_WORDS_READ_TOGETHER = 20_000
_WORDS_KEPT = 2_000_000


class Corpus:
    def __init__(self, records: Sequence[Record], models: Models, *, keep: bool = False) -> None:
        """With `keep`, features stay in memory if they fit, and ranking again needs no model."""
        self.records = records
        self.models = models
        self._ends = [0, *itertools.accumulate(len(record.text.split()) for record in records)]
        self._keep = keep and self._ends[-1] <= _WORDS_KEPT
        self._kept: dict[int, Features | str] = {}

    def documents(self) -> Iterator[Document]:
        """Those that can be read."""
        for position in range(len(self.records)):
            progress.report("Tagging", position, len(self.records))
            if isinstance(features := self._features(position), Features):
                yield features.document

    @cached_property
    def collection(self) -> Collection | None:
        return Collection.count(self.documents()) if len(self.records) > 1 else None

    def collection_for(self, settings: Settings) -> Collection | None:
        """Counting takes a pass over all documents, so only rankers that use it wait for it."""
        return self.collection if settings.method.uses_collection else None

    def is_prepared(self, settings: Settings) -> bool:
        """Whether `rank` would run neither the tagger nor a model."""
        return len(self._kept) == len(self.records) and all(
            isinstance(features, str)
            or features.is_prepared(settings, self.collection_for(settings))
            for features in self._kept.values()
        )

    def rank(self, settings: Settings) -> Iterator[Result | str]:
        """For each record, its ranking or the reason why it has none."""
        collection, ends = self.collection_for(settings), self._ends
        for group in self._groups():
            start, end = ends[group.start], ends[group.stop]
            progress.report("Ranking", start, ends[-1])
            members = [self._features(position) for position in group]
            # A failure here is met again below, where it can be pinned on one document.
            with suppress(Exception), progress.portion(start, end, ends[-1], "Ranking"):
                usable = [member for member in members if isinstance(member, Features)]
                prepare_together(usable, settings, collection)
            for member in members:
                yield member if isinstance(member, str) else _rank(member, settings, collection)

    def _groups(self) -> Iterator[range]:
        """Runs of consecutive documents that are worth preparing together."""
        start = 0
        for end in range(1, len(self._ends)):
            if self._ends[end] - self._ends[start] >= _WORDS_READ_TOGETHER or end == len(
                self.records
            ):
                yield range(start, end)
                start = end

    def _features(self, position: int) -> Features | str:
        """Or the reason why the record has none."""
        if position in self._kept:
            return self._kept[position]
        record = self.records[position]
        try:
            features = record.problem or Features(tag(record.text), self.models)
        except InputError as error:
            features = str(error)
        if self._keep:
            self._kept[position] = features
        return features


def _rank(features: Features, settings: Settings, collection: Collection | None) -> Result | str:
    try:
        return features.rank(settings, collection)
    except (ModelError, ParameterError):
        raise  # It would be the same for every document.
    except Exception as error:
        return f"{type(error).__name__}: {error}"
