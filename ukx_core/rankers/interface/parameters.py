"""A parameter is declared once. Its control, validation, sweeps and docs derive from that."""

import math
import numbers
import reprlib
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ukx_core.errors import ParameterError

Values = dict[str, Any]

MODERN = "modern"
"""The preset of a paper's ranker with the best model, layer and heads that we found."""
DATASET_PRESETS = ("inspec", "duc2001", "semeval2017", "semeval2010", "nguyen2007")
PRESETS = (*DATASET_PRESETS, MODERN)
_DEFAULT_STEPS = 20
_WIDENING_STOPS = (*range(1, 10), *range(10, 50, 5), *range(50, 100, 10), *range(100, 1000, 50))
_TRUTH = {"true": True, "on": True, "yes": True, "1": True}
_TRUTH |= {"false": False, "off": False, "no": False, "0": False}


@dataclass(frozen=True)
class Preset:
    """The parameter values for one dataset, and a note for the reader: `Preset({"k": 10})`."""

    values: Values
    note: str = ""
    _: KW_ONLY
    is_borrowed: bool = False
    """The method's authors give no values for this dataset."""


@dataclass(frozen=True, eq=False)
class Parameter:
    """Every kind of parameter has these fields and methods."""

    name: str
    default: Any
    _: KW_ONLY
    label: str = ""
    symbol: str = ""
    basic: bool = False
    """A basic parameter is shown before the user asks for more."""
    structural: bool = False
    """A structural parameter changes what the ranker prepares, and so may run a model."""
    help = ""  # Each kind declares it as a field, because it is the last positional argument.

    @property
    def title(self) -> str:
        label = self.label or self.name.replace("_", " ").capitalize()
        return f"{self.symbol} · {label}" if self.symbol else label

    @property
    def allowed(self) -> str:
        """Describe the valid values, in words that can follow "must be"."""
        raise NotImplementedError

    @property
    def grid(self) -> tuple[Any, ...]:
        """Return the values that a sweep tries."""
        return ()

    def parse(self, value: Any) -> Any:
        """Check a value from Python, or its spelling on a command line or in a link."""
        try:
            return self._convert(value)
        except ParameterError:
            raise
        except (ValueError, TypeError, KeyError, OverflowError):
            shown = f"a {type(value).__name__}" if "\n" in repr(value) else reprlib.repr(value)
            raise ParameterError(f"{self.name} must be {self.allowed}, not {shown}.") from None

    def spell(self, value: Any) -> str:
        """Write a value so that `parse` reads it back."""
        return str(value).lower()

    def spell_briefly(self, value: Any) -> str:
        """Write a value for a run's name and its signature."""
        return self.spell(value)

    def _convert(self, value: Any) -> Any:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Slider(Parameter):
    """A number from `low` to `high`, which is whole if the slider is made of ints.

    Without a `step` it has about 20 steps: `Slider("weight", 0.2, low=0, high=1)`.
    """

    low: float
    high: float
    step: float | None = None
    help: str = ""
    _: KW_ONLY
    sweep: Sequence[float] = ()
    """A sweep tries these values. By default it tries about ten of the stops."""
    widening: bool = False
    """The steps grow with the value, which suits a range over several orders of magnitude."""
    extra_stop: float | None = None
    """ukx sets this to a text's default that lies between two steps, so a hand can return to it."""

    @property
    def whole(self) -> bool:
        given = (self.default, self.low, self.high, self.step or 1)
        return all(isinstance(number, numbers.Integral) for number in given)

    @property
    def step_size(self) -> float:
        if self.step is not None:
            return int(self.step) if self.whole else float(self.step)
        size = float(self.high - self.low) / _DEFAULT_STEPS
        return max(int(size), 1) if self.whole else size

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        return f"{kind} from {self.low:g} to {self.high:g}"

    @property
    def stops(self) -> tuple[float, ...]:
        """Return every position of the slider."""
        if self.extra_stop is None:
            return self._regular_stops
        return tuple(sorted({*self._regular_stops, self.extra_stop}))

    @property
    def _regular_stops(self) -> tuple[float, ...]:
        if self.widening:
            inner: list[float] = [stop for stop in _WIDENING_STOPS if self.low < stop < self.high]
        else:
            step = self.step_size
            count = math.ceil(round((self.high - self.low) / step, 6))
            digits = 6 - min(math.floor(math.log10(step)), 0)
            inner = [round(self.low + i * step, digits) for i in range(1, count)]
        return tuple(map(int if self.whole else float, (self.low, *inner, self.high)))

    @property
    def grid(self) -> tuple[Any, ...]:
        stops = self._regular_stops
        return tuple(map(self.parse, self.sweep)) or stops[:: math.ceil(len(stops) / 11)]

    def _convert(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
            raise TypeError
        number, whole = float(value), self.whole
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            raise ValueError
        return int(number) if whole else number


@dataclass(frozen=True, eq=False)
class Switch(Parameter):
    """A value that is true or false: `Switch("reverse", False)`."""

    help: str = ""

    @property
    def allowed(self) -> str:
        return "true or false"

    @property
    def grid(self) -> tuple[Any, ...]:
        return (True, False)

    def _convert(self, value: Any) -> bool:
        return _TRUTH[str(value).strip().lower()]


@dataclass(frozen=True, eq=False)
class Choice(Parameter):
    """One of a few strings: `Choice("pooling", "mean", ["mean", "max"])`."""

    options: Sequence[str]
    help: str = ""

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    @property
    def grid(self) -> tuple[Any, ...]:
        return tuple(self.options)

    def _convert(self, value: Any) -> str:
        return {option.lower(): option for option in self.options}[str(value).strip().lower()]
