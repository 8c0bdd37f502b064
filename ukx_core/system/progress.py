"""Slow steps report here; the command line, a page or a background job listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float, float], None]
"""Called with a step's name, the work done and the work in all. It may raise to stop the step."""

DOWNLOADING = "Downloading"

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


@contextmanager
def portion(start: float, end: float, total: float, step: str | None = None) -> Iterator[None]:
    """Make the steps inside count as the stretch from `start` to `end` of a longer one."""
    outer = _listener.get()

    def rescale(inner: str, done: float, whole: float) -> None:
        if inner.startswith(DOWNLOADING):
            outer(inner, done, whole)
        else:
            outer(step or inner, start + (end - start) * done / max(whole, 1), total)

    with listening(rescale):
        yield


@contextmanager
def labelled(label: str) -> Iterator[None]:
    outer = _listener.get()
    with listening(lambda step, done, total: outer(f"{step} · {label}", done, total)):
        yield
