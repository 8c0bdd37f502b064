"""Rank many documents as one collection. A document that fails does not stop the others."""

import itertools
import logging
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import closing, nullcontext, suppress
from functools import partial
from typing import TypeVar

from ukx_core.corpus import workers
from ukx_core.document import Document
from ukx_core.encoding.models import ModelFacts, Models, for_other_languages
from ukx_core.engine.features import (
    Features,
    prepare_together,
    read_in_one_pass,
    sweeping,
    tag_together,
)
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, ModelError, ParameterError, PluginError, ReplyError
from ukx_core.failures import Failure, FailureCode
from ukx_core.rankers.prompting import llm
from ukx_core.rankers.registry import BUILT_IN
from ukx_core.system import access, garbage, progress
from ukx_core.text import collection as counting
from ukx_core.text.candidates import CandidateRule
from ukx_core.text.collection import CountsByLanguage
from ukx_core.text.tagged_document import TaggedDocument

Output = TypeVar("Output")
Task = Callable[[Document, RankedText | Failure], Output]
"""A task reduces a document and its ranking (or failure) to the result that is kept."""

# Enough to fill the model's batches, and few enough that results keep coming.
_WORDS_TOGETHER_ON_CPU, _WORDS_TOGETHER_ON_GPU = 3_000, 50_000
# Starting workers takes a few seconds, in which one process ranks about 50,000 words.
_WORDS_FOR_WORKERS, _WORDS_FOR_A_WORKER = 200_000, 6_000
_REQUESTS_AT_ONCE = 4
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

    def tagged(self, rule: CandidateRule) -> Iterator[TaggedDocument]:
        """Tag each document that can be read."""
        for group in self._groups(_WORDS_TOGETHER_ON_CPU):
            progress.report("Tagging", group.start, len(self.documents))
            members = self._members(rule, group)
            yield from tag_together([each for each in members if isinstance(each, Features)], rule)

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
        if self._is_for_workers(settings):
            with suppress(BrokenExecutor):
                job = partial(count_part, self.models, settings.rule)
                return counting.joined(counts for _, counts in self._in_workers("Tagging", job))
        return counting.count(self.tagged(settings.rule), settings.rule)

    def models_for(self, settings: Settings) -> dict[str, ModelFacts]:
        """Return the models that these settings run, by role. Refuse what a model cannot give."""
        found: dict[str, ModelFacts] = {}
        for is_english in self._kinds(settings):
            models, roles = (
                settings.models_from(self.models, is_english),
                settings.roles(is_english),
            )
            found |= {role: self._facts_of(models, role) for role in roles}
            for role in settings.spec.roles[:1]:
                if (own := role if is_english else for_other_languages(role)) in roles:
                    settings.check_against(found[own], is_english)
        return found

    def _facts_of(self, models: Models, role: str) -> ModelFacts:
        return models.facts(role)

    def _kinds(self, settings: Settings) -> list[bool]:
        """Say whether there are English documents (True), and documents in other languages."""
        if (named := settings.rule.language) not in self._codes:
            texts = (document.text for document in self.documents if document.text.strip())
            self._codes[named] = sorted({settings.language_code(text) for text in texts})
        return sorted({code == "en" for code in self._codes[named]}, reverse=True)

    def announce(self, all_settings: Sequence[Settings]) -> None:
        """Tell a program what a batch will send. The app says so beside its button."""
        if access.current().sends_to == access.ANY_ENDPOINT:
            for settings in filter(lambda each: each.ranker == llm.LLM.name, all_settings):
                texts = (each.text for each in self.documents if not each.error)
                logging.getLogger(__name__).warning(llm.estimate(texts, settings.values_for(None)))

    def is_prepared(self, settings: Settings) -> bool:
        """Whether `rank` would run neither the tagger nor a model, and send no request."""
        if len(self._kept) < len(self.documents):
            return False
        if settings.spec.asks_endpoint:
            try:
                with access.sending_to(""):
                    list(self.rank(settings))
            except ModelError:
                return False
        return all(
            isinstance(features, Failure) or features.is_prepared(settings)
            for features in self._kept.values()
        )

    def map(self, task: Task[Output], settings: Settings, start: int = 0) -> Iterator[Output]:
        """Yield what `task` makes of each document from `start` on, in order."""
        return (made for (made,) in self.map_all(task, [settings], start))

    def rank(self, settings: Settings) -> Iterator[RankedText | Failure]:
        """Yield each document's ranking, or the reason why it has none."""
        self.announce([settings])
        self._tag_in_workers(settings)
        for (result,) in self.map_here(lambda _, result: result, [settings]):
            yield result

    def rank_one(self, settings: Settings, position: int) -> RankedText | Failure:
        [member] = self._members(settings.rule, range(position, position + 1))
        return _rank(member, settings, self.collection_for(settings))

    def map_all(
        self, task: Task[Output], all_settings: Sequence[Settings], start: int = 0
    ) -> Iterator[list[Output]]:
        """Yield, for each document, what `task` makes of it under each of one ranker's settings.

        A document is prepared once for all of them, even if the corpus is too large to keep.
        Other processes may do the work, so the task and its results must be picklable.
        """
        first = all_settings[0]
        for settings in all_settings:
            self.models_for(settings)
        self.announce(all_settings)
        # Workers know no ranker that a program has registered, and can ask only an `Encoder`.
        is_portable = (
            first.ranker in BUILT_IN
            and not first.spec.asks_endpoint
            and all(facts.layers for facts in self.models_for(first).values())
        )
        if is_portable and not self._keep and self._is_for_workers(first):
            from ukx_core.encoding.served import serving

            counted = {each.rule: self.collection_for(each) for each in all_settings}
            precision = next(iter(self.models_for(first).values())).precision
            with suppress(BrokenExecutor), serving(self.models, precision) as models:
                job = partial(map_part, models, task, all_settings, counted)
                for group, made in self._in_workers("Ranking", job, start):
                    yield from made
                    start = group.stop
        elif not start:
            self._tag_in_workers(first)
        yield from self.map_here(task, all_settings, start)

    def map_here(
        self, task: Task[Output], all_settings: Sequence[Settings], start: int = 0
    ) -> Iterator[list[Output]]:
        """Do as `map_all` does, but score in this process."""
        runs = [(settings, self.collection_for(settings)) for settings in all_settings]
        first = all_settings[0]
        groups = list(self._groups(self._words_per_group(first), start))
        tag, on_gpu = partial(self._members, first.rule), self._is_on_gpu(first)
        tagged = _one_ahead(access.carried(tag), groups) if on_gpu else map(tag, groups)
        for group in groups:
            with garbage.collected_rarely():
                made = self._map_group(task, runs, group, next(tagged))
            yield from made

    def _map_group(
        self,
        task: Task[Output],
        runs: Sequence[tuple[Settings, CountsByLanguage | None]],
        group: range,
        members: list[Features | Failure],
    ) -> list[list[Output]]:
        begin, end, total = self._ends[group.start], self._ends[group.stop], self._ends[-1]
        usable = [member for member in members if isinstance(member, Features)]
        made: list[list[Output]] = [[] for _ in group]
        reads = {(s.chosen.get("layer"), ascii(s.chosen.get("heads"))) for s, _ in runs}
        with sweeping(usable) if len(reads) > 1 else nullcontext():
            # A failure here is met again below, where it can be pinned on one document.
            if len(reads) > 1:
                with suppress(Exception), progress.portion(begin, begin, total, "Ranking"):
                    read_in_one_pass(usable, runs)
            for done, (settings, collection) in enumerate(runs):
                reached = begin + (end - begin) * done / len(runs)
                goal = reached + (end - begin) / len(runs)
                progress.report("Ranking", reached, total)
                with suppress(Exception), progress.portion(reached, goal, total, "Ranking"):
                    prepare_together(usable, settings, collection)
                rank = partial(_rank, settings=settings, collection=collection)
                results: Iterable[RankedText | Failure] = map(rank, members)
                if settings.spec.asks_endpoint:
                    with progress.portion(reached, goal, total, "Ranking"):
                        results = _a_few_at_a_time(access.carried(rank), members)
                for own, position, result in zip(made, group, results, strict=True):
                    own.append(task(self.documents[position], result))
        return made

    def _is_on_gpu(self, settings: Settings) -> bool:
        return self._ends[-1] > 0 and any(m.on_gpu for m in self.models_for(settings).values())

    def _is_for_workers(self, settings: Settings) -> bool:
        """Say whether one process would keep a GPU waiting for long. Visitors get no workers."""
        is_large = self._ends[-1] >= _WORDS_FOR_WORKERS and len(self.documents) > 1
        is_allowed = is_large and access.current().uses_disk and workers.count() > 1
        return is_allowed and self._is_on_gpu(settings)

    def _tag_in_workers(self, settings: Settings) -> None:
        """Leave the tags in the cache. A ranker that counts the collection gets them that way."""
        if not (self._kept or settings.spec.uses_collection) and self._is_for_workers(settings):
            self._count(settings)

    def _in_workers(
        self, step: str, job: Callable[[list[Document]], Output], start: int = 0
    ) -> Iterator[tuple[range, Output]]:
        groups = list(self._groups(_WORDS_FOR_A_WORKER, start))
        parts = ([self.documents[position] for position in group] for group in groups)
        with closing(workers.in_order(job, parts)) as results:
            for group in groups:
                progress.report(step, self._ends[group.start], self._ends[-1])
                yield group, next(results)

    def _words_per_group(self, settings: Settings) -> int:
        is_parallel = settings.spec.asks_endpoint or self._is_on_gpu(settings)
        return _WORDS_TOGETHER_ON_GPU if is_parallel else _WORDS_TOGETHER_ON_CPU

    def _groups(self, words: int, start: int = 0) -> Iterator[range]:
        """Split the documents into consecutive groups of about this many words."""
        count = len(self.documents)
        for end in range(start + 1, count + 1):
            if self._ends[end] - self._ends[start] >= words or end == count:
                yield range(start, end)
                start = end

    def _members(self, rule: CandidateRule, group: range) -> list[Features | Failure]:
        """Tag each document as this rule needs it, or say why that cannot be done."""
        members = [self._features(position) for position in group]
        with suppress(InputError):  # It is met again below, where it can be pinned on one document.
            tag_together([each for each in members if isinstance(each, Features)], rule)
        members = [_tagged(member, rule) for member in members]
        if self._keep:
            self._kept.update(zip(group, members, strict=True))
        return members

    def _features(self, position: int) -> Features | Failure:
        document = self.documents[position]
        if document.error:
            return Failure(FailureCode.BAD_INPUT, document.error)
        try:
            return self._kept.get(position) or Features(document.text, self.models)
        except InputError as error:
            return Failure(FailureCode.BAD_INPUT, str(error))


