"""What `agrank` prepares for a text, and the intermediate values of one ranking."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ukx_core.rankers.attention.agrank.equations import Edges, PairAttention
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.maths import Array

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
    """Each node sends this much PageRank along one unit of weight."""
    arriving: dict[str, Array]
    """Each node's PageRank, split by where it comes from."""
    removed: dict[int, str]

    @property
    def ranks(self) -> Array:
        return np.asarray(np.sum(list(self.arriving.values()), axis=0))
