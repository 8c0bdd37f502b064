"""The keyphrases of one text, or of many."""

import os
import warnings
from collections.abc import Iterable
from typing import Any

from ukx_core.api import arguments
from ukx_core.api.explanation import Explanation
from ukx_core.corpus.extraction import extract_all
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError, UkxError
from ukx_core.explain.fate import fate
from ukx_core.keyphrase import Keyphrase
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers.shared_parameters import LANGUAGE
from ukx_core.views.page import Html


class Ranking:
    """All of a text's candidates with their scores. `Analysis.rank` returns it."""

    def __init__(self, _result: RankedText, _features: Features) -> None:
        self._result = _result
        self._features = _features

    def top(self, n: int | None = 10) -> list[Keyphrase]:
        """Return the best `n` keyphrases, or as many as there are. None gives all."""
        return self._result.top(arguments.count("top", n))

    def explain(self, phrase: str | Keyphrase) -> Explanation:
        """Return the parts of a phrase's score, or why it is missing. Any inflection finds it."""
        typed, result = phrase.text if isinstance(phrase, Keyphrase) else phrase, self._result
        if not isinstance(typed, str) or not typed.strip():
            raise InputError(f"explain takes one phrase, not {phrase!r}.")
        found, scores = fate(result, typed), result.scores
        if (index := found.candidate) is None or index not in result.rank_of:
            return Explanation(
                typed, None, None, {}, "product" if scores.product else "sum", found.message
            )
        return Explanation(
            phrase=result.candidates[index].text,
            rank=result.place_of[index],
            score=float(result.total[index]),
            parts={name: float(part[index]) for name, part in scores.parts.items()},
            combine="product" if scores.product else "sum",
            reason=found.message,
        )

    @property
    def notices(self) -> tuple[str, ...]:
        """What a reader of this ranking should know, such as that part of the text was not read."""
        return tuple(map(str, self._result.notices))

    @property
    def language(self) -> str:
        """The code of the language that the text was read in, such as "fr"."""
        return self._result.document.language.code

    def heatmap(self) -> Html:
        """Return a self-contained HTML page, as a string that also displays in a notebook."""
        # The views are imported on use, because their libraries would delay every first result.
        from ukx_core.views.heatmap import heatmap_page

        return heatmap_page(self._result)

    def explorer(self) -> Html:
        """Return such a page with the table, each phrase's parts and the main sliders."""
        from ukx_core.views.offline.pages import explorer_page

        return explorer_page(self._features, self._result)

    def walkthrough(self) -> Html:
        """Return such a page with the ranker's steps on this text, and its main sliders."""
        from ukx_core.views.offline.pages import walkthrough_page

        return walkthrough_page(self._features, self._result)

    def graph(self) -> Html:
        """Return such a page with the graph, for the rankers that build one."""
        from ukx_core.views.graph import GraphView

        return GraphView(self._result).page()


class Analysis:
    """A text that keeps its tags and model output. `analyze` returns it."""

    def __init__(
        self,
        _features: Features,
        _collection: Corpus | None,
        _language: str | None = None,
        _model: object = None,
    ) -> None:
        self._features = _features
        self._collection = _collection
        self._language = _language
        self._model = _model

    def rank(
        self, ranker: str | None = None, *, preset: str | None = None, **params: Any
    ) -> Ranking:
        """Return a `Ranking`. Only the first call for a ranker runs its model."""
        if self._language:
            params.setdefault("language", self._language)
        settings = Settings.parse(ranker, preset).with_model(self._model)
        settings = settings.changed(arguments.values(params))
        counts = self._collection.collection_for(settings) if self._collection else None
        return Ranking(self._features.rank(settings, counts), self._features)


def analyze(
    text: str,
    *,
    collection: Iterable[str | Document] | None = None,
    model: str | os.PathLike[str] | None = None,
    device: str | None = None,
    language: str | None = None,
) -> Analysis:
    """Return an `Analysis` of `text`, which can be ranked many times. See `extract` for the rest.

    For example: `analyze(text).rank("joint", alpha=0.8).top(5)`.
    """
    language = LANGUAGE.parse(language)
    features = Features(text, Models.choose(device=device).with_own(model))
    if collection is None:
        return Analysis(features, None, language, model)
    return Analysis(
        features, Corpus(arguments.collection(collection), features.models), language, model
    )


def extract(
    text: str,
    ranker: str | None = None,
    top: int | None = 10,
    *,
    preset: str | None = None,
    collection: Iterable[str | Document] | None = None,
    model: str | os.PathLike[str] | None = None,
    device: str | None = None,
    language: str | None = None,
    **params: Any,
) -> list[Keyphrase]:
    """Return the `top` keyphrases of `text`, best first. `top=None` gives all.

    `preset` and `params` set the ranker's parameters. Document frequency is counted on the texts
    in `collection`. `model` replaces the ranker's own, and `language` the detected one.

        extract(text, "joint", top=5, alpha=0.8)
    """
    analysis = analyze(text, collection=collection, model=model, device=device, language=language)
    ranking = analysis.rank(ranker, preset=preset, **params)
    _warn_if_untagged(ranking._result.notices)
    return ranking.top(top)


def extract_many(
    texts: Iterable[str | Document],
    ranker: str | None = None,
    top: int | None = 10,
    *,
    preset: str | None = None,
    collection: Iterable[str | Document] | None = None,
    model: str | os.PathLike[str] | None = None,
    device: str | None = None,
    language: str | None = None,
    **params: Any,
) -> list[list[Keyphrase]]:
    """Return what `extract` gives for each text, with the model's work in shared batches."""
    settings = Settings.parse(ranker, preset, arguments.values(params | {"language": language}))
    settings = settings.with_model(model)
    models, top = Models.choose(device=device).with_own(model), arguments.count("top", top)
    documents = arguments.texts("texts", texts)
    # A generator that is passed as both can be gone through only once.
    counted = documents if collection is texts else collection
    corpus = Corpus(documents, models)
    reference = Corpus([] if counted is None else arguments.collection(counted), models)
    corpus.counted[settings.rule] = reference.collection_for(settings)
    found = []
    for position, each in enumerate(extract_all(corpus, settings, top)):
        if each.failure:
            raise UkxError(f"texts[{position}]: {each.failure}")
        _warn_if_untagged(each.notices)
        found.append(list(each.keyphrases))
    return found


def _warn_if_untagged(notices: Iterable[Notice]) -> None:
    """A list of keyphrases has no other place for this notice."""
    for notice in notices:
        if notice.code is NoticeCode.NO_TAGGER:
            warnings.warn(notice.message, stacklevel=3)
