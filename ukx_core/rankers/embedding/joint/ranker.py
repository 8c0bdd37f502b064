"""The ranker `joint` declares its parameters, applies the equations and explains the result."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.embedding.joint import argument, equations, walkthrough
from ukx_core.rankers.embedding.joint.equations import MEASURES, Nodes
from ukx_core.rankers.embedding.joint.trace import JointTrace, pooling_of
from ukx_core.rankers.interface import Choice, Preset, Ranker, Scores, Slider, Switch, Text
from ukx_core.rankers.interface.parameters import MODERN, Values
from ukx_core.rankers.interface.requests import Request
from ukx_core.rankers.interface.scores import GRAPH_PHRASES, Evidence, Graph
from ukx_core.rankers.maths import Array
from ukx_core.rankers.shared_parameters import dataset_like
from ukx_core.rankers.variants import checked, replaced_steps

_ABSTRACTS = {"alpha": 0.5, "beta": 0.2, "lambda": 0.9, "reach": "first"}
_NEWS = {"alpha": 0.8, "beta": 0.2, "lambda": 0.9, "reach": "first"}
_PAPERS = {"alpha": 1.5, "beta": 0.2, "lambda": 0.8, "reach": "first"}
_STEPS = (
    "phrase_vectors", "document_vector", "relevance", "edge_weights", "threshold", "boundary",
    "centrality", "position_weight", "combine",
)  # fmt: skip
_BORROWED = "Liang et al. give none for it; these are {}'s."


class Joint(Ranker):
    """Liang et al. 2021. A phrase wins by being close to the whole document and similar to many
    other phrases, above all near the text's start or end.

    Each of the paper's steps is a method that a subclass can replace. It gets the parameters'
    `values` as a dict. docs/plugins.md has an example.
    """

    name = "joint"
    display_name = "Joint"
    needs = ("word_vectors",)
    has_graph = has_vectors = True
    source_paper = argument.PAPER
    parameters = (
        Slider(
            "alpha", 0.5, low=0, high=3, step=0.05, symbol="α", label="Start or end", basic=True,
            sweep=(0.2, 0.5, 0.8, 1, 1.2, 1.5, 2, 3),
            help="Above 1 phrases near the start count as nearest the boundary, below 1 those "
            "near the end.",
        ),
        Slider(
            "beta", 0.2, low=0, high=1, step=0.01, symbol="β", label="Edge threshold", basic=True,
            sweep=(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8),
            help="The higher it is, the more alike two phrases must be to support each other.",
        ),
        Slider(
            "lambda", 0.9, low=0, high=1, step=0.05, symbol="λ", label="Inner phrases", basic=True,
            help="The lower it is, the more a phrase in the middle of the text loses to those "
            "near a boundary.",
        ),
        Choice(
            "variant", "released", ("released", "equations"), structural=True,
            help="The authors' released code, which gave their results, or the printed equations.",
        ),
        Choice(
            "document_vector", "variant", ("variant", "cls", "maximum"), structural=True,
            help="The variant's own, [CLS] as in the released code, or the maximum of all words "
            "as printed.",
        ),
        Choice(
            "relevance", "manhattan", MEASURES, label="Relevance measure",
            help="How a phrase's closeness to the whole document is measured.",
        ),
        Choice(
            "reach", "whole", ("whole", "first"), structural=True,
            help="Read the whole text in windows, or only the first window as the authors do.",
        ),
        Switch(
            "use_global", True, label="Global part",
            help="Multiply by the phrase's relevance to the whole document.",
        ),
        Switch(
            "use_local", True, label="Local part",
            help="Multiply by the phrase's centrality among the other phrases.",
        ),
        Switch("position_weight", True, "Give the first few phrases of the text a head start."),
    )  # fmt: skip
    dataset_presets = {
        "inspec": Preset(_ABSTRACTS),
        "duc2001": Preset(_NEWS),
        "semeval2017": Preset(_ABSTRACTS, _BORROWED.format("Inspec"), is_borrowed=True),
        "semeval2010": Preset(_PAPERS),
        "nguyen2007": Preset(_PAPERS, _BORROWED.format("SemEval2010"), is_borrowed=True),
        MODERN: Preset(
            {"model": DEFAULT_SENTENCE_MODEL, "document_vector": "maximum", "reach": "first"},
            "MiniLM in place of BERT: the best setting that we found on dev data.",
            is_borrowed=True,
        ),
    }
    part_help = {
        "relevance": "How close the phrase's vector is to the document's.",
        "centrality": "How much similarity the other phrases give it.",
        "position weight": "A head start for the first few phrases.",
    }

    def defaults_for(self, text: Text, chosen: Values) -> Values:
        return self.dataset_presets[dataset_like(text)].values | {"reach": "whole"}

    def phrase_vectors(self, text: Text, ranges: list[tuple[int, int]], values: Values) -> Array:
        """Eq. 1: return a vector for each range of words, which is a node from here on."""
        return equations.phrase_vectors(text.word_vectors, ranges, values["variant"] == "released")

    def document_vector(self, text: Text, values: Values) -> Array:
        """Eq. 2 takes the maximum of all word vectors. The released code takes [CLS]."""
        if pooling_of(values) == "maximum":
            return np.asarray(text.word_vectors.max(axis=0))
        windows = text.readings("word_vectors")
        return np.asarray(np.array([each["cls"] for each in windows], np.float32).mean(axis=0))

    def relevance(self, nodes: Nodes, values: Values) -> Array:
        """Eq. 3: say how close each of `nodes.vectors` is to `nodes.document_vector`."""
        if (measure := values["relevance"]) not in nodes.relevances:
            found = equations.relevance(nodes.vectors, nodes.document_vector, measure)
            nodes.relevances[measure] = found
        return nodes.relevances[measure].copy()

    def edge_weights(self, vectors: Array, others: Array, values: Values) -> Array:
        """Eq. 4: return the weight of the edge from each of `vectors` to each of `others`."""
        return equations.dot_products(vectors, others)

    def threshold(self, nodes: Nodes, values: Values) -> float:
        """Return θ of Eq. 7, from the lightest and the heaviest edge in `nodes.edge_range`."""
        is_released = values["variant"] == "released"
        return equations.threshold(*nodes.edge_range, values["beta"], is_released)

    def boundary(self, nodes: Nodes, values: Values) -> Array:
        """Eq. 5: return each node's distance from the text's start or end."""
        return equations.boundary(len(nodes.vectors), values["alpha"])

    def centrality(self, nodes: Nodes, distance: Array, theta: float, values: Values) -> Array:
        """Eqs. 6 and 7: add up each node's edges, which `nodes.edges()` yields in blocks."""
        return equations.centrality(nodes, distance, theta, values["lambda"])

    def position_weight(self, nodes: Nodes, values: Values) -> Array:
        """Eq. 8: return each node's head start."""
        return equations.position_weight(len(nodes.vectors))

    def combine(self, factors: dict[str, Array], values: Values) -> Array:
        """Eqs. 9 and 10: make each node's score from the factors that are switched on."""
        return equations.node_scores(list(factors.values()))

    def model_requests(self, text: Text, **values: Any) -> dict[str, Request]:
        return {"word_vectors": Request("word_vectors", first_window=values["reach"] == "first")}

    def prepare(self, text: Text, **values: Any) -> Nodes:
        words_read = len(text.word_vectors)
        every = ((at, phrase) for phrase, found in enumerate(text.occurrences) for at in found)
        read = sorted((at, phrase) for at, phrase in every if at[1] <= words_read)
        ranges = [at for at, _ in read]
        vectors = checked(self.phrase_vectors, (len(read), None), text, ranges, values)

        def weigh(own: Array, others: Array) -> Array:
            return checked(self.edge_weights, (len(own), len(others)), own, others, values)

        document = checked(self.document_vector, vectors.shape[1:], text, values)
        phrases = np.array([phrase for _, phrase in read], np.int64)
        return Nodes(phrases, vectors, document, words_read, weigh)

    def score(self, text: Text, lambda_: float, **values: Any) -> Scores:
        nodes: Nodes = text.prepared
        values["lambda"], each = lambda_, nodes.phrase.shape
        relevance = checked(self.relevance, each, nodes, values)
        theta = float(checked(self.threshold, (), nodes, values))
        distance = checked(self.boundary, each, nodes, values)
        centrality = checked(self.centrality, each, nodes, distance, theta, values)
        head_start = checked(self.position_weight, each, nodes, values)
        factors = {"relevance": relevance} if values["use_global"] else {}
        if values["use_local"]:
            factors["centrality"] = centrality
            if values["position_weight"]:
                factors["position weight"] = head_start
        factors = factors or {"constant": np.ones(each)}
        scores = checked(self.combine, each, dict(factors), values)
        best = equations.best_nodes(nodes.phrase, scores, len(text.phrases))

        replaced = replaced_steps(self, Joint, _STEPS)
        trace = JointTrace(
            values, nodes, replaced, text.reads_the_default, relevance, distance, theta, centrality,
            head_start, factors, scores, best,
        )  # fmt: skip
        parts = {"score": scores} if "combine" in replaced else factors
        unread = np.flatnonzero(best < 0).tolist()
        has_paper_s_centrality = values["use_local"] and "centrality" not in replaced
        return Scores(
            {name: trace.of_phrases(part) for name, part in parts.items()},
            product=True,
            removed=dict.fromkeys(unread, "it lies past the first window (reach)"),
            notices=tuple(_notices(text, trace)),
            inert={} if replaced else _inert(len(scores), lambda_, values),
            occurrences=(nodes.phrase, scores),
            vectors=trace.of_phrases(nodes.vectors),
            document_vector=nodes.document_vector,
            graph=partial(_graph, trace),
            evidence=partial(_evidence, text, trace) if has_paper_s_centrality else None,
            steps=walkthrough.steps(text, trace),
            experiments=None if replaced else argument.experiments,
            argument=None if replaced else partial(argument.tell, text, trace),
            words_read=nodes.words_read,
            intermediate=trace,
        )


