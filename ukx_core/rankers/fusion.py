"""Fusion: a weighted sum of a few plain signals, with one setting for every kind of text."""

import json
import math
from dataclasses import dataclass

import numpy as np

from ukx_core.paths import asset
from ukx_core.rankers import embedding, maths
from ukx_core.rankers.base import (
    Array,
    Context,
    Evidence,
    Graph,
    Ranker,
    Readings,
    Request,
    Scores,
)
from ukx_core.rankers.fusion_signals import TEXT_SIGNALS
from ukx_core.rankers.parameters import Number, Values
from ukx_core.text.candidates import Candidate
from ukx_core.text.collection import Collection
from ukx_core.text.document import Document

# Fitted on labelled dev data by benchmarks/fit_fusion.py: each signal's weight for short and long.
WEIGHTS: dict[str, list[float]] = json.loads(asset("fusion_weights.json"))
SHORT_WORDS, LONG_WORDS = 120, 8000
SHORTLIST = 120
_LEAD_WORDS = 500
_STEP = 0.05
# Fixed, so that no slider changes which phrases the model reads.
_SHORTLIST_WEIGHTS = {
    "frequency": 1, "position": 0.4, "length": 0.6, "wholeness": 1.5, "rarity": 2, "acronym": 1.5,
}  # fmt: skip

_HELP = {
    "similarity": "How close it is in meaning to the start of the text.",
    "frequency": "How often it occurs, also inside longer phrases; a single word counts half.",
    "position": "How early it first appears.",
    "length": "Full for two or three words, less for four, nothing for one or many.",
    "wholeness": "How often it stands as a whole phrase, not as a piece of one.",
    "rarity": "How rare its words are in general English.",
    "acronym": "Whether the text gives it an acronym.",
    "redundancy": "A deduction for sharing words with a better phrase.",
}
_BASIC = ("similarity", "frequency", "position", "redundancy")


@dataclass(frozen=True)
class Signals:
    values: dict[str, Array]
    shortlist: Array
    """The candidates that the model read. `vectors` and `shared` follow it."""
    vectors: Array
    lead_vector: Array
    shared: Array
    """For each pair, the share of their stems that they have in common."""


def longness(words: int) -> float:
    """From 0 for an abstract to 1 for a full paper."""
    return min(max(math.log(words / SHORT_WORDS) / math.log(LONG_WORDS / SHORT_WORDS), 0), 1)


def _text_signals(
    document: Document, candidates: tuple[Candidate, ...]
) -> tuple[dict[str, Array], Array]:
    values = {
        name: np.array([signal(document, candidate) for candidate in candidates])
        for name, signal in TEXT_SIGNALS.items()
    }
    promise = np.sum([weight * values[name] for name, weight in _SHORTLIST_WEIGHTS.items()], axis=0)
    return values, np.sort(np.argsort(-promise, kind="stable")[:SHORTLIST])


def shared_with_better(signals: Signals, merit: Array) -> Array:
    """`signals.shared`, with only the columns of each row's better phrases left."""
    place = np.argsort(np.argsort(-merit[signals.shortlist], kind="stable"))
    kept: Array = signals.shared * (place < place[:, None])
    return kept


class Fusion(Ranker[Signals]):
    name = "fusion"
    title = "Fusion"
    summary = (
        "Adds up eight plain signals, such as meaning, frequency and position. It needs no tuning: "
        "the weights follow the text's length."
    )
    equations = (
        r"M(c) = \sum_s w_s\, x_s(c) \qquad S(c) = M(c) - w_r \max_{M(b) > M(c)} J(b, c)",
        r"x_\text{similarity} = \cos(e_c, e_\text{lead}) \qquad x_\text{frequency} = \ln n_c"
        r"\qquad x_\text{position} = \ln \frac{N + 10}{\mathrm{first}(c) + 10}",
        r"J(b, c) = |\mathrm{stems}(b) \cap \mathrm{stems}(c)|"
        r"\,/\, |\mathrm{stems}(b) \cup \mathrm{stems}(c)|",
    )
    roles = (embedding.ROLE,)
    parameters = tuple(
        Number(
            name=name, label=name.capitalize(), help=help_text, basic=name in _BASIC,
            default=float(WEIGHTS[name][0]), low=0, high=2 if name == "position" else 6, step=_STEP,
        )
        for name, help_text in _HELP.items()
    )  # fmt: skip
    part_help = _HELP

    def defaults(self, document: Document, collection: Collection | None) -> Values:
        long = longness(document.word_count)
        blended = {name: (1 - long) * a + long * b for name, (a, b) in WEIGHTS.items()}
        on_stops = {name: round(round(w / _STEP) * _STEP, 2) for name, w in blended.items()}
        return on_stops | {"candidates": "extended"}

    def requests(self, context: Context) -> dict[str, Request]:
        _, shortlist = _text_signals(context.document, context.candidates)
        return {
            "phrases": embedding.phrase_request(
                context, (context.candidates[i].text for i in shortlist)
            ),
            "lead": embedding.passage_request(context, context.document.words[:_LEAD_WORDS]),
        }

    def prepare(self, context: Context, readings: Readings) -> Signals:
        values, shortlist = _text_signals(context.document, context.candidates)
        vectors, lead = embedding.vectors(readings["phrases"]), embedding.pooled(readings["lead"])
        similarity = np.zeros(len(context.candidates))
        similarity[shortlist] = np.maximum(vectors @ lead, 0)
        shared = maths.jaccard([context.candidates[index].key for index in shortlist])
        return Signals({"similarity": similarity} | values, shortlist, vectors, lead, shared)

    def score(self, context: Context, prepared: Signals) -> Scores:
        weights, shortlist, count = context.values, prepared.shortlist, len(context.candidates)
        parts = {name: weights[name] * signal for name, signal in prepared.values.items()}
        merit = Scores(parts).total
        merit[list(context.excluded)] = -np.inf  # A blocked phrase makes no other redundant.
        shared = shared_with_better(prepared, merit)
        parts["redundancy"] = np.zeros(count)
        parts["redundancy"][shortlist] -= weights["redundancy"] * shared.max(axis=1)
        vectors = np.zeros((count, len(prepared.lead_vector)), np.float32)
        vectors[shortlist] = prepared.vectors

        def evidence(index: int) -> list[Evidence]:
            if index not in shortlist:
                title = (
                    f"Not among the {SHORTLIST} most promising phrases, so never read by the model"
                )
                return [Evidence(title, [("similarity", 0.0)])]
            row = shared[np.searchsorted(shortlist, index)]
            rows = [(context.candidates[shortlist[i]].text, row[i]) for i in maths.largest(row, 3)]
            return [Evidence("Better phrases that share its words", rows)]

        def graph() -> Graph:
            similar = np.triu(prepared.vectors @ prepared.vectors.T, 1)
            rows, columns = np.nonzero(similar > 0)
            return Graph(shortlist[rows], shortlist[columns], similar[rows, columns])

        unused = "this signal is zero for every phrase of this text"
        return Scores(
            parts,
            inert={name: unused for name, signal in prepared.values.items() if not signal.any()},
            vectors=vectors,
            document_vector=prepared.lead_vector,
            graph=graph,
            evidence=evidence,
            detail=prepared,
        )
