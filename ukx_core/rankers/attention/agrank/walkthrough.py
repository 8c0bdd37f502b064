"""The steps of `agrank`, told with the values of its trace.

Each number in a box comes from an earlier box, or from that step's picture.
"""

import itertools
from collections.abc import Callable
from functools import partial

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.attention.agrank import equations
from ukx_core.rankers.attention.agrank.attention_step import (
    NO_PARTNER,
    FollowedEdge,
    attention_step,
    followed_edge,
)
from ukx_core.rankers.attention.agrank.filter_step import filter_step
from ukx_core.rankers.attention.agrank.trace import AgrankTrace
from ukx_core.rankers.interface import Bars, Focus, Links, Matrix, Step, Text
from ukx_core.rankers.interface.steps import spell
from ukx_core.rankers.maths import Array
from ukx_core.rankers.variants import retold

_Teller = Callable[[Text, AgrankTrace, Focus], Step]
_MAX_SENTENCES = 12
_ROUNDS_SHOWN = (0, 1, 2, 4)
_GRAPH_CAPTION = "The phrases stand in the order of the text, and a line's width is its weight."


def steps(text: Text, trace: AgrankTrace) -> list[Callable[[Focus], Step]]:
    def tell(step: _Teller, methods: list[str], focus: Focus) -> Step:
        told = step(text, trace, focus)
        return retold(told, trace.replaced, methods, told.worked)

    return [
        partial(tell, attention_step, ["phrase_attention"]),
        partial(tell, _graph, []),
        partial(tell, _boost, ["boost"]),
        partial(tell, _document, ["document_weights"]),
        partial(tell, _sentences, ["sentence_weights"]),
        partial(tell, _own_scoring if "pagerank" in trace.replaced else _pagerank, ["pagerank"]),
        partial(tell, filter_step, ["prune", "too_common"]),
    ]


def _scale(trace: AgrankTrace, focus: Focus) -> float:
    """All graphs share one scale of widths, so that a boosted line looks wider."""
    return float(2.5 * trace.among(focus.phrases, trace.features.attention).max())


def _along_its_edge(
    trace: AgrankTrace, focus: Focus, worked: Callable[[FollowedEdge], str]
) -> Callable[[int], str]:
    def of_phrase(phrase: int) -> str:
        edge = followed_edge(trace, focus, phrase)
        return NO_PARTNER if edge is None else worked(edge)

    return trace.for_nodes(of_phrase)


def _boosted(trace: AgrankTrace, edge: FollowedEdge) -> float:
    return float(trace.phrase_edges.weights[trace.is_strong[: edge.row].sum()])


