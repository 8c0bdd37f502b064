"""The ranker `agrank` declares its parameters, applies the equations and explains the result."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL
from ukx_core.errors import ParameterError
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers import shared_parameters as shared
from ukx_core.rankers.attention.agrank import argument, equations, walkthrough
from ukx_core.rankers.attention.agrank.equations import MAX_EARLY_SENTENCES, NO_EDGES, Edges
from ukx_core.rankers.attention.agrank.trace import AgrankFeatures, AgrankTrace
from ukx_core.rankers.interface import Choice, Preset, Ranker, Scores, Slider, Switch, Text
from ukx_core.rankers.interface.parameters import MODERN, Values
from ukx_core.rankers.interface.requests import Request
from ukx_core.rankers.interface.scores import ContextNode, Evidence, Graph
from ukx_core.rankers.maths import Array
from ukx_core.rankers.variants import checked, replaced_steps
from ukx_core.text.collection import MIN_DOCUMENTS_FOR_ELBOW

MAX_WORDS = 5
_MAX_ALPHA_D = 500

_STEPS = (
    "phrase_attention", "boost", "prune", "document_weights", "sentence_weights", "pagerank",
    "too_common",
)  # fmt: skip
_SHORT = {"k": 10, "delta": 0.85, "df_theta": 5, "sentence_nodes": True, "vectors": "alone"}
_LONG = {"delta": 0.85, "sentence_nodes": False, "vectors": "context"}
_LONG_NOTE = "Phrase vectors are taken in context, which halves the time on a full paper."


class AGRank(Ranker):
    """Ding and Luo 2022. Phrases are linked by the attention that BERT pays between them, and to
    their sentences and the document by meaning. PageRank picks the winners.

    Each of the paper's steps is a method that a subclass can replace. It gets the parameters'
    `values` as a dict. docs/plugins.md has an example.
    """

    name = "agrank"
    display_name = "AGRank"
    needs = ("attention", "word_sum", "collection")
    parameters = (
        Slider(
            "k", 10, low=0, high=MAX_EARLY_SENTENCES, step=1, symbol="k", basic=True,
            label="Early sentences", sweep=(0, 10, 20, 30, 50, 70, 90, 110, 130),
            help="Links between phrases in the first k sentences are boosted, the earliest most.",
        ),
        Slider(
            "p_s", 60, low=0, high=100, step=1, symbol="pₛ", basic=True,
            label="Sentence edge percentile",
            help="This share of the links from sentences to phrases is cut, the weakest first.",
        ),
        shared.DAMPING,
        Slider(
            "alpha_d", 6.0, low=0, high=_MAX_ALPHA_D, step=0.5, symbol="α_d", basic=True,
            label="Document weight", widening=True, sweep=(0, 1, 3, 6, 12, 30, 100, 400),
            help="The higher it is, the more a phrase's likeness to the whole document counts.",
        ),
        shared.DF_THETA,
        Slider(
            "edge_percentile", 25, low=0, high=100, step=1, label="Attention edge percentile",
            help="This share of the links between phrases is cut, the weakest first.",
        ),
        Switch(
            "elbow", True, label="Elbow pruning",
            help="Take the collection's commonest phrases out of the graph before ranking.",
        ),
        Switch(
            "stemming", True, structural=True,
            help="Treat phrases with the same stems, such as singular and plural, as one node.",
        ),
        Switch(
            "document_node", True, "Link every phrase to a node that stands for the whole document."
        ),
        Switch("sentence_nodes", True, "Link phrases to a node for each sentence."),
        Switch("position_boost", True, "Boost the links in the first k sentences."),
        Choice(
            "vectors", "alone", ("alone", "context"), label="Phrase vectors", structural=True,
            help="Encode each phrase alone, as the paper does, or reuse its words' vectors from "
            "their sentences.",
        ),
    )  # fmt: skip
    dataset_presets = {
        "inspec": Preset(_SHORT | {"p_s": 60, "alpha_d": 6.0}),
        "duc2001": Preset(
            _SHORT | {"p_s": 75, "vectors": "context"},
            "Ding and Luo give none for it; these are SemEval2017's, with vectors in context.",
            is_borrowed=True,
        ),
        "semeval2017": Preset(_SHORT | {"p_s": 75, "alpha_d": 7.0}),
        "semeval2010": Preset(_LONG | {"k": 20, "df_theta": 25, "alpha_d": 362.0}, _LONG_NOTE),
        "nguyen2007": Preset(_LONG | {"k": 90, "df_theta": 45, "alpha_d": 235.0}, _LONG_NOTE),
        MODERN: Preset(
            {"model": DEFAULT_SENTENCE_MODEL},
            "MiniLM in place of BERT: the best setting that we found on dev data.",
            is_borrowed=True,
        ),
    }
    has_graph = has_vectors = True
    source_paper = argument.PAPER
    part_help = {
        "from phrases": "PageRank that arrives along attention links.",
        "from sentences": "PageRank that arrives from sentence nodes.",
        "from the document": "PageRank that arrives from the document node.",
        "random jump": "The share that every node gets.",
    }

    def defaults_for(self, text: Text, chosen: Values) -> Values:
        sentences = text.collection.mean_sentences if text.collection else len(text.sentences)
        values = self.dataset_presets[shared.dataset_like(text)].values
        return values | {"alpha_d": float(min(round(sentences), _MAX_ALPHA_D))}

    def phrase_attention(self, attention: Array, holds: Array, values: Values) -> Array:
        """Eqs. 1 and 2: turn a sentence's attention between words into that between phrases.

        `holds` is words by phrases, with a 1 where the phrase has the word.
        """
        return equations.phrase_attention(attention, holds)

    def boost(self, sentences: Array, values: Values) -> Array:
        """Eq. 4: return a factor for each edge, from the first sentence that holds its phrases."""
        return equations.boost(sentences, values["k"])

    def prune(self, text: Text, values: Values) -> dict[int, str]:
        """Section 2.2: return the phrases that never become nodes, each with the reason."""
        return _pruned(text, text.prepared, values["elbow"])

    def document_weights(self, text: Text, values: Values) -> Array:
        """Eq. 5: return the weight of each phrase's edge to the document."""
        return np.asarray(values["alpha_d"] * text.prepared.document_cosines)

    def sentence_weights(self, text: Text, values: Values) -> Array:
        """Eq. 6: return the weights of sentences by phrases, of which pₛ then cuts the lightest."""
        return np.array(text.prepared.sentence_cosines)

    def pagerank(self, weights: Any, start: Array, values: Values) -> Array:
        """Eq. 7: score each node from the matrix of weights, which is sparse for a long text."""
        return equations.pagerank(weights, start, values["delta"])

    def too_common(self, text: Text, values: Values) -> dict[int, str]:
        """Section 2.3: return the phrases that leave the list, each with the reason."""
        return shared.too_common(text, values["df_theta"])

    def model_requests(self, text: Text, vectors: str, **_: Any) -> dict[str, Request]:
        wanted = {"attention": Request("attention")}
        if vectors == "alone":
            # The model always reads the stems, so that the stemming switch needs no new pass.
            stems = [" ".join(text.stems[start:end]) for start, end in text.phrase_ranges]
            wanted["phrases"] = Request("word_sum", stems, first_window=True)
            wanted["document"] = Request("word_sum", [" ".join(dict.fromkeys(stems))])
        return wanted

    def prepare(self, text: Text, **values: Any) -> AgrankFeatures:
        covered = [[word for at in found for word in range(*at)] for found in text.occurrences]
        words_of_phrases = maths.membership(covered, len(text.words))
        pairs = equations.pair_attention(text, words_of_phrases, partial(self._between, values))
        attention = equations.attention_edges(pairs, len(text.phrases))

        words = np.concatenate([w["words"] for w in text.readings("attention")], dtype=np.float32)
        if values["vectors"] == "alone":
            phrases = np.array([window["vector"] for window in text.readings("phrases")])
            document = np.sum([window["vector"] for window in text.readings("document")], axis=0)
        else:
            repeats = np.array([len(found) for found in text.occurrences], np.float32)
            phrases = (words_of_phrases @ words) / repeats[:, None]
            document = phrases.sum(axis=0)
        return AgrankFeatures(
            pairs=pairs,
            attention=attention,
            first_sentence=equations.first_shared_sentence(text, attention),
            is_too_long=np.array([end - start > MAX_WORDS for start, end in text.phrase_ranges]),
            phrase_vectors=maths.unit(phrases),
            sentence_vectors=maths.unit(np.add.reduceat(words, [at[0] for at in text.sentences])),
            document_vector=maths.unit(document),
        )

    def score(self, text: Text, **values: Any) -> Scores:
        features: AgrankFeatures = text.prepared
        phrases, sentences = len(text.phrases), len(text.sentences)
        pruned = _reasons(self.prune, text, values)
        in_graph = np.ones(phrases, bool)
        in_graph[list(pruned)] = False
        is_strong, between_phrases = self._candidate_graph(features, in_graph, values)
        to_document, to_sentences, threshold = self._augmentation(text, in_graph, values)

        columns = zip(between_phrases, to_sentences, to_document, strict=True)
        edges = Edges(*map(np.concatenate, columns))
        present = np.concatenate(
            [in_graph, [values["sentence_nodes"]] * sentences, [values["document_node"]]]
        )
        weights, replaced = (
            equations.matrix_of(edges, len(present)),
            replaced_steps(self, AGRank, _STEPS),
        )
        sent, arriving = self._scoring(weights, present, phrases, values, "pagerank" in replaced)
        trace = AgrankTrace(
            values, features, replaced, present, is_strong, between_phrases, to_document, threshold,
            to_sentences, weights, sent, arriving,
            removed=_reasons(self.too_common, text, values) | pruned,
            phrase_attention=partial(self._between, values),
        )  # fmt: skip
        return Scores(
            {name: part[:phrases] for name, part in arriving.items()},
            removed=trace.removed,
            notices=_sentence_notices(features) if values["sentence_nodes"] else (),
            inert={} if replaced else _inert(text, features, values),
            # Past the last sentence a larger k only strengthens the boost, so little changes.
            useful_up_to={"k": 10 * math.ceil(sentences / 10) + 10, **shared.df_range(text)},
            vectors=features.phrase_vectors,
            document_vector=features.document_vector,
            graph=lambda: Graph(*edges, _context_nodes(text, trace.ranks[phrases:])),
            evidence=None if "pagerank" in replaced else partial(_evidence, text, trace),
            steps=walkthrough.steps(text, trace),
            experiments=None if replaced else argument.experiments,
            argument=None if replaced else partial(argument.tell, text, trace),
            intermediate=trace,
        )

    def _between(self, values: Values, attention: Array, holds: Array) -> Array:
        return checked(self.phrase_attention, holds.shape[1:] * 2, attention, holds, values)

    def _candidate_graph(
        self, features: AgrankFeatures, in_graph: Array, values: Values
    ) -> tuple[Array, Edges]:
        """Section 2.1: say which attention edges are kept, and return those, boosted."""
        is_strong = equations.strong_edges(features.attention, in_graph, values["edge_percentile"])
        sources, targets, weights = (column[is_strong] for column in features.attention)
        if values["position_boost"]:
            first = features.first_sentence[is_strong]
            weights = weights * checked(self.boost, weights.shape, first, values)
        return is_strong, Edges(sources, targets, weights)

    def _augmentation(
        self, text: Text, in_graph: Array, values: Values
    ) -> tuple[Edges, Edges, float]:
        """Section 2.2: return the edges to the document and the sentences, and where pₛ cuts."""
        to_document, to_sentences, threshold = NO_EDGES, NO_EDGES, 0.0
        if values["document_node"]:
            weights = checked(self.document_weights, in_graph.shape, text, values)
            node = len(in_graph) + len(text.sentences)
            to_document = equations.document_edges(weights, in_graph, node)
        if values["sentence_nodes"] and in_graph.any():
            shape = text.prepared.sentence_cosines.shape
            weights = checked(self.sentence_weights, shape, text, values)
            threshold = float(np.percentile(weights[:, in_graph], values["p_s"]))
            to_sentences = equations.sentence_edges(weights, in_graph, threshold)
        return to_document, to_sentences, threshold

    def _scoring(
        self, weights: Any, present: Array, phrases: int, values: Values, is_replaced: bool
    ) -> tuple[Array, dict[str, Array]]:
        """Section 2.3: return what each node sends along a unit of weight, and its parts."""
        start = equations.even_start(present)
        ranks = checked(self.pagerank, present.shape, weights, start, values)
        sent, restarts = maths.flows(weights, values["delta"], start, ranks)
        if is_replaced:
            return sent, {"score": ranks}
        # A node's PageRank is split by the kind of node that it arrives from.
        kind = np.repeat([0, 1, 2], [phrases, len(present) - phrases - 1, 1])
        arriving = [weights @ (sent * (kind == origin)) for origin in range(3)] + [restarts]
        return sent, dict(zip(AGRank.part_help, arriving, strict=True))


