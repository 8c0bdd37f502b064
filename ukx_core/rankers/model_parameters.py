"""The parameters that say which model a ranker reads, and which of its layers and heads."""

import numbers
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ukx_core.encoding import catalog
from ukx_core.encoding.models import PROMPT_ROLE, ModelFacts
from ukx_core.errors import ParameterError
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.system import access

_LONGEST_NAME, _MOST = 1_000, 1_000
offered_models = dict.fromkeys(["", *catalog.PINS])
"""A server's visitors can name these: the defaults, and those its owner has named."""


@dataclass(frozen=True, eq=False)
class ModelName(Parameter):
    """A hub name or a folder. The empty string means the ranker's default."""

    help: str = ""

    @property
    def allowed(self) -> str:
        return "a model's hub name or folder"

    def spell(self, value: Any) -> str:
        return str(value or "default")

    def _convert(self, value: Any) -> str:
        name = os.fspath("" if value in (None, "default") else value).strip()
        if not isinstance(name, str) or len(name) > _LONGEST_NAME or not name.isprintable():
            raise ValueError
        if access.current().uses_disk:
            offered_models[name] = None
        elif name not in offered_models:
            raise ParameterError("Only this server's owner can name a new model.")
        return name


@dataclass(frozen=True, eq=False)
class Counted(Parameter):
    """It counts from 1, up to a number that only the model knows."""

    help: str = ""
    count: int = 12

    @property
    def grid(self) -> tuple[Any, ...]:
        return tuple(map(self.parse, range(1, self.count + 1)))

    @staticmethod
    def _number(value: Any) -> int:
        if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
            raise TypeError
        if not (float(value).is_integer() and 1 <= float(value) <= _MOST):
            raise ValueError
        return int(float(value))


class Layer(Counted):
    """None means the last."""

    @property
    def allowed(self) -> str:
        return "a whole number from 1 up, or last"

    def spell(self, value: Any) -> str:
        return str(value or "last")

    def _convert(self, value: Any) -> int | None:
        return None if value is None or str(value).lower() == "last" else self._number(value)


class Heads(Counted):
    """None of them means all."""

    @property
    def allowed(self) -> str:
        return "a whole number from 1 up, several as in 2+5, or all"

    def spell(self, value: Any) -> str:
        return "+".join(map(str, value)) or "all"

    def _convert(self, value: Any) -> tuple[int, ...]:
        if value is None or isinstance(value, str):
            value = (
                []
                if (value or "all").lower() == "all"
                else re.split(r"[\s+,;]+", str(value).strip())
            )
        given = [value] if isinstance(value, numbers.Real) else value
        return tuple(sorted(set(map(self._number, given))))


MODEL = ModelName(
    "model", "", structural=True,
    help="A hub name or a folder, in place of the ranker's own model.",
)  # fmt: skip
LAYER = Layer(
    "layer", None, structural=True, help="Vectors and attention are read after this layer."
)
HEADS = Heads(
    "heads", (), structural=True, help="The attention of these heads of the layer is added up."
)


def for_ranker(roles: Sequence[str], needs: Sequence[str], layer: int | None) -> list[Parameter]:
    """Return those that suit a ranker, with its own default layer."""
    found: list[Parameter] = [MODEL] if roles else []
    if set(roles) - {PROMPT_ROLE}:
        found.append(replace(LAYER, default=layer))
    if {"attention", "head_scores"}.intersection(needs):
        found.append(HEADS)
    return found


def sized(parameters: Mapping[str, Parameter], facts: ModelFacts) -> dict[str, Parameter]:
    """Give the layer and the heads the range that a model has."""
    counts = {Layer: facts.layers, Heads: facts.heads}
    return {
        name: replace(each, count=counts[type(each)]) if isinstance(each, Layer | Heads) else each
        for name, each in parameters.items()
    }
