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
        if document.table:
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

    def log(step: str, done: float, total: float) -> None:
        """A step that is soon over says nothing, but a download is always announced."""
        now = time.monotonic()
        if step not in logged_at and step.startswith(progress.DOWNLOADING):
            say(f"{step}…")
        share = int(100 * done / max(total, 1))
        if now - logged_at.setdefault(step, now) > _LOG_EVERY_SECONDS and share:
            logged_at[step] = now
            say(f"{step}: {share}%")

    def show(step: str, done: float, total: float) -> None:
        if step not in bars or bars[step].total != total:
            close()
            layout = "{l_bar}{bar}| {remaining} left"
            bars[step] = tqdm(desc=step, total=total, leave=False, bar_format=layout)
        bars[step].update(done - bars[step].n)

    try:
        with progress.listening(show if sys.stderr.isatty() else log):
            yield
    finally:
        close()
