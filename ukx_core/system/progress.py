"""Slow steps report here; the command line, a page or a background job listens."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Progress:
    name: str
    done: float
    total: float
    is_download: bool = False
    """A download counts in bytes, where they are known."""

    @property
    def fraction(self) -> float:
        return min(self.done / self.total, 1.0) if self.total else 0.0


Listener = Callable[[Progress], None]
"""A listener may raise an exception to stop the step."""

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda step: None)


def listener() -> Listener:
    return _listener.get()


def report(name: str, done: float, total: float) -> None:
    _listener.get()(Progress(name, done, total))


def report_download(name: str, done: float, total: float) -> None:
    _listener.get()(Progress(f"Downloading {name}", done, total, is_download=True))


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def portion(start: float, end: float, total: float, name: str = "") -> AbstractContextManager[None]:
    """Report the steps inside as the part from `start` to `end` of a longer step."""
    outer = _listener.get()

    def rescale(step: Progress) -> None:
        rescaled = Progress(name or step.name, start + (end - start) * step.fraction, total)
        outer(step if step.is_download else rescaled)  # A download keeps its own name and size.

    return listening(rescale)


def labelled(label: str) -> AbstractContextManager[None]:
    """Add `label` to the names of the steps inside."""
    outer = _listener.get()
    return listening(lambda step: outer(replace(step, name=f"{step.name} · {label}")))