def _reasons(step: Callable[[Text, Values], Any], text: Text, values: Values) -> dict[int, str]:
    found = step(text, values)
    if not (isinstance(found, Mapping) and all(each in range(len(text.phrases)) for each in found)):
        raise ParameterError(f"{step.__qualname__} must return a dict of reasons by position.")
    return {int(phrase): str(reason) for phrase, reason in found.items()}


def _pruned(text: Text, features: AgrankFeatures, use_elbow: bool) -> dict[int, str]:
    """Return the phrases that leave the graph, each with the reason."""
    pruned = {}
    if use_elbow and text.collection and (elbow := text.collection.elbow):
        for index in np.flatnonzero(text.document_frequency >= elbow).tolist():
            found = text.document_frequency[index]
            pruned[index] = f"it is in {found} documents and the elbow is {elbow} (elbow pruning)"
    too_long = f"it has more than {MAX_WORDS} words (AGRank's length limit)"
    return pruned | dict.fromkeys(np.flatnonzero(features.is_too_long).tolist(), too_long)


def _sentence_notices(features: AgrankFeatures) -> list[Notice]:
    linked, sentences = len(features.sentence_cosines), len(features.sentence_vectors)
    if linked == sentences:
        return []
    message = f"Only the first {linked:,} of {sentences:,} sentence nodes are linked to phrases."
    return [Notice(NoticeCode.APPROXIMATE, message)]