CorpusMaker = Callable[[Sequence[Document], Models], Corpus]


def count_part(models: Models, rule: CandidateRule, documents: list[Document]) -> CountsByLanguage:
    """Count a part of a corpus, in another process."""
    return counting.count(Corpus(documents, models).tagged(rule), rule)


def map_part(
    models: Models,
    task: Task[Output],
    all_settings: Sequence[Settings],
    counted: dict[CandidateRule, CountsByLanguage | None],
    documents: list[Document],
) -> list[list[Output]]:
    """Rank a part of a corpus, in another process, with the counts of the whole."""
    corpus = Corpus(documents, models)
    corpus.counted |= counted
    return list(corpus.map_here(task, all_settings))


def _tagged(member: Features | Failure, rule: CandidateRule) -> Features | Failure:
    try:
        if isinstance(member, Features):
            tag_together([member], rule)
    except InputError as error:
        return Failure(FailureCode.BAD_INPUT, str(error))
    return member


def _one_ahead(make: Callable[[range], Output], groups: Iterable[range]) -> Iterator[Output]:
    """Make the next group in a thread, so that the CPU tags while the GPU runs the model."""
    with ThreadPoolExecutor(1) as pool:
        futures = itertools.chain((pool.submit(make, group) for group in groups), [None])
        for present, _ in itertools.pairwise(futures):
            assert present is not None
            yield present.result()


