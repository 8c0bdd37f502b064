"""Look many strings up in a text, without reading the whole text once for each."""

import bisect
from collections.abc import Iterable, Set


class Prefixes:
    """All the beginnings of some words: `"ban" in Prefixes(["bank"])` is true."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(set(words))

    def __contains__(self, prefix: str) -> bool:
        index = bisect.bisect_left(self._words, prefix)
        return index < len(self._words) and self._words[index].startswith(prefix)


def substrings_among(wanted: Set[str], words: Iterable[str]) -> set[str]:
    """Return those of the wanted strings that are part of one of the words."""
    sizes = sorted({len(each) for each in wanted})
    found = set()
    for word in words:
        for size in sizes[: bisect.bisect(sizes, len(word))]:
            for start in range(len(word) - size + 1):
                if word[start : start + size] in wanted:
                    found.add(word[start : start + size])
    return found
