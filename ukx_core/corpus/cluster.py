"""A corpus whose documents are ranked by Dask workers, each with its own copy of the models."""

import itertools
import logging
import os
import pickle
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from ukx_core._version import __version__
from ukx_core.corpus.local import Corpus, Output, Task, count_part, map_part
from ukx_core.document import Document
from ukx_core.encoding.models import ModelFacts, Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import UkxError
from ukx_core.rankers import registry
from ukx_core.system import progress
from ukx_core.text.collection import CountsByLanguage, joined

_CONNECT_SECONDS = 15
_WORKER_SECONDS = 600
_GROUPS_A_WORKER = 4
_WORDS_COUNTED_TOGETHER = 50_000


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Any]:
    """Connect to the scheduler at this address, or start that many processes on loopback."""
    try:
        import dask
        import distributed
    except ImportError as error:
        raise UkxError(
            '--scheduler and --workers need Dask: pip install "dask[distributed]"'
        ) from error
    with ExitStack() as stack:
        # The collection's counts are large, and meant to be.
        settings: dict[str, Any] = {"distributed.admin.large-graph-warning-threshold": "1TB"}
        if workers:
            threads = max(1, dask.system.CPU_COUNT // workers)
            for library in ("OMP", "MKL", "OPENBLAS"):
                name = f"{library}_NUM_THREADS"
                settings[f"distributed.nanny.pre-spawn-environ.{name}"] = os.getenv(name, threads)
            named = [os.getenv(registry.FILES, ""), *map(str, registry.plugins.files)]
            settings["distributed.nanny.environ"] = {registry.FILES: os.pathsep.join(named)}
        stack.enter_context(dask.config.set(settings))
        address = scheduler or stack.enter_context(
            distributed.LocalCluster(
                n_workers=workers, threads_per_worker=1, memory_limit=0, host="127.0.0.1",
                dashboard_address=None, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
            )
        )  # fmt: skip
        try:
            client = stack.enter_context(distributed.Client(address, timeout=_CONNECT_SECONDS))
        except (OSError, ValueError) as error:
            raise UkxError(f"No Dask scheduler answers at {scheduler}: {error}") from error
        try:
            progress.report("Waiting for a worker", 0, 1)
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise UkxError(f"No worker has joined the scheduler at {scheduler}.") from error
        yield client


class ClusterCorpus(Corpus):
    """Every task carries its own documents, so Dask can repeat it when a worker is lost."""

    def __init__(self, documents: Sequence[Document], models: Models, client: Any) -> None:
        super().__init__(documents, models)
        self._client = client
        self._facts: dict[tuple[str, str], ModelFacts] = {}

    def _facts_of(self, models: Models, role: str) -> ModelFacts:
        """One worker chooses the precision, and all then use it."""
        if (key := (getattr(models, role), role)) not in self._facts:
            models = replace(models, precision=self.models.precision)
            facts = self._facts[key] = _result(self._submit("Loading", models.facts, role))
            if facts.layers:  # The others always run in fp32.
                self.models = replace(self.models, precision=facts.precision)
        return self._facts[key]

    def _count(self, settings: Settings) -> CountsByLanguage | None:
        work = partial(count_part, self.models, settings.rule)
        return joined(self._over_groups("Tagging", work, _WORDS_COUNTED_TOGETHER))

    def map_all(
        self, task: Task[Output], all_settings: Sequence[Settings], start: int = 0
    ) -> Iterator[list[Output]]:
        self.announce(all_settings)
        words = self._words_per_group(all_settings[0])
        # Not `scatter`, whose data is gone with the workers that hold it.
        counts = pickle.dumps({each.rule: self.collection_for(each) for each in all_settings})
        collection = self._submit("Counts", pickle.loads, counts)
        work = partial(map_part, self.models, task, all_settings)
        for made in self._over_groups("Ranking", work, words, start, collection):
            yield from made

    def _submit(self, step: str, work: Callable[..., Any], *arguments: Any) -> Any:
        key = f"{step}-{uuid.uuid4().hex}"  # Dask's dashboard groups tasks by this prefix.
        return self._client.submit(_checked, __version__, work, *arguments, key=key)

    def _over_groups(
        self, step: str, work: Callable[..., Output], words: int, start: int = 0, *shared: Any
    ) -> Iterator[Output]:
        """Yield the results in order. Each worker has few groups queued, to bound memory."""

        def room() -> int:
            return _GROUPS_A_WORKER * max(1, len(self._client.nthreads()))

        groups = self._groups(min(words, self._ends[-1] // room()), start)
        under_way: deque[tuple[range, Any]] = deque()
        while True:
            for group in itertools.islice(groups, max(0, room() - len(under_way))):
                documents = pickle.dumps([self.documents[position] for position in group])
                under_way.append((group, self._submit(step, _on_part, work, documents, *shared)))
            if not under_way:
                return
            group, future = under_way.popleft()
            progress.report(step, self._ends[group.start], self._ends[-1])
            yield _result(future)


def _result(future: Any) -> Any:
    try:
        return future.result()
    except UkxError:
        raise
    except Exception as error:
        raise UkxError(f"The cluster failed. {type(error).__name__}: {error}") from error


def _checked(version: str, work: Callable[..., Output], *arguments: Any) -> Output:
    if version != __version__:
        raise UkxError(f"A worker has ukx {__version__}, and this is ukx {version}.")
    return work(*arguments)


def _on_part(work: Callable[..., Output], documents: bytes, *shared: Any) -> Output:
    return work(*shared, pickle.loads(documents))