def _a_few_at_a_time(
    rank: Callable[[Features | Failure], Output], members: Sequence[Features | Failure]
) -> list[Output]:
    """No further request starts once one has raised an error, or the job has been cancelled."""
    futures: list[Future[Output]] = []
    waiting, pool = set[Future[Output]](), ThreadPoolExecutor(_REQUESTS_AT_ONCE)
    try:
        while waiting or len(futures) < len(members):
            for member in members[len(futures) :][: _REQUESTS_AT_ONCE - len(waiting)]:
                futures.append(pool.submit(rank, member))
                waiting.add(futures[-1])
            done, waiting = wait(waiting, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in done:
                future.result()
            progress.report("Ranking", len(futures) - len(waiting), len(members))
    finally:
        pool.shutdown(wait=False)
    return [future.result() for future in futures]


def _rank(
    features: Features | Failure, settings: Settings, collection: CountsByLanguage | None
) -> RankedText | Failure:
    if isinstance(features, Failure):
        return features
    try:
        return features.rank(settings, collection)
    except (ModelError, ParameterError):
        raise  # It would be the same for every document.
    except ReplyError as error:
        return Failure(FailureCode.NO_REPLY, str(error))
    except PluginError as error:
        return Failure(FailureCode.CRASH, str(error))
    except Exception as error:
        logging.getLogger(__name__).exception("%s crashed on a document", settings.ranker)
        return Failure(
            FailureCode.CRASH, f"The ranker crashed with {type(error).__name__}: {error}"
        )
