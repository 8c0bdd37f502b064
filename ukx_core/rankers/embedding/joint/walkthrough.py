"""The steps of `joint`, told with the values of its trace.

Each number in a box comes from an earlier box, or from that step's picture.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.embedding.joint import equations
from ukx_core.rankers.embedding.joint.trace import JointTrace
from ukx_core.rankers.interface import Bars, Focus, Lines, Matrix, Points, Step, Text
from ukx_core.rankers.interface.steps import spell
from ukx_core.rankers.maths import Array
from ukx_core.rankers.variants import retold

_Teller = Callable[[Text, JointTrace, Focus], Step]
_LOCAL_IS_OFF = "The local part is switched off, so this step does not reach the score."
_LETTERS = {"relevance": "R", "centrality": "C", "position weight": "p̂"}
_SYMBOLS = {"relevance": "R_i", "centrality": "C_i", "position weight": r"\hat p_i"}
_MEASURES = {
    "manhattan": (
        r"R_i = \frac{1}{\|H_D - H_i\|_1} \tag{Eq. 3}",
        "The Manhattan distance adds up how far two vectors differ in each of their numbers.",
    ),
    "euclidean": (
        r"R_i = \frac{1}{\|H_D - H_i\|_2} \tag{Table 3}",
        "The Euclidean distance is the length of the straight line between two vectors.",
    ),
    "cosine": (
        r"R_i = \cos(H_D, H_i) \tag{Table 3}",
        "The cosine compares only the directions of two vectors, and is 1 if they agree.",
    ),
}


class _Rows:
    """The nodes that a picture shows: those of the phrases in focus, or each one's best."""

    def __init__(self, text: Text, trace: JointTrace, focus: Focus) -> None:
        self.nodes = np.flatnonzero(np.isin(trace.nodes.phrase, focus.phrases))
        self.caption = "Each row is one occurrence of a phrase, in the order of the text."
        if len(self.nodes) > focus.rows:
            best = trace.best_node[focus.phrases]
            self.nodes = np.sort(best[best >= 0])
            self.caption = "Each row is a phrase's best occurrence, in the order of the text."
        self.labels = [text.phrases[phrase] for phrase in trace.nodes.phrase[self.nodes]]


def steps(text: Text, trace: JointTrace) -> list[Callable[[Focus], Step]]:
    def tell(step: _Teller, methods: list[str], outcome: Array | None, focus: Focus) -> Step:
        told = step(text, trace, focus)
        if outcome is None:  # Its box reads the values off, whoever made them.
            return retold(told, trace.replaced, methods, told.worked)
        digits = 3 if outcome is trace.scores else 4
        worked = _for_best_node(trace, lambda node: f"It gets {spell(outcome[node], digits)}.")
        return retold(told, trace.replaced, methods, worked)

    return [
        partial(tell, _vectors, ["phrase_vectors", "document_vector"], None),
        partial(tell, _relevance, ["relevance"], trace.relevance),
        partial(tell, _similarity, ["edge_weights", "threshold"], None),
        partial(tell, _boundary, ["boundary"], trace.boundary),
        partial(tell, _centrality, ["centrality"], trace.centrality),
        partial(tell, _position, ["position_weight"], trace.position_weight),
        partial(tell, _product, ["combine"], trace.scores),
    ]


def _for_best_node(trace: JointTrace, worked: Callable[[int], str]) -> Callable[[int], str]:
    """A phrase is followed by the occurrence that gives it its score."""

    def of_phrase(phrase: int) -> str:
        node = int(trace.best_node[phrase])
        return worked(node) if node >= 0 else "It lies past the first window, and was not read."

    return of_phrase


def _local_note(trace: JointTrace, otherwise: str = "") -> str:
    return otherwise if trace.values["use_local"] else _LOCAL_IS_OFF