def _graph(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    kept, attention = trace.unboosted_edges, trace.features.attention

    def worked(edge: FollowedEdge) -> str:
        here, weight = edge.paid + edge.received, attention.weights[edge.row]
        said = f"v = {spell(edge.paid)} + {spell(edge.received)} = {spell(here)}"
        if not trace.is_strong[edge.row]:
            return f"{said}\nThis edge is among the lightest, and is cut."
        if np.isclose(here, weight):
            return said
        return f"{said}\nWith the other sentences that hold both, v is {spell(weight)}."

    return Step(
        "The candidate graph",
        "Each phrase is one node, and two phrases that share a sentence get an edge. Its weight is "
        "the attention between them, in both directions and over all such sentences.\nThe "
        "lightest edges are then cut.",
        Links(
            focus.labels, trace.among(focus.phrases, kept),
            f"{len(kept.weights):,} of the text's {len(attention.weights):,} edges are kept",
            heaviest=_scale(trace, focus),
        ),
        caption=_GRAPH_CAPTION,
        equations=[
            r"v(c_1, c_2) = \sum_s (v_s\langle c_1, c_2\rangle + v_s\langle c_2, c_1\rangle)"
            r"\tag{Eq. 3}"
        ],
        worked=_along_its_edge(trace, focus, worked),
        parameters=["edge_percentile"],
        short_title="Candidate graph",
    )  # fmt: skip


def _boost(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    k, is_on = trace.values["k"], trace.values["position_boost"]

    def worked(edge: FollowedEdge) -> str:
        if not trace.is_strong[edge.row]:
            return "The edge was cut, so there is nothing to boost."
        sentence = int(trace.features.first_sentence[edge.row])
        weight = spell(trace.features.attention.weights[edge.row])
        if not is_on:
            return f"The boost is off, so v stays {weight}."
        if "boost" in trace.replaced:
            return f"v goes from {weight} to {spell(_boosted(trace, edge))}."
        if sentence >= k:
            return f"They do not meet in the first {k} sentences, so v stays {weight}."
        return (
            f"They first meet in S{sentence + 1}, so iₛ is {sentence}.\n"
            f"v = {weight} × (1 + ({k} − {sentence}) / 10)² = {spell(_boosted(trace, edge))}"
        )

    opening = [text.sentence_of[text.occurrences[phrase][0][0]] for phrase in focus.phrases]
    notes = [
        f"S{own + 1} × {equations.boost(np.array(own), k if is_on else 0):.2f}"
        if own != previous and "boost" not in trace.replaced
        else ""
        for previous, own in itertools.pairwise([-1, *opening])
    ]
    return Step(
        "Early sentences are boosted, as far as k",
        "The first sentences tend to sum a text up. So an edge grows if its two phrases meet in "
        "one of the first k sentences, and the earlier they meet, the more it grows.",
        Links(
            focus.labels, trace.among(focus.phrases, trace.phrase_edges),
            f"The edges at k = {k}" if is_on else "The edges, with the boost switched off",
            heaviest=_scale(trace, focus), notes=notes,
        ),
        caption="The lines have the last step's scale."
        + ("" if "boost" in trace.replaced else " The margin gives each sentence's boost."),
        equations=[
            r"v \leftarrow v\,[1 + (k - i_s) / 10]^2 \quad \text{if } i_s < k \tag{Eq. 4}"
        ],
        worked=_along_its_edge(trace, focus, worked),
        parameters=["k", "position_boost"],
        note="The equation counts sentences from 0. As in the released code, a phrase also counts "
        "as met where a longer one contains it.",
        short_title="Early boost",
    )  # fmt: skip


def _document(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    alpha_d, is_on = trace.values["alpha_d"], trace.values["document_node"]
    cosines, nodes = trace.features.document_cosines, [*focus.phrases, len(trace.present) - 1]

    def worked(phrase: int) -> str:
        own = trace.document_edges.weights[trace.document_edges.sources == phrase]
        if not len(own):
            return "It has no edge to the document."
        if "document_weights" in trace.replaced:
            return f"v(d, c) is {spell(own[0], 3)}."
        return f"v(d, c) = {spell(cosines[phrase], 3)} × {alpha_d:g} = {spell(own[0], 3)}"

    return Step(
        "A node for the whole document",
        "One more node stands for the whole text, and is linked to each phrase by the cosine of "
        "their vectors. α_d scales these edges against the others.",
        Links(
            focus.labels, trace.among(nodes, trace.phrase_edges, trace.document_edges),
            f"The document's edges at α_d = {alpha_d:g}" if is_on
            else "The document node is switched off",
            context=["Doc."], heaviest=_scale(trace, focus),
            notes=[spell(cosine, 3) for cosine in cosines[focus.phrases]],
        ),
        caption="The margin gives each phrase's cosine with the document.",
        equations=[r"v(d, c) = \cos(e_c, e_d) \times \alpha_d \tag{Eq. 5}"],
        worked=trace.for_nodes(worked),
        parameters=["alpha_d", "document_node"],
        note="The node's vector is read from all candidates in a row. The paper sets α_d to the "
        "mean number of sentences in a dataset's documents.",
        short_title="Document node",
    )  # fmt: skip


def _sentences(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    count, edges, is_on = len(text.phrases), trace.sentence_edges, trace.values["sentence_nodes"]
    sentences, rows = range(min(len(text.sentences), _MAX_SENTENCES)), len(focus.phrases)
    nodes = [*focus.phrases, *(count + number for number in sentences)]
    table, cut = trace.among(nodes, edges)[:rows, rows:], spell(trace.sentence_threshold)
    title = "Sentence nodes are switched off\n "
    if is_on:
        possible = len(trace.features.sentence_cosines) * int(trace.present[:count].sum())
        title = (
            f"{len(edges.weights):,} of the text's {possible:,} edges stay\n"
            f"They have a weight of {cut} or more"
        )

    def worked(phrase: int) -> str:
        own = table[focus.phrases.index(phrase)]
        if not own.any():
            return "It has no edge to any of these sentences."
        return f"Its heaviest edge here leads to S{own.argmax() + 1}: {spell(own.max())} ≥ {cut}"

    first_only = f" Only the first {len(sentences)} sentences are drawn."
    return Step(
        "A node for each sentence, pruned by pₛ",
        "Each sentence becomes a node too, linked by the same cosine to every phrase of the text. "
        "pₛ is the percentage of these edges that is cut, the lightest first.",
        Matrix(
            focus.labels, table, title, columns=[f"S{number + 1}" for number in sentences],
            largest=max(table.max(), 1), zero="no edge",
        ),
        caption="A cell is the edge between a phrase and a sentence."
        + (first_only if len(sentences) < len(text.sentences) else ""),
        equations=[
            r"v(s, c) = \cos(e_c, e_s) \tag{Eq. 6}",
            r"\text{cut if } v(s, c) < \text{percentile } p_s \text{ of them all}",
        ],
        worked=trace.for_nodes(worked),
        parameters=["p_s", "sentence_nodes"],
        note="" if is_on else "The paper leaves them out for full papers, and so does the default.",
        short_title="Sentence nodes",
    )  # fmt: skip


def _pagerank(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    delta, ranks, nodes = trace.values["delta"], trace.ranks, int(trace.present.sum())
    strength = np.asarray(trace.weights.sum(axis=0))
    stranded = float(ranks[strength == 0].sum())

    def worked(phrase: int) -> str:
        lines, edge = [], followed_edge(trace, focus, phrase)
        if edge and trace.is_strong[edge.row]:
            other, weight = edge.partner, _boosted(trace, edge)
            lines.append(
                f"along our edge: {delta:g} × {spell(ranks[other], 3)} × {spell(weight)} / "
                f"{spell(strength[other])} = {spell(trace.sent[other] * weight, 3)}"
            )
        *flows, jump = (part[phrase] for part in trace.arriving.values())
        extra = f" + {delta:g} × {spell(stranded, 3)}" if stranded else ""
        lines.append(f"random jump: (1 − {delta:g}{extra}) / {nodes:,} = {spell(jump, 3)}")
        terms = " + ".join(spell(term, 3) for term in (*flows, jump))
        lines.append(f"all four parts: {terms} = {spell(ranks[phrase], 3)}")
        return "\n".join(lines)

    return Step(
        "PageRank, round by round",
        "In each round every node hands the fraction δ of its score to its neighbours, more along "
        "heavier edges, and the rest is spread evenly. Score gathers at phrases that well-linked "
        "nodes are linked to.",
        _rounds(trace, focus, strength, stranded),
        caption="All rounds have one scale. At the start, the margin adds up each node's edges.",
        equations=[
            r"\text{PR}(c) = \frac{1 - \delta + \delta L}{N} + \delta \sum_n \text{PR}(n)"
            r"\frac{v(n, c)}{\sum_m v(n, m)}\tag{for Eq. 7}"
        ],
        worked=trace.for_nodes(worked),
        parameters=["delta"],
        note="L is the score of the nodes without any edge, which is spread evenly too. The "
        "printed Eq. 7 squares each weight and does not divide by their sum, so it need not "
        "settle. The released code runs ordinary weighted PageRank, as here.",
        plays=True,
        short_title="PageRank",
    )


def _own_scoring(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    return Step(
        "", "", Bars(focus.labels, {"score": trace.ranks[focus.phrases]}, "Score"),
        worked=trace.for_nodes(lambda phrase: f"It gets {spell(trace.ranks[phrase], 3)}."),
        parameters=["delta"], short_title="PageRank",
    )  # fmt: skip


def _rounds(trace: AgrankTrace, focus: Focus, strength: Array, stranded: float) -> dict[str, Bars]:
    start = equations.even_start(trace.present)
    rounds = maths.pagerank_rounds(trace.weights, trace.values["delta"], start)
    shown = {
        n: ranks for n, (ranks, _, _) in zip(range(_ROUNDS_SHOWN[-1] + 1), rounds, strict=False)
    }
    longest = max(ranks[focus.phrases].max() for ranks in (*shown.values(), trace.ranks))

    def bars(title: str, ranks: Array, notes: list[str]) -> Bars:
        series = {"PageRank": ranks[focus.phrases]}
        return Bars(focus.labels, series, title, longest=longest, notes=notes)

    title = f"At the start, N = {int(trace.present.sum()):,} nodes have equal shares"
    pictures = {"Start": bars(title, start, [f"Σv {spell(v)}" for v in strength[focus.phrases]])}
    for number in _ROUNDS_SHOWN[1:]:
        unlabelled = [""] * len(focus.phrases)
        pictures[str(number)] = bars(f"After round {number}", shown[number], unlabelled)
    parts = {name: part[focus.phrases] for name, part in trace.arriving.items()}
    title = f"In the end, nodes without an edge hold L = {spell(stranded, 3)}"
    pictures["Settled"] = Bars(
        focus.labels, parts, title if stranded else "In the end", longest=longest
    )
    return pictures
