"""Many documents, ranked as one collection. One that fails never costs the others."""

import itertools
import logging
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from ukx_core.encoding.models import ModelFacts, Models
from ukx_core.engine.features import Features, prepare_together
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import CRASHED, InputError, ModelError, ParameterError, PluginError
from ukx_core.files.records import Record
from ukx_core.system import access, progress
from ukx_core.text import collection as counting
from ukx_core.text.candidates import CandidateRule
from ukx_core.text.collection import CountsByLanguage
from ukx_core.text.tagged_document import TaggedDocument

Output = TypeVar("Output")
Task = Callable[[Record, RankedText | str], Output]
"""Makes something small of a record and its ranking, or of the reason why it has none."""

# Enough to fill the model's batches, and few enough that results keep coming.
_WORDS_TOGETHER_ON_CPU, _WORDS_TOGETHER_ON_GPU = 3_000, 50_000
_WORDS_KEPT = 2_000_000
_LONG_WORD = 8  # In characters. It gives a text without spaces a size.


class Corpus:
    def __init__(self, records: Sequence[Record], models: Models, *, keep: bool = False) -> None:
        """With `keep`, features stay in memory if they fit, and ranking again needs no model."""
        self.records = records
        self.models = models
        words = (max(len(r.text.split()), len(r.text) // _LONG_WORD) for r in records)
        self._ends = array("q", itertools.accumulate(words, initial=0))
        self._keep = keep and self._ends[-1] <= _WORDS_KEPT
        self._kept: dict[int, Features | str] = {}
        self.counted: dict[CandidateRule, CountsByLanguage | None] = {}
        self._codes: dict[str, list[str]] = {}

    def documents(self, settings: Settings) -> Iterator[TaggedDocument]:
        """Those that can be read."""
        for position in range(len(self.records)):
            progress.report("Tagging", position, len(self.records))
            if isinstance(features := self._features(settings, position), Features):
                yield features.document(settings)

    def collection_for(self, settings: Settings) -> CountsByLanguage | None:
        """Counting takes a pass over all documents, so only rankers that use it wait for it."""
        if not settings.method.uses_collection:
            return None
        if settings.rule not in self.counted:
            # Typed lists of candidates could fill memory without end.
            self.counted = {rule: kept for rule, kept in self.counted.items() if not rule.own}
            self.counted[settings.rule] = self._count(settings)
        return self.counted[settings.rule]

    def _count(self, settings: Settings) -> CountsByLanguage | None:
        if len(self.records) < 2:
            return None
        return counting.count(self.documents(settings), settings.rule)

    def models_for(self, settings: Settings) -> dict[str, ModelFacts]:
        """The models that these settings run, by role."""
        return {role: self.models.facts(role) for role in self._roles(settings)}

    def _roles(self, settings: Settings) -> list[str]:
        if (named := settings.rule.language) not in self._codes:
            texts = (record.text for record in self.records if record.text.strip())
            self._codes[named] = sorted({settings.language_code(text) for text in texts})
        kinds = sorted({code == "en" for code in self._codes[named]}, reverse=True)
        return [role for is_english in kinds for role in settings.roles(is_english)]

    def is_prepared(self, settings: Settings) -> bool:
        """Whether `rank` would run neither the tagger nor a model."""
        return len(self._kept) == len(self.records) and all(
            isinstance(features, str) or features.is_prepared(settings)
            for features in self._kept.values()
        )

    def map(self, task: Task[Output], settings: Settings, start: int = 0) -> Iterator[Output]:
        """What `task` makes of each record from `start` on, in order and as they come."""
        for position, result in enumerate(self.rank(settings, start), start):
            yield task(self.records[position], result)

    def rank(self, settings: Settings, start: int = 0) -> Iterator[RankedText | str]:
        """For each record, its ranking or the reason why it has none."""
        collection, ends = self.collection_for(settings), self._ends
        on_gpu = self._is_on_gpu(settings)
        groups = list(self._groups(self._words_together(on_gpu), start))
        tag = partial(self._members, settings)
        tagged = _one_ahead(access.carried(tag), groups) if on_gpu else map(tag, groups)
        for group, members in zip(groups, tagged, strict=True):
            first, last = ends[group.start], ends[group.stop]
            progress.report("Ranking", first, ends[-1])
            # A failure here is met again below, where it can be pinned on one document.
            with suppress(Exception), progress.portion(first, last, ends[-1], "Ranking"):
                usable = [member for member in members if isinstance(member, Features)]
                prepare_together(usable, settings, collection)
            for member in members:
                yield member if isinstance(member, str) else _rank(member, settings, collection)

    def _is_on_gpu(self, settings: Settings) -> bool:
        return self._ends[-1] > 0 and any(m.on_gpu for m in self.models_for(settings).values())

    @staticmethod
    def _words_together(on_gpu: bool) -> int:
        return _WORDS_TOGETHER_ON_GPU if on_gpu else _WORDS_TOGETHER_ON_CPU

    def _groups(self, words: int, start: int = 0) -> Iterator[range]:
        """Runs of consecutive documents with about this many words."""
        count = len(self.records)
        for end in range(start + 1, count + 1):
            if self._ends[end] - self._ends[start] >= words or end == count:
                yield range(start, end)
                start = end

    def _members(self, settings: Settings, group: range) -> list[Features | str]:
        return [self._features(settings, position) for position in group]

    def _features(self, settings: Settings, position: int) -> Features | str:
        """Tagged as these settings need it, or the reason why the record has none."""
        record = self.records[position]
        try:
            features = (
                self._kept.get(position) or record.problem or Features(record.text, self.models)
            )
            if isinstance(features, Features):
                features.document(settings)
        except InputError as error:
            features = str(error)
        if self._keep:
            self._kept[position] = features
        return features


CorpusMaker = Callable[[Sequence[Record], Models], Corpus]


def keeping_corpus(records: Sequence[Record], models: Models) -> Corpus:
    return Corpus(records, models, keep=True)


def _one_ahead(make: Callable[[range], Output], groups: Iterable[range]) -> Iterator[Output]:
    """Keeps the processor tagging while a GPU reads. On its own it has no core to spare."""
    with ThreadPoolExecutor(1) as pool:
        futures = itertools.chain((pool.submit(make, group) for group in groups), [None])
        for present, _ in itertools.pairwise(futures):
            assert present is not None
            yield present.result()


def _rank(
    features: Features, settings: Settings, collection: CountsByLanguage | None
) -> RankedText | str:
    try:
        return features.rank(settings, collection)
    except (ModelError, ParameterError):
        raise  # It would be the same for every document.
    except PluginError as error:
        return str(error)
    except Exception as error:
        logging.getLogger(__name__).exception("%s crashed on a document", settings.ranker)
        return f"{CRASHED} with {type(error).__name__}: {error}"
