"""A ranker's graph: its readable part, drawn with pyvis, and all of it as GraphML."""

import io
import math
import re
import textwrap
from functools import cache
from importlib.resources import files
from typing import Any

import networkx as nx
import numpy as np

from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import ParameterError
from ukx_core.notices import NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.interface import Graph
from ukx_core.saved_format import Json
from ukx_core.system.paths import script_module
from ukx_core.views.page import Html, Trusted, template
from ukx_core.views.svg.canvas import GREEN, ORANGE, PINK

# Shape tells the kinds apart as well as colour: (legend mark, colour, vis.js shape).
_STYLES = {
    "candidate": ("●", ORANGE, "dot"),
    "sentence": ("■", GREEN, "square"),
    "document": ("◆", PINK, "diamond"),
}
LIBRARY = "vis-network.min.js"
_LABEL_SIZE, _MAX_THIN_LINKS = 20, 1000
_OPTIONS = {
    "nodes": {
        "borderWidth": 0,
        "borderWidthSelected": 4,
        "font": {"size": _LABEL_SIZE, "strokeWidth": 4},
    },
    "edges": {"smooth": False},
    "layout": {"randomSeed": 1, "improvedLayout": False},
    "interaction": {"hover": True, "tooltipDelay": 100},
    "physics": {
        "solver": "repulsion",
        "repulsion": {"nodeDistance": 130, "springConstant": 0.003, "centralGravity": 0.3},
        "stabilization": {"iterations": 400, "fit": False},
    },
}


def _graph_of(result: RankedText) -> Graph:
    if result.scores.graph is None:
        reason = str(result.notices[-1]) if not result.candidates else "Try agrank or joint."
        raise ParameterError(f"{result.settings.ranker} has built no graph. {reason}")
    return result.scores.graph()


def _attributes(result: RankedText, graph: Graph, node: int) -> dict[str, Any]:
    if node >= len(result.candidates):
        return vars(graph.context[node - len(result.candidates)])
    text, score = result.candidates[node].text, float(result.total[node])
    rank = {"rank": result.rank_of[node]} if node in result.rank_of else {}
    return {"kind": "candidate", "label": text, "score": score, **rank}


def _all_nodes(result: RankedText, graph: Graph) -> list[int]:
    return sorted({*result.order, *graph.sources.tolist(), *graph.targets.tolist()})


def graphml(result: RankedText) -> bytes:
    graph, output = _graph_of(result), io.BytesIO()
    network = nx.Graph()
    network.add_nodes_from((n, _attributes(result, graph, n)) for n in _all_nodes(result, graph))
    columns = (graph.sources, graph.targets, graph.weights)
    network.add_weighted_edges_from(zip(*(column.tolist() for column in columns), strict=True))
    for _, node in network.nodes(data=True):
        if "text" in node:  # XML has no way to write these two characters.
            node["text"] = re.sub("[\ufffe\uffff]", "\ufffd", node["text"])
    nx.write_graphml(network, output)
    return output.getvalue()


@cache
def library() -> str:
    """Return the script that draws a graph, which pyvis carries."""
    bundled = files("pyvis") / "templates/lib/vis-9.1.2" / LIBRARY
    return bundled.read_text(encoding="utf-8")


class GraphView:
    """The best nodes of one ranking. Their links can then be listed for any stop of a slider."""

    def __init__(self, result: RankedText, phrases: int = 25, strong_links: int = 3) -> None:
        self._result, self._graph = result, _graph_of(result)
        self._phrases, self._strong_links = phrases, strong_links
        first, scores = len(result.candidates), [node.score for node in self._graph.context]
        # A sentence without a link is drawn too, because a slider can give it one.
        context = [first + place for place in maths.largest(np.array(scores), phrases // 2)]
        self.nodes = sorted(result.order[:phrases] + context)

    def links(self, at: RankedText) -> Json:
        """List the links between the drawn nodes: their ends, their weight, and if bold."""
        graph = self._graph if at is self._result else _graph_of(at)
        among = np.flatnonzero(
            np.isin(graph.sources, self.nodes) & np.isin(graph.targets, self.nodes)
        )
        among = among[np.argsort(-graph.weights[among], kind="stable")]
        sources, targets = graph.sources[among], graph.targets[among]
        is_bold, first = np.arange(len(among)) < self._phrases, len(at.candidates)
        for node in self.nodes:
            own = (sources == node) | (targets == node)
            is_bold[np.flatnonzero(own)[: self._strong_links]] = True
            if node < first:  # Links to sentences are often the heavier, and would crowd these out.
                is_bold[np.flatnonzero(own & (targets < first))[: self._strong_links]] = True
        drawn = is_bold | (np.arange(len(among)) < _MAX_THIN_LINKS)
        weights = [float(f"{weight:.3g}") for weight in graph.weights[among[drawn]].tolist()]
        columns = sources[drawn].tolist(), targets[drawn].tolist(), weights, is_bold[drawn].tolist()
        caption = (
            f"Showing the best {len(self.nodes):,} nodes, and {drawn.sum():,} of the graph's "
            f"{len(graph.weights):,} links. The {self._phrases} heaviest, and each node's "
            f"{self._strong_links} heaviest, are as wide as their weight. The others are thin."
        )
        warnings = (n.message for n in at.notices if n.code is NoticeCode.NO_TAGGER)
        return {
            "links": list(zip(*columns, strict=True)),
            "caption": " ".join([caption, *warnings]),
        }

    def page(self, library_address: str = "") -> Html:
        """The page holds the whole library, unless it is given that file's address."""
        from pyvis.network import Network

        drawing = Network()
        nodes = {node: _attributes(self._result, self._graph, node) for node in self.nodes}
        scores = [node["score"] for node in nodes.values() if node["kind"] == "candidate"]
        low, high = min(scores, default=0), max(scores, default=0)
        for place, (identity, node) in enumerate(nodes.items()):
            _, colour, shape = _STYLES[node["kind"]]
            is_phrase = node["kind"] == "candidate"
            share = min(max((node["score"] - low) / (high - low), 0), 1) if high > low else 1
            about = node.get("text", "")[:400]
            if is_phrase:
                about = f"{node['label']} · rank {self._result.spelled_rank(identity)}"
            # Starting on a circle in text order keeps the picture steady while sliders move.
            angle = 2 * math.pi * place / len(nodes)
            drawing.add_node(
                identity, label=_wrapped(node["label"]), shape=shape, color=colour,
                size=(8 + 20 * share) if is_phrase else (7 + 10 * share),
                title=f"{about} · score {node['score']:.3g}",
                x=round(400 * math.cos(angle)), y=round(400 * math.sin(angle)),
                **({"phrase": node["label"]} if is_phrase else {}),
            )  # fmt: skip
        kinds = {node["kind"] for node in nodes.values()}
        # pyvis's own template loads Bootstrap from a CDN and treats tooltips as HTML.
        html = template("graph.html").render(
            nodes=drawing.nodes,
            options=_OPTIONS,
            legend=[(*style[:2], kind) for kind, style in _STYLES.items() if kind in kinds],
            label_size=_LABEL_SIZE,
            present=self.links(self._result),
            library_address=library_address,
            library=Trusted(library()),
            saving=Trusted(script_module("pictures/graph_saving.js")),
        )
        return Html(html)


def _wrapped(label: str) -> str:
    return "\n".join(textwrap.wrap(label, 16, break_long_words=False, break_on_hyphens=False))
