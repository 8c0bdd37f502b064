"""The steps of `joint`, told with the values of its trace."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.embedding.joint import equations
from ukx_core.rankers.embedding.joint.trace import JointTrace
from ukx_core.rankers.interface import Bars, Experiment, Focus, Lines, Matrix, Points, Step, Text
from ukx_core.rankers.interface.steps import MAX_ROWS, spell

_LOCAL_IS_OFF = "The local part is switched off, so this step does not reach the score."
_RELEVANCE_EQUATIONS = {
    "manhattan": r"R_i = \frac{1}{\|H_D - H_i\|_1} \tag{Eq. 3}",
    "euclidean": r"R_i = \frac{1}{\|H_D - H_i\|_2} \tag{Table 3}",
    "cosine": r"R_i = \cos(H_D, H_i) \tag{Table 3}",
}


class _Rows:
    """The nodes that a picture shows: all if they fit, or else the best of each phrase in focus."""

    def __init__(self, text: Text, trace: JointTrace, focus: Focus) -> None:
        count, best = len(trace.scores), trace.best_node[focus.phrases]
        self.nodes = np.arange(count) if count <= MAX_ROWS else np.sort(best[best >= 0])
        self.labels = [text.phrases[phrase] for phrase in trace.nodes.phrase[self.nodes]]
        self.caption = "Each row is one occurrence of a phrase, in the order of the text."
        if len(self.nodes) < count:
            self.caption = (
                f"The rows are {len(self.nodes)} of the text's {count:,} occurrences: the best one "
                "of each phrase shown, in the order of the text."
            )


def steps(text: Text, trace: JointTrace) -> list[Callable[[Focus], Step]]:
    told = (_vectors, _relevance, _similarity, _boundary, _centrality, _position, _product)
    return [partial(step, text, trace) for step in told]


def _for_best_node(trace: JointTrace, worked: Callable[[int], str]) -> Callable[[int], str]:
    """A phrase is followed by the occurrence that gives it its score."""

    def of_phrase(phrase: int) -> str:
        node = int(trace.best_node[phrase])
        return worked(node) if node >= 0 else "It lies past the first window, and was not read."

    return of_phrase


def _vectors(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, is_released = _Rows(text, trace, focus), trace.values["variant"] == "released"
    vectors = np.vstack([trace.document_vector, trace.nodes.vectors[rows.nodes]])
    pool = r"\max" if is_released else r"\mathrm{mean}"
    document = r"H_D = \max(h_1, \dots, h_N) \tag{Eq. 2}"
    if trace.pooling == "cls":
        document = r"H_D = h_\text{[CLS]} \tag{for Eq. 2}"

    def worked(node: int) -> str:
        vector = trace.nodes.vectors[node]
        return (
            f"Its best occurrence is node i = {node}, of n = {len(trace.scores)} counted from 0.\n"
            f"Hᵢ = ({', '.join(spell(x, 3) for x in vector[:3])}, …), {len(vector)} numbers in all"
        )

    return Step(
        "Phrases and the document become vectors",
        "BERT reads the text and gives each word a vector, a list of numbers that stands for its "
        "meaning in this place. The words of a phrase are pooled into one vector, so every "
        "occurrence of a phrase gets its own, and is a node in the steps below. One more vector "
        "stands for the whole document.",
        Points(["document", *rows.labels], *maths.two_main_axes(vectors), star="document"),
        caption="The paper's Figure 1, for this text: the vectors on their two main axes (PCA). "
        "Phrases that BERT finds alike lie close together, but two axes cannot keep every "
        "distance.",
        equations=[
            r"h_1, \dots, h_N = \text{BERT}(t_1, \dots, t_N) \tag{Eq. 1}",
            rf"H_i = {pool}(h \text{{ of the words of node }} i)",
            document,
        ],
        worked=_for_best_node(trace, worked),
        parameters=["variant"],
        note="The paper averages a phrase's words, and takes the maximum of all words for the "
        "document. Its released code takes the maximum of a phrase's words, and BERT's [CLS] "
        "vector for the document.",
    )


def _relevance(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, measure = _Rows(text, trace, focus), trace.values["relevance"]

    def worked(node: int) -> str:
        relevance = trace.relevance[node]
        division = "" if measure == "cosine" else f"1 / {spell(1 / relevance)} = "
        return f"Rᵢ = {division}{spell(relevance)}"

    low, high = (f(trace.relevance, default=0) for f in (min, max))
    return Step(
        "Global relevance: how close is it to the document?",
        "This is the global context of the paper's title. The Manhattan distance adds up how far "
        "a phrase's vector is from the document's in each of its numbers. The smaller that "
        "distance, the more relevant the phrase.",
        Bars(rows.labels, {"relevance": trace.relevance[rows.nodes]}, "Relevance R"),
        caption=f"{rows.caption} On this text R runs from {spell(low, 3)} to {spell(high, 3)}.",
        equations=[_RELEVANCE_EQUATIONS[measure]],
        worked=_for_best_node(trace, worked),
        parameters=["relevance", "use_global"],
        note="" if trace.values["use_global"] else "The global part is off, so R is not used.",
    )


def _similarity(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, nodes, theta = _Rows(text, trace, focus), trace.nodes, trace.threshold
    (lowest, highest), is_released = nodes.edge_range, trace.values["variant"] == "released"
    edges = equations.edge_weights(nodes.vectors[rows.nodes], slice(0, None))
    above = np.maximum(edges - np.float32(theta), 0)
    origin = r"\min e + " if is_released else ""
    kept, pairs = int((np.triu(above) > 0).sum()), len(above) * (len(above) - 1) // 2

    def worked(node: int) -> str:
        low = spell(lowest) if lowest >= 0 else f"({spell(lowest)})"
        own, start = nodes.edges_of(node), f"{spell(lowest)} + " if is_released else ""
        return (
            f"θ = {start}{trace.values['beta']:g} × ({spell(highest)} − {low}) = "
            f"{spell(theta)}\nIt keeps {(own > np.float32(theta)).sum():,} of its "
            f"{(~np.isnan(own)).sum():,} edges."
        )

    return Step(
        "Edges between similar phrases, cut by β",
        "Now the local context. Every two nodes are joined by an edge, whose weight is the dot "
        "product of their vectors: the more alike, the heavier. β sets a threshold θ, which cuts "
        "the lighter edges as noise, and the others count only by what they have above it.",
        Matrix(
            rows.labels, above, f"{kept:,} of these {pairs:,} edges are above θ = {spell(theta)}",
            largest=(highest - lowest) / 2, zero="cut by β",
        ),
        caption=f"{rows.caption} The columns are the same nodes, and a cell is their edge, less θ.",
        equations=[
            r"e_{ij} = H_i^\top H_j \tag{in Eq. 4}",
            rf"\theta = {origin}\beta\,(\max e - \min e) \tag{{for Eq. 7}}",
        ],
        worked=_for_best_node(trace, worked),
        parameters=["beta", "variant"],
        note="The paper counts θ from zero, and its released code from the lightest edge. So the "
        "same β gives each variant another threshold.",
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
        "Writers put what matters at a text's boundaries, its start and its end. So each node gets "
        "a distance d from the nearer one, and a low d will help it in the next step. α scales the "
        "distance from the end: below 1 it favours the end, and above 1 the start.",
        Lines(
            nodes, {"d": trace.boundary[nodes]}, "Distance from a boundary, d",
            x_labels=[labels.get(node, "") for node in nodes], y_range=(0, 0.8 * count),
            marks={"deepest inside": peak} if alpha else {},
        ),
        caption="The text runs from left to right. Nodes left of the peak are measured from the "
        "start, and the others from the end.",
        equations=[r"d(i) = \min(i,\ \alpha\,(n - i)) \tag{Eq. 5}"],
        worked=_for_best_node(trace, worked),
        parameters=["alpha"],
        note="Section 3.4.2 of the paper reads α the other way round. We follow its equation.",
    )  # fmt: skip


def _centrality(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, lambda_ = _Rows(text, trace, focus), trace.values["lambda"]

    def two_sums(node: int) -> tuple[float, float]:
        in_full = float(trace.support_of(node, 0).sum())
        return in_full, max(float(trace.support_of(node, 1).sum()) - in_full, 0)

    def worked(node: int) -> str:
        full, rest = two_sums(node)
        return f"Cᵢ = {spell(full)} + {lambda_:g} × {spell(rest)} = {spell(full + lambda_ * rest)}"

    full, rest = np.array([two_sums(node) for node in rows.nodes.tolist()]).reshape(-1, 2).T
    series = {
        "from nodes further inside": full,
        "from the others, × λ": lambda_ * rest,
        "lost to λ": (1 - lambda_) * rest,
    }
    return Step(
        "Centrality: add up the edges, weighed by λ",
        "A node is central if many others are like it, so its edges are added up. Each edge counts "
        "in full for whichever of its two nodes is nearer a boundary. For the one further inside "
        "it counts only λ times, so a low λ drains the middle of the text.",
        Bars(rows.labels, series, "Centrality C", lost="lost to λ"),
        caption=rows.caption,
        equations=[
            r"C_i = \sum_{d(i) < d(j)} \max(e_{ij} - \theta, 0)",
            r"\quad + \lambda \sum_{d(i) \ge d(j)} \max(e_{ij} - \theta, 0) \tag{Eqs. 6, 7}",
        ],
        worked=_for_best_node(trace, worked),
        parameters=["lambda", "use_local"],
        note="" if trace.values["use_local"] else _LOCAL_IS_OFF,
    )


def _position(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows, weights = _Rows(text, trace, focus), equations.position_weight(len(trace.scores))

    def worked(node: int) -> str:
        total = np.e / weights[0]
        return f"p̂ᵢ = exp(1 / {node + 1}) / {spell(total)} = {spell(weights[node])}"

    is_used = "position weight" in trace.factors
    return Step(
        "A head start for the first phrases",
        "Titles and first sentences tend to name the subject. Each node gets one over its place "
        "in the text, and a softmax turns those into weights that add up to 1. Only the first few "
        "nodes gain much.",
        Bars(rows.labels, {"position weight": weights[rows.nodes]}, "Position weight p̂"),
        caption=rows.caption,
        equations=[r"\hat p_i = \frac{\exp(1 / (i + 1))}{\sum_k \exp(1 / (k + 1))} \tag{Eq. 8}"],
        worked=_for_best_node(trace, worked),
        parameters=["position_weight"],
        note="" if is_used else "This weight is switched off, so it does not reach the score.",
    )


def _product(text: Text, trace: JointTrace, focus: Focus) -> Step:
    rows = _Rows(text, trace, focus)
    columns = {n.removesuffix(" weight"): each[rows.nodes] for n, each in trace.factors.items()}

    def worked(node: int) -> str:
        factors = " × ".join(spell(factor[node]) for factor in trace.factors.values())
        return f"Sᵢ = {factors} = {spell(trace.scores[node], 3)}"

    return Step(
        "Multiply global and local",
        "A node's score is its relevance times its centrality times its position weight. In a "
        "product, the factor that differs most between the nodes decides their order. A phrase "
        "that occurs more than once takes the score of its best node.",
        Bars(rows.labels, columns | {"score": trace.scores[rows.nodes]}, side_by_side=True),
        caption=f"{rows.caption} Each column has its own scale, from zero.",
        equations=[r"\hat C_i = \hat p_i\, C_i \tag{Eq. 9}", r"S_i = R_i\, \hat C_i \tag{Eq. 10}"],
        worked=_for_best_node(trace, worked),
    )


def experiments(text: Text) -> list[Experiment]:
    last_sentence = text.sentence_of[max(found[-1][0] for found in text.occurrences)]

    def reaches_the_end(order: list[int]) -> bool:
        starts = (start for phrase in order[:3] for start, _ in text.occurrences[phrase])
        return any(text.sentence_of[start] == last_sentence for start in starts)

    return [
        Experiment(
            "Set λ to 0, and raise α to 3",
            [{"lambda": 0, "alpha": 3}],
            "A node now gets support only from nodes further inside, and α puts the deepest point "
            "three quarters of the way through. That favours the opening and the very end.",
        ),
        Experiment(
            "Set λ to 0, and lower α from 3 until the last sentence has a phrase in the top three",
            [{"lambda": 0, "alpha": alpha} for alpha in (3, 2, 1.5, 1, 0.5, 0.25, 0.1, 0.05)],
            "The lower α is, the nearer to a boundary the phrases at the end count.",
            goal=reaches_the_end,
        ),
        Experiment(
            "Raise β to 0.7",
            [{"beta": 0.7}],
            "Only the heaviest edges are left, and those tend to join a phrase to its own repeats "
            "and near-synonyms.",
        ),
        Experiment(
            "Set β to 0 and λ to 1",
            [{"beta": 0, "lambda": 1}],
            "No edge is weighed by its place now, so α does nothing. This is close to the plain "
            "degree centrality of Eq. 4, which the paper sets out to improve.",
        ),
    ]
