"""Lay windows out as the rows of a batch. This runs on the host, in NumPy."""

import bisect
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ukx_core.encoding.windows import Ends, Window

NO_WORD = -1


class Batching(NamedTuple):
    pieces: int
    """A batch holds this many pieces at most."""
    groups: int | None
    """Its windows are padded to this many lengths at most. None means that nothing is padded."""
    ahead: int
    """So many batches are started before the host waits for the one before them."""


ON_CPU = Batching(768, groups=None, ahead=0)
"""Without padding, a window's result is the same in every batch, bit for bit."""
ON_GPU = Batching(32_768, groups=4, ahead=1)
"""Each operation takes a GPU some time to launch, so a batch has few, whatever its windows."""


class WindowGroup(NamedTuple):
    """Consecutive windows that have the same number of rows."""

    windows: int
    length: int
    is_padded: bool


class BatchLayout(NamedTuple):
    """The first three arrays have an entry for each row, and `lengths` one for each window."""

    groups: list[WindowGroup]
    ids: Any
    positions: Any
    word_numbers: Any
    """Which of its window's words a piece belongs to. The two ends and padding have NO_WORD."""
    lengths: Any
    """The number of pieces, with the two ends and without padding."""


def lay_out(windows: Sequence[Window], ends: Ends, most_groups: int | None) -> BatchLayout:
    """Padding repeats a window's last piece, so it holds no value that the window lacks."""
    first, last = (() if piece is None else (piece,) for piece in ends)
    words = [word for window in windows for word in (first, *window.words, last)]
    numbers = [n for window in windows for n in (NO_WORD, *range(len(window.words)), NO_WORD)]
    ids = np.fromiter(itertools.chain.from_iterable(words), np.int64)
    word_numbers = np.repeat(numbers, list(map(len, words)))

    lengths = np.array([len(first) + window.size + len(last) for window in windows])
    groups = _groups(lengths, most_groups)
    rows = np.repeat([group.length for group in groups], [group.windows for group in groups])
    row_in_window = np.arange(rows.sum()) - np.repeat(_starts(rows), rows)
    positions = np.minimum(row_in_window, np.repeat(lengths - 1, rows))
    pieces = np.repeat(_starts(lengths), rows) + positions
    return BatchLayout(groups, ids[pieces], positions, word_numbers[pieces], lengths)


def _starts(sizes: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(np.cumsum(sizes) - sizes)


def _groups(lengths: NDArray[Any], most: int | None) -> list[WindowGroup]:
    if most is None:
        cuts = (np.flatnonzero(np.diff(lengths)) + 1).tolist()
    else:
        cuts = _cuts_that_save_most_padding(lengths, most - 1)
    parts = (part.tolist() for part in np.split(lengths, cuts))
    return [WindowGroup(len(part), max(part), min(part) < max(part)) for part in parts]


def _cuts_that_save_most_padding(lengths: NDArray[Any], count: int) -> list[int]:
    """Choose one cut after the other. The lengths are in ascending order."""
    edges = [0, len(lengths)]
    for _ in range(count):
        saved = np.concatenate(
            [
                np.arange(1, end - start + 1) * (lengths[end - 1] - lengths[start:end])
                for start, end in itertools.pairwise(edges)
            ]
        )
        if saved.max() > 0:
            bisect.insort(edges, int(saved.argmax()) + 1)
    return edges[1:-1]
