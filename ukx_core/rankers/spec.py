"""Check what a ranker declares, so that a slip shows as soon as it is registered."""

import inspect
import keyword
import logging
import marshal
import math
import numbers
import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeVar

from ukx_core.encoding.models import PROMPT_ROLE
from ukx_core.errors import ModelError, ParameterError, PluginError, ReplyError, first_line
from ukx_core.rankers import model_parameters
from ukx_core.rankers.interface import Preset, Ranker, Slider, Switch
from ukx_core.rankers.interface.parameters import PRESETS, Parameter, Values
from ukx_core.rankers.interface.requests import BATCHED_NEEDS
from ukx_core.rankers.shared_parameters import COMMON, ProfileParameter
from ukx_core.text.candidates import SCHEMES

Result = TypeVar("Result")

_ROLE_OF_NEED = BATCHED_NEEDS | {"log_probabilities": PROMPT_ROLE}
_NEEDS = (*_ROLE_OF_NEED, "collection", "endpoint")
# An explorer file holds every combination of the main sliders' stops.
_DEFAULT_MAIN_SLIDERS = 4
_MAX_STEPS = 1000
_NO_RANKERS: Mapping[str, "RankerSpec"] = MappingProxyType({})
# These modules change no score, so a run's signature leaves them out.
_ONLY_EXPLAIN = ("walkthrough", "argument", "attention_step", "filter_step", "steps", "pictures")
# These are arguments of the public functions, or parts of a page's address.
_RESERVED_NAMES = {parameter.name for parameter in COMMON} | set("""
    text texts ranker rankers top preset collection model device profile stemming data predictions
    split limit protocol semantic sample case drawn links self
""".split())  # fmt: skip


class RankerSpec:
    """A `Ranker` instance, with what follows from its declarations."""

    def __init__(self, ranker: Ranker, known: Mapping[str, "RankerSpec"] = _NO_RANKERS) -> None:
        """`known` holds the rankers that this one can build on."""
        kind = type(ranker)
        self.ranker, self.name = ranker, ranker.name
        self._is_built_in = _is_ours(kind)
        # A variant of a paper's ranker must not pass for the original.
        titled = next(each for each in kind.__mro__ if "display_name" in vars(each))
        is_own_title = self._is_built_in or not _is_ours(titled) or "display_name" in vars(ranker)
        self.title = str((is_own_title and ranker.display_name) or kind.__name__)
        self.summary = " ".join((kind.__doc__ or "A plug-in.").split("\n\n")[0].split())
        self.equations = tuple(map(str, ranker.equations))
        self.builds_on = {name: known[name] for name in _named_by(ranker) if name in known}
        """It can ask for these rankers' scores."""
        self.needs: tuple[str, ...] = (
            *(need for need in ranker.needs if need in _NEEDS),
            *(need for other in self.builds_on.values() for need in other.needs),
        )
        self.roles = tuple(sorted({_ROLE_OF_NEED[n] for n in self.needs if n in _ROLE_OF_NEED}))
        """The ranker runs the models in these fields of `Models`. `layer` is that of the first."""
        self.parameters = _with_basic_marked(tuple(ranker.parameters))
        self.model_parameters = tuple(
            each
            for each in model_parameters.for_ranker(self.roles, self.needs, ranker.layer)
            if each.name not in [own.name for own in self.parameters]
        )
        """ukx reads these for the ranker, whose methods do not get them."""
        self.all_parameters = {
            each.name: each for each in (*self.parameters, *self.model_parameters, *COMMON)
        }
        self.defaults = {name: _default(each) for name, each in self.all_parameters.items()}
        self.structural = tuple(each for each in self.parameters if each.structural)
        sliders = (each for each in self.parameters if isinstance(each, Slider))
        self.main_sliders = tuple(each for each in sliders if each.basic and not each.structural)
        """The ranking follows these during a drag."""
        self.uses_collection = "collection" in self.needs
        self.asks_endpoint = "endpoint" in self.needs
        self.has_graph = ranker.has_graph
        self.has_vectors = ranker.has_vectors or "phrase_vectors" in ranker.needs
        functions = [ranker.score] if self._is_built_in else _own_functions(ranker)
        codes = (getattr(inspect.unwrap(each), "__code__", None) for each in functions)
        self._file: str | None = next((code.co_filename for code in codes if code), None)
        # A plug-in is read now, because its file may be edited while this version runs.
        self._plugin_code = b"" if self._is_built_in else self._read_plugin()

    def call(self, function: Callable[..., Result], /, *arguments: Any, **named: Any) -> Result:
        """Run some of the ranker's code, and turn a crash into an error that says where it was."""
        try:
            return function(*arguments, **named)
        except (ModelError, ParameterError, ReplyError):
            raise
        except (Exception, SystemExit) as error:
            if self._is_built_in:  # This is a bug in ukx, and a report of it needs the traceback.
                logging.getLogger(__name__).exception("%s crashed on a document", self.name)
            cause = describe_error(error, self._file)
            raise PluginError(f"The ranker crashed in {self.name}: {cause}.") from error

    def code(self) -> bytes:
        """Return the ranker's own rules and those that it always builds on, for a signature."""
        here = Path(__file__).parent
        files = [here / "maths.py", here / "shared_parameters.py", *here.glob("interface/*.py")]
        for kind in filter(_is_ours, type(self.ranker).__mro__):
            files += (here / kind.__module__.split(".")[2]).rglob("*.py")
        files = [file for file in files if file.stem not in _ONLY_EXPLAIN]
        own = b"".join(file.read_bytes() for file in sorted(set(files))) + self._plugin_code
        return own + b"".join(other.code() for other in self.builds_on.values())

    def _read_plugin(self) -> bytes:
        ranker = self.ranker
        state = {n: v for n, v in vars(ranker).items() if isinstance(v, str | int | float)}
        declared = (self.parameters, ranker.layer, ranker.needs, ranker.candidates)
        settings = ascii((declared, ranker.dataset_presets, state)).encode()
        if self._file and Path(self._file).is_file():
            return settings + Path(self._file).read_bytes()
        functions = filter(inspect.isfunction, _own_functions(ranker))
        return settings + b"".join(marshal.dumps(each.__code__, 2) for each in functions)


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith(f"{__package__}.")


