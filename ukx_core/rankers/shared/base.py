"""What a ranker is given, and what it gives back."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Window
from ukx_core.notices import Notice
from ukx_core.rankers.shared.parameters import Number, Parameter, Values
from ukx_core.system.cache import Arrays
from ukx_core.text.candidates import PAPERS, Candidate
from ukx_core.text.collection import CollectionCounts, CountsByLanguage, counts_for
from ukx_core.text.tagged_document import TaggedDocument

Array = NDArray[Any]
Prepared = TypeVar("Prepared")

PRESETS = ("inspec", "duc2001", "semeval2017", "semeval2010", "nguyen2007")
GRAPH_PHRASES = 1000
"""A graph that would link all pairs of phrases holds only this many of the best."""


@dataclass(frozen=True)
class Preset:
    values: Values
    note: str = ""
    """Says so where the values are not the paper's own for this dataset."""


@dataclass(frozen=True)
class Request:
    """Windows for a model to read. `role` is a field of `Models`."""

    windows: Sequence[Window]
    readout: Readout
    role: str = "model"


Readings = Mapping[str, list[Arrays]]


@dataclass(frozen=True)
class Context:
    document: TaggedDocument
    candidates: tuple[Candidate, ...]
    values: Values
    models: Models
    """As they are for the document's language."""
    collections: CountsByLanguage | None
    excluded: dict[int, str]
    """The candidates that the user's own filters remove, with the reason."""

    @property
    def collection(self) -> CollectionCounts | None:
        return counts_for(self.document, self.collections)


@dataclass(frozen=True)
class ContextNode:
    kind: Literal["sentence", "document"]
    label: str
    text: str
    score: float


@dataclass(frozen=True)
class Graph:
    """Undirected. Nodes are numbered: the candidates first, then `context`."""

    sources: Array
    targets: Array
    weights: Array
    context: tuple[ContextNode, ...] = ()


@dataclass(frozen=True)
class Evidence:
    """The texts that contributed most to a score, with what each gave."""

    title: str
    rows: list[tuple[str, float]]


@dataclass(frozen=True)
class Mechanism:
    """What a parameter does inside its ranker, as the numbers of a small plot."""

    caption: str
    x_title: str
    y_title: str
    x: Array | Sequence[str]
    y: Array
    labels: Sequence[str] | None = None
    """With these the points form a line. Otherwise they are bars."""
    cut: tuple[float, str] | None = None
    """A threshold on x, and its symbol."""


@dataclass(frozen=True)
class Scores:
    """A score for every candidate, as the sum or the product of named parts."""

    parts: dict[str, Array]
    combine: Literal["sum", "product"] = "sum"
    removed: dict[int, str] = field(default_factory=dict)
    """Candidates that a filter took out, with the reason."""
    inert: dict[str, str] = field(default_factory=dict)
    """Parameters that can have no effect here, with the reason."""
    notices: tuple[str | Notice, ...] = ()
    occurrences: tuple[Array, Array] | None = None
    """The candidate and the score of each occurrence, where a ranker scores those."""
    vectors: Array | None = None
    """One embedding a candidate, where a ranker has them anyway."""
    document_vector: Array | None = None
    graph: Callable[[], Graph] | None = None
    evidence: Callable[[int], list[Evidence]] | None = None
    mechanisms: dict[str, Callable[[], Mechanism]] = field(default_factory=dict)
    """By parameter."""
    detail: Any = None
    """The ranker's intermediate values."""

    @property
    def total(self) -> Array:
        combine = np.sum if self.combine == "sum" else np.prod
        return np.asarray(combine(list(self.parts.values()), axis=0, dtype=np.float64))


class Preparation(Generic[Prepared]):
    """Names what the models must read, and prepares arrays from that once."""

    def depends_on(self) -> tuple[str, ...]:
        """The only parameters, besides the choice of candidates, that the next two may use."""
        raise NotImplementedError

    def requests(self, context: Context) -> dict[str, Request]:
        return {}

    def prepare(self, context: Context, readings: Readings) -> Prepared:
        return cast(Prepared, None)


class Method(Preparation[Prepared]):
    """Scores its prepared arrays in NumPy."""

    name: str
    title: str
    summary: str
    equations: tuple[str, ...]
    """LaTeX, one line each."""
    parameters: tuple[Parameter, ...] = ()
    presets: dict[str, Preset] = {}
    part_help: dict[str, str] = {}
    roles: tuple[str, ...] = ()
    """The fields of `Models` that it runs."""
    runs_them_on_any_language: bool = True
    uses_collection: bool = False
    scheme: str = PAPERS
    """The candidates that it ranks unless the user chooses."""
    has_graph: bool = False
    has_vectors: bool = False

    def code(self) -> bytes:
        """Its own rules, for a signature. Rankers of one family share helpers."""
        files = sorted(Path(inspect.getfile(type(self))).parent.glob("*.py"))
        return b"".join(file.read_bytes() for file in files)

    def weights(self) -> object:
        """What was fitted for it, for a signature."""
        return None

    @property
    def main_sliders(self) -> tuple[Number, ...]:
        """Those that the ranking follows during a drag."""
        sliders = (parameter for parameter in self.parameters if isinstance(parameter, Number))
        return tuple(slider for slider in sliders if slider.basic and not slider.structural)

    def depends_on(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters if parameter.structural)

    def defaults(
        self, document: TaggedDocument, collection: CollectionCounts | None, chosen: Values
    ) -> Values:
        """Values that suit this text and what was chosen better than the parameters' defaults."""
        return {}

    def score(self, context: Context, prepared: Prepared) -> Scores:
        raise NotImplementedError


def preset_for_length(document: TaggedDocument) -> str:
    """The dataset whose texts are most like this one in length."""
    if document.word_count < 350:
        return "inspec"
    return "duc2001" if document.word_count < 2000 else "semeval2010"
