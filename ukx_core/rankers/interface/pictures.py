"""The numbers of a picture, which `views/svg/` draws. A label that is a phrase can be clicked.

A line break in a title starts a second line.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Bars:
    """A row for each label, with the series end to end: `Bars(["reef"], {"count": [3]})`."""

    labels: Sequence[str]
    series: Mapping[str, ArrayLike]
    title: str = ""
    _: KW_ONLY
    side_by_side: bool = False
    """Each series gets a column and a scale of its own, which suits the factors of a product."""
    lost: str = ""
    """The series of this name is drawn as an outline, and is no part of a row's total."""
    longest: float = 0
    """The scale reaches at least this far, so that it can stand still while a slider moves."""
    notes: Sequence[str] = ()
    """These stand after the bars, in place of their totals."""


@dataclass(frozen=True)
class Matrix:
    """A shaded cell for each row and column. Zero is drawn as cut, and NaN is left empty."""

    labels: Sequence[str]
    values: ArrayLike
    title: str = ""
    _: KW_ONLY
    columns: Sequence[str] | None = None
    """By default the columns are the rows again."""
    largest: float = 0
    """This value gets the strongest shade. By default the largest one does."""
    zero: str = ""
    """The legend's word for a cell of zero, such as "cut"."""
    numbers: Sequence[int] = ()
    """Without `columns`, these number the rows and columns. By default they count from 1."""
    notes: Sequence[str] = ()
    """One for each label, in the right margin."""


@dataclass(frozen=True)
class Links:
    """A graph, as a symmetric matrix of weights. Its rows are `labels`, and then `context`."""

    labels: Sequence[str]
    weights: ArrayLike
    title: str = ""
    _: KW_ONLY
    context: Sequence[str] = ()
    """These nodes stand apart, on the right, and their links are coloured."""
    heaviest: float = 0
    """This weight gets the widest line. By default the largest one does."""
    notes: Sequence[str] = ()
    """One for each label, in the right margin."""


@dataclass(frozen=True)
class Points:
    """Labelled points in a plane. Where two labels would overlap, the earlier one shows."""

    labels: Sequence[str]
    x: ArrayLike
    y: ArrayLike
    title: str = ""
    _: KW_ONLY
    star: str = ""
    """The point with this label is drawn as a star."""
    notes: Sequence[str] = ()
    """One for each point, written before its label."""


@dataclass(frozen=True)
class Lines:
    """A line for each series over the values of `x`. NaN leaves a gap."""

    x: ArrayLike
    series: Mapping[str, ArrayLike]
    title: str = ""
    _: KW_ONLY
    x_title: str = ""
    x_labels: Sequence[str] = ()
    """One for each value of `x`, in place of numbers on that axis."""
    y_range: tuple[float, float] | None = None
    """The values at the bottom and at the top."""
    marks: Mapping[str, float] = field(default_factory=dict)
    """Each is a named, dashed line at a value of `x`."""


@dataclass(frozen=True)
class TaggedWords:
    """Running text, with each word over its tag. A word in no phrase has "" in `phrases`."""

    words: Sequence[str]
    tags: Sequence[str]
    phrases: Sequence[str]


@dataclass(frozen=True)
class Circles:
    """Labels in a circle around a star, and the other labels in clusters beside it."""

    star: str
    near: Sequence[str]
    clusters: Sequence[Sequence[str]]
    title: str
    has_rings: bool
    """Whether a ring is drawn around each cluster."""


Picture = Circles | Bars | Matrix | Links | Points | Lines | TaggedWords