def _context_nodes(text: Text, ranks: Array) -> list[ContextNode]:
    sentences = (
        ContextNode("sentence", f"S{number + 1}", text.wording(*words), float(ranks[number]))
        for number, words in enumerate(text.sentences)
    )
    return [*sentences, ContextNode("document", "Document", "The whole text", float(ranks[-1]))]


def _evidence(text: Text, trace: AgrankTrace, phrase: int) -> list[Evidence]:
    pairs, count = trace.features.pairs, len(text.phrases)
    is_phrase = np.arange(len(trace.sent)) == phrase
    links = (trace.weights @ is_phrase.astype(float))[:count]
    given = links * trace.sent[:count]
    own = (pairs.source == phrase) | (pairs.target == phrase)
    partner = pairs.source[own] + pairs.target[own] - phrase
    strongest = np.isin(partner, maths.largest(links, 5))
    by_sentence = np.bincount(pairs.sentence[own][strongest], pairs.weight[own][strongest])
    givers = [(text.phrases[i], given[i]) for i in maths.largest(given, 5)]
    sentences = [
        (f"S{i + 1}: {text.wording(*text.sentences[i])}", by_sentence[i])
        for i in maths.largest(by_sentence, 3)
    ]
    return [
        Evidence("Phrases that gave most PageRank", givers),
        Evidence("Sentences whose attention made its strongest edges", sentences),
    ]


def _inert(text: Text, features: AgrankFeatures, values: Values) -> dict[str, str]:
    inert: dict[str, str] = {}
    if text.collection is None:
        inert |= dict.fromkeys(("df_theta", "elbow"), shared.NO_COLLECTION)
    elif text.collection.elbow is None:
        inert["elbow"] = f"it takes at least {MIN_DOCUMENTS_FOR_ELBOW} documents and a bent curve"
    if not len(features.attention.weights):
        reason = "no two phrases share a sentence"
        inert |= dict.fromkeys(("k", "edge_percentile", "position_boost"), reason)
    for switch, parameter, reason in (
        ("position_boost", "k", "the position boost is off"),
        ("sentence_nodes", "p_s", "sentence nodes are off"),
        ("document_node", "alpha_d", "the document node is off"),
    ):
        if not values[switch]:
            inert[parameter] = reason
    return inert
