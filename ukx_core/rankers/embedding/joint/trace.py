"""The intermediate values of one ranking by `joint`."""

from dataclasses import dataclass

import numpy as np

from ukx_core.rankers.embedding.joint import equations
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array


@dataclass(frozen=True)
class JointTrace:
    """The arrays follow the nodes, except `best_node`."""

    values: Values
    nodes: equations.Nodes
    pooling: str
    """It names the one of `nodes.document_vectors` that is used."""
    relevance: Array
    boundary: Array
    threshold: float
    centrality: Array
    position_weight: Array
    factors: dict[str, Array]
    """It holds those of relevance, centrality and position weight that are switched on."""
    scores: Array
    best_node: Array
    """This node gives each phrase its score. A phrase that was not read has -1."""

    @property
    def document_vector(self) -> Array:
        return self.nodes.document_vectors[self.pooling]

    def of_phrases(self, of_nodes: Array) -> Array:
        """Return the values of each phrase's best node, and zero for an unread phrase."""
        zeros = np.zeros((1, *of_nodes.shape[1:]), np.float32)
        return np.asarray(np.concatenate([of_nodes, zeros])[self.best_node])

    def support_of(self, node: int, lambda_: float) -> Array:
        """Return the terms of one node's centrality, one for each node that it is compared with."""
        stride, edges = self.nodes.stride, self.nodes.edges_of(node)
        own, others = self.boundary[[node]], self.boundary[::stride]
        return np.asarray(
            equations.support(edges, own, others, self.threshold, lambda_)[0] * stride
        )

    def two_sums(self, node: int) -> tuple[float, float]:
        """Add up a node's edges above θ: to the nodes further inside, and to the rest."""
        stride = self.nodes.stride
        above = np.fmax(self.nodes.edges_of(node)[0] - np.float32(self.threshold), 0) * stride
        is_further_inside = self.boundary[node] < self.boundary[::stride]
        return float(above @ is_further_inside), float(above @ ~is_further_inside)
