"""The intermediate values of one ranking by `joint`."""

from dataclasses import dataclass

import numpy as np

from ukx_core.rankers.embedding.joint import equations
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array
from ukx_core.rankers.variants import Replaced


def pooling_of(values: Values) -> str:
    """Say how the document's vector is made: "cls" or "maximum"."""
    if values["document_vector"] != "variant":
        return str(values["document_vector"])
    return "cls" if values["variant"] == "released" else "maximum"


@dataclass(frozen=True)
class JointTrace:
    """The arrays follow the nodes, except `best_node`."""

    values: Values
    nodes: equations.Nodes
    replaced: Replaced
    has_default_model: bool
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
        return self.nodes.document_vector

    @property
    def pooling(self) -> str:
        return "own" if "document_vector" in self.replaced else pooling_of(self.values)

    @property
    def is_as_released(self) -> bool:
        """Whether relevance is the released code's, a distance from the last layer's [CLS]."""
        is_plain = self.pooling == "cls" and self.values["relevance"] == "manhattan"
        return is_plain and not self.replaced and self.has_default_model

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
