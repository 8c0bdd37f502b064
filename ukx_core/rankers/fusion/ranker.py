"""Fusion: a weighted sum of a few plain signals, with one setting for every kind of text."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ukx_core.errors import ParameterError
from ukx_core.notices import Notice, NoticeCode
from ukx_core.profile import Profile
from ukx_core.rankers.fusion import lexical, memory
from ukx_core.rankers.fusion.redundancy import Overlaps
from ukx_core.rankers.fusion.signals import TEXT_SIGNALS
from ukx_core.rankers.shared import maths, sentence_vectors
from ukx_core.rankers.shared.base import (
    Array,
    Context,
    Evidence,
    Graph,
    Method,
    Readings,
    Request,
    Scores,
)
from ukx_core.rankers.shared.parameters import Number, Taught, Values
from ukx_core.system.paths import asset
from ukx_core.text.candidates import EXTENDED
from ukx_core.text.collection import CollectionCounts
from ukx_core.text.tagged_document import TaggedDocument

# Fitted by benchmarks/fit_fusion.py: for each style, each signal's weight at each of LENGTHS.
WEIGHTS: dict[str, dict[str, list[float]]] = json.loads(asset("fusion_weights.json"))
# Fitted by benchmarks/fit_languages.py, for the default specificity and texts of this length.
_OTHER_LANGUAGES: dict[str, dict[str, float]] = json.loads(asset("fusion_weights_other.json"))
_OTHER_LENGTH = 300
LENGTHS = (120, 700, 4000)
"""In words: an abstract, an article and a full paper."""
SHORTLIST = 120
_LEAD_WORDS = 500
_STEP, _HEAVIEST = 0.05, 6
# Fixed, so that no slider changes which phrases the model reads.
_SHORTLIST_WEIGHTS = {
    "frequency": 1, "position": 0.4, "wholeness": 0.8, "rarity": 3, "acronym": 1,
}  # fmt: skip

SPECIFICITY = Number(
    name="specificity", label="Specificity", basic=True, default=0.7, low=0, high=1, step=_STEP,
    help="From broad topics, often one word, to specific terms. It moves the weights that you "
    "have not set.",
)  # fmt: skip
_HELP = {
    "similarity": "How close it is to the text: in meaning, or outside English by its words.",
    "theme": "The same again for a single word, which has to say it all alone.",
    "distinctness": "How far it is in meaning from the text's average phrase.",
    "frequency": "How often it occurs, also inside longer phrases; a single word counts half.",
    "position": "How early it first appears.",
    "length": "Full for two or three words, less for four, nothing for one or many.",
    "wholeness": "How often it stands as a whole phrase, not as a piece of one.",
    "rarity": "How rare its words are in general. An unknown word counts as an ordinary one.",
    "acronym": "Whether the text gives it an acronym or, outside English, it is a name.",
    "wordiness": "A deduction that grows with its number of words.",
    "vagueness": "A deduction for one everyday word, an ending such as “way”, or a variable.",
    "aside": "A deduction for being used once, or for being a person who is only quoted.",
    "redundancy": "A deduction for sharing words with the phrases above it.",
}
SIGNALS = tuple(_HELP)
MEMORY = Number(
    name="memory", label="Memory", default=0.0, low=0, high=_HEAVIEST, step=_STEP,
    help="How often it was accepted, less how often it was rejected, in the profile's documents.",
)  # fmt: skip
PROFILE = Taught(
    name="profile", label="Profile",
    help="Weights and phrases learned from marked documents. It moves the weights that you have "
    "not set.",
)  # fmt: skip
TAUGHT = "Taught, not unsupervised: ranked with the profile"
_BASIC = ("similarity", "frequency", "position", "redundancy")


@dataclass(frozen=True)
class Signals:
    values: dict[str, Array]
    shortlist: Array
    """The candidates that the model read. `vectors` follows it."""
    vectors: Array
    lead_vector: Array
    overlaps: Overlaps


def length_shares(words: int) -> Array:
    """How much each of LENGTHS counts for a text: the two nearest, by the logarithm."""
    return np.array(
        [np.interp(math.log(words), np.log(LENGTHS), one) for one in np.eye(len(LENGTHS))]
    )


@lru_cache(maxsize=256)
def weights_for(specificity: float, words: int, script: str | None = None) -> dict[str, float]:
    """On the sliders' stops, so that the sliders show exactly what is in force.

    Another language's `script` has its own weights, which move as the English ones do.
    """
    weights = _english_weights(specificity, words)
    if script:
        own = np.array([_OTHER_LANGUAGES[script][name] for name in _HELP])
        moved = weights - _english_weights(SPECIFICITY.default, _OTHER_LENGTH)
        weights = np.clip(own + moved, 0, _HEAVIEST)
    return dict(zip(_HELP, map(_on_a_stop, weights), strict=True))


def default_weights(document: TaggedDocument, specificity: float) -> dict[str, float]:
    language = document.language
    script = None if language.is_english else "spaced" if language.has_spaces else "unspaced"
    return weights_for(specificity, max(document.word_count, 1), script)


def _taught_weights(defaults: dict[str, float], profile: Profile) -> dict[str, float]:
    weights = defaults | {MEMORY.name: MEMORY.default}
    for name, learned in profile.weights.items():
        if name not in weights:
            raise ParameterError(
                f"The profile is damaged or too new: fusion has no weight {name!r}."
            )
        moved = weights[name] + learned - profile.default_weights[name]
        weights[name] = _on_a_stop(min(max(moved, 0), _heaviest(name)))
    return weights


def _heaviest(name: str) -> float:
    return 2 if name == "position" else _HEAVIEST


def _on_a_stop(weight: float) -> float:
    return round(round(weight / _STEP) * _STEP, 2)


def _english_weights(specificity: float, words: int) -> Array:
    shares = np.outer([1 - specificity, specificity], length_shares(words))
    return np.array([(shares * [WEIGHTS["topics"][n], WEIGHTS["terms"][n]]).sum() for n in _HELP])


def _text_signals(context: Context, names: Iterable[str]) -> dict[str, Array]:
    document, candidates = context.document, context.candidates
    return {name: np.array([TEXT_SIGNALS[name](document, c) for c in candidates]) for name in names}


def _shortlist(values: dict[str, Array]) -> Array:
    promise = np.sum([weight * values[name] for name, weight in _SHORTLIST_WEIGHTS.items()], axis=0)
    return np.sort(np.argsort(-promise, kind="stable")[:SHORTLIST])


def _lead(document: TaggedDocument) -> list[str]:
    prose = [
        word for word, region in zip(document.words, document.regions, strict=True) if not region
    ]
    return (prose or list(document.words))[:_LEAD_WORDS]


class Fusion(Method[Signals]):
    name = "fusion"
    title = "Fusion"
    summary = (
        "Adds up plain signals, such as meaning, frequency and position. It needs no tuning: the "
        "weights follow the text's length."
    )
    equations = (
        r"S(c) = \sum_s w_s\, x_s(c) \qquad w_s = (1 - \sigma)\, w_s^\text{topics}"
        r" + \sigma\, w_s^\text{terms}, \quad \sigma = \text{specificity}",
        r"x_\text{similarity} = \cos(e_c, e_\text{lead}) \qquad x_\text{frequency} = \ln n_c"
        r"\qquad x_\text{position} = \ln \frac{N + 10}{\mathrm{first}(c) + 10}",
        r"x_\text{redundancy} = -\max_{b \text{ above } c} \Big(\frac{|b \cap c|}{|c|}\Big)^2"
        r" - \tfrac13 \max_{t \in c} \max(|\{b \text{ above } c : t \in b\}| - 1, 0)^2",
        r"|b \cap c| / |c| \text{ counts as 1 if } b \subset c \text{ and } n_c = 1",
    )
    roles = (sentence_vectors.ROLE,)
    runs_them_on_any_language = False
    scheme = EXTENDED
    has_graph = has_vectors = True
    parameters = (
        SPECIFICITY,
        *(
            Number(
                name=name, label=name.capitalize(), help=_HELP[name], basic=name in _BASIC,
                default=float(weight), low=0, high=_heaviest(name), step=_STEP,
            )
            for name, weight in weights_for(SPECIFICITY.default, LENGTHS[0]).items()
        ),
        MEMORY,
        PROFILE,
    )  # fmt: skip
    part_help = _HELP | {MEMORY.name: MEMORY.help}

    def weights(self) -> object:
        return WEIGHTS, _OTHER_LANGUAGES

    def defaults(
        self, document: TaggedDocument, collection: CollectionCounts | None, chosen: Values
    ) -> Values:
        weights = default_weights(document, chosen.get(SPECIFICITY.name, SPECIFICITY.default))
        profile = chosen.get(PROFILE.name)
        return _taught_weights(weights, profile) if profile else weights

    def requests(self, context: Context) -> dict[str, Request]:
        if not context.document.language.is_english:
            return {}
        shortlist = _shortlist(_text_signals(context, _SHORTLIST_WEIGHTS))
        return {
            "phrases": sentence_vectors.phrase_request(
                context, (context.candidates[i].text for i in shortlist)
            ),
            "lead": sentence_vectors.passage_request(context, _lead(context.document)),
        }

    def prepare(self, context: Context, readings: Readings) -> Signals:
        candidates, values = context.candidates, _text_signals(context, TEXT_SIGNALS)
        shortlist = _shortlist(values)
        if readings:
            vectors = sentence_vectors.vectors(readings["phrases"])
            lead = sentence_vectors.pooled(readings["lead"])
        else:
            vectors, lead = lexical.vectors(context.document, [candidates[i] for i in shortlist])
        average = maths.unit(
            np.array([len(candidates[i].occurrences) for i in shortlist]) @ vectors
        )
        similarity, distinctness = np.zeros((2, len(candidates)))
        similarity[shortlist] = np.maximum(vectors @ lead, 0)
        distinctness[shortlist] = np.maximum(1 - vectors @ average, 0)
        theme = similarity * [candidate.length == 1 for candidate in candidates]
        meaning = {"similarity": similarity, "theme": theme, "distinctness": distinctness}
        overlaps = Overlaps(candidates)
        return Signals(meaning | values, shortlist, vectors, lead, overlaps)

    def score(self, context: Context, prepared: Signals) -> Scores:
        weights, shortlist, count = context.values, prepared.shortlist, len(context.candidates)
        # Adding zero turns -0.0, which would be shown with its sign, into 0.0.
        parts = {name: weights[name] * signal + 0.0 for name, signal in prepared.values.items()}
        if profile := weights[PROFILE.name]:
            parts[MEMORY.name] = weights[MEMORY.name] * memory.signal(context, profile) + 0.0
        merit = Scores(parts).total
        merit[list(context.excluded)] = -np.inf  # A blocked phrase makes no other redundant.
        repeats = prepared.overlaps.repeats(merit, weights["redundancy"])
        parts["redundancy"] = 0.0 - weights["redundancy"] * repeats.amount
        vectors = np.zeros((count, len(prepared.lead_vector)), np.float32)
        vectors[shortlist] = prepared.vectors

        def evidence(index: int) -> list[Evidence]:
            shares = repeats.above[:, index]
            leaders = [context.candidates[leader].text for leader in repeats.leaders]
            rows = [(leaders[place], shares[place]) for place in maths.largest(shares, 3)]
            unread = (
                f"Not among the {SHORTLIST} most promising phrases, so never compared with the text"
            )
            found = [] if index in shortlist else [Evidence(unread, [("similarity", 0.0)])]
            return [*found, Evidence("Better phrases that share its words", rows)]

        def graph() -> Graph:
            similar = np.triu(prepared.vectors @ prepared.vectors.T, 1)
            rows, columns = np.nonzero(similar > 0)
            return Graph(shortlist[rows], shortlist[columns], similar[rows, columns])

        unused = "this signal is zero for every phrase of this text"
        inert = {name: unused for name, signal in prepared.values.items() if not signal.any()}
        return Scores(
            parts,
            inert=inert if profile else inert | {MEMORY.name: "there is no profile"},
            notices=(Notice(NoticeCode.TAUGHT, f"{TAUGHT} {profile!r}."),) if profile else (),
            vectors=vectors,
            document_vector=prepared.lead_vector,
            graph=graph,
            evidence=evidence,
            detail=prepared,
        )
