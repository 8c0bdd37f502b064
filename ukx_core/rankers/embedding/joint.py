"""Joint local and global context (Liang, Wu, Li and Li, 2021)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ukx_core.encoding.readouts import WordVectors
from ukx_core.rankers.shared import maths
from ukx_core.rankers.shared.base import (
    GRAPH_PHRASES,
    Array,
    Context,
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
from ukx_core.rankers.shared.parameters import Choice, Number, Switch, Values
from ukx_core.text.collection import CollectionCounts
from ukx_core.text.tagged_document import TaggedDocument

# All pairs are kept in memory up to this many occurrences, and computed in blocks beyond.
_KEEP_PAIRS_UP_TO = 4000
# Past this many occurrences, each is compared with a sample, so that the pairs stop growing.
COMPARE_ALL_UP_TO = 20_000
_BLOCK = 512

_ABSTRACTS = {"alpha": 0.5, "beta": 0.2, "lambda": 0.9, "reach": "first"}
_NEWS = {"alpha": 0.8, "beta": 0.2, "lambda": 0.9, "reach": "first"}
_PAPERS = {"alpha": 1.5, "beta": 0.2, "lambda": 0.8, "reach": "first"}


@dataclass(frozen=True, eq=False)
class Nodes:
    """The graph's nodes: every occurrence that the model read, in text order."""

    candidate: Array
    vectors: Array
    document_vectors: dict[str, Array]
    words_read: int

    @property
    def stride(self) -> int:
        """Each occurrence is compared with one in this many of the others."""
        return max(math.ceil((len(self.vectors) / COMPARE_ALL_UP_TO) ** 2), 1)

    @cached_property
    def _all_pairs(self) -> Array:
        return self._pairs(0, len(self.vectors))

    def _pairs(self, start: int, end: int) -> Array:
        products: Array = self.vectors[start:end] @ self.vectors[:: self.stride].T
        rows = np.arange(start, start + len(products))
        sampled = rows[rows % self.stride == 0]
        products[sampled - start, sampled // self.stride] = np.nan
        return products

    def edges(self) -> Iterator[tuple[int, Array]]:
        """Blocks of rows of dot products, each with its first row. Self-edges are NaN.

        The columns are every `stride`-th occurrence.
        """
        for start in range(0, len(self.vectors), _BLOCK):
            if len(self.vectors) <= _KEEP_PAIRS_UP_TO:
                yield start, self._all_pairs[start : start + _BLOCK]
            else:
                yield start, self._pairs(start, start + _BLOCK)

    @cached_property
    def edge_range(self) -> tuple[float, float]:
        if len(self.vectors) < 2:
            return 0.0, 0.0
        ranges = np.array([(np.nanmin(block), np.nanmax(block)) for _, block in self.edges()])
        return float(ranges.min()), float(ranges.max())

    @cached_property
    def _relevances(self) -> dict[tuple[str, str], Array]:
        found = {}
        for kind, whole in self.document_vectors.items():
            offsets = self.vectors - whole
            found[kind, "manhattan"] = 1 / np.maximum(np.abs(offsets).sum(axis=1), 1e-6)
            found[kind, "euclidean"] = 1 / np.maximum(np.linalg.norm(offsets, axis=1), 1e-6)
            found[kind, "cosine"] = maths.unit(self.vectors) @ maths.unit(whole)
        return found

    def relevance(self, values: Values) -> Array:
        return self._relevances[_document_vector(values), values["relevance"]]


@dataclass(frozen=True)
class JointDetail:
    nodes: Nodes
    boundary: Array
    threshold: float


def _document_vector(values: Values) -> str:
    own = "cls" if values["variant"] == "released" else "maximum"
    return own if values["document_vector"] == "variant" else str(values["document_vector"])


def boundary(count: int, alpha: float) -> Array:
    """Eq. 5: how far each occurrence is from the text's start or end."""
    index = np.arange(count)
    return np.minimum(index, np.round(alpha * (count - index), 9))


def threshold(nodes: Nodes, beta: float, variant: str) -> float:
    low, high = nodes.edge_range
    return beta * (high - low) + (low if variant == "released" else 0)


def contributions(edges: Array, own: Array, others: Array, theta: float, discount: float) -> Array:
    """Eq. 7's terms: what each other occurrence gives to those whose boundary values are `own`."""
    above = np.fmax(edges - np.float32(theta), 0)
    return np.where(own[:, None] < others, above, np.float32(discount) * above)


def position_weight(count: int) -> Array:
    """Eq. 8."""
    weights = np.exp(1 / np.arange(1, count + 1))
    normalized: Array = weights / weights.sum()
    return normalized


class Joint(Method[Nodes]):
    name = "joint"
    title = "Joint context"
    summary = (
        "Liang et al. 2021. A phrase wins by being close to the whole document and similar to "
        "many other phrases, above all near the text's start or end."
    )
    equations = (
        r"S_i = R_i \cdot C_i \cdot \hat p_i",
        r"R_i = 1 / \lVert H_D - H_i \rVert_1 \qquad e_{ij} = H_i^\top H_j",
        r"d(i) = \min(i,\ \alpha (n - i)) \qquad \hat p_i = \mathrm{softmax}_i(1 / i)",
        r"C_i = \sum_{d(i) < d(j)} (e_{ij} - \theta)_+"
        r" + \lambda \sum_{d(i) \ge d(j)} (e_{ij} - \theta)_+",
        r"\theta = \underbrace{\min e}_{\text{released only}} + \beta (\max e - \min e)",
    )
    roles = ("model",)
    has_graph = has_vectors = True
    parameters = (
        Number(
            name="alpha", symbol="α", label="Start or end", basic=True,
            default=0.5, low=0, high=3, step=0.05, sweep=(0.2, 0.5, 0.8, 1, 1.2, 1.5, 2, 3),
            help="Above 1 phrases near the start count as nearest the boundary, below 1 those "
            "near the end.",
        ),
        Number(
            name="beta", symbol="β", label="Edge threshold", basic=True,
            default=0.2, low=0, high=1, step=0.01, sweep=(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8),
            help="The higher it is, the more alike two phrases must be to support each other.",
        ),
        Number(
            name="lambda", symbol="λ", label="Inner phrases", basic=True,
            default=0.9, low=0, high=1, step=0.05,
            help="The lower it is, the more a phrase in the middle of the text loses to those "
            "near a boundary.",
        ),
        Choice(
            name="variant", label="Variant", structural=True,
            default="released", options=("released", "equations"),
            help="The authors' released code, which gave their results, or the printed equations.",
        ),
        Choice(
            name="document_vector", label="Document vector",
            default="variant", options=("variant", "cls", "maximum"),
            help="The variant's own, [CLS] as in the released code, or the maximum of all words "
            "as printed.",
        ),
        Choice(
            name="relevance", label="Relevance measure",
            default="manhattan", options=("manhattan", "euclidean", "cosine"),
            help="How a phrase's closeness to the whole document is measured.",
        ),
        Choice(
            name="reach", label="Reach", structural=True,
            default="whole", options=("whole", "first"),
            help="Read the whole text in windows, or only the first window as the authors do.",
        ),
        Switch(
            name="use_global", label="Global part", default=True,
            help="Multiply by the phrase's relevance to the whole document.",
        ),
        Switch(
            name="use_local", label="Local part", default=True,
            help="Multiply by the phrase's centrality among the other phrases.",
        ),
        Switch(
            name="position_weight", label="Position weight", default=True,
            help="Give the first few phrases of the text a head start.",
        ),
    )  # fmt: skip
    presets = {
        "inspec": Preset(_ABSTRACTS),
        "duc2001": Preset(_NEWS),
        "semeval2017": Preset(_ABSTRACTS, "Liang et al. give none for it; these are Inspec's."),
        "semeval2010": Preset(_PAPERS),
        "nguyen2007": Preset(_PAPERS, "Liang et al. give none for it; these are SemEval2010's."),
    }
    part_help = {
        "relevance": "How close the phrase's vector is to the document's.",
        "centrality": "How much similarity the other phrases give it.",
        "position weight": "A head start for the first few phrases.",
    }

    def defaults(
        self, document: TaggedDocument, collection: CollectionCounts | None, chosen: Values
    ) -> Values:
        return self.presets[preset_for_length(document)].values | {"reach": "whole"}

    def requests(self, context: Context) -> dict[str, Request]:
        windows = context.models.encoder("model").split(context.document.words)
        reach = windows[:1] if context.values["reach"] == "first" else windows
        return {"windows": Request(reach, WordVectors())}

    def prepare(self, context: Context, readings: Readings) -> Nodes:
        words = np.concatenate(
            [window["words"] for window in readings["windows"]], dtype=np.float32
        )
        found = sorted(
            (start, end, index)
            for index, candidate in enumerate(context.candidates)
            for start, end in candidate.occurrences
            if end <= len(words)
        )
        released = context.values["variant"] == "released"
        pool = np.max if released else np.mean
        vectors = [pool(words[start:end], axis=0) for start, end, _ in found]
        first_pieces = np.array([window["cls"] for window in readings["windows"]], np.float32)
        return Nodes(
            candidate=np.array([index for *_, index in found], np.int64),
            vectors=np.array(vectors, np.float32).reshape(-1, words.shape[1]),
            document_vectors={"cls": first_pieces.mean(axis=0), "maximum": words.max(axis=0)},
            words_read=len(words),
        )

    def score(self, context: Context, prepared: Nodes) -> Scores:
        values, nodes, count = context.values, prepared, len(prepared.candidate)
        distance = boundary(count, values["alpha"])
        theta = threshold(nodes, values["beta"], values["variant"])
        parts = _parts(nodes, values, distance, theta)
        node_scores = Scores(parts, "product").total

        best = np.full(len(context.candidates), -1)
        for node in np.argsort(-node_scores, kind="stable")[::-1]:
            best[nodes.candidate[node]] = node

        def at_best(of_nodes: Array) -> Array:
            """An unread candidate's node is -1, which finds the row of zeros."""
            zeros = np.zeros((1, *of_nodes.shape[1:]), np.float32)
            return np.asarray(np.concatenate([of_nodes, zeros])[best])

        def evidence(index: int) -> list[Evidence]:
            node = best[index]
            edges = nodes.vectors[[node]] @ nodes.vectors.T
            edges[0, node] = np.nan
            given = contributions(edges, distance[[node]], distance, theta, values["lambda"])[0]
            by_phrase = np.bincount(nodes.candidate, given)
            rows = [(context.candidates[i].text, by_phrase[i]) for i in maths.largest(by_phrase, 5)]
            return [Evidence("Neighbours that gave most centrality", rows)]

        def graph() -> Graph:
            shown = np.flatnonzero(best >= 0)
            shown = shown[np.argsort(-node_scores[best[shown]])[:GRAPH_PHRASES]]
            vectors = nodes.vectors[best[shown]]
            above = np.triu(vectors @ vectors.T - theta, 1)
            rows, columns = np.nonzero(above > 0)
            return Graph(shown[rows], shown[columns], above[rows, columns])

        def spreads() -> Mechanism:
            whole = values | {"use_global": True, "use_local": True}
            return _spread_plot(_parts(nodes, whole, distance, theta))

        unread = np.flatnonzero(best < 0).tolist()
        return Scores(
            parts={name: at_best(part) for name, part in parts.items()},
            combine="product",
            removed=dict.fromkeys(unread, "it lies past the first window (reach)"),
            inert=_inert(context, nodes),
            notices=(
                *_reach_notice(context.document, nodes),
                *_sample_notice(nodes),
                *_global_notice(values),
            ),
            occurrences=(nodes.candidate, node_scores),
            vectors=at_best(nodes.vectors),
            document_vector=nodes.document_vectors[_document_vector(values)],
            graph=graph,
            evidence=evidence if values["use_local"] else None,
            mechanisms={
                "alpha": lambda: _boundary_plot(context, nodes, distance),
                "beta": lambda: _edge_plot(nodes, theta),
                "use_global": spreads,
                "use_local": spreads,
            },
            detail=JointDetail(nodes, distance, theta),
        )


def _parts(nodes: Nodes, values: Values, distance: Array, theta: float) -> dict[str, Array]:
    """For each occurrence."""
    parts, count = {}, len(nodes.candidate)
    if values["use_global"]:
        parts["relevance"] = nodes.relevance(values)
    if values["use_local"]:
        parts["centrality"] = np.zeros(count)
        others = distance[:: nodes.stride]
        for start, block in nodes.edges():
            rows = slice(start, start + len(block))
            given = contributions(block, distance[rows], others, theta, values["lambda"])
            parts["centrality"][rows] = given.sum(axis=1) * nodes.stride
        if values["position_weight"]:
            parts["position weight"] = position_weight(count)
    return parts or {"constant": np.ones(count)}


def spread(part: Array) -> float:
    """The standard deviation over the mean. In a product, the wider factor decides the order."""
    return float(part.std() / abs(part.mean())) if len(part) and part.mean() else 0.0


def _global_notice(values: Values) -> tuple[str, ...]:
    said = (
        "Switching the global part off moves little, because in the released code a phrase's "
        "distance from [CLS] says next to nothing. Set the document vector to maximum, as the "
        "paper prints it, and the global part matters: it helps on abstracts, and costs on longer "
        "texts."
    )
    is_misleading = values["use_local"] and _document_vector(values) == "cls"
    return (said,) * (is_misleading and not values["use_global"])


def _spread_plot(parts: dict[str, Array]) -> Mechanism:
    spreads = 100 * np.array([spread(part) for part in parts.values()])
    caption = "The parts multiply, so the one that varies most between phrases decides the order."
    return Mechanism(caption, "", "Standard deviation, % of the mean", list(parts), spreads)


def _boundary_plot(context: Context, nodes: Nodes, distance: Array) -> Mechanism:
    return Mechanism(
        "A phrase gets full support from every phrase that is higher on this curve, and λ of it "
        "from the rest. α moves the peak.",
        "Phrase occurrence, in text order", "Distance from a boundary, d(i)",
        np.arange(len(distance)), distance, [context.candidates[i].text for i in nodes.candidate],
    )  # fmt: skip


def _edge_plot(nodes: Nodes, theta: float) -> Mechanism:
    edges, counts = np.histogram_bin_edges(nodes.edge_range, maths.BINS), np.zeros(maths.BINS)
    for _, block in nodes.edges():
        counts += np.histogram(block[~np.isnan(block)], edges)[0] / 2  # Each link is there twice.
    return Mechanism(
        "β moves the threshold θ. Only what exceeds it counts.", "Similarity of two phrases",
        "Links", maths.middles(edges), counts * nodes.stride, cut=(theta, "θ"),
    )  # fmt: skip


def _reach_notice(document: TaggedDocument, nodes: Nodes) -> tuple[str, ...]:
    if nodes.words_read == len(document.words):
        return ()
    share = nodes.words_read / len(document.words)
    return (
        f"Only the first window was read, {share:.0%} of the text. Set reach to whole for all.",
    )


def _sample_notice(nodes: Nodes) -> tuple[str, ...]:
    if nodes.stride == 1:
        return ()
    return (
        f"The text has more than {COMPARE_ALL_UP_TO:,} occurrences of phrases, so centrality is "
        f"estimated from one in {nodes.stride} of them.",
    )


def _inert(context: Context, nodes: Nodes) -> dict[str, str]:
    values, inert = context.values, {}
    if values["lambda"] == 1:
        inert["alpha"] = "with λ at 1, every neighbour counts in full"
    if len(nodes.candidate) < 2:
        inert |= dict.fromkeys(("alpha", "beta", "lambda"), "one phrase has no neighbours")
    if not values["use_local"]:
        local = ("alpha", "beta", "lambda", "position_weight")
        inert |= dict.fromkeys(local, "the local part is off")
    if not values["use_global"]:
        inert |= dict.fromkeys(("relevance", "document_vector"), "the global part is off")
    return inert
