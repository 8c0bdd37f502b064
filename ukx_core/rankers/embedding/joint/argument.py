"""Why Liang et al. wrote their paper, and experiments that question it."""

import numpy as np

from ukx_core.rankers.embedding.joint.trace import JointTrace
from ukx_core.rankers.interface import Experiment, Step, Text
from ukx_core.rankers.interface.pictures import Circles
from ukx_core.rankers.interface.steps import Argument, SourcePaper

PAPER = SourcePaper(
    question="Is a keyphrase just the phrase that is closest to the whole text?",
    citation="Liang, Wu, Li and Li, EMNLP 2021",
    address="https://aclanthology.org/2021.emnlp-main.14/",
    simpler="Closeness alone",
    without_idea={"use_local": False},
)
_MOST_CLUSTERS = 3


def tell(text: Text, trace: JointTrace, argument: Argument) -> Step:
    others = [p for p in argument.focus.phrases if p not in argument.leaders]
    clusters = [[text.phrases[phrase] for phrase in own] for own in _clusters(trace, others)]
    near = [text.phrases[phrase] for phrase in argument.leaders]
    caption = (
        f"The paper's Figure 1, for this text. The pink circle holds the {len(near)} phrases whose "
        "vectors are nearest the document's."
    )
    if not argument.has_idea:
        return Step(
            "The problem: closeness misses a text's topics",
            "Earlier methods turn each phrase and the whole text into vectors, and pick the "
            "closest phrases. But a text has several topics, and a phrase at the heart of one can "
            "be far from the whole.",
            Circles("document", near, clusters, "What closeness alone picks", has_rings=False),
            caption=caption,
        )
    return Step(
        "The idea: ask the other phrases too",
        "Phrases about one topic are alike, and form a cluster. So Liang et al. also reward a "
        "phrase for being like many others, most of all near the text's start or end.",
        Circles("document", near, clusters, "The clusters outside the circle", has_rings=True),
        caption=f"{caption} The blue rings group the others by their vectors.",
    )


def _clusters(trace: JointTrace, phrases: list[int]) -> list[list[int]]:
    """Group the phrases that were read by the angles between their vectors."""
    from scipy.cluster import hierarchy

    read = [phrase for phrase in phrases if trace.best_node[phrase] >= 0]
    if len(read) < 4:
        return [read] if read else []
    # The first occurrence does not depend on the scores, so both slides get the same clusters.
    first = [np.flatnonzero(trace.nodes.phrase == phrase)[0] for phrase in read]
    tree = hierarchy.linkage(trace.nodes.vectors[first], "complete", metric="cosine")
    count = min(len(read) // 2, _MOST_CLUSTERS)
    cluster_of = hierarchy.cut_tree(tree, count)[:, 0]
    return [np.array(read)[cluster_of == number].tolist() for number in range(count)]


def experiments() -> list[Experiment]:
    return [
        Experiment(
            "Set λ to 0, and raise α to 3",
            [{"lambda": 0, "alpha": 3}],
            "A node now gets support only from nodes further inside, and α puts the deepest point "
            "three quarters of the way through. That favours the opening and the very end.",
        ),
        Experiment(
            "Set λ to 0, and lower α to 0.05",
            [{"lambda": 0, "alpha": 0.05}],
            "The deepest point is now just after the start. So the later a phrase stands, the more "
            "nodes support it.",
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
