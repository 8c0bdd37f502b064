"""Give each document a vector, from its meaning and from the words that it shares with others."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

from ukx_core.collection_analysis.words import DocumentWords
from ukx_core.encoding.models import Models, for_other_languages
from ukx_core.encoding.readouts import SentenceVector
from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array
from ukx_core.system import progress

ENGLISH_MODEL, MULTILINGUAL_MODEL = "sentence_model", for_other_languages("sentence_model")

_MAIN_LANGUAGE_SHARE, _TOO_SHORT_TO_DETECT = 0.9, 2
_MANY_DOCUMENTS, _MANY_WORDS = 100, 40
_WORD_AXES, _WORD_WEIGHT = 50, 0.5
_READ_TOGETHER = 256


def count_languages(documents: Sequence[DocumentWords]) -> Counter[str]:
    """The language of a very short answer is only a guess, so it counts only if all are short."""
    longer = [each for each in documents if len(each.content) > _TOO_SHORT_TO_DETECT]
    return Counter(each.language for each in longer or documents)


def main_language(documents: Sequence[DocumentWords]) -> str | None:
    """Return the language of nearly all documents, or None if the collection has none."""
    counts = count_languages(documents)
    code, count = counts.most_common(1)[0]
    return code if count >= _MAIN_LANGUAGE_SHARE * counts.total() else None


def model_role(documents: Sequence[DocumentWords]) -> str | None:
    """Say which model reads the documents, if any.

    Among many long documents in one language, shared words find themes as well as the
    multilingual model does, which is a large download and would double the time.
    """
    language = main_language(documents)
    if language == "en":
        return ENGLISH_MODEL
    are_words_enough = language and _are_long(documents) and len(documents) >= _MANY_DOCUMENTS
    return None if are_words_enough else MULTILINGUAL_MODEL


def document_vectors(documents: Sequence[DocumentWords], models: Models, role: str | None) -> Array:
    if role is None:
        return _by_words(documents)
    meaning = _by_meaning(documents, models, role)
    # Shared words would sort a mixed collection by language, and short texts by one common word.
    if main_language(documents) is None or not _are_long(documents):
        return meaning
    return maths.unit(np.hstack([meaning, _WORD_WEIGHT * _by_words(documents)]))


def _are_long(documents: Sequence[DocumentWords]) -> bool:
    return bool(np.median([len(each.content) for each in documents]) >= _MANY_WORDS)


def _by_meaning(documents: Sequence[DocumentWords], models: Models, role: str) -> Array:
    """These are the windows that `fusion` reads, so after it they come from the cache."""
    encoder, vectors = models.sentence_encoder(role), []
    for start in range(0, len(documents), _READ_TOGETHER):
        part = documents[start : start + _READ_TOGETHER]
        windows = [encoder.sentences.windows(each.lead.split(" "), equal=True) for each in part]
        with progress.portion(start, start + len(part), len(documents), "Finding themes"):
            read = iter(encoder.read([each for own in windows for each in own], SentenceVector()))
        vectors += [maths.mean_vector([next(read) for _ in own]) for own in windows]
    # What all documents have in common says nothing about their themes.
    return maths.unit(np.array(vectors) - np.mean(vectors, axis=0))


def _by_words(documents: Sequence[DocumentWords]) -> Array:
    """Apply latent semantic analysis to the words that at least two documents have."""
    counts = Counter(word for each in documents for word in set(each.content))
    shared = [[word for word in each.content if counts[word] > 1] for each in documents]
    if not any(shared):
        return np.zeros((len(documents), 1), np.float32)
    weights = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit_transform(shared)
    axes = min(_WORD_AXES, max(2, len(documents) // 3), *weights.shape)
    _, _, directions = randomized_svd(weights, axes, random_state=0)
    return maths.unit(weights @ directions.T)
