"""Each parameter is declared once. Sliders, validation, sweeps and docs derive from that."""

import math
import numbers
import os
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ukx_core.errors import ParameterError
from ukx_core.profile import Profile
from ukx_core.text import languages, phrase_lists

Values = dict[str, Any]

_WIDENING_STOPS = (*range(1, 10), *range(10, 50, 5), *range(50, 100, 10), *range(100, 1000, 50))
_TRUTH = {"true": True, "on": True, "yes": True, "1": True}
_TRUTH |= {"false": False, "off": False, "no": False, "0": False}


@dataclass(frozen=True, kw_only=True)
class Parameter:
    name: str
    label: str
    help: str
    default: Any
    symbol: str = ""
    basic: bool = False
    """Shown before the user asks for more."""
    structural: bool = False
    """Changes what the ranker prepares, not only how it scores."""

    @property
    def title(self) -> str:
        return f"{self.symbol} · {self.label}" if self.symbol else self.label

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    @property
    def grid(self) -> tuple[Any, ...]:
        """The values that a sweep tries."""
        return ()

    def parse(self, value: Any) -> Any:
        """The checked value, from Python or from its spelling on a command line or in a link."""
        try:
            return self._convert(value)
        except (ValueError, TypeError, KeyError, OverflowError):
            shown = f"a {type(value).__name__}" if "\n" in repr(value) else reprlib.repr(value)
            raise ParameterError(f"{self.name} must be {self.allowed}, not {shown}.") from None

    def spell(self, value: Any) -> str:
        """The inverse of `parse`."""
        return str(value).lower()

    def _convert(self, value: Any) -> Any:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Number(Parameter):
    low: float
    high: float
    step: float
    sweep: tuple[float, ...] = ()
    widening: bool = False
    """The slider's steps grow with the value, for a range over several orders of magnitude."""

    @property
    def whole(self) -> bool:
        return isinstance(self.default, int)

    @property
    def allowed(self) -> str:
        return f"a {'whole ' * self.whole}number from {self.low:g} to {self.high:g}"

    @property
    def stops(self) -> tuple[float, ...]:
        """Every position of the slider."""
        if self.widening:
            inner = (stop for stop in _WIDENING_STOPS if self.low < stop < self.high)
            return tuple(map(self._convert, (self.low, *inner, self.high)))
        count = math.ceil(round((self.high - self.low) / self.step, 6))
        inner = (round(self.low + i * self.step, self._digits) for i in range(1, count))
        return tuple(map(self._convert, (self.low, *inner, self.high)))

    @property
    def _digits(self) -> int:
        return 6 - min(math.floor(math.log10(self.step)), 0)

    @property
    def grid(self) -> tuple[Any, ...]:
        stops = self.stops
        return tuple(map(self._convert, self.sweep)) or stops[:: math.ceil(len(stops) / 11)]

    def _convert(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
            raise TypeError
        number = float(value)
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            raise ValueError
        return int(number) if self.whole else number


@dataclass(frozen=True, kw_only=True)
class Switch(Parameter):
    @property
    def allowed(self) -> str:
        return "true or false"

    @property
    def grid(self) -> tuple[Any, ...]:
        return (True, False)

    def _convert(self, value: Any) -> bool:
        return _TRUTH[str(value).strip().lower()]


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    @property
    def grid(self) -> tuple[Any, ...]:
        return self.options

    def _convert(self, value: Any) -> str:
        return self.options[self.options.index(str(value).strip().lower())]


@dataclass(frozen=True, kw_only=True)
class LanguageName(Parameter):
    default: str = ""

    @property
    def allowed(self) -> str:
        codes = ", ".join(languages.LANGUAGES)
        return f"auto, {codes}, another language's code, or a spaCy pipeline's name or folder"

    def spell(self, value: Any) -> str:
        return str(value or "auto")

    def _convert(self, value: Any) -> str:
        name = os.fspath("" if value is None else value).strip()
        return "" if name.lower() in ("", "auto") else languages.parse_name(name)


@dataclass(frozen=True, kw_only=True)
class Taught(Parameter):
    """It takes no path, so that a link cannot make a server open a file."""

    default: Profile | None = None

    @property
    def allowed(self) -> str:
        return "a profile, given by --profile or profile="

    def spell(self, value: Any) -> str:
        return repr(value) if value else "none"

    def _convert(self, value: Any) -> Profile | None:
        if isinstance(value, Profile):
            return value
        if value not in (None, "none"):
            raise TypeError
        return None


@dataclass(frozen=True, kw_only=True)
class Phrases(Parameter):
    """A list of phrases. A typed one stays a string while only a text can say where it splits."""

    default: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        return "a list of phrases, or one string with commas or semicolons between them"

    def spell(self, value: Any) -> str:
        return value if isinstance(value, str) else phrase_lists.join_phrases(value)

    def for_text(self, value: str | tuple[str, ...], text: str) -> tuple[str, ...]:
        """The phrases that a parsed value stands for when `text` is ranked."""
        return _split(value, text) if isinstance(value, str) else value

    def _convert(self, value: Any) -> str | tuple[str, ...]:
        if isinstance(value, Mapping) or getattr(value, "ndim", 0) > 1:
            raise TypeError  # Going through it would give its keys or its columns' names.
        if not isinstance(value, str):
            return _distinct(() if value is None else value)
        if phrase_lists.depends_on_text(value):
            return phrase_lists.on_one_line(value)
        return self.for_text(value, "")


@lru_cache(maxsize=16)
def _split(typed: str, text: str) -> tuple[str, ...]:
    """Every stop of a slider asks for the same list, so the text is searched only once."""
    return _distinct(phrase_lists.split_phrases(typed, text))


def _distinct(phrases: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(str.split(each)) for each in phrases))))
