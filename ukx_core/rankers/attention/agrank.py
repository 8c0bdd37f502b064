"""AGRank: PageRank on an attention graph with context nodes (Ding and Luo, 2022)."""

from typing import Any

import numpy as np

from ukx_core.rankers.attention import agrank_features
from ukx_core.rankers.attention.agrank_features import MAX_EARLY_SENTENCES, AgrankFeatures
from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import (
    Array,
    Context,
    ContextNode,
    Evidence,
    Graph,
    Mechanism,
    Method,
    Preset,
    Readings,
    Request,
    Scores,
    preset_for_length,
)
from ukx_core.rankers.shared.common import (
    DAMPING,
    DF_THETA,
    NO_COLLECTION,
    document_frequency,
    too_common,
)
from ukx_core.rankers.shared.parameters import Choice, Number, Switch, Values
from ukx_core.text.collection import MIN_DOCUMENTS_FOR_ELBOW, CollectionCounts
from ukx_core.text.tagged_document import TaggedDocument

MAX_WORDS = 5
_MAX_ALPHA_D = 500
_SMALL_GRAPH = 120

_SHORT = {"k": 10, "df_theta": 5, "sentence_nodes": True, "vectors": "alone"}
_LONG = {"sentence_nodes": False, "vectors": "context"}
_LONG_NOTE = "Phrase vectors are taken in context, which halves the time on a full paper."

Edges = tuple[Array, Array, Array]
_NO_EDGES: Edges = (np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))


def boost(sentence: Array, k: int) -> Array:
    """Eq. 4, with sentences counted from 0."""
    factor: Array = (1 + np.maximum(k - sentence, 0) / 10) ** 2
    return factor


