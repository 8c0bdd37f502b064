"""Fusion: a weighted sum of a few plain signals, with one setting for every kind of text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ukx_core.errors import ParameterError
from ukx_core.notices import Notice, NoticeCode
from ukx_core.profile import Profile
from ukx_core.rankers import maths
from ukx_core.rankers.fusion import lexical, meaning, memory, walkthrough
from ukx_core.rankers.fusion.redundancy import Overlaps
from ukx_core.rankers.fusion.weights import (
    FITTED,
    LENGTHS,
    STEP,
    STYLES,
    default_weights,
    max_weight,
    on_slider,
    weights_for,
)
from ukx_core.rankers.interface import Evidence, Graph, Ranker, Request, Scores, Slider, Text
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array
from ukx_core.rankers.shared_parameters import ProfileParameter
from ukx_core.text.candidates import EXTENDED

SHORTLIST = 120
LEAD_WORDS = 500
# Fixed, so that no slider changes which phrases the model reads.
_SHORTLIST_WEIGHTS = {
    "frequency": 1, "position": 0.4, "wholeness": 0.8, "rarity": 3, "acronym": 1,
}  # fmt: skip

SPECIFICITY = Slider(
    "specificity", STYLES["readers"], low=0, high=1, step=STEP, basic=True,
    help="From broad topics, often one word, to specific terms. It moves the weights that you "
    "have not set.",
)  # fmt: skip
_HELP = {
    "similarity": "How close it is to the text: in meaning, or outside English by its words.",
    "theme": "The same again for a single word, which has to say it all alone.",
    "distinctness": "How far it is in meaning from the text's average phrase.",
    "relatedness": "How close it is in meaning to the three phrases of the text that are nearest.",
    "frequency": "How often it occurs, also inside longer phrases; a single word counts half.",
    "word_frequency": "How often the text uses its words, together or apart.",
    "position": "How early it first appears.",
    "length": "Full for two or three words, less for four, nothing for one or many.",
    "wholeness": "How often it stands as a whole phrase, not as a piece of one.",
    "context": "How often it follows a word such as “about” or precedes a verb, and not “of”.",
    "rarity": "How rare its words are in general. An unknown word counts as an ordinary one.",
    "acronym": "Whether the text gives it an acronym or, outside English, it is a name.",
    "wordiness": "A deduction that grows with its number of words.",
    "vagueness": "A deduction for everyday words, such as “big” and “way”, or for a variable.",
    "aside": "A deduction for being used once, or for being a person who is only quoted.",
    "redundancy": "A deduction for repeating a phrase above it, in its words or its meaning.",
}
SIGNALS = tuple(_HELP)
_BY_MEANING = ("similarity", "theme", "distinctness", "relatedness", "redundancy")
MEMORY = Slider(
    "memory", 0.0, low=0, high=max_weight("memory"), step=STEP,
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


def _taught_weights(defaults: dict[str, float], profile: Profile) -> dict[str, float]:
    weights = defaults | {MEMORY.name: MEMORY.default}
    for name, learned in profile.weights.items():
        if name not in weights:
            raise ParameterError(
                f"The profile is damaged or too new: fusion has no weight {name!r}."
            )
        moved = weights[name] + learned - profile.default_weights[name]
        weights[name] = on_slider(name, moved)
    return weights


def _text_signals(text: Text, names: Iterable[str]) -> dict[str, Array]:
    return {name: text.signal(name) for name in names}


def _shortlist(values: dict[str, Array]) -> Array:
    promise = np.sum([weight * values[name] for name, weight in _SHORTLIST_WEIGHTS.items()], axis=0)
    return np.sort(np.argsort(-promise, kind="stable")[:SHORTLIST])


class Fusion(Ranker):
    """Adds up plain signals, such as meaning, frequency and position. It needs no tuning: the
    weights follow the text's length.
    """

    name = "fusion"
    needs = ("phrase_vectors",)
    models_for_english_only = True
    candidates = EXTENDED
    has_graph = True
    fitted_weights = FITTED
    parameters = (
        SPECIFICITY,
        *(
            Slider(name, weight, 0, max_weight(name), STEP, _HELP[name], basic=name in _BASIC)
            for name, weight in weights_for(SPECIFICITY.default, LENGTHS[0]).items()
        ),
        MEMORY,
        PROFILE,
    )
    part_help = _HELP | {MEMORY.name: MEMORY.help}

    def defaults_for(self, text: Text, chosen: Values) -> Values:
        weights = default_weights(text, chosen.get(SPECIFICITY.name, SPECIFICITY.default))
        profile = chosen.get(PROFILE.name)
        return _taught_weights(weights, profile) if profile else weights

    def model_requests(self, text: Text) -> dict[str, Request]:
        if text.language != "en":
            return {}
        phrases = list(text.phrases)
        if len(phrases) > SHORTLIST:
            phrases = [phrases[i] for i in _shortlist(_text_signals(text, _SHORTLIST_WEIGHTS))]
        return {
            "phrases": Request("phrase_vectors", phrases),
            "lead": Request("phrase_vectors", [text.prose[:LEAD_WORDS]]),
        }

    def prepare(self, text: Text) -> FusionSignals:
        values = _text_signals(text, (name for name in SIGNALS if name not in _BY_MEANING))
        shortlist = _shortlist(values)
        if text.language == "en":
            vectors = maths.unit_vectors(text.readings("phrases"))
            lead = maths.mean_vector(text.readings("lead"))
        else:
            vectors, lead = lexical.vectors(text, shortlist)
        uses = np.array(list(map(len, text.occurrences)))
        is_word = np.array([end - start == 1 for start, end in text.phrase_ranges])[shortlist]
        for name, signal in meaning.signals(vectors, lead, uses[shortlist], is_word).items():
            values[name] = np.zeros(len(uses))
            values[name][shortlist] = signal
        overlaps = Overlaps(text.terms, uses, shortlist, meaning.likeness(vectors))
        in_order = {name: values[name] for name in SIGNALS if name in values}
        return FusionSignals(in_order, shortlist, vectors, lead, overlaps)

    def score(self, text: Text, profile: Profile | None, **weights: Any) -> Scores:
        prepared: FusionSignals = text.prepared
        shortlist, notices = prepared.shortlist, []
        # Adding zero turns -0.0, which would be shown with its sign, into 0.0.
        parts = {name: weights[name] * signal + 0.0 for name, signal in prepared.values.items()}
        if profile:
            remembered = memory.signal(text, profile)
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
            return [*found, Evidence("Better phrases that it repeats", rows)]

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