def _own_functions(ranker: Ranker) -> list[Callable[..., Any]]:
    """List the methods that a plug-in itself defines, `score` first."""
    kinds = [kind for kind in type(ranker).__mro__[:-1] if not _is_ours(kind)]
    names = dict.fromkeys(name for kind in kinds for name in vars(kind))
    members = (inspect.getattr_static(ranker, n) for n in sorted(names, key=lambda n: n != "score"))
    return [each for each in members if inspect.isroutine(each)]


def _named_by(ranker: Ranker) -> list[str]:
    """List its needs, and the strings in those of its methods that call `scores_of`."""
    names = list(ranker.needs)
    codes = [each.__code__ for each in _own_functions(ranker) if inspect.isfunction(each)]
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
        if "scores_of" in code.co_names:
            names += [each for each in code.co_consts if isinstance(each, str)]
    return [name for name in names if name != ranker.name]


def checked_spec(given: Any, known: Mapping[str, RankerSpec] = _NO_RANKERS) -> RankerSpec:
    """Check a `Ranker` or its class, and raise `PluginError` if a declaration is wrong."""
    kind = given if isinstance(given, type) else type(given)
    if not issubclass(kind, Ranker):
        raise PluginError(f"A ranker is a subclass of ukx_core.Ranker, not a {kind.__name__}.")
    try:
        ranker = kind() if given is kind else given
        _check_attributes(ranker, known)
        _check_parameters(ranker)
        _check_presets(spec := RankerSpec(ranker, known))
        return spec
    except Exception as error:
        cause = describe_error(error, None)
        raise PluginError(f"{kind.__name__} is not usable: {cause}.") from error


def describe_error(error: BaseException, file: str | None) -> str:
    """Describe the error in one line, with the last line of `file` that led to it."""
    said = first_line(error)
    if not isinstance(error, PluginError) and said != type(error).__name__:
        said = f"{type(error).__name__}: {said}"
    lines = [at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == file]
    return f"{said} ({Path(file).name}, line {lines[-1]})" if file and lines else said


def keyword_arguments(parameters: tuple[Parameter, ...], values: Values) -> Values:
    return {argument_name(each.name): values[each.name] for each in parameters}


def argument_name(name: str) -> str:
    """Python reserves words such as `lambda`, so their arguments end in an underscore."""
    return f"{name}_" if keyword.iskeyword(name) else name


def _with_basic_marked(parameters: tuple[Parameter, ...]) -> tuple[Parameter, ...]:
    """If a ranker marks none, all its parameters but the later sliders are basic."""
    if any(each.basic for each in parameters):
        return parameters
    later = [each for each in parameters if isinstance(each, Slider)][_DEFAULT_MAIN_SLIDERS:]
    return tuple(replace(each, basic=each not in later) for each in parameters)