class Agrank(Method[AgrankFeatures]):
    name = "agrank"
    title = "AGRank"
    summary = (
        "Ding and Luo 2022. Phrases are linked by the attention that BERT pays between them, and "
        "to their sentences and the document by meaning. PageRank picks the winners."
    )
    equations = (
        r"v(c_1, c_2) = \sum_{s} \sum_{i \in c_1} \sum_{j \in c_2} (a^s_{ij} + a^s_{ji})",
        r"v(c_1, c_2) \leftarrow v(c_1, c_2) \left[1 + (k - i_s) / 10\right]^2"
        r"\quad \text{if } i_s < k",
        r"v(d, c) = \alpha_d \cos(e_c, e_d) \qquad v(s, c) = \cos(e_c, e_s)",
        r"PR(c) = \frac{1 - \delta}{N} + \delta \sum_{n} PR(n) \frac{v(n, c)}{\sum_m v(n, m)}",
    )
    roles = ("model",)
    parameters = (
        Number(
            name="k", symbol="k", label="Early sentences", basic=True,
            default=10, low=0, high=MAX_EARLY_SENTENCES, step=1,
            sweep=(0, 10, 20, 30, 50, 70, 90, 110, 130),
            help="Links between phrases in the first k sentences are boosted, the earliest most.",
        ),
        Number(
            name="p_s", symbol="pₛ", label="Sentence edge percentile", basic=True,
            default=60, low=0, high=100, step=1,
            help="This share of the links from sentences to phrases is cut, the weakest first.",
        ),
        DAMPING,
        Number(
            name="alpha_d", symbol="α_d", label="Document weight", basic=True, widening=True,
            default=6.0, low=0, high=_MAX_ALPHA_D, step=0.5, sweep=(0, 1, 3, 6, 12, 30, 100, 400),
            help="The higher it is, the more a phrase's likeness to the whole document counts.",
        ),
        DF_THETA,
        Number(
            name="edge_percentile", label="Attention edge percentile",
            default=25, low=0, high=100, step=1,
            help="This share of the links between phrases is cut, the weakest first.",
        ),
        Switch(
            name="elbow", label="Elbow pruning", default=True,
            help="Take the collection's commonest phrases out of the graph before ranking.",
        ),
        Switch(
            name="stemming", label="Stemming", default=True, structural=True,
            help="Treat phrases with the same stems, such as singular and plural, as one node.",
        ),
        Switch(
            name="document_node", label="Document node", default=True,
            help="Link every phrase to a node that stands for the whole document.",
        ),
        Switch(
            name="sentence_nodes", label="Sentence nodes", default=True,
            help="Link phrases to a node for each sentence.",
        ),
        Switch(
            name="position_boost", label="Position boost", default=True,
            help="Boost the links in the first k sentences.",
        ),
        Choice(
            name="vectors", label="Phrase vectors", structural=True,
            default="alone", options=("alone", "context"),
            help="Encode each phrase alone, as the paper does, or reuse its words' vectors from "
            "their sentences.",
        ),
    )  # fmt: skip
    presets = {
        "inspec": Preset(_SHORT | {"p_s": 60, "alpha_d": 6.0}),
        "duc2001": Preset(
            _SHORT | {"p_s": 75, "vectors": "context"},
            "Ding and Luo give none for it; these are SemEval2017's, with vectors in context.",
        ),
        "semeval2017": Preset(_SHORT | {"p_s": 75, "alpha_d": 7.0}),
        "semeval2010": Preset(_LONG | {"k": 20, "df_theta": 25, "alpha_d": 362.0}, _LONG_NOTE),
        "nguyen2007": Preset(_LONG | {"k": 90, "df_theta": 45, "alpha_d": 235.0}, _LONG_NOTE),
    }
    uses_collection = has_graph = has_vectors = True
    part_help = {
        "from phrases": "PageRank that arrives along attention links.",
        "from sentences": "PageRank that arrives from sentence nodes.",
        "from the document": "PageRank that arrives from the document node.",
        "random jump": "The share that every node gets.",
    }

    def defaults(
        self, document: TaggedDocument, collection: CollectionCounts | None, chosen: Values
    ) -> Values:
        sentences = collection.mean_sentences if collection else len(document.sentences)
        values = self.presets[preset_for_length(document)].values
        return values | {"alpha_d": float(min(round(sentences), _MAX_ALPHA_D))}

    def requests(self, context: Context) -> dict[str, Request]:
        return agrank_features.requests(context)

    def prepare(self, context: Context, readings: Readings) -> AgrankFeatures:
        return agrank_features.prepare(context, readings)

    def score(self, context: Context, prepared: AgrankFeatures) -> Scores:
        values, count = context.values, len(context.candidates)
        sentences = len(context.document.sentences)
        pruned = _pruned(context)
        in_graph = np.ones(count, bool)
        in_graph[list(pruned)] = False

        sentence_edges, sentence_threshold = _sentence_edges(prepared, in_graph, values)
        groups = (
            _attention_edges(prepared, in_graph, values),
            sentence_edges,
            _document_edges(prepared, in_graph, values),
        )
        sources, targets, strengths = map(np.concatenate, zip(*groups, strict=True))
        size = count + sentences + 1
        weights: Any
        if size <= _SMALL_GRAPH:
            weights, pagerank = np.zeros((size, size)), maths.solved_pagerank
            weights[sources, targets] = weights[targets, sources] = strengths
        else:
            weights, pagerank = maths.undirected(sources, targets, strengths, size), maths.pagerank
        present = np.concatenate(
            [in_graph, [values["sentence_nodes"]] * sentences, [values["document_node"]]]
        )
        sent, restarts = pagerank(weights, values["delta"], present / max(present.sum(), 1))
        kind = np.repeat([0, 1, 2], [count, sentences, 1])
        arriving = [weights @ (sent * (kind == origin)) for origin in range(3)] + [restarts]

        def graph() -> Graph:
            nodes = _context_nodes(context.document, np.sum(arriving, axis=0)[count:])
            return Graph(sources, targets, strengths, nodes)

        def evidence(index: int) -> list[Evidence]:
            links = (weights @ np.eye(1, size, index)[0])[:count]
            return _evidence(context, prepared, index, links, sent[:count])

        return Scores(
            parts={name: part[:count] for name, part in zip(self.part_help, arriving, strict=True)},
            removed=too_common(context) | pruned,
            inert=_inert(context, prepared),
            notices=_sentence_notice(prepared) if values["sentence_nodes"] else (),
            vectors=prepared.vectors,
            document_vector=prepared.document_vector,
            graph=graph,
            evidence=evidence,
            mechanisms={
                "k": lambda: _boost_plot(sentences, values["k"]),
                "p_s": lambda: _cosine_plot(
                    prepared.sentence_cosine[:, in_graph], sentence_threshold
                ),
            },
            detail=prepared,
        )


def _sentence_notice(features: AgrankFeatures) -> tuple[str, ...]:
    linked, sentences = features.linked_sentences, len(features.sentence_vectors)
    if linked == sentences:
        return ()
    return (f"Only the first {linked:,} of {sentences:,} sentence nodes are linked to phrases.",)