def _vectors(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, is_released = _Rows(text, trace, focus), trace.values["variant"] == "released"
    vectors = np.vstack([trace.document_vector, trace.nodes.vectors[rows.nodes]])
    pool, count = r"\max" if is_released else r"\mathrm{mean}", len(trace.scores)
    document = r"H_D = \max(h_1, \dots, h_N) \tag{Eq. 2}"
    if trace.pooling == "cls":
        document = r"H_D = h_\text{[CLS]} \tag{for Eq. 2}"
    return Step(
        "Phrases and the document become vectors",
        "The model gives each word a vector, a list of numbers that stands for its meaning in this "
        "place. These are pooled into one vector for the document, and one for each occurrence of "
        "a phrase, which is a node from here on.",
        Points(
            ["document", *rows.labels], *maths.two_main_axes(vectors),
            f"The text has {count:,} nodes, numbered from 0", star="document",
            notes=["", *map(str, rows.nodes)],
        ),
        caption="The vectors on their two main axes (PCA), which cannot keep every distance.",
        equations=[
            r"h_1, \dots, h_N = \text{model}(t_1, \dots, t_N) \tag{Eq. 1}",
            rf"H_i = {pool}(h \text{{ of the words of node }} i)",
            document,
        ],
        worked=_for_best_node(
            trace, lambda node: f"Its best occurrence is node i = {node}, of n = {count:,}."
        ),
        parameters=["variant", "layer"],
        note="The paper averages a phrase's words, and takes the maximum of all words for the "
        "document. Its released code takes the maximum of a phrase's words, and BERT's [CLS] "
        "vector for the document.",
        short_title="Vectors",
    )  # fmt: skip


def _relevance(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, measure = _Rows(text, trace, focus), trace.values["relevance"]
    equation, about = _MEASURES[measure]

    def term(node: int) -> str:
        relevance = trace.relevance[node]
        is_bare = measure == "cosine" or "relevance" in trace.replaced
        return spell(relevance) if is_bare else f"1 / {spell(1 / relevance)}"

    def worked(node: int) -> str:
        quotient = "" if measure == "cosine" else f" = {spell(trace.relevance[node])}"
        return f"Rᵢ = {term(node)}{quotient}"

    return Step(
        "Global relevance: how close is it to the document?",
        f"A phrase is relevant if its vector is near the document's. "
        f"{_effect(text, trace)}\n{about}",
        Bars(
            rows.labels, {"relevance": trace.relevance[rows.nodes]}, "Relevance R",
            notes=list(map(term, rows.nodes.tolist())),
        ),
        caption=rows.caption,
        equations=[equation],
        worked=_for_best_node(trace, worked),
        parameters=["relevance", "use_global"],
        short_title="Global relevance",
    )  # fmt: skip


def _effect(text: Text, trace: JointTrace) -> str:
    """Say where the winner stands by relevance alone."""
    if not trace.values["use_global"]:
        return "The global part is switched off, so this step does not reach the score."
    if not (count := len(trace.scores)):
        return ""
    winner = int(trace.scores.argmax())
    place = 1 + int((trace.relevance > trace.relevance[winner]).sum())
    standing = {count: "the lowest", 1: "the highest"}.get(place, f"place {place:,} by")
    found = (
        f"the winner, “{text.phrases[trace.nodes.phrase[winner]]}”, has {standing} relevance of "
        f"all {count:,} nodes."
    )
    if not trace.is_as_released:
        return f"Here {found}"
    factor = trace.relevance.max() / trace.relevance.min()
    return (
        "In the released code this adds next to nothing: here R varies only by a factor of "
        f"{factor:.1f}, and {found}"
    )


def _similarity(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, nodes, theta = _Rows(text, trace, focus), trace.nodes, trace.threshold
    (lowest, highest), is_released = nodes.edge_range, trace.values["variant"] == "released"
    edges = equations.edge_weights(nodes.vectors[rows.nodes], slice(0, None), weigh=nodes.weigh)
    above = np.maximum(edges - np.float32(theta), 0)
    origin = r"\min e + " if is_released else ""
    kept, pairs = int((np.triu(above) > 0).sum()), len(above) * (len(above) - 1) // 2
    sum_of = cache(lambda node: spell(sum(trace.two_sums(node))))

    def worked(node: int) -> str:
        low = spell(lowest) if lowest >= 0 else f"({spell(lowest)})"
        start = f"{spell(lowest)} + " if is_released else ""
        terms = f"{start}{trace.values['beta']:g} × ({spell(highest)} − {low}) = "
        return (
            f"θ = {'' if 'threshold' in trace.replaced else terms}{spell(theta)}\n"
            f"What its edges have above θ adds up to {sum_of(node)}."
        )

    return Step(
        "Edges between similar phrases, cut by β",
        "Every two nodes are joined by an edge, and the more alike their vectors are, the heavier "
        "it is. β sets a threshold θ, which cuts the lighter edges as noise.\nThe others count "
        "only by what they have above θ.",
        Matrix(
            rows.labels, above,
            f"{kept:,} of these {pairs:,} edges are above θ = {spell(theta)}\n"
            f"The text's edges weigh from {spell(lowest)} to {spell(highest)}",
            largest=(highest - lowest) / 2, zero="cut by β", numbers=rows.nodes.tolist(),
            notes=list(map(sum_of, rows.nodes.tolist())),
        ),
        caption="A cell is the edge of two nodes, less θ. The margin adds up a node's edges to all "
        "nodes of the text.",
        equations=[
            r"e_{ij} = H_i^\top H_j \tag{in Eq. 4}",
            rf"\theta = {origin}\beta\,(\max e - \min e) \tag{{for Eq. 7}}",
        ],
        worked=_for_best_node(trace, worked),
        parameters=["beta"],
        note=_local_note(
            trace,
            "The paper counts θ from zero, and its released code from the lightest edge. So the "
            "same β gives each variant another threshold.",
        ),
        short_title="Local edges",
    )  # fmt: skip


def _boundary(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, count, alpha = _Rows(text, trace, focus), len(trace.scores), trace.values["alpha"]
    # The ends and the peak keep the curve's shape where the rows leave nodes out.
    peak = int(trace.boundary.argmax())
    labels = dict(zip(rows.nodes.tolist(), rows.labels, strict=True))
    nodes = sorted({0, peak, count - 1, *labels})

    def worked(node: int) -> str:
        return f"d({node}) = min({node}, {alpha:g} × ({count} − {node})) = {trace.boundary[node]:g}"

    return Step(
        "Distance from the start or end, bent by α",
        "Writers put what matters at a text's start and end, so a low distance d from those helps "
        "a node in the next step. Below 1, α favours the end, and above 1 the start.",
        Lines(
            nodes, {"d": trace.boundary[nodes]}, "Distance from a boundary, d",
            x_labels=[labels.get(node, "") for node in nodes],
            y_range=None if "boundary" in trace.replaced else (0, 0.8 * count),
            marks={"deepest inside": peak} if alpha else {},
        ),
        caption="The text runs from left to right. A low d helps a node.",
        equations=[r"d(i) = \min(i,\ \alpha\,(n - i)) \tag{Eq. 5}"],
        worked=_for_best_node(trace, worked),
        parameters=["alpha"],
        note=_local_note(
            trace, "Section 3.4.2 of the paper reads α the other way round. We follow its equation."
        ),
        short_title="Start and end",
    )  # fmt: skip


def _centrality(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, lambda_ = _Rows(text, trace, focus), trace.values["lambda"]
    two_sums = cache(trace.two_sums)

    def worked(node: int) -> str:
        full, rest = two_sums(node)
        return (
            f"Cᵢ = {spell(full)} + {lambda_:g} × ({spell(full + rest)} − {spell(full)}) = "
            f"{spell(trace.centrality[node])}"
        )

    full, rest = np.array(list(map(two_sums, rows.nodes.tolist()))).reshape(-1, 2).T
    series = {
        "from further inside": full,
        "from the rest, × λ": lambda_ * rest,
        "lost to λ": (1 - lambda_) * rest,
    }
    if "centrality" in trace.replaced:
        series = {"centrality": trace.centrality[rows.nodes]}
    return Step(
        "Centrality: add up the edges, weighed by λ",
        "A node is central if many others are like it, so its edges are added up. An edge counts "
        "in full for the node that is nearer a boundary, and only λ times for the other.\nSo a "
        "low λ drains the middle of the text.",
        Bars(rows.labels, series, "Centrality C", lost="lost to λ"),
        caption=rows.caption,
        equations=[
            r"C_i = \sum_{d(i) < d(j)} \max(e_{ij} - \theta, 0)",
            r"\quad + \lambda \sum_{d(i) \ge d(j)} \max(e_{ij} - \theta, 0) \tag{Eqs. 6, 7}",
        ],
        worked=_for_best_node(trace, worked),
        parameters=["lambda", "use_local"],
        note=_local_note(trace),
        short_title="Centrality",
    )


def _position(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, weights = _Rows(text, trace, focus), trace.position_weight
    total = spell(np.exp(1 / np.arange(1, len(weights) + 1)).sum())
    sum_line = "" if "position_weight" in trace.replaced else f"The terms add up to {total}"

    def worked(node: int) -> str:
        return f"p̂ᵢ = exp(1 / ({node} + 1)) / {total} = {spell(weights[node])}"

    is_off = "This weight is switched off, so it does not reach the score."
    return Step(
        "A head start for the first phrases",
        "Titles and first sentences tend to name the subject. So each node gets a weight by its "
        "place in the text, and only the first few gain much.",
        Bars(
            rows.labels, {"position weight": weights[rows.nodes]},
            f"Position weight p̂\n{sum_line}",
        ),
        caption=rows.caption,
        equations=[r"\hat p_i = \frac{\exp(1 / (i + 1))}{\sum_k \exp(1 / (k + 1))} \tag{Eq. 8}"],
        worked=_for_best_node(trace, worked),
        parameters=["position_weight"],
        note=_local_note(trace, "" if trace.values["position_weight"] else is_off),
        short_title="Head start",
    )  # fmt: skip


def _product(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows = _Rows(text, trace, focus)
    columns = {_LETTERS.get(name, "1"): each[rows.nodes] for name, each in trace.factors.items()}
    product = r"\,".join(_SYMBOLS.get(name, "1") for name in trace.factors)
    joiner = ", " if "combine" in trace.replaced else " × "
    title = joiner.join(f"{name} {_LETTERS.get(name, '1')}" for name in trace.factors)

    def worked(node: int) -> str:
        factors = " × ".join(spell(factor[node]) for factor in trace.factors.values())
        return f"Sᵢ = {factors} = {spell(trace.scores[node], 3)}"

    multiplied = " times its ".join(name for name in trace.factors if name in _SYMBOLS)
    return Step(
        "Multiply global and local",
        f"A node's score is its {multiplied}. The factor that differs most between the nodes "
        "decides their order.\nA phrase that occurs again takes the score of its best node."
        if multiplied
        else "Both parts are switched off, so every node gets the same score.",
        Bars(rows.labels, columns | {"score": trace.scores[rows.nodes]}, title, side_by_side=True),
        caption=f"{rows.caption} Each column has its own scale.",
        equations=[rf"S_i = {product} \tag{{Eqs. 9, 10}}"],
        worked=_for_best_node(trace, worked),
        short_title="Multiply",
    )
