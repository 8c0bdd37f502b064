"""Steer any ranker: block lists, length limits, seed phrases and diversity."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ukx_core.rankers.shared import maths, sentence_vectors
from ukx_core.rankers.shared.base import Array, Context, Preparation, Readings, Request, Scores
from ukx_core.rankers.shared.parameters import Values
from ukx_core.text.candidates import Candidate
from ukx_core.text.tagged_document import TaggedDocument

SEED_PART = "seeds"
PART_HELP = {SEED_PART: "How close it is in meaning to the nearest seed phrase."}
_DIVERSIFIED = 100


class SeedSimilarity(Preparation[Array]):
    def depends_on(self) -> tuple[str, ...]:
        return ("seeds",)

    def requests(self, context: Context) -> dict[str, Request]:
        return {
            "phrases": sentence_vectors.phrase_request(
                context, (c.text for c in context.candidates)
            ),
            "seeds": sentence_vectors.phrase_request(context, context.values["seeds"]),
        }

    def prepare(self, context: Context, readings: Readings) -> Array:
        cosines = (
            sentence_vectors.vectors(readings["phrases"])
            @ sentence_vectors.vectors(readings["seeds"]).T
        )
        return maths.min_max(cosines.max(axis=1))


def excluded(
    document: TaggedDocument, candidates: Sequence[Candidate], values: Values
) -> dict[int, str]:
    blocked = set(map(document.key_of, values["blocklist"]))
    fewest, most = values["min_words"], values["max_words"]
    if not (blocked or fewest > 1 or most):
        return {}
    reasons = {}
    for index, candidate in enumerate(candidates):
        words = candidate.text.count(" ") + 1 if document.language.has_spaces else candidate.length
        if blocked and (
            document.key(*candidate.words) in blocked
            or not blocked.isdisjoint(map(document.key_of, candidate.variants))
        ):
            reasons[index] = "it is on the block list"
        elif words < fewest:
            reasons[index] = f"it has fewer than {fewest} words (min_words)"
        elif 0 < most < words:
            reasons[index] = f"it has more than {most} words (max_words)"
    return reasons


def missing_candidates(context: Context) -> tuple[str, ...]:
    own = context.values["candidate_list"]
    missing = [phrase for phrase in own if not context.document.locate(phrase)]
    if not missing:
        return ()
    examples = "; ".join(missing[:3]) + "; …" * (len(missing) > 3)
    return (f"{len(missing)} of your {len(own)} candidates are not in the text: {examples}",)


def steer(context: Context, scores: Scores, seed_similarity: Array | None) -> Scores:
    notices = scores.notices + missing_candidates(context)
    if 0 < context.values["max_words"] < context.values["min_words"]:
        notices += ("min_words is above max_words, so no phrase can pass.",)
    scores = replace(scores, removed=scores.removed | context.excluded, notices=notices)
    if context.values["diversity"] or seed_similarity is not None:
        scores = replace(scores, occurrences=None)  # Their order would ignore the steering.
    if seed_similarity is None:
        return replace(scores, inert=scores.inert | {"seed_weight": "there are no seed phrases"})
    total = scores.total
    pull = context.values["seed_weight"] * (np.ptp(total) or 1) * seed_similarity
    parts = scores.parts if scores.combine == "sum" else {" × ".join(scores.parts): total}
    return replace(scores, parts=parts | {SEED_PART: pull}, combine="sum")


def diversify(context: Context, scores: Scores, total: Array, order: list[int]) -> list[int]:
    """Maximal marginal relevance (Carbonell and Goldstein, 1998) among the leading phrases."""
    diversity, leading = context.values["diversity"], order[:_DIVERSIFIED]
    if not diversity or len(order) < 3:
        return order
    relevance, similarity = maths.min_max(total[leading]), _similarity(context, scores, leading)
    picked, closest = [0], similarity[0]
    while len(picked) < len(leading):
        merit = (1 - diversity) * relevance - diversity * closest
        merit[picked] = -np.inf
        picked.append(int(merit.argmax()))
        closest = np.maximum(closest, similarity[picked[-1]])
    return [leading[place] for place in picked] + order[_DIVERSIFIED:]


def most_alike(context: Context, scores: Scores, index: int, others: list[int]) -> int:
    return others[int(_similarity(context, scores, [index, *others])[0, 1:].argmax())]


def _similarity(context: Context, scores: Scores, indices: list[int]) -> Array:
    """By shared words, or by the ranker's own vectors where those say more. No model runs."""
    stems = maths.unit(maths.term_matrix([context.candidates[i].terms for i in indices]).toarray())
    similarity: Array = stems @ stems.T
    if scores.vectors is not None:
        # BERT's vectors all point much the same way until their mean is taken off.
        vectors = maths.unit(scores.vectors[indices])
        centred = maths.unit(vectors - vectors.mean(axis=0)) * vectors.any(axis=1, keepdims=True)
        similarity = np.maximum(similarity, centred @ centred.T)
    return similarity
