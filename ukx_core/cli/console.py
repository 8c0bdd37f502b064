"""Messages and progress bars, on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from ukx_core.document import Document
from ukx_core.evaluation.datasets import Dataset
from ukx_core.system import progress

_LOG_EVERY_SECONDS = 10


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def say_how_read(documents: Iterable[Document]) -> None:
    for document in documents:
        if document.table and document.table.header_row and not document.error:
            say(str(document.table))


def introduce(dataset: Dataset) -> None:
    if benchmark := dataset.benchmark:
        say(f"{benchmark.title}: {benchmark.credit}")
    say_how_read(dataset.documents)
    for notice in filter(None, (document.notice for document in dataset.documents)):
        say(notice)


@contextmanager
def progress_bars() -> Iterator[None]:
    """Show progress as a bar in a terminal, and as an occasional line in a log."""
    bars: dict[str, Any] = {}

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    logged_at: dict[str, float] = {}

    def log(step: progress.Progress) -> None:
        """A step that is soon over says nothing, but a download is always announced."""
        now, share = time.monotonic(), int(100 * step.fraction)
        if step.is_download and step.name not in logged_at:
            say(f"{step.name}…")
        if now - logged_at.setdefault(step.name, now) > _LOG_EVERY_SECONDS and share:
            logged_at[step.name] = now
            say(f"{step.name}: {share}%")

    def show(step: progress.Progress) -> None:
        name = step.name
        if name not in bars or bars[name].total != step.total:
            close()
            layout = "{l_bar}{bar}| {remaining} left"
            bars[name] = tqdm(desc=name, total=step.total, leave=False, bar_format=layout)
        bars[name].update(step.done - bars[name].n)

    try:
        with progress.listening(show if sys.stderr.isatty() else log):
            yield
    finally:
        close()
