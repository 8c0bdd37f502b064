"""The parts of AGRank's graph that no slider changes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ukx_core.encoding.readouts import WordSum
from ukx_core.rankers.attention.pairs import PairAttention, pair_attention, sentence_request
from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import Array, Context, Readings, Request

MAX_EARLY_SENTENCES = 150
# Every sentence is compared with every phrase. A full paper has about 400,000 such pairs.
MAX_SENTENCE_PAIRS = 10_000_000


@dataclass(frozen=True, eq=False)
class AgrankFeatures:
    pairs: PairAttention
    source: Array
    target: Array
    weight: Array
    """Eq. 3: each pair's attention, summed over sentences."""
    first_sentence: Array
    """Eq. 4's i_s: the first sentence that holds both phrases, up to the last that k can reach."""
    vectors: Array
    """Candidates', sentences' and the document's vectors have length one."""
    sentence_vectors: Array
    document_vector: Array

    @cached_property
    def document_cosine(self) -> Array:
        cosine: Array = self.vectors @ self.document_vector
        return cosine

    @property
    def linked_sentences(self) -> int:
        """How many sentences, from the first on, are compared with the candidates."""
        return min(len(self.sentence_vectors), MAX_SENTENCE_PAIRS // len(self.vectors))

    @cached_property
    def sentence_cosine(self) -> Array:
        """Sentences by candidates. Computed on demand: long texts do without it by default."""
        cosine: Array = self.sentence_vectors[: self.linked_sentences] @ self.vectors.T
        return cosine


def requests(context: Context) -> dict[str, Request]:
    wanted = {"sentences": sentence_request(context)}
    if context.values["vectors"] == "alone":
        # Always from the stems, so that the stemming switch needs no model.
        encoder = context.models.encoder("model")
        keys = [context.document.stem_key(*candidate.words) for candidate in context.candidates]
        wanted["phrases"] = Request([encoder.split(key.split())[0] for key in keys], WordSum())
        joined = " ".join(dict.fromkeys(keys)).split()
        wanted["joined"] = Request(encoder.split(joined), WordSum())
    return wanted


def prepare(context: Context, readings: Readings) -> AgrankFeatures:
    document, count = context.document, len(context.candidates)
    words = maths.membership(
        [[i for found in c.occurrences for i in range(*found)] for c in context.candidates],
        len(document.words),
    )
    pairs = pair_attention(context, readings["sentences"], words)
    codes = pairs.source.astype(np.int64) * count + pairs.target
    edges, edge_of_pair = np.unique(codes, return_inverse=True)
    source, target = np.divmod(edges, count)

    word_vectors = np.concatenate([w["words"] for w in readings["sentences"]], dtype=np.float32)
    if "phrases" in readings:
        vectors = np.array([phrase["vector"] for phrase in readings["phrases"]])
        whole = np.sum([window["vector"] for window in readings["joined"]], axis=0)
    else:
        repeats = np.array([len(c.occurrences) for c in context.candidates], np.float32)
        vectors = (words @ word_vectors) / repeats[:, None]
        whole = vectors.sum(axis=0)
    sentence_sums = np.add.reduceat(word_vectors, [start for start, _ in document.sentences])
    return AgrankFeatures(
        pairs=pairs,
        source=source,
        target=target,
        weight=np.bincount(edge_of_pair, pairs.weight).astype(np.float64),
        first_sentence=_first_shared_sentence(context, source, target),
        vectors=maths.unit(vectors),
        sentence_vectors=maths.unit(sentence_sums),
        document_vector=maths.unit(whole),
    )


def _first_shared_sentence(context: Context, source: Array, target: Array) -> Array:
    """As in the authors' code, a sentence also holds a phrase that is part of a longer one."""
    document = context.document
    early = min(len(document.sentences), MAX_EARLY_SENTENCES)
    holds = np.zeros((early, len(context.candidates)), bool)
    for index, candidate in enumerate(context.candidates):
        nested = document.locate_stems(document.stem_key(*candidate.words))
        for start, _ in (*candidate.occurrences, *nested):
            if document.sentence_of[start] < early:
                holds[document.sentence_of[start], index] = True
    first = np.full(len(source), MAX_EARLY_SENTENCES)
    for sentence in reversed(range(early)):
        first[holds[sentence][source] & holds[sentence][target]] = sentence
    return first
