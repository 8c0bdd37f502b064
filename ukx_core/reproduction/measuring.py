"""Measure one dataset for a reproduction. Each finished part is cached, so the work resumes."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ukx_core.corpus.local import CorpusMaker
from ukx_core.encoding.models import Models
from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, signature
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.evaluation.scoring import rounded_f1
from ukx_core.rankers.interface.parameters import Values
from ukx_core.system import cache
from ukx_core.text.languages import for_reading
from ukx_core.text.tagger import tagger_name

F1ByProtocol = dict[str, dict[str, float]]
"""As in `scores["standard"]["F1@10"]`."""


@dataclass(frozen=True)
class Measurement:
    f1: F1ByProtocol
    signature: str
    failed: int
    """These many documents could not be ranked, and score zero."""


class DatasetBench:
    """One of a paper's datasets, with every ranker at its preset for it."""

    def __init__(
        self, name: str, limit: int | None, protocol: str, models: Models, make_corpus: CorpusMaker
    ) -> None:
        self.whole, self.protocols = datasets.load(name), (protocol, "standard")
        self.title, self.models = datasets.BENCHMARKS[name].title, models
        self.evaluator = Evaluator(self.whole.first(limit), models, make_corpus)
        self.size = len(self.evaluator.dataset.documents)

    @property
    def subset(self) -> str:
        whole = len(self.whole.documents)
        return f"subset: first {self.size} of {whole}" if self.size < whole else ""

    def settings(self, ranker: str, change: Values | None = None) -> Settings:
        return Settings.parse(ranker, self.whole.preset, change)

    def measure(self, settings: Settings) -> Measurement:
        def compute() -> Any:
            run = self.evaluator.run(settings, self.protocols[0])
            f1 = {p: rounded_f1(replace(run, protocol=p).tallies, p) for p in self.protocols}
            return vars(Measurement(f1, str(run.signature), len(run.failures)))

        return Measurement(**self._remembered(settings, "run", compute))

    def vary(self, settings: Settings, changes: Sequence[Values]) -> list[F1ByProtocol]:
        """Score many changes of one ranker's settings, in one pass over the documents."""

        def compute() -> Any:
            counted = self.evaluator.all_tallies(
                list(map(settings.changed, changes)), self.protocols
            )
            return [
                {p: rounded_f1(each, p) for p, each in zip(self.protocols, own, strict=True)}
                for own in counted
            ]

        return list(self._remembered(settings, changes, compute))

    def mean_sizes(self, settings: Settings) -> tuple[float, float]:
        """Return the mean numbers of sentences and of tokens in a document."""

        def compute() -> Any:
            tagged = self.evaluator.corpus.tagged(settings.rule)
            return np.mean([(len(each.sentences), len(each.words)) for each in tagged], 0).tolist()

        sentences, tokens = self._remembered(settings, "sizes", compute)
        return sentences, tokens

    def rank(self, text: str, settings: Settings) -> RankedText:
        collection = self.evaluator.corpus.collection_for(settings)
        return Features(text, self.models).rank(settings, collection)

    def _remembered(self, settings: Settings, what: object, compute: Callable[[], Any]) -> Any:
        known = signature.of_ranker(settings, self.evaluator.corpus.models_for(settings))
        tagger = tagger_name(for_reading("en", is_chosen=True))
        data = self.whole.name, self.evaluator.dataset.fingerprint
        key = cache.key(
            "reproduction", str(known), tagger, data, ascii(settings), self.protocols, what
        )
        if stored := cache.load([key]).get(key):
            return json.loads(stored["json"].tobytes())
        value = compute()
        cache.save({key: {"json": np.frombuffer(json.dumps(value).encode(), np.uint8)}})
        return value
