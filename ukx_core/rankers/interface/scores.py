"""A ranker returns `Scores`, which can also carry what the pages show about them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ukx_core.notices import Notice
from ukx_core.rankers.interface.steps import Argument, Experiment, Focus, Step
from ukx_core.rankers.maths import Array

GRAPH_PHRASES = 1000
"""A graph that would link all pairs of phrases holds only this many of the best."""


@dataclass(frozen=True)
class ContextNode:
    """A node that is no phrase: `ContextNode("sentence", "S1", "Reefs bleach.", 0.2)`."""

    kind: Literal["sentence", "document"]
    label: str
    text: str
    score: float


@dataclass(frozen=True)
class Graph:
    """Undirected edges, as three arrays of one length.

    The nodes are numbered with the phrases first, and then `context`, which can only be targets.
    """

    sources: Array
    targets: Array
    weights: Array
    context: Sequence[ContextNode] = ()

    @classmethod
    def among(cls, phrases: Array, weights: Array) -> "Graph":
        """Link the phrases at these positions wherever their square matrix is positive."""
        rows, columns = np.nonzero(np.triu(weights, 1) > 0)
        return cls(phrases[rows], phrases[columns], weights[rows, columns])


@dataclass(frozen=True)
class Evidence:
    """A small table that explains a phrase's score: `Evidence("Neighbours", [("reef", 0.4)])`."""

    title: str
    rows: list[tuple[str, float]]


@dataclass(frozen=True)
class Scores:
    """A score for every phrase, as the sum or the product of named parts.

    Each part holds a number for each phrase: `Scores({"a": [1, 2], "b": [3, 1]}, product=True)`.
    The functions are called only when a page shows their result, so they cost a slider nothing.
    """

    parts: Mapping[str, Any]
    product: bool = False
    removed: Mapping[int, str] = field(default_factory=dict)
    """The phrases at these positions leave the ranking, for a reason that can follow "because"."""
    notices: Sequence[str | Notice] = ()
    links: Callable[[], ArrayLike] | None = None
    """It gives a symmetric matrix of phrases by phrases, and is a shorthand for `graph`."""
    _: KW_ONLY
    graph: Callable[[], Graph] | None = None
    evidence: Callable[[int], list[Evidence]] | None = None
    """It explains the phrase at a position."""
    steps: Sequence[Callable[[Focus], Step]] = ()
    """The walk-through shows these between the candidates and the list."""
    experiments: Callable[[], Sequence[Experiment]] | None = None
    argument: Callable[[Argument], Step] | None = None
    """A ranker that names its `source_paper` opens the walk-through with this."""
    useful_up_to: Mapping[str, float] = field(default_factory=dict)
    """On this text, the pages end the slider of each name at this value."""
    inert: Mapping[str, str] = field(default_factory=dict)
    """These parameters can have no effect here, each for the given reason."""
    occurrences: tuple[Array, Array] | None = None
    """A ranker that scores occurrences gives the phrase and the score of each."""
    words_read: int | None = None
    """A ranker that read only the text's first words says how many. The rest is not shaded."""
    vectors: Array | None = None
    """The Map tab and the diversity setting compare phrases by these rows."""
    document_vector: Array | None = None
    phrases: Sequence[str] | None = None
    """The ranker's own phrases, which all positions then refer to. The text need not have them."""
    transcript: Mapping[str, str] = field(default_factory=dict)
    """Texts that a page shows as they are, each under its heading, such as a model's reply."""
    intermediate: Any = None
    """The ranker's intermediate values, in a dataclass of its own."""

    @property
    def total(self) -> Array:
        combine = np.prod if self.product else np.sum
        return np.asarray(combine(list(self.parts.values()), axis=0, dtype=np.float64))