def _boost_plot(sentences: int, k: int) -> Mechanism:
    numbers = np.arange(min(sentences, 200))
    caption = "A link is boosted by the first sentence that holds both phrases."
    return Mechanism(caption, "Sentence", "Boost of its links", numbers + 1, boost(numbers, k))


def _cosine_plot(cosines: Array, threshold: float | None) -> Mechanism:
    counts, edges = np.histogram(cosines, maths.BINS)
    return Mechanism(
        "pₛ moves the cut between weak and strong links.", "Cosine of a sentence and a phrase",
        "Links", maths.middles(edges), counts, cut=(threshold or 0, "pₛ"),
    )  # fmt: skip


def _pruned(context: Context) -> dict[int, str]:
    """The candidates that leave the graph."""
    collection, pruned = context.collection, {}
    elbow = collection.elbow if collection and context.values["elbow"] else None
    for index, found in enumerate(document_frequency(context)):
        if context.candidates[index].length > MAX_WORDS:
            pruned[index] = f"it has more than {MAX_WORDS} words (AGRank's length limit)"
        elif elbow and found >= elbow:
            pruned[index] = f"it is in {found} documents and the elbow is {elbow} (elbow pruning)"
    return pruned


def _attention_edges(features: AgrankFeatures, in_graph: Array, values: Values) -> Edges:
    kept = in_graph[features.source] & in_graph[features.target]
    if kept.any():
        kept &= features.weight >= np.percentile(features.weight[kept], values["edge_percentile"])
    factor = boost(features.first_sentence[kept], values["k"] if values["position_boost"] else 0)
    return features.source[kept], features.target[kept], features.weight[kept] * factor


def _sentence_edges(
    features: AgrankFeatures, in_graph: Array, values: Values
) -> tuple[Edges, float | None]:
    if not (values["sentence_nodes"] and in_graph.any()):
        return _NO_EDGES, None
    cosine = features.sentence_cosine
    threshold = float(np.percentile(cosine[:, in_graph], values["p_s"]))
    sentences, candidates = np.nonzero((cosine >= threshold) & (cosine > 0) & in_graph)
    return (candidates, len(in_graph) + sentences, cosine[sentences, candidates]), threshold


def _document_edges(features: AgrankFeatures, in_graph: Array, values: Values) -> Edges:
    if not values["document_node"]:
        return _NO_EDGES
    weights = values["alpha_d"] * features.document_cosine
    linked = np.flatnonzero(in_graph & (weights > 0))
    node = len(in_graph) + len(features.sentence_vectors)
    return linked, np.full(len(linked), node), weights[linked]


def _context_nodes(document: TaggedDocument, ranks: Array) -> tuple[ContextNode, ...]:
    sentences = (
        ContextNode("sentence", f"S{number + 1}", document.phrase(*words), float(ranks[number]))
        for number, words in enumerate(document.sentences)
    )
    return (*sentences, ContextNode("document", "Document", "The whole text", float(ranks[-1])))


def _evidence(
    context: Context, features: AgrankFeatures, index: int, links: Array, sent: Array
) -> list[Evidence]:
    pairs, document, given = features.pairs, context.document, links * sent
    own = (pairs.source == index) | (pairs.target == index)
    partner = pairs.source[own] + pairs.target[own] - index
    strongest = np.isin(partner, maths.largest(links, 5))
    by_sentence = np.bincount(pairs.sentence[own][strongest], pairs.weight[own][strongest])
    return [
        Evidence(
            "Phrases that gave most PageRank",
            [(context.candidates[i].text, given[i]) for i in maths.largest(given, 5)],
        ),
        Evidence(
            "Sentences whose attention made its strongest edges",
            [
                (f"S{i + 1}: {document.phrase(*document.sentences[i])}", by_sentence[i])
                for i in maths.largest(by_sentence, 3)
            ],
        ),
    ]


def _inert(context: Context, features: AgrankFeatures) -> dict[str, str]:
    values, collection = context.values, context.collection
    inert: dict[str, str] = {}
    if collection is None:
        inert |= dict.fromkeys(("df_theta", "elbow"), NO_COLLECTION)
    elif collection.elbow is None:
        inert["elbow"] = f"it takes at least {MIN_DOCUMENTS_FOR_ELBOW} documents and a bent curve"
    if not len(features.weight):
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
