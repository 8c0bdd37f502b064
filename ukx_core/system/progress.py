"""Slow steps report here; the command line, a page or a background job listens."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float, float], None]
"""Called with a step's name, the work done and the work in all. It may raise to stop the step."""

DOWNLOADING = "Downloading"  # REMOVE AT MERGE

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda step, done, total: None)


class DownloadStep(str):
    """The name of a step that is a download. Its work is counted in bytes, where they are known."""


def report(step: str, done: float, total: float) -> None:
    _listener.get()(step, done, total)


def report_download(name: str, done: float, total: float) -> None:
    report(DownloadStep(f"Downloading {name}"), done, total)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def portion(start: float, end: float, total: float, step: str | None = None) -> Iterator[None]:
    """Report the steps inside as the part from `start` to `end` of a longer step."""
    outer = _listener.get()

    def rescale(inner: str, done: float, whole: float) -> None:
        if isinstance(inner, DownloadStep):  # A download keeps its own name and size.
            outer(inner, done, whole)
        else:
            outer(step or inner, start + (end - start) * done / max(whole, 1), total)

    with listening(rescale):
        yield


def labelled(label: str) -> AbstractContextManager[None]:
    """Add `label` to the names of the steps inside. A download stays a `DownloadStep`."""
    outer = _listener.get()
    return listening(lambda step, done, total: outer(type(step)(f"{step} · {label}"), done, total))
