"""Fusion: a weighted sum of a few plain signals, with one setting for every kind of text."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ukx_core.errors import ParameterError
from ukx_core.notices import Notice, NoticeCode
from ukx_core.profile import Profile
from ukx_core.rankers import maths
from ukx_core.rankers.fusion import lexical, memory, walkthrough
from ukx_core.rankers.fusion.redundancy import Overlaps
from ukx_core.rankers.fusion.signals import TEXT_SIGNALS
from ukx_core.rankers.interface import Evidence, Graph, Ranker, Request, Scores, Slider, Text
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.interface.text import tagged_form
from ukx_core.rankers.maths import Array
from ukx_core.rankers.shared_parameters import ProfileParameter
from ukx_core.system.paths import asset
from ukx_core.text.candidates import EXTENDED
from ukx_core.text.tagged_document import TaggedDocument

# Fitted by benchmarks/fit_fusion.py: for each style, each signal's weight at each of LENGTHS.
WEIGHTS: dict[str, dict[str, list[float]]] = json.loads(asset("fusion_weights.json"))
# Fitted by benchmarks/fit_languages.py, for the default specificity and texts of this length.
_OTHER_LANGUAGES: dict[str, dict[str, float]] = json.loads(asset("fusion_weights_other.json"))
_OTHER_LENGTH = 300
LENGTHS = (120, 700, 4000)
"""An abstract, an article and a full paper have about this many words."""
SHORTLIST = 120
_LEAD_WORDS = 500
_STEP, _MAX_WEIGHT = 0.05, 6
# Fixed, so that no slider changes which phrases the model reads.
_SHORTLIST_WEIGHTS = {
    "frequency": 1, "position": 0.4, "wholeness": 0.8, "rarity": 3, "acronym": 1,
}  # fmt: skip

SPECIFICITY = Slider(
    "specificity", 0.7, low=0, high=1, step=_STEP, basic=True,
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
MEMORY = Slider(
    "memory", 0.0, low=0, high=_MAX_WEIGHT, step=_STEP,
    help="How often it was accepted, less how often it was rejected, in the profile's documents.",
)  # fmt: skip
PROFILE = ProfileParameter(
    "profile", None,
    help="Weights and phrases learned from marked documents. It moves the weights that you have "
    "not set.",
)  # fmt: skip
_BASIC = ("similarity", "frequency", "position", "redundancy")


@dataclass(frozen=True)
class FusionSignals:
    """The signals of every phrase, before they are weighted."""

    values: dict[str, Array]
    shortlist: Array
    """The model read these phrases, and `vectors` follows them."""
    vectors: Array
    lead_vector: Array
    overlaps: Overlaps


def length_shares(words: int) -> Array:
    """Share a text between the two nearest of LENGTHS, on a logarithmic scale."""
    return np.array(
        [np.interp(math.log(words), np.log(LENGTHS), one) for one in np.eye(len(LENGTHS))]
    )


@lru_cache(maxsize=256)
def weights_for(specificity: float, words: int, script: str | None = None) -> dict[str, float]:
    """Return weights that lie on the sliders' stops, so that the sliders show what is in force.

    Another language's `script` has its own weights, which move as the English ones do.
    """
    weights = _english_weights(specificity, words)
    if script:
        own = np.array([_OTHER_LANGUAGES[script][name] for name in _HELP])
        moved = weights - _english_weights(SPECIFICITY.default, _OTHER_LENGTH)
        weights = np.clip(own + moved, 0, _MAX_WEIGHT)
    return dict(zip(_HELP, map(_nearest_stop, weights), strict=True))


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
        weights[name] = _nearest_stop(min(max(moved, 0), _max_weight(name)))
    return weights


def _max_weight(name: str) -> float:
    return 2 if name == "position" else _MAX_WEIGHT


def _nearest_stop(weight: float) -> float:
    return round(round(weight / _STEP) * _STEP, 2)


def _english_weights(specificity: float, words: int) -> Array:
    shares = np.outer([1 - specificity, specificity], length_shares(words))
    return np.array([(shares * [WEIGHTS["topics"][n], WEIGHTS["terms"][n]]).sum() for n in _HELP])


def _text_signals(text: Text, names: Iterable[str]) -> dict[str, Array]:
    document, candidates = tagged_form(text)
    return {name: np.array([TEXT_SIGNALS[name](document, c) for c in candidates]) for name in names}


def _shortlist(values: dict[str, Array]) -> Array:
    promise = np.sum([weight * values[name] for name, weight in _SHORTLIST_WEIGHTS.items()], axis=0)
    return np.sort(np.argsort(-promise, kind="stable")[:SHORTLIST])


def _lead(document: TaggedDocument) -> list[str]:
    prose = [
        word for word, region in zip(document.words, document.regions, strict=True) if not region
    ]
    return (prose or list(document.words))[:_LEAD_WORDS]


class Fusion(Ranker):
    """Adds up plain signals, such as meaning, frequency and position. It needs no tuning: the
    weights follow the text's length.
    """

    name = "fusion"
    needs = ("phrase_vectors",)
    models_for_english_only = True
    candidates = EXTENDED
    has_graph = True
    fitted_weights = WEIGHTS, _OTHER_LANGUAGES
    parameters = (
        SPECIFICITY,
        *(
            Slider(name, weight, 0, _max_weight(name), _STEP, _HELP[name], basic=name in _BASIC)
            for name, weight in weights_for(SPECIFICITY.default, LENGTHS[0]).items()
        ),
        MEMORY,
        PROFILE,
    )
    part_help = _HELP | {MEMORY.name: MEMORY.help}

    def defaults_for(self, text: Text, chosen: Values) -> Values:
        document, _ = tagged_form(text)
        weights = default_weights(document, chosen.get(SPECIFICITY.name, SPECIFICITY.default))
        profile = chosen.get(PROFILE.name)
        return _taught_weights(weights, profile) if profile else weights

    def model_requests(self, text: Text) -> dict[str, Request]:
        document, _ = tagged_form(text)
        if not document.language.is_english:
            return {}
        shortlist = _shortlist(_text_signals(text, _SHORTLIST_WEIGHTS))
        return {
            "phrases": Request("phrase_vectors", [text.phrases[i] for i in shortlist]),
            "lead": Request("phrase_vectors", [_lead(document)]),
        }

    def prepare(self, text: Text) -> FusionSignals:
        document, candidates = tagged_form(text)
        values = _text_signals(text, TEXT_SIGNALS)
        shortlist = _shortlist(values)
        if document.language.is_english:
            vectors = maths.unit_vectors(text.readings("phrases"))
            lead = maths.mean_vector(text.readings("lead"))
        else:
            vectors, lead = lexical.vectors(document, [candidates[i] for i in shortlist])
        average = maths.unit(np.array([len(text.occurrences[i]) for i in shortlist]) @ vectors)
        similarity, distinctness = np.zeros((2, len(candidates)))
        similarity[shortlist] = np.maximum(vectors @ lead, 0)
        distinctness[shortlist] = np.maximum(1 - vectors @ average, 0)
        theme = similarity * [candidate.length == 1 for candidate in candidates]
        meaning = {"similarity": similarity, "theme": theme, "distinctness": distinctness}
        return FusionSignals(meaning | values, shortlist, vectors, lead, Overlaps(candidates))

    def score(self, text: Text, profile: Profile | None, **weights: Any) -> Scores:
        prepared: FusionSignals = text.prepared
        shortlist, notices = prepared.shortlist, []
        # Adding zero turns -0.0, which would be shown with its sign, into 0.0.
        parts = {name: weights[name] * signal + 0.0 for name, signal in prepared.values.items()}
        if profile:
            remembered = memory.signal(tagged_form(text)[0], text.phrase_ranges, profile)
            parts[MEMORY.name] = weights[MEMORY.name] * remembered + 0.0
            message = f"Taught, not unsupervised: ranked with the profile {profile!r}."
            notices.append(Notice(NoticeCode.TAUGHT, message))
        merit = Scores(parts).total
        merit[text.excluded] = -np.inf  # A blocked phrase makes no other redundant.
        repeats = prepared.overlaps.repeats(merit, weights["redundancy"])
        parts["redundancy"] = 0.0 - weights["redundancy"] * repeats.amount
        vectors = np.zeros((len(merit), len(prepared.lead_vector)), np.float32)
        vectors[shortlist] = prepared.vectors

        def evidence(index: int) -> list[Evidence]:
            shares = repeats.above[:, index]
            leaders = [text.phrases[leader] for leader in repeats.leaders]
            rows = [(leaders[place], shares[place]) for place in maths.largest(shares, 3)]
            unread = (
                f"Not among the {SHORTLIST} most promising phrases, so never compared with the text"
            )
            found = [] if index in shortlist else [Evidence(unread, [("similarity", 0.0)])]
            return [*found, Evidence("Better phrases that share its words", rows)]

        unused = "this signal is zero for every phrase of this text"
        inert = {name: unused for name, signal in prepared.values.items() if not signal.any()}
        return Scores(
            parts,
            inert=inert if profile else inert | {MEMORY.name: "there is no profile"},
            notices=notices,
            vectors=vectors,
            document_vector=prepared.lead_vector,
            graph=lambda: Graph.among(shortlist, prepared.vectors @ prepared.vectors.T),
            evidence=evidence,
            steps=walkthrough.steps(prepared.values, weights, parts),
            experiments=walkthrough.experiments,
            intermediate=prepared,
        )
