"""Prepare a text once, which is slow, and then rank it any number of times, which is instant."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np

from ukx_core.encoding.models import Models
from ukx_core.engine import own_phrases, ranker_calls, steering
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.ranker_calls import Context, Prepared
from ukx_core.engine.settings import RULE_PARAMETERS, Settings
from ukx_core.errors import ParameterError
from ukx_core.rankers.interface import Scores, requests
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.interface.requests import ReadAhead
from ukx_core.rankers.registry import find_ranker
from ukx_core.rankers.spec import RankerSpec
from ukx_core.text import languages, spacy_model, tagger
from ukx_core.text.candidates import Candidate, CandidateRule
from ukx_core.text.collection import CountsByLanguage, counts_for
from ukx_core.text.detection import detect
from ukx_core.text.rule_types import Language
from ukx_core.text.tagged_document import TaggedDocument

_MAX_CACHED_PREPARATIONS = 40


class Features:
    """A text, and what the tagger and the rankers have prepared from it so far."""

    def __init__(self, text: str, models: Models) -> None:
        tagger.check(text)
        self.text = text
        self.models = models
        self._documents: dict[tuple[str, bool], TaggedDocument] = {}
        self._candidates: dict[object, tuple[Candidate, ...]] = {}
        self._prepared: dict[object, Prepared] = {}
        self._read_ahead: ReadAhead = {}

    def document(self, settings: Settings) -> TaggedDocument:
        return tag_together([self], settings.rule)[0]

    def _language_to_tag(self, rule: CandidateRule) -> Language | None:
        """Return the text's language, or None if it is tagged already."""
        key = rule.language, rule.prose_only
        if key in self._documents and _has_tagger_now(self._documents[key]):
            self._documents, self._candidates, self._prepared = {}, {}, {}
        if key in self._documents:
            return None
        name = rule.language or detect(self.text)
        return languages.for_reading(name, is_chosen=bool(rule.language))

    def rank(self, settings: Settings, collection: CountsByLanguage | None = None) -> RankedText:
        """Rank the text. A model runs only if the structural parameters have new values."""
        context = self._context(settings, collection)
        if not context.candidates:
            return RankedText(settings, context, Scores({}), np.zeros(0), [])
        scores = self._score(settings.spec, context, settings)
        if scores.phrases is not None:
            candidates, repeats = own_phrases.located(context.document, scores.phrases)
            excluded = steering.excluded(context.document, candidates, context.values)
            context = replace(context, candidates=candidates, excluded=excluded | repeats)
        others = settings.specs_to_run[1:] if context.candidates else []
        scores = steering.steer(
            context, scores, *(self._score(s, context, settings) for s in others)
        )
        total = scores.total
        order = [i for i in np.argsort(-total, kind="stable").tolist() if i not in scores.removed]
        return RankedText(
            settings, context, scores, total, steering.diversify(context, scores, total, order)
        )

    def is_prepared(self, settings: Settings) -> bool:
        """Say whether `rank` would run neither the tagger nor a model here."""
        if (settings.rule.language, settings.rule.prose_only) not in self._documents:
            return False
        return not any(self._must_prepare(*each) for each in self._to_prepare(settings, None))

    def _score(self, spec: RankerSpec, context: Context, settings: Settings) -> Scores:
        key = _preparation_key(spec, context)
        if (prepared := self._prepared.get(key)) is None:
            prepared = ranker_calls.prepare(spec, [context], [self._read_ahead])[0]
            self._prepared[key] = prepared
        return ranker_calls.score(
            spec, context, prepared, partial(self._scores_of, settings, context)
        )

    def _scores_of(
        self, settings: Settings, context: Context, ranker: str, values: Values
    ) -> Scores:
        """Give a hybrid another ranker's scores. What names that ranker's controls is left out."""
        if ranker not in settings.builds_on:
            find_ranker(ranker)
            raise ParameterError(f'{settings.ranker} must add "{ranker}" to its needs.')
        other = _settings_beneath(settings, context, ranker).changed(values)
        own = self._context(other, context.collections)
        if own.candidates != context.candidates:
            raise ParameterError(f"scores_of cannot give {ranker} other candidates.")
        scores = self._score(other.spec, own, other)
        if scores.phrases is not None:
            raise ParameterError(f"{ranker} writes its own phrases, so it has no scores of these.")
        return replace(scores, steps=(), experiments=None, argument=None, useful_up_to={}, inert={})

    def _to_prepare(
        self, settings: Settings, collection: CountsByLanguage | None
    ) -> list[tuple[RankerSpec, Context]]:
        context = self._context(settings, collection)
        found = [(spec, context) for spec in settings.specs_to_run]
        for ranker in settings.builds_on:
            found += self._to_prepare(_settings_beneath(settings, context, ranker), collection)
        return found

    def _must_prepare(self, spec: RankerSpec, context: Context) -> bool:
        key = _preparation_key(spec, context)
        return bool(context.candidates) and key not in self._prepared

    def _context(self, settings: Settings, collection: CountsByLanguage | None) -> Context:
        # Typed lists could fill memory without end. The model cache makes a fresh start cheap.
        if len(self._prepared) + len(self._candidates) > _MAX_CACHED_PREPARATIONS:
            self._prepared, self._candidates = {}, {}
        document = self.document(settings)
        values = settings.values_for(document, counts_for(document, collection))
        key = _candidates_key(values)
        if key not in self._candidates:
            merge = values.get("stemming", True)
            self._candidates[key] = settings.rule.candidates(document, merge=merge)
        candidates = self._candidates[key]
        excluded = steering.excluded(document, candidates, values)
        models = settings.models_from(self.models, document.language.is_english)
        models = models if document.language.is_english else models.multilingual
        return Context(document, candidates, values, models, collection, excluded)