def _evidence(text: Text, trace: JointTrace, phrase: int) -> list[Evidence]:
    given = trace.support_of(trace.best_node[phrase], trace.values["lambda"])
    by_phrase = np.bincount(trace.nodes.phrase[:: trace.nodes.stride], given)
    rows = [(text.phrases[i], by_phrase[i]) for i in maths.largest(by_phrase, 5)]
    return [Evidence("Neighbours that gave most centrality", rows)]


def _graph(trace: JointTrace) -> Graph:
    read = np.flatnonzero(trace.best_node >= 0)
    shown = read[np.argsort(-trace.scores[trace.best_node[read]])[:GRAPH_PHRASES]]
    vectors = trace.nodes.vectors[trace.best_node[shown]]
    return Graph.among(shown, trace.nodes.weigh(vectors, vectors) - trace.threshold)


def _notices(text: Text, trace: JointTrace) -> Iterator[Notice]:
    nodes, values = trace.nodes, trace.values
    if nodes.words_read < len(text.words):
        yield Notice(
            NoticeCode.PARTLY_READ,
            f"Only the first window was read, {nodes.words_read / len(text.words):.0%} of the "
            "text. Set reach to whole for all.",
        )
    if nodes.stride > 1:
        yield Notice(
            NoticeCode.APPROXIMATE,
            f"The text has more than {equations.COMPARE_ALL_UP_TO:,} occurrences of phrases, so "
            f"centrality is estimated from one in {nodes.stride} of them.",
        )
    if values["use_local"] and not values["use_global"] and trace.is_as_released:
        yield Notice(
            NoticeCode.RANKER,
            "Switching the global part off moves little, because in the released code a phrase's "
            "distance from [CLS] says next to nothing. Set the document vector to maximum, as the "
            "paper prints it, and the global part matters: it helps on abstracts, and costs on "
            "longer texts.",
        )


def _inert(node_count: int, lambda_: float, values: Values) -> dict[str, str]:
    inert = {}
    if lambda_ == 1:
        inert["alpha"] = "with λ at 1, every neighbour counts in full"
    if node_count < 2:
        inert |= dict.fromkeys(("alpha", "beta", "lambda"), "one phrase has no neighbours")
    if not values["use_local"]:
        local = ("alpha", "beta", "lambda", "position_weight")
        inert |= dict.fromkeys(local, "the local part is off")
    if not values["use_global"]:
        inert |= dict.fromkeys(("relevance", "document_vector"), "the global part is off")
    return inert
