"""Prepare a text once, which is slow, and then rank it any number of times, which is instant."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ukx_core.encoding.models import Models
from ukx_core.engine import ranker_calls, steering
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.ranker_calls import Context, Prepared
from ukx_core.engine.settings import RULE_PARAMETERS, Settings
from ukx_core.rankers.interface import Scores
from ukx_core.rankers.interface.parameters import Values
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
        scores = steering.steer(context, *(self._score(s, context) for s in settings.specs_to_run))
        total = scores.total
        order = [i for i in np.argsort(-total, kind="stable").tolist() if i not in scores.removed]
        return RankedText(
            settings, context, scores, total, steering.diversify(context, scores, total, order)
        )

    def is_prepared(self, settings: Settings) -> bool:
        """Say whether `rank` would run neither the tagger nor a model."""
        if (settings.rule.language, settings.rule.prose_only) not in self._documents:
            return False
        context = self._context(settings, None)
        return not any(self._must_prepare(spec, context) for spec in settings.specs_to_run)

    def _score(self, spec: RankerSpec, context: Context) -> Scores:
        key = _preparation_key(spec, context.values)
        if (prepared := self._prepared.get(key)) is None:
            prepared = self._prepared[key] = ranker_calls.prepare(spec, [context])[0]
        return ranker_calls.score(spec, context, prepared)

    def _must_prepare(self, spec: RankerSpec, context: Context) -> bool:
        key = _preparation_key(spec, context.values)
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
        models = self.models if document.language.is_english else self.models.multilingual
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
    contexts = {features: features._context(settings, collection) for features in texts}
    for spec in settings.specs_to_run:
        waiting = {f: context for f, context in contexts.items() if f._must_prepare(spec, context)}
        found = ranker_calls.prepare(spec, list(waiting.values()))
        for (features, context), prepared in zip(waiting.items(), found, strict=True):
            features._prepared[_preparation_key(spec, context.values)] = prepared


def _has_tagger_now(document: TaggedDocument) -> bool:
    """Say whether the user has fetched the tagger that the document was read without."""
    language = document.language
    return language.download is not None and spacy_model.find(language) is not None


def _candidates_key(values: Values) -> tuple[object, ...]:
    return tuple(map(values.get, (*RULE_PARAMETERS, "stemming")))


def _preparation_key(spec: RankerSpec, values: Values) -> tuple[object, ...]:
    return (spec, *_candidates_key(values), *(values[each.name] for each in spec.structural))
