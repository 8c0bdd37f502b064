"""The ranker `joint` declares its parameters, applies the equations and explains the result."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.embedding.joint import argument, equations, walkthrough
from ukx_core.rankers.embedding.joint.equations import MEASURES, Nodes
from ukx_core.rankers.embedding.joint.trace import JointTrace
from ukx_core.rankers.interface import Choice, Preset, Ranker, Scores, Slider, Switch, Text
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.interface.requests import Request
from ukx_core.rankers.interface.scores import GRAPH_PHRASES, Evidence, Graph
from ukx_core.rankers.shared_parameters import dataset_like

_ABSTRACTS = {"alpha": 0.5, "beta": 0.2, "lambda": 0.9, "reach": "first"}
_NEWS = {"alpha": 0.8, "beta": 0.2, "lambda": 0.9, "reach": "first"}
_PAPERS = {"alpha": 1.5, "beta": 0.2, "lambda": 0.8, "reach": "first"}
_BORROWED = "Liang et al. give none for it; these are {}'s."


class Joint(Ranker):
    """Liang et al. 2021. A phrase wins by being close to the whole document and similar to many
    other phrases, above all near the text's start or end.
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
            "document_vector", "variant", ("variant", "cls", "maximum"),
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
    }
    part_help = {
        "relevance": "How close the phrase's vector is to the document's.",
        "centrality": "How much similarity the other phrases give it.",
        "position weight": "A head start for the first few phrases.",
    }

    def defaults_for(self, text: Text, chosen: Values) -> Values:
        return self.dataset_presets[dataset_like(text)].values | {"reach": "whole"}

    def model_requests(self, text: Text, variant: str, reach: str) -> dict[str, Request]:
        return {"word_vectors": Request("word_vectors", first_window=reach == "first")}

    def prepare(self, text: Text, variant: str, reach: str) -> Nodes:
        words = text.word_vectors
        every = ((at, phrase) for phrase, found in enumerate(text.occurrences) for at in found)
        read = sorted((at, phrase) for at, phrase in every if at[1] <= len(words))
        cls_vectors = np.array([w["cls"] for w in text.readings("word_vectors")], np.float32)
        return Nodes(
            phrase=np.array([phrase for _, phrase in read], np.int64),
            vectors=equations.phrase_vectors(words, [at for at, _ in read], variant == "released"),
            document_vectors=equations.document_vectors(words, cls_vectors),
            words_read=len(words),
        )

    def score(self, text: Text, alpha: float, beta: float, lambda_: float, **values: Any) -> Scores:
        nodes: Nodes = text.prepared
        count, released = len(nodes.phrase), values["variant"] == "released"
        pooling = values["document_vector"]
        if pooling == "variant":
            pooling = "cls" if released else "maximum"

        relevance = nodes.relevances[pooling, values["relevance"]]
        distance = equations.boundary(count, alpha)
        theta = equations.threshold(*nodes.edge_range, beta, released)
        centrality = equations.centrality(nodes, distance, theta, lambda_)
        head_start = equations.position_weight(count)
        parts = {"relevance": relevance} if values["use_global"] else {}
        if values["use_local"]:
            parts["centrality"] = centrality
            if values["position_weight"]:
                parts["position weight"] = head_start
        parts = parts or {"constant": np.ones(count)}
        scores = equations.node_scores(list(parts.values()))
        best = equations.best_nodes(nodes.phrase, scores, len(text.phrases))

        values |= {"alpha": alpha, "beta": beta, "lambda": lambda_}
        trace = JointTrace(
            values,
            nodes,
            pooling,
            relevance,
            distance,
            theta,
            centrality,
            head_start,
            parts,
            scores,
            best,
        )
        unread = np.flatnonzero(best < 0).tolist()
        return Scores(
            {name: trace.of_phrases(part) for name, part in parts.items()},
            product=True,
            removed=dict.fromkeys(unread, "it lies past the first window (reach)"),
            notices=tuple(_notices(text, nodes, pooling, values)),
            inert=_inert(count, lambda_, values),
            occurrences=(nodes.phrase, scores),
            vectors=trace.of_phrases(nodes.vectors),
            document_vector=trace.document_vector,
            graph=partial(_graph, trace),
            evidence=partial(_evidence, text, trace) if values["use_local"] else None,
            steps=walkthrough.steps(text, trace),
            experiments=argument.experiments,
            argument=partial(argument.tell, text, trace),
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
    return Graph.among(shown, vectors @ vectors.T - trace.threshold)


def _notices(text: Text, nodes: Nodes, pooling: str, values: Values) -> Iterator[Notice]:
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
    if values["use_local"] and not values["use_global"] and pooling == "cls":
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
