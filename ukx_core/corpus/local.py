"""Rank many documents as one collection. A document that fails does not stop the others."""

import itertools
import logging
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from ukx_core.document import Document
from ukx_core.encoding.models import ModelFacts, Models
from ukx_core.engine.features import Features, prepare_together
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ModelError, ParameterError, PluginError
from ukx_core.failures import Failure, FailureCode
from ukx_core.system import access, progress
from ukx_core.text import collection as counting
from ukx_core.text.candidates import CandidateRule
from ukx_core.text.collection import CountsByLanguage
from ukx_core.text.tagged_document import TaggedDocument

Output = TypeVar("Output")
Task = Callable[[Document, RankedText | Failure], Output]
"""A task reduces a document and its ranking (or failure) to the result that is kept."""

# Enough to fill the model's batches, and few enough that results keep coming.
_WORDS_TOGETHER_ON_CPU, _WORDS_TOGETHER_ON_GPU = 3_000, 50_000
_WORDS_KEPT = 2_000_000
_LONG_WORD = 8  # In characters. It gives a text without spaces a size.


class Corpus:
    def __init__(
        self, documents: Sequence[Document], models: Models, *, keep: bool = False
    ) -> None:
        """With `keep`, features stay in memory if they fit, and ranking again needs no model."""
        self.documents = documents
        self.models = models
        words = (max(len(d.text.split()), len(d.text) // _LONG_WORD) for d in documents)
        self._ends = array("q", itertools.accumulate(words, initial=0))
        self._keep = keep and self._ends[-1] <= _WORDS_KEPT
        self._kept: dict[int, Features | Failure] = {}
        self.counted: dict[CandidateRule, CountsByLanguage | None] = {}
        self._codes: dict[str, list[str]] = {}

    def tagged(self, settings: Settings) -> Iterator[TaggedDocument]:
        """Tag each document that can be read."""
        for position in range(len(self.documents)):
            progress.report("Tagging", position, len(self.documents))
            if isinstance(features := self._features(settings, position), Features):
                yield features.document(settings)

    def collection_for(self, settings: Settings) -> CountsByLanguage | None:
        """Counting takes a pass over all documents, so only rankers that use it wait for it."""
        if not settings.spec.uses_collection:
            return None
        if settings.rule not in self.counted:
            # Typed lists of candidates could fill memory without end.
            self.counted = {rule: kept for rule, kept in self.counted.items() if not rule.own}
            self.counted[settings.rule] = self._count(settings)
        return self.counted[settings.rule]

    def _count(self, settings: Settings) -> CountsByLanguage | None:
        if len(self.documents) < 2:
            return None
        return counting.count(self.tagged(settings), settings.rule)

    def models_for(self, settings: Settings) -> dict[str, ModelFacts]:
        """Return the models that these settings run, by role."""
        return {role: self.models.facts(role) for role in self._roles(settings)}

    def _roles(self, settings: Settings) -> list[str]:
        if (named := settings.rule.language) not in self._codes:
            texts = (document.text for document in self.documents if document.text.strip())
            self._codes[named] = sorted({settings.language_code(text) for text in texts})
        kinds = sorted({code == "en" for code in self._codes[named]}, reverse=True)
        return [role for is_english in kinds for role in settings.roles(is_english)]

    def is_prepared(self, settings: Settings) -> bool:
        """Whether `rank` would run neither the tagger nor a model."""
        return len(self._kept) == len(self.documents) and all(
            isinstance(features, Failure) or features.is_prepared(settings)
            for features in self._kept.values()
        )

    def map(self, task: Task[Output], settings: Settings, start: int = 0) -> Iterator[Output]:
        """Yield what `task` makes of each document from `start` on, in order."""
        return (made for (made,) in self.map_all(task, [settings], start))

    def rank(self, settings: Settings) -> Iterator[RankedText | Failure]:
        """Yield each document's ranking, or the reason why it has none."""
        return self.map(lambda _, result: result, settings)

    def rank_one(self, settings: Settings, position: int) -> RankedText | Failure:
        return _rank(self._features(settings, position), settings, self.collection_for(settings))

    def map_all(
        self, task: Task[Output], all_settings: Sequence[Settings], start: int = 0
    ) -> Iterator[list[Output]]:
        """Yield, for each document, what `task` makes of it under each of one ranker's settings.

        A document is prepared once for all of them, even if the corpus is too large to keep.
        """
        runs = [(settings, self.collection_for(settings)) for settings in all_settings]
        first, ends = all_settings[0], self._ends
        groups = list(self._groups(self._words_per_group(first), start))
        tag, on_gpu = partial(self._members, first), self._is_on_gpu(first)
        tagged = _one_ahead(access.carried(tag), groups) if on_gpu else map(tag, groups)
        for group, members in zip(groups, tagged, strict=True):
            begin, end = ends[group.start], ends[group.stop]
            usable = [member for member in members if isinstance(member, Features)]
            made: list[list[Output]] = [[] for _ in group]
            for done, (settings, collection) in enumerate(runs):
                reached = begin + (end - begin) * done / len(runs)
                goal = reached + (end - begin) / len(runs)
                progress.report("Ranking", reached, ends[-1])
                # A failure here is met again below, where it can be pinned on one document.
                with suppress(Exception), progress.portion(reached, goal, ends[-1], "Ranking"):
                    prepare_together(usable, settings, collection)
                for own, position, member in zip(made, group, members, strict=True):
                    own.append(task(self.documents[position], _rank(member, settings, collection)))
            yield from made

    def _is_on_gpu(self, settings: Settings) -> bool:
        return self._ends[-1] > 0 and any(m.on_gpu for m in self.models_for(settings).values())

    def _words_per_group(self, settings: Settings) -> int:
        return _WORDS_TOGETHER_ON_GPU if self._is_on_gpu(settings) else _WORDS_TOGETHER_ON_CPU

    def _groups(self, words: int, start: int = 0) -> Iterator[range]:
        """Split the documents into consecutive groups of about this many words."""
        count = len(self.documents)
        for end in range(start + 1, count + 1):
            if self._ends[end] - self._ends[start] >= words or end == count:
                yield range(start, end)
                start = end

    def _members(self, settings: Settings, group: range) -> list[Features | Failure]:
        return [self._features(settings, position) for position in group]

    def _features(self, settings: Settings, position: int) -> Features | Failure:
        """Tag a document as these settings need it, or say why that cannot be done."""
        document = self.documents[position]
        features = self._kept.get(position)
        if document.error:
            features = Failure(FailureCode.BAD_INPUT, document.error)
        try:
            features = features or Features(document.text, self.models)
            if isinstance(features, Features):
                features.document(settings)
        except InputError as error:
            features = Failure(FailureCode.BAD_INPUT, str(error))
        if self._keep:
            self._kept[position] = features
        return features


CorpusMaker = Callable[[Sequence[Document], Models], Corpus]


def _one_ahead(make: Callable[[range], Output], groups: Iterable[range]) -> Iterator[Output]:
    """Make the next group in a thread, so that the CPU tags while the GPU runs the model."""
    with ThreadPoolExecutor(1) as pool:
        futures = itertools.chain((pool.submit(make, group) for group in groups), [None])
        for present, _ in itertools.pairwise(futures):
            assert present is not None
            yield present.result()


def _rank(
    features: Features | Failure, settings: Settings, collection: CountsByLanguage | None
) -> RankedText | Failure:
    if isinstance(features, Failure):
        return features
    try:
        return features.rank(settings, collection)
    except (ModelError, ParameterError):
        raise  # It would be the same for every document.
    except PluginError as error:
        return Failure(FailureCode.CRASH, str(error))
    except Exception as error:
        logging.getLogger(__name__).exception("%s crashed on a document", settings.ranker)
        return Failure(
            FailureCode.CRASH, f"The ranker crashed with {type(error).__name__}: {error}"
        )
