"""Steer any ranker: block lists, length limits, seed phrases and diversity."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ukx_core.engine.ranker_calls import Context
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.interface import Ranker, Request, Scores, Text
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array
from ukx_core.rankers.shared_parameters import SEEDS
from ukx_core.rankers.spec import RankerSpec
from ukx_core.text.candidates import Candidate
from ukx_core.text.tagged_document import TaggedDocument

_DIVERSIFIED_PHRASES = 100


class SeedSimilarity(Ranker):
    """It scores phrases by their closeness to the seeds, and `steer` adds that to any ranker."""

    name = "seeds"
    needs = ("phrase_vectors",)
    parameters = (SEEDS,)
    part_help = {"seeds": "How close it is in meaning to the nearest seed phrase."}

    def model_requests(self, text: Text, seeds: Sequence[str]) -> dict[str, Request]:
        return {
            "phrases": Request("phrase_vectors", text.phrases),
            "seeds": Request("phrase_vectors", seeds),
        }

    def prepare(self, text: Text, seeds: Sequence[str]) -> Array:
        phrases, wanted = (maths.unit_vectors(text.readings(n)) for n in ("phrases", "seeds"))
        return maths.min_max((phrases @ wanted.T).max(axis=1))

    def score(self, text: Text, seeds: Sequence[str]) -> Scores:
        return Scores({"seeds": text.prepared})


SEED_SIMILARITY = RankerSpec(SeedSimilarity())
SEED_SIMILARITY.model_parameters = ()  # Those among the values are the steered ranker's.


def excluded(
    document: TaggedDocument, candidates: Sequence[Candidate], values: Values
) -> dict[int, str]:
    """Return the candidates that the block list and the length limits remove, with the reasons."""
    blocked = tuple(values["blocklist"])
    fewest, most = values["min_words"], values["max_words"]
    if not (blocked or fewest > 1 or most):
        return {}
    is_blocked, reasons = document.is_among(blocked), {}
    for index, candidate in enumerate(candidates):
        words = (
            candidate.text.count(" ") + 1 if document.language.has_spaces else candidate.length or 1
        )
        if blocked and (
            is_blocked(document.key(*candidate.words) if candidate.occurrences else candidate.key)
            or any(is_blocked(document.key_of(variant)) for variant in candidate.variants)
        ):
            reasons[index] = "it is on the block list"
        elif words < fewest:
            reasons[index] = f"it has fewer than {fewest} words (min_words)"
        elif 0 < most < words:
            reasons[index] = f"it has more than {most} words (max_words)"
    return reasons


def notices(context: Context) -> Iterator[Notice]:
    """Say where the user's settings do not fit the text or each other."""
    own = context.values["candidate_list"]
    if missing := [phrase for phrase in own if not context.document.locate(phrase)]:
        examples = "; ".join(missing if len(missing) <= 3 else [*missing[:3], "…"])
        message = f"{len(missing)} of your {len(own)} candidates are not in the text: {examples}"
        yield Notice(NoticeCode.SETTINGS, message)
    if context.candidates and 0 < context.values["max_words"] < context.values["min_words"]:
        yield Notice(NoticeCode.SETTINGS, "min_words is above max_words, so no phrase can pass.")


def steer(context: Context, scores: Scores, seed_similarity: Scores | None = None) -> Scores:
    """Apply the user's filters to a ranker's scores, and add the pull of the seeds."""
    removed = {**scores.removed, **context.excluded}
    if seed_similarity is None:
        # The order of single occurrences would ignore diversity, as it would the seeds.
        occurrences = None if context.values["diversity"] else scores.occurrences
        inert = {**scores.inert, "seed_weight": "there are no seed phrases"}
        return replace(scores, removed=removed, occurrences=occurrences, inert=inert)
    total = scores.total
    pull = context.values["seed_weight"] * (np.ptp(total) or 1) * seed_similarity.total
    parts = {" × ".join(scores.parts): total} if scores.product else dict(scores.parts)
    parts["seeds"] = pull
    return replace(scores, parts=parts, product=False, removed=removed, occurrences=None)


def diversify(context: Context, scores: Scores, total: Array, order: list[int]) -> list[int]:
    """Reorder the best phrases by maximal marginal relevance (Carbonell and Goldstein, 1998)."""
    diversity, leading = context.values["diversity"], order[:_DIVERSIFIED_PHRASES]
    if not diversity or len(order) < 3:
        return order
    relevance, similarity = maths.min_max(total[leading]), _similarity(context, scores, leading)
    picked, closest = [0], similarity[0]
    while len(picked) < len(leading):
        merit = (1 - diversity) * relevance - diversity * closest
        merit[picked] = -np.inf
        picked.append(int(merit.argmax()))
        closest = np.maximum(closest, similarity[picked[-1]])
    return [leading[place] for place in picked] + order[_DIVERSIFIED_PHRASES:]


def most_alike(context: Context, scores: Scores, index: int, others: list[int]) -> int:
    return others[int(_similarity(context, scores, [index, *others])[0, 1:].argmax())]


def _similarity(context: Context, scores: Scores, indices: list[int]) -> Array:
    """Compare phrases by shared words, or by the ranker's own vectors where those say more."""
    stems = maths.unit(maths.term_matrix([context.candidates[i].terms for i in indices]).toarray())
    similarity: Array = stems @ stems.T
    if scores.vectors is not None:
        # BERT's vectors all point much the same way until their mean is taken off.
        vectors = maths.unit(scores.vectors[indices])
        centred = maths.unit(vectors - vectors.mean(axis=0)) * vectors.any(axis=1, keepdims=True)
        similarity = np.maximum(similarity, centred @ centred.T)
    return similarity
