"""Cut a sequence of words into windows that fit the model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

Pieces = tuple[int, ...]
Ends = tuple[int | None, int | None]
"""The pieces before and after every text, such as [CLS] and [SEP]. A decoder may have neither."""


class Unspaced(str):
    """A word with no space before it. GPT-2 and its like give such a word other pieces."""


@dataclass(frozen=True)
class Window:
    """Consecutive words, each as its word pieces."""

    words: tuple[Pieces, ...]
    text: str = ""
    """Only a model that encodes the text for itself needs this."""

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.words))


def split(words: Sequence[Pieces], capacity: int, *, equal: bool = False) -> list[Window]:
    """Put every word, whole, in exactly one window. `equal` evens out the windows' sizes."""
    total = sum(map(len, words))
    target = total / math.ceil(total / capacity) if equal and total else capacity
    windows: list[Window] = []
    start = size = 0
    for index, pieces in enumerate(words):
        if size + len(pieces) > capacity or size >= target:
            windows.append(Window(tuple(words[start:index])))
            start, size = index, 0
        size += len(pieces)
    return [*windows, Window(tuple(words[start:]))] if size else windows
