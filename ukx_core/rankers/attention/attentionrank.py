"""AttentionRank (Ding and Luo, 2021): attention received, plus relevance to the sentences."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.attention.agrank.equations import can_receive_attention
from ukx_core.rankers.interface import Preset, Ranker, Scores, Slider, Text
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array
from ukx_core.rankers.shared_parameters import (
    DF_THETA,
    NO_COLLECTION,
    dataset_like,
    df_range,
    too_common,
)

# Relevance costs candidates × words, so a long text gets it for its most attended phrases only.
_RELEVANCE_BUDGET = 100_000
_FEWEST_COMPARED = 50
_LONGEST_PASSAGE = 256
# Pooling compares all pairs of sentences, so a longer text is pooled in groups of this many.
POOLED_SENTENCES = 2000
_DF_THETA = {"inspec": 5, "duc2001": 5, "semeval2017": 5, "semeval2010": 25, "nguyen2007": 45}
_NOTE = "df_θ is the value that the same authors give for AGRank."


@dataclass(frozen=True)
class AttentionAndRelevance:
    attention: Array
    relevance: Array
    compared: int


def pool(vectors: Array) -> Array:
    """Return the mean row of softmax(XXᵀ)X, for each matrix in a stack."""
    shares = scipy.special.softmax(vectors @ vectors.swapaxes(-1, -2), axis=-1)
    return np.asarray((shares.mean(axis=-2, keepdims=True) @ vectors)[..., 0, :])


def relevance(phrase: Array, sentences: Sequence[Array]) -> float:
    """Match a phrase with the text. `sentences` stacks the vectors of equally long sentences."""
    views = []
    for words in sentences:
        match = words @ phrase.T
        by_row = scipy.special.softmax(match, axis=-1)
        by_column = scipy.special.softmax(match, axis=-2)
        to_phrase = by_row @ phrase
        to_words = by_row @ (by_column.swapaxes(-1, -2) @ words)
        views.append(pool((to_phrase + words * (1 + to_phrase + to_words)) / 4))
    return float(maths.unit(pool(phrase)) @ maths.unit(_pool_in_groups(np.concatenate(views))))


def _pool_in_groups(vectors: Array) -> Array:
    groups = np.array_split(vectors, math.ceil(len(vectors) / POOLED_SENTENCES))
    pooled: Array = np.mean([pool(group) for group in groups], axis=0)
    return pooled


class AttentionRank(Ranker):
    """Ding and Luo 2021. A phrase wins by the attention that it receives in its sentences, and a
    little by its relevance to all of them.
    """

    name = "attentionrank"
    equations = (
        r"S(c) = d \cdot \widehat{\mathrm{attention}}(c)"
        r" + (1 - d) \cdot \widehat{\mathrm{relevance}}(c)",
    )
    needs = ("attention", "collection")
    parameters = (
        Slider(
            "mix", 0.8, low=0, high=1, symbol="d", label="Attention or relevance", basic=True,
            help="At 1 only the attention that a phrase receives counts, at 0 only its relevance.",
        ),
        DF_THETA,
    )  # fmt: skip
    dataset_presets = {name: Preset({"df_theta": n}, _NOTE) for name, n in _DF_THETA.items()}
    part_help = {
        "self-attention": "The attention that its occurrences receive.",
        "relevance": "How well it matches the sentences as a whole.",
    }

    def defaults_for(self, text: Text, chosen: Values) -> Values:
        return self.dataset_presets[dataset_like(text)].values

    def prepare(self, text: Text) -> AttentionAndRelevance:
        windows = text.readings("attention")
        received = np.concatenate([window["received"] for window in windows])
        received *= can_receive_attention(text)
        vectors = np.concatenate([window["words"] for window in windows], dtype=np.float32)
        attention = np.array(
            [sum(received[slice(*at)].sum() for at in found) for found in text.occurrences]
        )
        by_length = defaultdict(list)
        for sentence in text.sentences:
            words = [word for word in range(*sentence) if text.tags[word] not in ("stop", "symbol")]
            for start in range(0, len(words), _LONGEST_PASSAGE):
                passage = words[start : start + _LONGEST_PASSAGE]
                by_length[len(passage)].append(passage)
        sentences = [vectors[np.array(same)] for same in by_length.values()] or [vectors[None, :1]]
        count = max(_FEWEST_COMPARED, _RELEVANCE_BUDGET // len(text.words))
        compared, relevances = maths.largest(attention, count), np.zeros(len(attention))
        phrases = (vectors[slice(*text.occurrences[i][0])] for i in compared)
        relevances[compared] = maths.min_max(np.array([relevance(p, sentences) for p in phrases]))
        return AttentionAndRelevance(maths.min_max(attention), relevances, len(compared))

    def score(self, text: Text, mix: float, df_theta: int) -> Scores:
        found: AttentionAndRelevance = text.prepared
        message = f"Relevance covers the {found.compared} most attended phrases only."
        is_partial = found.compared < len(text.phrases)
        return Scores(
            {"self-attention": mix * found.attention, "relevance": (1 - mix) * found.relevance},
            removed=too_common(text, df_theta),
            useful_up_to=df_range(text),
            notices=[Notice(NoticeCode.APPROXIMATE, message)] if is_partial else [],
            inert={} if text.collection else {"df_theta": NO_COLLECTION},
        )
