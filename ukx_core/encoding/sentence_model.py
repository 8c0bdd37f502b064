"""Cut texts into the windows that a sentence model embeds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ukx_core.encoding import windows
from ukx_core.encoding.windows import Pieces, Window

PLAIN_LENGTH = 256
"""For an encoder that states no length, because the mean over a longer window loses quality."""


@dataclass(frozen=True)
class SentenceWindows:
    pieces: Callable[[str], Pieces]
    """It encodes a text, without the ends."""
    capacity: int
    unknown: int
    keeps_text: bool = False
    """The model encodes a window's text for itself."""

    def window(self, text: str) -> Window:
        """Encode a text, cut to the model's length."""
        text = " ".join(text.split())  # A phrase may span a line break.
        pieces = self.pieces(text)[: self.capacity] or (self.unknown,)
        return Window((pieces,), text if self.keeps_text else "")

    def windows(self, words: Sequence[str], *, equal: bool = False) -> list[Window]:
        """Cut a long text between words. `equal` evens out the windows' sizes."""
        pieces = [self.pieces(f" {word}")[: self.capacity] for word in words]
        found, start = [], 0
        for part in windows.split(pieces, self.capacity, equal=equal):
            end = start + len(part.words)
            found.append(self.window(" ".join(words[start:end])))
            start = end
        return found or [self.window("")]
