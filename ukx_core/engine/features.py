"""The line between slow and instant: prepare a document once, then rank it any number of times."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Window
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import RULE_PARAMETERS, Settings
from ukx_core.rankers.shared import steering
from ukx_core.rankers.shared.base import Context, Preparation, Readings, Request, Scores
from ukx_core.rankers.shared.parameters import Values
from ukx_core.system import progress
from ukx_core.text import languages, spacy_model, tagger
from ukx_core.text.candidates import Candidate
from ukx_core.text.collection import CountsByLanguage, counts_for
from ukx_core.text.detection import detect
from ukx_core.text.tagged_document import TaggedDocument

_KEPT = 40
_SEEDS = steering.SeedSimilarity()


class Features:
    """A text, and what the tagger and the rankers have prepared from it so far."""

    def __init__(self, text: str, models: Models) -> None:
        tagger.check(text)
        self.text = text
        self.models = models
        self._documents: dict[tuple[str, bool], TaggedDocument] = {}
        self._candidates: dict[object, tuple[Candidate, ...]] = {}
        self._prepared: dict[object, Any] = {}

    def document(self, settings: Settings) -> TaggedDocument:
        named, prose_only = reading = settings.rule.language, settings.rule.prose_only
        if reading in self._documents and _has_tagger_now(self._documents[reading]):
            self._documents, self._candidates, self._prepared = {}, {}, {}
        if reading not in self._documents:
            language = languages.for_reading(named or detect(self.text), is_chosen=bool(named))
            self._documents[reading] = tagger.tag(self.text, language, prose_only=prose_only)
        return self._documents[reading]

    def rank(self, settings: Settings, collection: CountsByLanguage | None = None) -> RankedText:
        """Runs a model only if these settings' structural parameters are new."""
        context = self._context(settings, collection)
        if not context.candidates:
            nothing = Scores({}, notices=steering.missing_candidates(context))
            return RankedText(settings, context, nothing, np.zeros(0), [])
        _prepare([(self, context)], settings)
        prepared = {s: self._prepared[_key(s, context.values)] for s in _steps(settings)}
        scores = settings.method.score(context, prepared[settings.method])
        scores = steering.steer(context, scores, prepared.get(_SEEDS))
        total = scores.total
        order = [i for i in np.argsort(-total, kind="stable").tolist() if i not in scores.removed]
        return RankedText(
            settings, context, scores, total, steering.diversify(context, scores, total, order)
        )

    def is_prepared(self, settings: Settings) -> bool:
        if (settings.rule.language, settings.rule.prose_only) not in self._documents:
            return False
        context = self._context(settings, None)
        return not any(self._lacks(step, context) for step in _steps(settings))

    def _lacks(self, step: Preparation[Any], context: Context) -> bool:
        return bool(context.candidates) and _key(step, context.values) not in self._prepared

    def _context(self, settings: Settings, collection: CountsByLanguage | None) -> Context:
        # Typed lists could fill memory without end. The model cache makes a fresh start cheap.
        if len(self._prepared) + len(self._candidates) > _KEPT:
            self._prepared, self._candidates = {}, {}
        document = self.document(settings)
        values = settings.values_for(document, counts_for(document, collection))
        rule = _candidate_rule(values)
        if rule not in self._candidates:
            merge = values.get("stemming", True)
            self._candidates[rule] = settings.rule.candidates(document, merge=merge)
        candidates = self._candidates[rule]
        excluded = steering.excluded(document, candidates, values)
        models = self.models if document.language.is_english else self.models.multilingual
        return Context(document, candidates, values, models, collection, excluded)


def preload(models: Models) -> None:
    """Load what the default ranker needs. A download is left to someone who can watch it."""
    from ukx_core.encoding import hub

    for role in Settings.parse(None).roles():
        if hub.is_on_disk(getattr(models, role)):
            models.encoder(role).network()
    tagger.preload()


def prepare_together(
    documents: Sequence[Features], settings: Settings, collection: CountsByLanguage | None
) -> None:
    """Prepare several documents with shared model batches, which is faster than one by one."""
    _prepare([(each, each._context(settings, collection)) for each in documents], settings)


def _has_tagger_now(document: TaggedDocument) -> bool:
    """Whether the user has fetched the tagger that it was read without."""
    language = document.language
    return language.download is not None and spacy_model.find(language) is not None


def _steps(settings: Settings) -> list[Preparation[Any]]:
    return [settings.method, _SEEDS] if settings.chosen.get("seeds") else [settings.method]


def _candidate_rule(values: Values) -> tuple[object, ...]:
    return tuple(map(values.get, (*RULE_PARAMETERS, "stemming")))


def _key(step: Preparation[Any], values: Values) -> tuple[object, ...]:
    return (
        step,
        *_candidate_rule(values),
        *(values[name] for name in step.depends_on()),
    )


def _prepare(documents: list[tuple[Features, Context]], settings: Settings) -> None:
    for step in _steps(settings):
        lacking = [(each, context) for each, context in documents if each._lacks(step, context)]
        for models in dict.fromkeys(context.models for _, context in lacking):
            waiting = [(each, context) for each, context in lacking if context.models == models]
            readings = _read([step.requests(context) for _, context in waiting], models)
            for (features, context), own in zip(waiting, readings, strict=True):
                features._prepared[_key(step, context.values)] = step.prepare(context, own)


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
