"""What a ranker declares for its walk-through: steps, and experiments to try afterwards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.interface.pictures import Picture

MAX_ROWS = 44
"""A picture with more rows than this does not fit on a laptop's screen."""
COLLECTION = "collection"
"""Among a step's parameters, this name stands for the choice of a reference collection."""


@dataclass(frozen=True)
class Focus:
    """The part of a text that the pictures show. It stays the same while a slider is held."""

    phrases: list[int]
    """Their positions, in text order. They are all of a short text's, and a long one's leaders."""
    labels: list[str]
    """Their wordings, in the same order."""
    sentence: int
    """A picture of one sentence shows this one, which holds the phrase that is followed."""
    _: KW_ONLY
    rows: int = MAX_ROWS
    """A picture should have no more rows than this."""
    sentences: Mapping[int, int] = field(default_factory=dict)
    """For each of `phrases`, what `sentence` is while that phrase is followed."""


@dataclass(frozen=True)
class Step:
    """One stage of a ranker, told on the present text: `Step("Count", "It counts.", picture)`."""

    title: str
    text: str
    """A slide shows only what comes before the first line break."""
    picture: Picture | Mapping[str, Picture] | None = None
    """Several named pictures are shown one at a time."""
    _: KW_ONLY
    caption: str = ""
    equations: Sequence[str] = ()
    r"""Lines of LaTeX. Each may end in its number, as in `\tag{Eq. 3}`."""
    worked: Callable[[int], str] | None = None
    """It writes the equations out with the numbers of the phrase at a position."""
    parameters: Sequence[str] = ()
    """The controls of these parameters stand at this step."""
    note: str = ""
    """A remark that is set apart, such as where the code differs from the paper."""
    plays: bool = False
    """The named pictures are rounds of one process, and can be played."""
    short_title: str = ""
    """It names the step in the picture of the whole pipeline."""


@dataclass(frozen=True)
class SourcePaper:
    """Why a ranker's paper was written: a simpler method, and what the paper adds to it."""

    question: str
    citation: str
    address: str
    simpler: str
    """The name of the simpler method."""
    without_idea: Values
    """These values turn the ranker into the simpler method."""


@dataclass(frozen=True)
class Experiment:
    """Something to try: `Experiment("Switch the weight off", [{"weight": 0}])`."""

    title: str
    tries: Sequence[Values]
    """Values of sliders or switches. The first that meets `goal` is used, or else the last."""
    reason: str = ""
    """It says why such values move the list."""
    goal: Callable[[list[int]], bool] | None = None
    """It is given the positions of the ranked phrases, best first."""


@dataclass(frozen=True)
class Argument:
    """What a paper's argument is made with, on one text."""

    focus: Focus
    leaders: list[int]
    """The simpler method's best phrases."""
    example: int
    """A phrase that the simpler method ranks too low."""
    has_idea: bool
    """Whether to tell the paper's idea, or the problem that it solves."""


def spell(number: float, digits: int = 4) -> str:
    """Write a number with this many significant digits. A final score gets three."""
    if abs(number) >= 10 ** (digits - 1) or number == 0:
        return f"{number + 0.0:.0f}"
    return f"{number:#.{digits}g}".removesuffix(".")
