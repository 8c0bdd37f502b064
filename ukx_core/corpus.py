"""Many documents, ranked as one collection. One that fails never costs the others."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ukx_core import progress
from ukx_core.encoding.models import Models
from ukx_core.engine import Features, groups, prepare_together
from ukx_core.errors import InputError, ModelError, ParameterError
from ukx_core.files.records import Record
from ukx_core.result import Result
from ukx_core.settings import Settings
from ukx_core.text.collection import Collection
from ukx_core.text.tagger import tag


class Corpus:
    """Keeps every document's features, so that ranking all again needs no model."""

    def __init__(self, records: Sequence[Record], models: Models) -> None:
        self.records = records
        self.models = models

    @cached_property
    def features(self) -> list[Features | str]:
        """For each record, its features or the reason why it has none."""
        tagged: list[Features | str] = []
        for done, record in enumerate(self.records):
            progress.report("Tagging", done, len(self.records))
            try:
                tagged.append(record.problem or Features(tag(record.text), self.models))
            except InputError as error:
                tagged.append(str(error))
        return tagged

    @cached_property
    def collection(self) -> Collection | None:
        return Collection.count(f.document for f in self.features if isinstance(f, Features))

    def is_prepared(self, settings: Settings) -> bool:
        """Whether `rank` would run neither the tagger nor a model."""
        return "collection" in vars(self) and all(
            isinstance(f, str) or f.is_prepared(settings, self.collection) for f in self.features
        )

    def rank(self, settings: Settings) -> Iterator[Result | str]:
        """For each record, its ranking or the reason why it has none."""
        chosen = self.features
        sizes = [f.document.word_count if isinstance(f, Features) else 0 for f in chosen]
        ends = [0, *itertools.accumulate(sizes)]
        for group in groups(sizes):
            members = chosen[group.start : group.stop]
            start, end = ends[group.start], ends[group.stop]
            # A failure here is met again below, where it can be pinned on one document.
            with suppress(Exception), progress.portion(start, end, ends[-1], "Ranking"):
                usable = [member for member in members if isinstance(member, Features)]
                prepare_together(usable, settings, self.collection)
            for member in members:
                yield member if isinstance(member, str) else self._rank_one(member, settings)
            progress.report("Ranking", end, ends[-1])

    def _rank_one(self, features: Features, settings: Settings) -> Result | str:
        try:
            return features.rank(settings, self.collection)
        except (ModelError, ParameterError):
            raise  # It would be the same for every document.
        except Exception as error:
            return f"{type(error).__name__}: {error}"
