"""`nlp.add_pipe("ukx")`. spaCy imports this through an entry point, so it must stay light."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

import ukx_core
from ukx_core.keyphrase import Keyphrase

_KEY = "ukx.keyphrases"


def _keyphrases(doc: Any) -> list[Keyphrase]:
    """Rebuild the keyphrases. A Doc holds plain values, so that it can be saved or pickled."""
    return [
        Keyphrase(text, score, tuple(map(tuple, spans)), tuple(variants))
        for text, score, spans, variants in doc.user_data.get(_KEY, ())
    ]


class Component:
    def __init__(self, ranker: str | None, top: int | None, params: dict[str, Any]) -> None:
        Doc.set_extension("keyphrases", getter=_keyphrases, force=True)
        self._options = {"ranker": ranker, "top": top, **params}
        # A wrong setting should fail when the pipe is added.
        ukx_core.extract_many([], **self._options)

    def __call__(self, doc: Any) -> Any:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Any], batch_size: int = 64) -> Iterator[Any]:
        for batch in minibatch(docs, batch_size):
            filled = [doc for doc in batch if doc.text.strip()]
            found = ukx_core.extract_many([doc.text for doc in filled], **self._options)
            for doc, own in zip(filled, found, strict=True):
                doc.user_data[_KEY] = list(map(astuple, own))
            yield from batch


def make(
    nlp: Any, name: str, ranker: str | None, top: int | None, params: dict[str, Any]
) -> Component:
    return Component(ranker, top, params)


Language.factory("ukx", default_config={"ranker": None, "top": 10, "params": {}}, func=make)
