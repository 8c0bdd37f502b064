"""The public types from which a ranker is written. See docs/plugins.md."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_Registered = TypeVar("_Registered", bound="type[Ranker] | Ranker")


@dataclass(frozen=True)
class Slider:
    """A number. It is whole if `step` is an int; without a step the slider has 21 stops."""

    name: str
    default: float
    low: float
    high: float
    step: float | None = None
    help: str = ""


@dataclass(frozen=True)
class Switch:
    name: str
    default: bool
    help: str = ""


@dataclass(frozen=True)
class Scores:
    """For a ranker that has more to say than parts that add up."""

    parts: Mapping[str, ArrayLike]
    _: KW_ONLY
    product: bool = False
    """The parts multiply."""
    removed: Mapping[int, str] = field(default_factory=dict)
    """Phrases that leave the ranking, by position, with words that can follow "because"."""
    notices: Sequence[str] = ()
    links: Callable[[], ArrayLike] | None = None
    """Gives a symmetric matrix of phrases by phrases, whose positive cells Graph draws."""


class Text(Protocol):
    """What a ranker sees. A range is `(start, end)` in `words`, and excludes its end."""

    @property
    def raw(self) -> str:
        """As the user gave it."""

    @property
    def language(self) -> str:
        """A code, such as "en"."""

    @property
    def words(self) -> tuple[str, ...]:
        """Its tokens, punctuation included."""

    @property
    def stems(self) -> tuple[str, ...]: ...

    @property
    def tags(self) -> tuple[str, ...]:
        """Each word's: noun, name, adjective, verb, gerund, adverb, stop, symbol or other."""

    @property
    def frequencies(self) -> NDArray[Any]:
        """Each word's share of all words in its language, or 0 if it is unknown."""

    @property
    def sentences(self) -> tuple[tuple[int, int], ...]: ...

    @property
    def phrases(self) -> tuple[str, ...]:
        """The candidates, in order of first appearance. There is at least one."""

    @property
    def occurrences(self) -> tuple[tuple[tuple[int, int], ...], ...]:
        """Each phrase's ranges, in text order."""

    @property
    def prepared(self) -> Any:
        """What `Ranker.prepare` returned."""

    @property
    def word_vectors(self) -> NDArray[Any]:
        """Needs "word_vectors". BERT's, a row for each word."""

    @property
    def attention(self) -> Any:
        """Needs "attention". A SciPy sparse array: what each word pays to those of its sentence."""

    @property
    def phrase_vectors(self) -> NDArray[Any]:
        """Needs "phrase_vectors". The sentence encoder's, of length one."""

    @property
    def vector(self) -> NDArray[Any]:
        """Needs "phrase_vectors". The same for the whole text."""

    @property
    def unmasked_vector(self) -> NDArray[Any]:
        """Needs "masked_vectors". The element-wise maximum of BERT's first window."""

    @property
    def masked_vectors(self) -> NDArray[Any]:
        """Needs "masked_vectors". The same with each phrase masked, or NaN if it lies past that."""

    def log_probabilities(
        self, prompt: str, lead: str, endings: Sequence[str]
    ) -> list[NDArray[Any]]:
        """Needs "log_probabilities". Of each ending's pieces, in T5's answer that opens `lead`."""


class Ranker:
    """Subclass it, give it a `name` and write `score`. Its docstring is shown in the app."""

    name: str
    parameters: Sequence[Slider | Switch] = ()
    needs: Sequence[str] = ()
    """What of a `Text` it reads that takes a model."""
    layer: int | None = None
    """The one that gives `word_vectors`, from 1. None is the last."""
    candidates: str = "papers"
    """Or "extended" or "ngrams"."""
    equations: Sequence[str] = ()
    """LaTeX, one line each."""

    def prepare(self, text: Text) -> Any:
        """Slow work that no parameter changes. It runs once for a text."""
        return None

    def score(
        self, text: Text, *_: Any, **values: Any
    ) -> ArrayLike | Mapping[str, ArrayLike] | Scores:
        """A number for each phrase, or named parts that add up to it. Higher is better.

        Each parameter comes as a keyword argument.
        """
        raise NotImplementedError


def register(ranker: _Registered) -> _Registered:
    """Make a ranker known by its name, in place of a plug-in that had it. It can decorate."""
    from ukx_core.rankers import registry

    registry.register(ranker)
    return ranker
