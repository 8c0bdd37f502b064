"""Read a collection once. Its themes, groups and trends then follow without running a model."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ukx_core.collection_analysis import vectors
from ukx_core.collection_analysis.clustering import Clustering
from ukx_core.collection_analysis.columns import Column
from ukx_core.collection_analysis.groups import Grouping, group_by
from ukx_core.collection_analysis.phrases import PhraseTable
from ukx_core.collection_analysis.themes import (
    FEWEST_DOCUMENTS,
    Theme,
    default_count,
    named_themes,
)
from ukx_core.collection_analysis.trends import Trends, trends_by
from ukx_core.collection_analysis.words import DocumentWords, words_of
from ukx_core.corpus.extraction import extracted
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import ModelError
from ukx_core.failures import Failure
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.files.non_answers import is_non_answer
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array
from ukx_core.system import progress
from ukx_core.system.downloads import Download, NotFetched
from ukx_core.text.languages import by_code


@dataclass(frozen=True)
class Themes:
    themes: Sequence[Theme]
    notices: Sequence[Notice]

    @cached_property
    def of_document(self) -> dict[int, Theme]:
        return {at: theme for theme in self.themes for at in theme.documents.tolist()}

    def added_to(self, extractions: Sequence[DocumentKeyphrases]) -> list[DocumentKeyphrases]:
        names = {at: theme.name for at, theme in self.of_document.items()}
        return [replace(each, theme=names.get(at, "")) for at, each in enumerate(extractions)]


class CollectionAnalysis:
    """Documents are known by their positions in the corpus."""

    def __init__(self, corpus: Corpus, settings: Settings, top: int = 10) -> None:
        self.documents = corpus.documents
        read = list(corpus.map(partial(_read, top), settings))
        self.extractions = [extraction for extraction, _ in read]
        progress.report("Finding themes", 0, 1)
        self.phrases = PhraseTable([words for _, words in read])
        words = {position: own for position, (_, own) in enumerate(read) if own}
        self.usable = list(words)
        """The documents that say something. All others are in no theme, group or period."""
        self.notices = self._left_out(set(words)) + _language_notices(list(words.values()))
        self.missing_model: Download | None = None
        # Each text is clustered once, in an order that is random but follows from the texts.
        copies: dict[str, list[int]] = {}
        for position in sorted(words, key=lambda at: _digest(self.documents[at].text)):
            copies.setdefault(self.documents[position].text, []).append(position)
        self._copies = list(copies.values())
        if copies:
            self._vectors = self._embed([words[same[0]] for same in self._copies], corpus.models)
            self._clustering = Clustering(self._vectors)

    @property
    def different_texts(self) -> int:
        return len(self._copies)

    def themes(self, count: int | None = None) -> Themes:
        """Without a `count`, the number of themes follows the number of documents."""
        clusters, notices = self._clusters(count or default_count(len(self._copies))), []
        if count is None and 0 < len(self._copies) < FEWEST_DOCUMENTS:
            message = (
                f"There are too few documents to tell themes apart: that takes {FEWEST_DOCUMENTS} "
                f"different texts, and the collection has {len(self._copies)}."
            )
            notices.append(Notice(NoticeCode.TOO_FEW, message))
        elif count and len(clusters) < count:
            message = f"There are too few different documents for {count} themes."
            notices.append(Notice(NoticeCode.TOO_FEW, message))
        return Themes(named_themes(self.phrases, clusters) if clusters else [], notices)

    def groups(self, column: Column, between: Sequence[str] = ()) -> Grouping:
        cells = {at: column.cells[at] for at in self.usable}
        return group_by(self.phrases, column.name, cells, between)

    def trends(self, column: Column) -> Trends:
        return trends_by(self.phrases, column.name, {at: column.cells[at] for at in self.usable})

    def map_places(self) -> dict[int, Array]:
        """Return the x and the y of each document on the map, which shows a sample of many."""
        places = self._clustering.places if self._copies else ()
        return {same[0]: place for same, place in zip(self._copies, places, strict=False)}

    def _clusters(self, count: int) -> list[Array]:
        """List the largest cluster first, and in each the documents nearest to its centre."""
        if not self._copies:
            return []
        labels, clusters = self._clustering.labels(count), []
        for label in dict.fromkeys(labels.tolist()):
            texts = np.flatnonzero(labels == label)
            nearness = self._vectors[texts] @ maths.unit(self._vectors[texts].mean(axis=0))
            copies = [self._copies[text] for text in texts[np.argsort(-nearness, kind="stable")]]
            repeated = [position for same in copies for position in same[1:]]
            clusters.append(np.array([same[0] for same in copies] + repeated))
        return sorted(clusters, key=len, reverse=True)

    def _embed(self, texts: Sequence[DocumentWords], models: Models) -> Array:
        try:
            return vectors.document_vectors(texts, models, vectors.model_role(texts))
        except ModelError as error:
            self.missing_model = error.download if isinstance(error, NotFetched) else None
            message = f"The themes follow only shared words, and not meaning. {error}"
            self.notices.append(Notice(NoticeCode.NO_MODEL, message))
            return vectors.document_vectors(texts, models, None)

    def _left_out(self, usable: set[int]) -> list[Notice]:
        empty, failed = list[str](), list[str]()
        for position, document in enumerate(self.documents):
            if position not in usable:
                has_failed = self.extractions[position].failure and document.text.strip()
                (failed if has_failed or document.error else empty).append(str(document.id))
        return [
            Notice(
                NoticeCode.LEFT_OUT,
                f"The overview leaves out {len(ids):,} of the {len(self.documents):,} documents, "
                f"which {reason}: {', '.join(ids[:5])}{' and more' if len(ids) > 5 else ''}.",
            )
            for ids, reason in ((empty, "are empty or say nothing"), (failed, "could not be read"))
            if ids
        ]


def _read(
    top: int, document: Document, result: RankedText | Failure
) -> tuple[DocumentKeyphrases, DocumentWords | None]:
    words = None
    if isinstance(result, RankedText) and not is_non_answer(document.text):
        words = words_of(result)
    return extracted(top, document, result), words


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()


def _language_notices(documents: Sequence[DocumentWords]) -> list[Notice]:
    counts = vectors.count_languages(documents)
    if len(counts) < 2:
        return []
    listed = ", ".join(f"{by_code(code).name} ({n:,})" for code, n in counts.most_common())
    message = (
        f"The collection mixes languages: {listed}. A phrase is counted only in its own "
        "language, so a difference between groups may be one of language."
    )
    return [Notice(NoticeCode.MIXED_LANGUAGES, message)]
