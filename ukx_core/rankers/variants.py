"""What a paper's ranker needs so that a subclass can replace one of its steps."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ukx_core.errors import ParameterError
from ukx_core.rankers.interface import Ranker, Step
from ukx_core.rankers.maths import Array

Replaced = dict[str, str]
"""Each method that a subclass has replaced, with its own docstring."""


def replaced_steps(ranker: Ranker, original: type[Ranker], names: Iterable[str]) -> Replaced:
    own = {name: getattr(type(ranker), name) for name in names}
    return {
        name: inspect.cleandoc(method.__doc__ or "")
        for name, method in own.items()
        if method is not getattr(original, name)
    }


def checked(step: Callable[..., Any], shape: tuple[int | None, ...], *arguments: Any) -> Array:
    """Run a step. A wrong shape would be wrong for every text, so it stops a whole job at once."""
    found = np.asarray(step(*arguments))
    sizes = zip(shape, found.shape, strict=False)
    fits = found.ndim == len(shape) and all(want in (None, size) for want, size in sizes)
    if not fits or found.dtype.kind not in "biuf":
        wanted = " × ".join("any" if size is None else str(size) for size in shape)
        wanted = f"an array of {wanted} numbers" if shape else "one number"
        given = f"the shape {found.shape}" if found.dtype.kind in "biuf" else "something else"
        raise ParameterError(f"{step.__qualname__} must return {wanted}, and gave {given}.")
    return found


def retold(
    step: Step, replaced: Replaced, names: Iterable[str], worked: Callable[[int], str] | None
) -> Step:
    """If one of these methods is replaced, the step shows values and not the paper's equation."""
    own = {name: replaced[name] for name in names if name in replaced}
    if not own:
        return step
    about = " ".join(" ".join(own.values()).split())
    return replace(
        step,
        title=f"{step.short_title}, replaced",
        text=f"This variant has its own {' and '.join(own)}, in place of the paper's. {about}",
        equations=(),
        worked=worked,
        note="",
    )
