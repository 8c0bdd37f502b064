"""Find where a phrase's stems or keys occur, at a cost that does not grow with other phrases."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, MutableSequence
from functools import partial

_MAX_WORDS = 100
"""No search follows a phrase past this many words, which no candidate reaches."""

Steps = Callable[[int], Mapping[str, int]]
"""Maps a word's index to each stem that can be read there, with the index after that stem."""
_Node = MutableSequence[int]
"""The occurrences of one sequence of stems, as their starts and ends in turn."""
_Branches = dict[int, dict[str, _Node]]
"""The sequences that have one more stem, by that stem's length and the stem."""


class PhraseIndex:
    """A trie of the text's stems or keys. A branch is built when a search first reaches it."""

    def __init__(self, starts: Iterable[int], steps: Steps) -> None:
        self._steps = steps
        self._root: _Node = array("i", [at for start in starts for at in (start, start)])
        self._branches: dict[int, _Branches] = {}

    def _longer(self, node: _Node) -> _Branches:
        if id(node) not in self._branches:
            found: _Branches = defaultdict(lambda: defaultdict(partial(array, "i")))
            for start, end in zip(node[::2], node[1::2], strict=True):
                for stem, after in self._steps(end).items():
                    found[len(stem)][stem].extend((start, after))
            self._branches[id(node)] = found
        return self._branches[id(node)]

    def find(self, wanted: str) -> list[tuple[int, int]]:
        """Return the word ranges whose stems, written one after the other, spell `wanted`."""
        found: list[tuple[int, int]] = []
        waiting = [(self._root, 0, 0)] if wanted else []
        while waiting:
            node, matched, depth = waiting.pop()
            if matched == len(wanted):
                found += zip(node[::2], node[1::2], strict=True)
            elif depth < _MAX_WORDS:
                for size, nodes in self._longer(node).items():
                    if longer := nodes.get(wanted[matched : matched + size]):
                        waiting.append((longer, matched + size, depth + 1))
        return sorted(found)