def preload(models: Models) -> None:
    """Load what the default ranker needs. A download is left to someone who can watch it."""
    from ukx_core.encoding import hub

    for role in Settings.parse(None).roles():
        if hub.is_on_disk(getattr(models, role)):
            models.encoder(role).network()
    tagger.preload()


def tag_together(texts: Sequence[Features], rule: CandidateRule) -> list[TaggedDocument]:
    """Tag several texts with shared batches, which is faster than one by one."""
    key, by_language = (rule.language, rule.prose_only), defaultdict(list)
    for features in texts:
        if language := features._language_to_tag(rule):
            by_language[language].append(features)
    for language, own in by_language.items():
        tagged = tagger.tag_many([each.text for each in own], language, prose_only=rule.prose_only)
        for features, document in zip(own, tagged, strict=True):
            features._documents[key] = document
    return [features._documents[key] for features in texts]


def prepare_together(
    texts: Sequence[Features], settings: Settings, collection: CountsByLanguage | None
) -> None:
    """Prepare several texts with shared model batches, which is faster than one by one."""
    waiting: dict[RankerSpec, list[tuple[Features, Context]]] = defaultdict(list)
    for features in texts:
        for spec, context in features._to_prepare(settings, collection):
            if features._must_prepare(spec, context):
                waiting[spec].append((features, context))
    for spec, own in waiting.items():
        ahead = [features._read_ahead for features, _ in own]
        found = ranker_calls.prepare(spec, [context for _, context in own], ahead)
        for (features, context), prepared in zip(own, found, strict=True):
            features._prepared[_preparation_key(spec, context)] = prepared


def read_in_one_pass(
    texts: Sequence[Features], runs: Sequence[tuple[Settings, CountsByLanguage | None]]
) -> None:
    """Read all that settings with different layers and heads need. Call it in `sweeping`."""
    # All heads of a layer come from one readout, so one setting stands for them.
    distinct = {}
    for settings, collection in runs:
        is_by_head = {"heads": bool(settings.chosen.get("heads"))}
        distinct[ascii(sorted((settings.chosen | is_by_head).items()))] = settings, collection
    asked = []
    for features, (settings, collection) in itertools.product(texts, distinct.values()):
        for spec, context in features._to_prepare(settings, collection):
            if context.candidates:
                [reader] = ranker_calls.readers_for(spec, [context], [features._read_ahead])
                asked += [(reader, request) for request in reader.requests.values()]
    requests.read_ahead(asked)


@contextmanager
def sweeping(texts: Sequence[Features]) -> Iterator[None]:
    """Keep nothing of what is read and prepared inside, because a sweep's would fill memory."""
    before = [features._prepared for features in texts]
    for features in texts:
        features._prepared = {}
    try:
        yield
    finally:
        for features, prepared in zip(texts, before, strict=True):
            features._prepared = prepared
            features._read_ahead.clear()


def _has_tagger_now(document: TaggedDocument) -> bool:
    """Say whether the user has fetched the tagger that the document was read without."""
    language = document.language
    return language.download is not None and spacy_model.find(language) is not None


def _candidates_key(values: Values) -> tuple[object, ...]:
    return tuple(map(values.get, (*RULE_PARAMETERS, "stemming")))


def _preparation_key(spec: RankerSpec, context: Context) -> tuple[object, ...]:
    own = (context.values[each.name] for each in (*spec.structural, *spec.model_parameters))
    # A ranker's own phrases can change with any of its values, and the seeds are compared to them.
    phrases = context.candidates if spec is steering.SEED_SIMILARITY else ()
    return (spec, phrases, context.models, *_candidates_key(context.values), *own)


def _settings_beneath(settings: Settings, context: Context, ranker: str) -> Settings:
    """A ranker that a hybrid builds on gets its preset, its candidates, and its choice of model."""
    other = Settings(ranker, settings.preset)
    chosen = [each.name for each in settings.spec.model_parameters if each.name in settings.chosen]
    shared = (name for name in (*RULE_PARAMETERS, *chosen) if name in other.parameters)
    return replace(other, chosen={name: context.values[name] for name in shared})
