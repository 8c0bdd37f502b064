"""What the person for whom ukx is working may do with this machine."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Literal, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Output = TypeVar("Output")


@dataclass(frozen=True)
class Access:
    downloads: Literal["fetch", "ask", "never"]
    """What happens when an optional model or a dataset is missing."""
    uses_disk: bool
    """Whether the user may name paths, and whether their runs and model output are saved."""
    upload_bytes: int = sys.maxsize
    """How much one upload may hold once it is unpacked."""
    sends_to: str = ""
    """The language model's address to which texts may go. In the app only a click sets it."""


ANY_ENDPOINT = "*"
PROGRAM = Access("fetch", uses_disk=True, sends_to=ANY_ENDPOINT)
"""The access of a Python program and of the command line."""
OWNER = Access("ask", uses_disk=True)
VISITOR = Access("never", uses_disk=False)

_carried: ContextVar[Access | None] = ContextVar("access", default=None)
_look_up: Callable[[], Access] = lambda: PROGRAM  # noqa: E731


def current() -> Access:
    return _carried.get() or _look_up()


def look_up_with(function: Callable[[], Access]) -> None:
    """Let `function` decide the access. On a server it depends on whose page is running."""
    global _look_up
    _look_up = function


@contextmanager
def sending_to(address: str) -> Iterator[None]:
    """Let texts go to this address only, or with an empty one nowhere."""
    token = _carried.set(replace(current(), sends_to=address))
    try:
        yield
    finally:
        _carried.reset(token)


def carried(work: Callable[Arguments, Output]) -> Callable[Arguments, Output]:
    """Wrap work that another thread will do, so that it has the caller's access."""
    access = current()

    def run(*arguments: Arguments.args, **options: Arguments.kwargs) -> Output:
        token = _carried.set(access)
        try:
            return work(*arguments, **options)
        finally:
            _carried.reset(token)

    return run
