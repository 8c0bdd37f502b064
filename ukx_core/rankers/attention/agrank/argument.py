"""Why Ding and Luo wrote their paper, and experiments that question it."""

import numpy as np

from ukx_core.rankers.attention.agrank.trace import AgrankTrace
from ukx_core.rankers.interface import Experiment, Links, Step, Text
from ukx_core.rankers.interface.steps import Argument, SourcePaper

PAPER = SourcePaper(
    question="Can attention within sentences say what a whole text is about?",
    citation="Ding and Luo, AACL 2022",
    address="https://aclanthology.org/2022.aacl-main.19/",
    simpler="Attention alone",
    without_idea={"document_node": False, "sentence_nodes": False},
)
_MOST_SENTENCES = 6


def tell(text: Text, trace: AgrankTrace, argument: Argument) -> Step:
    focus, example, count = argument.focus, argument.example, len(text.phrases)
    heaviest = 1.5 * trace.phrase_edges.weights.max(initial=0)
    if not argument.has_idea:
        first_sentences = (text.sentence_of[text.occurrences[p][0][0]] for p in focus.phrases)
        return Step(
            "The problem: attention never leaves a sentence",
            "BERT's attention links the phrases of a sentence, and PageRank can rank them by those "
            "links. But such a graph knows nothing of what the whole text is about.",
            Links(
                focus.labels, trace.among(focus.phrases, trace.phrase_edges),
                "Only phrases that share a sentence are linked", heaviest=heaviest,
                notes=[f"S{number + 1}" for number in first_sentences],
            ),
            caption="A line's width is its weight. The margin gives each phrase's first sentence.",
        )  # fmt: skip

    edges = trace.sentence_edges
    own = np.flatnonzero(edges.sources == example)
    strongest = own[np.argsort(-edges.weights[own])[:_MOST_SENTENCES]]
    sentences = np.sort(edges.targets[strongest]).tolist()
    nodes = [*focus.phrases, len(trace.present) - 1, *sentences]
    weights = trace.among(nodes, trace.phrase_edges, trace.document_edges, edges)
    # With the new edges of every phrase, none could be made out.
    weights[: len(focus.phrases), len(focus.phrases) :] *= np.equal(focus.phrases, example)[:, None]
    return Step(
        "The idea: add nodes for the text and its sentences",
        "Ding and Luo add a node for the whole document and one for each sentence, and link them "
        "to the phrases by meaning. Score can now flow from anywhere in the text to a phrase that "
        "fits it.",
        Links(
            focus.labels, weights, "The new edges of one phrase", heaviest=heaviest,
            context=["Document", *(f"S{node - count + 1}" for node in sentences)],
        ),
        caption="The paper's section 2.2, for this text. Every phrase gets such edges.",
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
