"""The public API. The engine is imported on first use, so that `import ukx_core` is instant."""

from __future__ import annotations

import numbers
import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ukx_core.errors import InputError, ParameterError
from ukx_core.keyphrase import Keyphrase
from ukx_core.profile import Profile

if TYPE_CHECKING:
    from ukx_core.corpus.local import Corpus
    from ukx_core.engine.features import Features
    from ukx_core.engine.ranked_text import RankedText
    from ukx_core.views.page import Html


class Ranking:
    """All of a text's candidates, scored. Made by `Analysis.rank`."""

    def __init__(self, _result: RankedText, _features: Features) -> None:
        self._result = _result
        self._features = _features

    def top(self, n: int | None = 10) -> list[Keyphrase]:
        """The best `n` keyphrases, or as many as there are. None gives all."""
        if n is not None and (not isinstance(n, numbers.Integral) or n < 0):
            raise ParameterError(f"top must be a whole number from 0 up, or None, not {n!r}.")
        return self._result.top(n)

    @property
    def notices(self) -> tuple[str, ...]:
        """What a reader of this ranking should know, such as that part of the text was not read."""
        return self._result.notices

    @property
    def language(self) -> str:
        """The code of the language that the text was read in, such as "fr"."""
        return self._result.document.language.code

    def heatmap(self) -> Html:
        """A self-contained HTML page, as a string that also displays in a notebook."""
        from ukx_core.views.heatmap import heatmap_page

        return heatmap_page(self._result)

    def explorer(self) -> Html:
        """Like `heatmap`, with the table, each phrase's parts and the ranker's main sliders."""
        from ukx_core.views.explorer import explorer_page

        return explorer_page(self._features, self._result)

    def graph(self) -> Html:
        """Like `heatmap`, for the rankers that build a graph."""
        from ukx_core.views.graph import graph_page, strongest_part

        return graph_page(strongest_part(self._result))


class Analysis:
    """A text that keeps its tags and model output. Made by `analyze`."""

    def __init__(
        self, _features: Features, _collection: Corpus | None, _language: str | None = None
    ) -> None:
        self._features = _features
        self._collection = _collection
        self._language = _language

    def rank(
        self, ranker: str | None = None, *, preset: str | None = None, **params: Any
    ) -> Ranking:
        """The first call for a ranker runs its model; later calls only do arithmetic."""
        from ukx_core.engine.settings import Settings

        if self._language:
            params.setdefault("language", self._language)
        if isinstance(profile := params.pop("profile", None), str | os.PathLike):
            profile = Profile.load(profile)
        settings = Settings.parse(
            ranker, preset, params | ({} if profile is None else {"profile": profile})
        )
        counts = self._collection.collection_for(settings) if self._collection else None
        return Ranking(self._features.rank(settings, counts), self._features)


def analyze(
    text: str,
    *,
    collection: Iterable[str] | None = None,
    model: str | os.PathLike[str] | None = None,
    device: str | None = None,
    language: str | None = None,
) -> Analysis:
    """Prepare `text` for ranking. Document frequency is counted on the texts in `collection`."""
    from ukx_core.corpus.local import Corpus
    from ukx_core.encoding.models import Models
    from ukx_core.engine.features import Features
    from ukx_core.files.records import Record
    from ukx_core.rankers.shared.common import LANGUAGE
    from ukx_core.text.tagger import check

    language = LANGUAGE.parse(language)
    features = Features(text, Models.choose(device=device).with_own(model))
    if collection is None:
        return Analysis(features, None, language)
    records = (
        [] if isinstance(collection, str) else [Record(*each) for each in enumerate(collection)]
    )
    if len(records) < 2:
        raise InputError("A collection is a list of at least two texts.")
    for record in records:
        check(record.text)
    return Analysis(features, Corpus(records, features.models), language)


def extract(
    text: str,
    ranker: str | None = None,
    top: int | None = 10,
    *,
    preset: str | None = None,
    collection: Iterable[str] | None = None,
    model: str | os.PathLike[str] | None = None,
    device: str | None = None,
    language: str | None = None,
    **params: Any,
) -> list[Keyphrase]:
    """The best keyphrases of `text`, best first."""
    analysis = analyze(text, collection=collection, model=model, device=device, language=language)
    ranking = analysis.rank(ranker, preset=preset, **params)
    if notice := ranking._result.tagger_notice:  # A list has no other place for it.
        warnings.warn(notice, stacklevel=2)
    return ranking.top(top)


def teach(
    labelled: str | os.PathLike[str] | Iterable[Any],
    *,
    language: str | None = None,
    device: str | None = None,
) -> Profile:
    """Fit `fusion` to a labelled file or folder, or to `(text, keyphrases)` pairs or dicts."""
    from ukx_core.corpus.local import Corpus
    from ukx_core.encoding.models import Models
    from ukx_core.evaluation import datasets
    from ukx_core.files.fields import from_python
    from ukx_core.teaching.learn import learn, lessons_in

    if isinstance(labelled, str | os.PathLike):
        records = datasets.marked(os.fspath(labelled))
    else:
        records = from_python(labelled)
    return learn(lessons_in(Corpus(records, Models.choose(device=device)), language or ""))
