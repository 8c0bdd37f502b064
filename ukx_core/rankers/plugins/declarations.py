"""Check what a plug-in declares, so that a slip shows when it is registered."""

import inspect
import keyword
import math
import numbers
import re
from typing import Any

from ukx_core import plugin
from ukx_core.errors import PluginError, UkxError
from ukx_core.rankers.plugins.text import ROLE_OF_NEED
from ukx_core.rankers.shared.common import COMMON
from ukx_core.rankers.shared.parameters import Number, Parameter, Switch
from ukx_core.text.candidates import SCHEMES

# An explorer file holds every combination of their stops.
_LIVE_SLIDERS = 4
_STEPS, _MOST_STEPS = 20, 1000
# Arguments of the public functions, and parts of a page's address.
_TAKEN = {parameter.name for parameter in COMMON} | set("""
    text texts ranker rankers top preset collection model device profile stemming data predictions
    split limit protocol semantic sample case drawn links self
""".split())  # fmt: skip


def check(ranker: plugin.Ranker) -> None:
    name = getattr(ranker, "name", None)
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w+.-]*", name):
        raise PluginError(f'it needs a name such as "my-ranker", not {name!r}')
    for attribute in ("parameters", "needs", "equations"):
        if not isinstance(getattr(ranker, attribute), list | tuple):
            raise PluginError(f"{attribute} must be a list")
    for need in ranker.needs:
        if not isinstance(need, str) or need not in ROLE_OF_NEED:
            raise PluginError(f"it needs {need!r}, and there are {', '.join(ROLE_OF_NEED)}")
    if ranker.candidates not in SCHEMES:
        raise PluginError(f"candidates must be one of {', '.join(SCHEMES)}")
    if ranker.layer is not None and not (isinstance(ranker.layer, int) and ranker.layer > 0):
        raise PluginError("layer must be a whole number from 1 up, or None")
    if type(ranker).score is plugin.Ranker.score:
        raise PluginError("it has no score method")


def parameters(ranker: plugin.Ranker) -> tuple[Parameter, ...]:
    found: dict[str, Parameter] = {}
    for declared in ranker.parameters:
        if not isinstance(declared, plugin.Slider | plugin.Switch):
            raise PluginError(f"its parameter {declared!r} is no Slider or Switch")
        name = declared.name
        if not re.fullmatch(r"[^\W\d_](\w*[^\W_])?", str(name)) or keyword.iskeyword(name):
            raise PluginError(f"{name!r} cannot be the name of an argument")
        if name in _TAKEN or name in found:
            raise PluginError(f"the parameter name {name!r} is taken")
        is_live = sum(isinstance(each, Number) for each in found.values()) < _LIVE_SLIDERS
        found[name] = _parameter(declared, is_live)
    try:
        inspect.signature(ranker.score).bind(None, **dict.fromkeys(found))
    except TypeError:
        raise PluginError(f"score must take ({', '.join(['self', 'text', *found])})") from None
    return tuple(found.values())


def _parameter(declared: plugin.Slider | plugin.Switch, is_live: bool) -> Parameter:
    label = declared.name.replace("_", " ").capitalize()
    named: dict[str, Any] = {"name": declared.name, "label": label, "help": str(declared.help)}
    if isinstance(declared, plugin.Switch):
        return Switch(**named, default=bool(declared.default), basic=True)
    low, high, step = declared.low, declared.high, declared.step
    given = (declared.default, low, high, *([] if step is None else [step]))
    if not all(isinstance(each, numbers.Real) and math.isfinite(each) for each in given):
        raise PluginError(f"the slider {declared.name} must be made of numbers")
    kind = int if all(isinstance(each, numbers.Integral) for each in (*given, step)) else float
    step = (high - low) / _STEPS if step is None else step
    if not (low < high and step > 0 and 1 <= round((high - low) / step, 6) <= _MOST_STEPS):
        raise PluginError(
            f"the slider {declared.name} must rise from low to high in 1 to {_MOST_STEPS} steps"
        )
    slider = Number(
        **named, default=kind(declared.default), low=kind(low), high=kind(high), step=kind(step),
        basic=is_live,
    )  # fmt: skip
    try:
        slider.parse(declared.default)
    except UkxError as error:
        raise PluginError(f"the default of {str(error).rstrip('.')}") from None
    return slider
