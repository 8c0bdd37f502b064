"""The steps of `agrank`, told with the values of its trace."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.attention.agrank import equations
from ukx_core.rankers.attention.agrank.attention_step import attention_step
from ukx_core.rankers.attention.agrank.equations import Edges
from ukx_core.rankers.attention.agrank.trace import AgrankTrace
from ukx_core.rankers.interface import Bars, Experiment, Focus, Links, Matrix, Step, Text
from ukx_core.rankers.interface.steps import COLLECTION, spell
from ukx_core.rankers.maths import Array

_MAX_SENTENCES = 20
_ROUNDS_SHOWN = (0, 1, 2, 3, 4, 6)
_GRAPH_CAPTION = "The phrases stand in the order of the text, and a line's width is its weight."


def steps(text: Text, trace: AgrankTrace) -> list[Callable[[Focus], Step]]:
    told = (attention_step, _graph, _boost, _document, _sentences, _pagerank, _filter)
    return [partial(step, text, trace) for step in told]


def _among(trace: AgrankTrace, nodes: Sequence[int], *kinds: Edges) -> Array:
    """Return the weights between these nodes, as a symmetric matrix."""
    row_of = np.full(len(trace.present), -1)
    row_of[nodes] = np.arange(len(nodes))
    matrix = np.zeros((len(nodes), len(nodes)))
    for sources, targets, weights in kinds:
        shown = (row_of[sources] >= 0) & (row_of[targets] >= 0)
        matrix[row_of[sources[shown]], row_of[targets[shown]]] = weights[shown]
    return np.asarray(matrix + matrix.T)


def _unboosted(trace: AgrankTrace) -> Edges:
    return Edges(*(column[trace.is_strong] for column in trace.features.attention))


def _for_node(trace: AgrankTrace, worked: Callable[[int], str]) -> Callable[[int], str]:
    def of_phrase(phrase: int) -> str:
        is_node = trace.present[phrase]
        return worked(phrase) if is_node else f"It is no node, because {trace.removed[phrase]}."

    return of_phrase


def _for_one_edge(
    text: Text, trace: AgrankTrace, which: str, merit: Array, worked: Callable[[int], str]
) -> Callable[[int], str]:
    """Follow a phrase by its edge of most `merit`. `worked` gets its row among the kept edges."""
    sources, targets, _ = trace.phrase_edges

    def of_phrase(phrase: int) -> str:
        own = np.flatnonzero((sources == phrase) | (targets == phrase))
        if not len(own):
            return "It has no edge to another phrase."
        edge = own[merit[own].argmax()]
        other = text.phrases[sources[edge] + targets[edge] - phrase]
        return f"Its {which} edge leads to “{other}”.\n{worked(edge)}"

    return _for_node(trace, of_phrase)


def _graph(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    pairs, edges, attention = trace.features.pairs, _unboosted(trace), trace.features.attention

    def worked(edge: int) -> str:
        own = (pairs.source == edges.sources[edge]) & (pairs.target == edges.targets[edge])
        both = [(a, v - a) for a, v in zip(pairs.forward[own], pairs.weight[own], strict=True)]
        terms = [f"({spell(there)} + {spell(back)})" for there, back in both[:3]]
        more = " + …" if len(both) > len(terms) else ""
        return f"v = {' + '.join(terms)}{more} = {spell(edges.weights[edge])}"

    return Step(
        "The candidate graph",
        "Each phrase is one node, however often it occurs. Two phrases that share a sentence get "
        "an edge, whose weight is the attention between them, in both directions and over all "
        "such sentences. The lightest edges are then cut.",
        Links(
            focus.labels, _among(trace, focus.phrases, edges),
            f"{len(edges.weights):,} of the text's {len(attention.weights):,} edges are kept",
            heaviest=_among(trace, focus.phrases, attention).max(),
        ),
        caption=f"{_GRAPH_CAPTION} A phrase that comes back reaches into other sentences.",
        equations=[
            r"v(c_1, c_2) = \sum_s (v_s\langle c_1, c_2\rangle + v_s\langle c_2, c_1\rangle)"
            r"\tag{Eq. 3}"
        ],
        worked=_for_one_edge(text, trace, "heaviest", edges.weights, worked),
        parameters=["edge_percentile"],
    )  # fmt: skip


def _boost(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    before, after = _unboosted(trace), trace.phrase_edges
    k = trace.values["k"] if trace.values["position_boost"] else 0
    first_sentences = trace.features.first_sentence[trace.is_strong]

    def worked(edge: int) -> str:
        sentence, weight = int(first_sentences[edge]), spell(before.weights[edge])
        if sentence >= k:
            return f"They do not meet in the first {k} sentences, so v stays {weight}."
        return f"v = {weight} × (1 + ({k} − {sentence}) / 10)² = {spell(after.weights[edge])}"

    opening = [text.sentence_of[text.occurrences[phrase][0][0]] for phrase in focus.phrases]
    notes = [
        f"S{own + 1} × {equations.boost(np.array(own), k):.2f}" if own != previous else ""
        for previous, own in itertools.pairwise([-1, *opening])
    ]
    return Step(
        "Early sentences are boosted, as far as k",
        "The first sentences tend to sum a text up. An edge grows if its two phrases first meet in "
        "one of the first k sentences, and the earlier they meet, the more it grows. So k sets "
        "both how far the boost reaches and how strong it is.",
        Links(
            focus.labels, _among(trace, focus.phrases, after), f"The edges at k = {k}",
            heaviest=4 * _among(trace, focus.phrases, before).max(), notes=notes,
        ),
        caption=f"{_GRAPH_CAPTION} The margin gives each sentence's boost, beside its first new "
        "phrase. The equation counts sentences from 0.",
        equations=[
            r"v \leftarrow v\,[1 + (k - i_s) / 10]^2 \quad \text{if } i_s < k \tag{Eq. 4}"
        ],
        worked=_for_one_edge(text, trace, "earliest", -first_sentences, worked),
        parameters=["k", "position_boost"],
        note="As in the released code, a phrase also counts as met where a longer one contains it.",
    )  # fmt: skip


def _document(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    alpha_d, is_on = trace.values["alpha_d"], trace.values["document_node"]
    weights = _among(
        trace, [*focus.phrases, len(trace.present) - 1], trace.phrase_edges, trace.document_edges
    )

    def worked(phrase: int) -> str:
        cosine = trace.features.document_cosines[phrase]
        if not is_on or cosine <= 0:
            return "It has no edge to the document."
        return f"v(d, c) = {spell(cosine)} × {alpha_d:g} = {spell(cosine * alpha_d)}"

    return Step(
        "A node for the whole document",
        "Attention never leaves a sentence, so the graph knows nothing of the text as a whole. One "
        "more node, made of all the candidates, is linked to each phrase by the cosine of their "
        "BERT vectors. α_d scales these edges against the others.",
        Links(
            focus.labels, weights, f"The document's edges at α_d = {alpha_d:g}",
            context=["Document"], heaviest=3 * weights[:-1, :-1].max(),
        ),
        caption=_GRAPH_CAPTION,
        equations=[r"v(d, c) = \cos(e_c, e_d) \times \alpha_d \tag{Eq. 5}"],
        worked=_for_node(trace, worked),
        parameters=["alpha_d", "document_node"],
        note="The paper sets α_d to the mean number of sentences in a dataset's documents.",
    )  # fmt: skip


def _sentences(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    count, edges, is_on = len(text.phrases), trace.sentence_edges, trace.values["sentence_nodes"]
    sentences = range(min(len(text.sentences), _MAX_SENTENCES))
    labels, names = focus.labels, [f"S{number + 1}" for number in sentences]
    weights = _among(trace, [*focus.phrases, *(count + number for number in sentences)], edges)
    title = "Sentence nodes are switched off"
    if is_on:
        possible = len(trace.features.sentence_cosines) * int(trace.present[:count].sum())
        title = (
            f"{len(edges.weights):,} of {possible:,} edges have a cosine of "
            f"{trace.sentence_threshold:.3f} or more"
        )

    def worked(phrase: int) -> str:
        if not is_on:
            return "It has no edge to a sentence."
        cosines = trace.features.sentence_cosines[:, phrase]
        return (
            f"Its nearest sentence is S{cosines.argmax() + 1}: v(s, c) = {spell(cosines.max())}\n"
            f"The cut is at {spell(trace.sentence_threshold)}, so it keeps "
            f"{(edges.sources == phrase).sum():,} of its {len(cosines):,} edges to sentences."
        )

    table = weights[: len(labels), len(labels) :]
    first_only = f" Only the first {len(names)} sentences are drawn."
    return Step(
        "A node for each sentence, pruned by pₛ",
        "Each sentence becomes a node too, linked by the same cosine to every phrase of the text, "
        "not only to its own. Most of these edges say little. pₛ is the percentage of them that is "
        "cut, the lightest first, so only the pairs that are closest in meaning keep theirs.",
        {
            "As a graph": Links(labels, weights, title, context=names, heaviest=6),
            "As a table": Matrix(labels, table, title, columns=names, largest=1, zero="no edge"),
        },
        caption="Only the edges to sentences are drawn."
        + (first_only if len(names) < len(text.sentences) else ""),
        equations=[
            r"v(s, c) = \cos(e_c, e_s) \tag{Eq. 6}",
            r"\text{cut if } v(s, c) < \text{percentile } p_s \text{ of them all}",
        ],
        worked=_for_node(trace, worked),
        parameters=["p_s", "sentence_nodes"],
        note="" if is_on else "The paper leaves them out for full papers, and so does the default.",
    )


def _pagerank(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    count, delta, labels = len(text.phrases), trace.values["delta"], focus.labels
    start = equations.even_start(trace.present)
    rounds = itertools.islice(
        maths.pagerank_rounds(trace.weights, delta, start), _ROUNDS_SHOWN[-1] + 1
    )
    shown = {n: ranks for n, (ranks, _, _) in enumerate(rounds) if n in _ROUNDS_SHOWN}
    longest = max(ranks[focus.phrases].max() for ranks in (*shown.values(), trace.ranks))

    def title(when: str, ranks: Array) -> str:
        sentences, document = ranks[count:-1].sum(), ranks[-1]
        return f"{when}, the sentences hold {sentences:.0%} and the document {document:.0%}"

    pictures = {
        str(number or "Start"): Bars(
            labels, {"PageRank": ranks[focus.phrases]},
            title(f"After round {number}" if number else "At the start", ranks), longest=longest,
            notes=[""] * len(labels),
        )
        for number, ranks in shown.items()
    }  # fmt: skip
    parts = {name: part[focus.phrases] for name, part in trace.arriving.items()}
    pictures["Settled"] = Bars(labels, parts, title("In the end", trace.ranks), longest=longest)

    def worked(phrase: int) -> str:
        terms = [part[phrase] for part in trace.arriving.values()]
        named = (f"{spell(term)} {name}" for name, term in zip(parts, terms, strict=True))
        return "PR(c) = " + "\n+ ".join(named) + f" = {spell(sum(terms), 3)}"

    return Step(
        "PageRank, round by round",
        "All nodes start with an equal share of the score. In each round every node hands the "
        "fraction δ of its score to its neighbours, more along heavier edges, and the rest is "
        "spread evenly. Score gathers at phrases that well-linked nodes are linked to, until "
        "nothing moves any more.",
        pictures,
        caption="The bars are the phrases' shares of the score. All rounds have one scale.",
        equations=[
            r"\text{PR}(c) = \frac{1 - \delta}{N} + \delta \sum_n \text{PR}(n)"
            r"\frac{v(n, c)}{\sum_m v(n, m)}\tag{for Eq. 7}"
        ],
        worked=_for_node(trace, worked),
        parameters=["delta"],
        note="The printed Eq. 7 squares each weight and does not divide by their sum, so it need "
        "not settle. The released code runs ordinary weighted PageRank, as here.",
        plays=True,
    )


def _filter(text: Text, trace: AgrankTrace, focus: Focus) -> Step:
    collection, found, limit = text.collection, text.document_frequency, trace.values["df_theta"]
    ranks = trace.ranks[focus.phrases]
    is_removed = np.array([phrase in trace.removed for phrase in focus.phrases])
    notes = [
        f"df {found[phrase]}{', removed' if removed else ''}" if collection else ""
        for phrase, removed in zip(focus.phrases, is_removed, strict=True)
    ]

    def worked(phrase: int) -> str:
        if collection is None:
            return "There is no collection to count in, so it stays."
        verdict = (
            f"≥ {limit}, so it leaves" if found[phrase] >= limit else f"< {limit}, so it stays"
        )
        return f"It is in df = {found[phrase]:,} of {collection.size:,} documents.\ndf {verdict}."

    return Step(
        "Phrases that are common everywhere leave",
        "The sentence and document nodes have done their work, and are not ranked. A phrase that "
        "turns up in df_θ or more documents of a collection, such as “results” in abstracts, says "
        "little about this one and leaves too. The very commonest, past the elbow of the curve of "
        "all counts, were never made nodes.",
        Bars(
            focus.labels, {"stays": ranks * ~is_removed, "removed": ranks * is_removed},
            "PageRank", lost="removed", notes=notes if collection else (),
        ),
        caption=f"df is counted on {collection.size:,} documents." if collection else "",
        equations=[r"\text{rank } c \text{ only if } \text{df}(c) < \text{df}_\theta \tag{§ 2.3}"],
        worked=_for_node(trace, worked),
        parameters=[COLLECTION, "df_theta", "elbow"] if collection else [COLLECTION],
    )  # fmt: skip


def experiments() -> list[Experiment]:
    return [
        Experiment(
            "Set k to 0",
            [{"k": 0}],
            "Without the boost, an edge in the last sentence counts as much as one in the first.",
        ),
        Experiment(
            "Set pₛ to 100 and α_d to 0",
            [{"p_s": 100, "alpha_d": 0}],
            "That takes away nearly all that the paper adds to the graph, and leaves attention. "
            "Phrases that share many sentences with others gain.",
        ),
        Experiment(
            "Raise α_d to 500",
            [{"alpha_d": 500}],
            "A phrase now gets most of its score from the document node, so what counts is how "
            "close it is to the document in meaning.",
        ),
        Experiment(
            "Lower δ to 0.05",
            [{"delta": 0.05}],
            "Little score follows the edges now. The scores are almost level, and only a phrase's "
            "direct neighbours tell them apart.",
        ),
    ]
