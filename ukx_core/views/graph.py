"""A ranker's graph: its readable part, drawn with pyvis, and all of it as GraphML."""

import io
import json
import math
import re
import textwrap
from functools import cache
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np

from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import ParameterError
from ukx_core.notices import NoticeCode
from ukx_core.rankers.interface import Graph
from ukx_core.rankers.maths import Array
from ukx_core.system.paths import ASSETS
from ukx_core.views.page import Html

# Shape tells the kinds apart as well as colour: (legend mark, colour, vis.js shape).
_STYLES = {
    "candidate": ("●", "#e8821e", "dot"),
    "sentence": ("■", "#009e73", "square"),
    "document": ("◆", "#cc79a7", "diamond"),
}
_LABEL_SIZE = 20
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


def _linked_context(result: RankedText, graph: Graph) -> list[int]:
    """List the sentence and document nodes that have an edge, the highest score first."""
    first = len(result.candidates)
    linked = np.unique(graph.targets[graph.targets >= first]).tolist()
    return sorted(linked, key=lambda node: -graph.context[node - first].score)


def _to_networkx(result: RankedText, graph: Graph, nodes: list[int], edges: Array) -> Any:
    first, network = len(result.candidates), nx.Graph()
    for node in sorted(nodes):
        if node < first:
            text, score = result.candidates[node].text, float(result.total[node])
            rank = {"rank": result.rank_of[node]} if node in result.rank_of else {}
            network.add_node(node, kind="candidate", label=text, score=score, **rank)
        else:
            network.add_node(node, **vars(graph.context[node - first]))
    ends = (graph.sources[edges].tolist(), graph.targets[edges].tolist())
    network.add_weighted_edges_from(zip(*ends, graph.weights[edges].tolist(), strict=True))
    return network


def strongest_part(result: RankedText, phrases: int = 25, links: int = 3) -> Any:
    """Build a networkx graph of the best phrases and context nodes and their heaviest links."""
    graph, first = _graph_of(result), len(result.candidates)
    context = _linked_context(result, graph)
    nodes = result.order[:phrases] + context[: phrases // 2]
    among = np.flatnonzero(np.isin(graph.sources, nodes) & np.isin(graph.targets, nodes))
    among = among[np.argsort(-graph.weights[among], kind="stable")]
    sources, targets = graph.sources[among], graph.targets[among]
    kept = [among[:phrases]]
    for node in nodes:
        own = (sources == node) | (targets == node)
        kept.append(among[own][:links])
        if node < first:  # Links to sentences are often the heavier, and would crowd these out.
            kept.append(among[own & (targets < first)][:links])
    edges = np.unique(np.concatenate(kept))

    network = _to_networkx(result, graph, nodes, edges)
    all_nodes = len({*result.order, *graph.sources.tolist(), *graph.targets.tolist()})
    shown = (
        f"Showing {len(nodes):,} of {all_nodes:,} nodes and {len(edges):,} of "
        f"{len(graph.weights):,} links: the best nodes, the {phrases} heaviest links between them, "
        f"and each one's {links} heaviest. Other links are hidden, and can be heavy."
        if len(nodes) < all_nodes or len(edges) < len(graph.weights)
        else "Nothing is hidden."
    )
    warnings = (n.message for n in result.notices if n.code is NoticeCode.NO_TAGGER)
    network.graph["hidden"] = " ".join([shown, *warnings])
    return network


def graphml(result: RankedText) -> bytes:
    graph, output = _graph_of(result), io.BytesIO()
    nodes = list({*result.order, *graph.sources.tolist(), *graph.targets.tolist()})
    network = _to_networkx(result, graph, nodes, np.arange(len(graph.weights)))
    for _, node in network.nodes(data=True):
        if "text" in node:  # XML has no way to write these two characters.
            node["text"] = re.sub("[\ufffe\uffff]", "\ufffd", node["text"])
    nx.write_graphml(network, output)
    return output.getvalue()


@cache
def _templates() -> Any:
    import jinja2
    import pyvis

    bundled = Path(pyvis.__file__).parent / "templates"
    return jinja2.Environment(loader=jinja2.FileSystemLoader([ASSETS, bundled]))


def graph_page(network: Any) -> Html:
    from pyvis.network import Network

    drawing = Network(heading=network.graph["hidden"])
    scores = [node["score"] for _, node in network.nodes(data=True) if node["kind"] == "candidate"]
    low, high = min(scores, default=0), max(scores, default=0)
    for place, (identity, node) in enumerate(network.nodes(data=True)):
        _, colour, shape = _STYLES[node["kind"]]
        is_phrase = node["kind"] == "candidate"
        share = min(max((node["score"] - low) / (high - low), 0), 1) if high > low else 1
        about = f"{node['label']} · rank {node['rank']}" if is_phrase else node["text"][:400]
        # Starting on a circle in text order keeps the picture steady while sliders move.
        angle = 2 * math.pi * place / len(network)
        drawing.add_node(
            identity, label=_wrapped(node["label"]), shape=shape, color=colour,
            size=(8 + 20 * share) if is_phrase else (7 + 10 * share),
            title=f"{about} · score {node['score']:.3g}",
            x=round(400 * math.cos(angle)), y=round(400 * math.sin(angle)),
            **({"phrase": node["label"]} if is_phrase else {}),
        )  # fmt: skip
    heaviest = max((weight for *_, weight in network.edges(data="weight")), default=1)
    for source, target, weight in network.edges(data="weight"):
        kind = network.nodes[max(source, target)]["kind"]
        colour = "#8a8f99" if kind == "candidate" else _STYLES[kind][1]
        drawing.add_edge(
            source, target, width=0.6 + 7 * weight / heaviest, title=f"Weight {weight:.3g}",
            length=140 if kind == "candidate" else 340,
            color={"color": colour, "highlight": colour, "hover": colour, "opacity": 0.45},
        )  # fmt: skip
    drawing.set_options(json.dumps(_OPTIONS))
    kinds = {kind for _, kind in network.nodes(data="kind")}
    legend = [(*style[:2], kind) for kind, style in _STYLES.items() if kind in kinds]
    # pyvis's own template loads Bootstrap from a CDN and treats tooltips as HTML.
    drawing.template = _templates().from_string(
        '{% include "graph.html" %}', globals={"legend": legend, "label_size": _LABEL_SIZE}
    )
    return Html(drawing.generate_html(notebook=True))


def _wrapped(label: str) -> str:
    return "\n".join(textwrap.wrap(label, 16, break_long_words=False, break_on_hyphens=False))
