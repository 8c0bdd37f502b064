"""Find where a phrase's stems or keys occur, at a cost that does not grow with other phrases."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

_MAX_WORDS = 100
"""No search follows a phrase past this many words, which no candidate reaches."""

Steps = Callable[[int], Mapping[str, int]]
"""Maps a word's index to each stem that can be read there, with the index after that stem."""


class _Node:
    """The occurrences of one sequence of stems."""

    def __init__(self) -> None:
        self.starts, self.ends = array("i"), array("i")
        self._longer: dict[int, dict[str, _Node]] | None = None

    def longer(self, steps: Steps) -> dict[int, dict[str, "_Node"]]:
        """Return the sequences that have one more stem, by that stem's length and the stem."""
        if self._longer is None:
            found: dict[int, dict[str, _Node]] = defaultdict(lambda: defaultdict(_Node))
            for start, end in zip(self.starts, self.ends, strict=True):
                for stem, after in steps(end).items():
                    node = found[len(stem)][stem]
                    node.starts.append(start)
                    node.ends.append(after)
            self._longer = found
        return self._longer


class PhraseIndex:
    """A trie of the text's stems or keys. A branch is built when a search first reaches it."""

    def __init__(self, starts: Iterable[int], steps: Steps) -> None:
        self._steps = steps
        self._root = _Node()
        self._root.starts = self._root.ends = array("i", starts)

    def find(self, wanted: str) -> list[tuple[int, int]]:
        """Return the word ranges whose stems, written one after the other, spell `wanted`."""
        found: list[tuple[int, int]] = []
        waiting = [(self._root, 0, 0)] if wanted else []
        while waiting:
            node, matched, depth = waiting.pop()
            if matched == len(wanted):
                found += zip(node.starts, node.ends, strict=True)
            elif depth < _MAX_WORDS:
                for size, nodes in node.longer(self._steps).items():
                    if longer := nodes.get(wanted[matched : matched + size]):
                        waiting.append((longer, matched + size, depth + 1))
        return sorted(found)
