"""What `agrank` prepares for a text, and the intermediate values of one ranking."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ukx_core.rankers.attention.agrank.equations import Edges, PairAttention
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array
from ukx_core.rankers.variants import Replaced

# Every sentence is compared with every phrase. A full paper has about 400,000 such pairs.
MAX_SENTENCE_PAIRS = 10_000_000


@dataclass(frozen=True, eq=False)
class AgrankFeatures:
    """The parts of the graph that no slider changes. All vectors have length one."""

    pairs: PairAttention
    attention: Edges
    first_sentence: Array
    is_too_long: Array
    phrase_vectors: Array
    sentence_vectors: Array
    document_vector: Array

    @cached_property
    def document_cosines(self) -> Array:
        return np.asarray(self.phrase_vectors @ self.document_vector)

    @cached_property
    def sentence_cosines(self) -> Array:
        """Compare sentences with phrases on demand, because long texts do without by default."""
        linked = MAX_SENTENCE_PAIRS // len(self.phrase_vectors)
        return np.asarray(self.sentence_vectors[:linked] @ self.phrase_vectors.T)


@dataclass(frozen=True)
class AgrankTrace:
    values: Values
    features: AgrankFeatures
    replaced: Replaced
    present: Array
    """It says which phrases, which sentences and whether the document are nodes."""
    is_strong: Array
    """It says which of `features.attention` are kept. `phrase_edges` holds those, boosted."""
    phrase_edges: Edges
    document_edges: Edges
    sentence_threshold: float
    sentence_edges: Edges
    weights: Any
    """The matrix of all edges, which is sparse if the graph is large."""
    sent: Array
    """Each node sends this much of the paper's PageRank along one unit of weight."""
    arriving: dict[str, Array]
    """Each node's PageRank, split by where it comes from."""
    removed: dict[int, str]
    phrase_attention: Callable[[Array, Array], Array]

    @cached_property
    def ranks(self) -> Array:
        return np.asarray(np.sum(list(self.arriving.values()), axis=0))

    @cached_property
    def unboosted_edges(self) -> Edges:
        return Edges(*(column[self.is_strong] for column in self.features.attention))

    def among(self, nodes: Sequence[int], *kinds: Edges) -> Array:
        """Return the weights of these kinds of edges between some nodes, as a symmetric matrix."""
        row_of = np.full(len(self.present), -1)
        row_of[nodes] = np.arange(len(nodes))
        matrix = np.zeros((len(nodes), len(nodes)))
        for sources, targets, weights in kinds:
            shown = (row_of[sources] >= 0) & (row_of[targets] >= 0)
            matrix[row_of[sources[shown]], row_of[targets[shown]]] = weights[shown]
        return np.asarray(matrix + matrix.T)

    def for_nodes(self, worked: Callable[[int], str]) -> Callable[[int], str]:
        """Wrap a step's box, so that a phrase which is no node says so."""

        def of_phrase(phrase: int) -> str:
            is_node = self.present[phrase]
            return worked(phrase) if is_node else f"It is no node, because {self.removed[phrase]}."

        return of_phrase
