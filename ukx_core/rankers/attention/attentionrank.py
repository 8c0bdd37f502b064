"""AttentionRank (Ding and Luo, 2021): attention received, plus relevance to the sentences."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from ukx_core.rankers.attention.pairs import receivers, sentence_request
from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import (
    Array,
    Context,
    Method,
    Preset,
    Readings,
    Request,
    Scores,
    preset_for_length,
)
from ukx_core.rankers.shared.common import DF_THETA, NO_COLLECTION, too_common
from ukx_core.rankers.shared.parameters import Number, Values
from ukx_core.text.collection import CollectionCounts
from ukx_core.text.tagged_document import TaggedDocument

# Relevance costs candidates × words, so a long text gets it for its most attended phrases only.
_RELEVANCE_BUDGET = 100_000
_FEWEST_COMPARED = 50
_LONGEST_PASSAGE = 256
# Pooling compares all pairs of sentences, so a longer text is pooled in groups of this many.
POOLED_SENTENCES = 2000
_NOTE = "df_θ is the value that the same authors give for AGRank."


@dataclass(frozen=True)
class Signals:
    attention: Array
    relevance: Array
    compared: int


def pool(vectors: Array) -> Array:
    """The mean row of softmax(XXᵀ)X, for each matrix in a stack."""
    shares = scipy.special.softmax(vectors @ vectors.swapaxes(-1, -2), axis=-1).mean(
        axis=-2, keepdims=True
    )
    pooled: Array = (shares @ vectors)[..., 0, :]
    return pooled


def relevance(phrase: Array, sentences: Sequence[Array]) -> float:
    """`sentences` holds stacks of equally long sentences' word vectors."""
    views = []
    for words in sentences:
        match = words @ phrase.T
        by_row, by_column = (
            scipy.special.softmax(match, axis=-1),
            scipy.special.softmax(match, axis=-2),
        )
        to_phrase = by_row @ phrase
        to_words = by_row @ (by_column.swapaxes(-1, -2) @ words)
        views.append(pool((to_phrase + words * (1 + to_phrase + to_words)) / 4))
    return float(maths.unit(pool(phrase)) @ maths.unit(_pool_in_groups(np.concatenate(views))))


def _pool_in_groups(vectors: Array) -> Array:
    groups = np.array_split(vectors, math.ceil(len(vectors) / POOLED_SENTENCES))
    pooled: Array = np.mean([pool(group) for group in groups], axis=0)
    return pooled


class AttentionRank(Method[Signals]):
    name = "attentionrank"
    title = "AttentionRank"
    summary = (
        "Ding and Luo 2021. A phrase wins by the attention that it receives in its sentences, and "
        "a little by its relevance to all of them."
    )
    equations = (
        r"S(c) = d \cdot \widehat{\mathrm{attention}}(c)"
        r" + (1 - d) \cdot \widehat{\mathrm{relevance}}(c)",
    )
    roles = ("model",)
    parameters = (
        Number(
            name="mix", symbol="d", label="Attention or relevance", basic=True,
            default=0.8, low=0, high=1, step=0.05,
            help="At 1 only the attention that a phrase receives counts, at 0 only its relevance.",
        ),
        DF_THETA,
    )  # fmt: skip
    presets = {
        name: Preset({"df_theta": limit}, _NOTE)
        for name, limit in {
            "inspec": 5, "duc2001": 5, "semeval2017": 5, "semeval2010": 25, "nguyen2007": 45,
        }.items()
    }  # fmt: skip
    uses_collection = True
    part_help = {
        "self-attention": "The attention that its occurrences receive.",
        "relevance": "How well it matches the sentences as a whole.",
    }

    def defaults(
        self, document: TaggedDocument, collection: CollectionCounts | None, chosen: Values
    ) -> Values:
        return self.presets[preset_for_length(document)].values

    def requests(self, context: Context) -> dict[str, Request]:
        return {"sentences": sentence_request(context)}

    def prepare(self, context: Context, readings: Readings) -> Signals:
        received = np.concatenate([window["received"] for window in readings["sentences"]])
        received *= receivers(context)
        vectors = np.concatenate([w["words"] for w in readings["sentences"]], dtype=np.float32)
        attention = np.array(
            [sum(received[slice(*at)].sum() for at in c.occurrences) for c in context.candidates]
        )
        document, by_length = context.document, defaultdict(list)
        for sentence in document.sentences:
            words = [word for word in range(*sentence) if document.is_content[word]]
            for start in range(0, len(words), _LONGEST_PASSAGE):
                passage = words[start : start + _LONGEST_PASSAGE]
                by_length[len(passage)].append(passage)
        sentences = [vectors[np.array(same)] for same in by_length.values()] or [vectors[None, :1]]
        count = max(_FEWEST_COMPARED, _RELEVANCE_BUDGET // len(document.words))
        compared, relevances = maths.largest(attention, count), np.zeros(len(attention))
        phrases = (vectors[slice(*context.candidates[i].occurrences[0])] for i in compared)
        relevances[compared] = maths.min_max(np.array([relevance(p, sentences) for p in phrases]))
        return Signals(maths.min_max(attention), relevances, len(compared))

    def score(self, context: Context, prepared: Signals) -> Scores:
        mix, partial = context.values["mix"], prepared.compared < len(context.candidates)
        return Scores(
            {
                "self-attention": mix * prepared.attention,
                "relevance": (1 - mix) * prepared.relevance,
            },
            removed=too_common(context),
            inert={} if context.collection else {"df_theta": NO_COLLECTION},
            notices=(f"Relevance covers the {prepared.compared} most attended phrases only.",)
            * partial,
        )
