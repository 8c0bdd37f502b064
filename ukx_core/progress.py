"""Slow steps report here; the command line, a page or a background job listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float, float], None]
"""Called with a step's name, the work done and the work in all. It may raise to stop the step."""

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda step, done, total: None)


def report(step: str, done: float, total: float) -> None:
    _listener.get()(step, done, total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