def _default(parameter: Parameter) -> Any:
    if isinstance(parameter, Switch):
        return bool(parameter.default)
    return _parsed(parameter, parameter.default, "the default")


def _parsed(parameter: Parameter, value: Any, what: str) -> Any:
    try:
        return parameter.parse(value)
    except ParameterError as error:
        raise PluginError(f"{what} of {str(error).rstrip('.')}") from None


def _check_attributes(ranker: Ranker, known: Mapping[str, RankerSpec]) -> None:
    name = getattr(ranker, "name", None)
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w+.-]*", name):
        raise PluginError(f'it needs a name such as "my-ranker", not {name!r}')
    for attribute in ("parameters", "needs", "equations"):
        if not isinstance(getattr(ranker, attribute), list | tuple):
            raise PluginError(f"{attribute} must be a list")
    for need in ranker.needs:
        if need not in _NEEDS and need not in known:
            raise PluginError(
                f"it needs {need!r}, and there are {', '.join(_NEEDS)} and the rankers"
            )
    if ranker.candidates not in SCHEMES:
        raise PluginError(f"candidates must be one of {', '.join(SCHEMES)}")
    if ranker.layer is not None and not (isinstance(ranker.layer, int) and ranker.layer > 0):
        raise PluginError("layer must be a whole number from 1 up, or None")
    if type(ranker).score is Ranker.score:
        raise PluginError("it has no score method")


def _check_parameters(ranker: Ranker) -> None:
    names: list[str] = []
    for parameter in ranker.parameters:
        if not isinstance(parameter, Parameter):
            raise PluginError(f"its parameter {parameter!r} is no Slider or Switch or Choice")
        name = parameter.name
        if not re.fullmatch(r"[^\W\d_](\w*[^\W_])?", str(name)) or (
            keyword.iskeyword(name) and f"{name}_" not in inspect.signature(ranker.score).parameters
        ):
            raise PluginError(f"{name!r} cannot be the name of an argument")
        is_read_by_engine = isinstance(parameter, ProfileParameter) or (
            name == "stemming" and parameter.structural
        )
        if name in names or (name in _RESERVED_NAMES and not is_read_by_engine):
            raise PluginError(f"the parameter name {name!r} is taken")
        if isinstance(parameter, Slider):
            _check_slider(parameter)
        names.append(name)
    _check_arguments(ranker, "score", names)
    if structural := [each.name for each in ranker.parameters if each.structural]:
        _check_arguments(ranker, "prepare", structural)
        _check_arguments(ranker, "model_requests", structural)


def _check_slider(slider: Slider) -> None:
    given = (slider.default, slider.low, slider.high, 1 if slider.step is None else slider.step)
    if not all(isinstance(each, numbers.Real) and math.isfinite(each) for each in given):
        raise PluginError(f"the slider {slider.name} must be made of numbers")
    span, step = slider.high - slider.low, slider.step_size
    if not (step > 0 and 1 <= round(span / step, 6) <= _MAX_STEPS):
        raise PluginError(
            f"the slider {slider.name} must rise from low to high in 1 to {_MAX_STEPS} steps"
        )
    _parsed(slider, slider.default, "the default")
    for value in slider.sweep:
        _parsed(slider, value, "the sweep")


def _check_arguments(ranker: Ranker, method: str, names: list[str]) -> None:
    arguments = list(map(argument_name, names))
    try:
        inspect.signature(getattr(ranker, method)).bind(None, **dict.fromkeys(arguments))
    except TypeError:
        expected = ", ".join(["self", "text", *arguments])
        raise PluginError(f"{method} must take ({expected})") from None


def _check_presets(spec: RankerSpec) -> None:
    parameters = spec.all_parameters
    for dataset, preset in spec.ranker.dataset_presets.items():
        if dataset not in PRESETS or not isinstance(preset, Preset):
            raise PluginError(f"dataset_presets must give a Preset for any of {', '.join(PRESETS)}")
        for name, value in preset.values.items():
            if name not in parameters:
                raise PluginError(f"its preset {dataset} sets {name!r}, which is no parameter")
            parsed = _parsed(parameters[name], value, f"the {dataset} preset")
            if parameters[name] in spec.model_parameters:  # One head may be given as a number.
                preset.values[name] = parsed
