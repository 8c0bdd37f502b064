"""Which parts of longer phrases are phrases too."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ukx_core.text import acronyms
from ukx_core.text.extended import edges
from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span

_NAME_BEFORE_NOUN = re.compile("M+(?=[NA])")
_LONGEST = 5
_SETTINGS_OF_A_WORD, _SETTINGS_OF_A_PHRASE = 3, 2


def offered(usage: Usage, whole: set[Span], runs: set[Span]) -> Iterator[Span]:
    """Those that stand whole elsewhere, or that the text builds several phrases on."""
    standing = {usage.document.key(*words) for words in whole} | _names_as_modifiers(usage, whole)
    free = _free_keys(usage, whole)
    places: dict[str, list[Span]] = defaultdict(list)
    for _, (start, end) in _parts(whole | runs):
        opens = usage.classes[start] in "NMAR" and usage.document.is_word[start]
        if opens and usage.classes[end - 1] in "NM" and usage.keys[end - 1] != "/":
            key = usage.document.key(start, end)
            if key in standing or key in free:
                places[key].append((start, end))
    for key, found in places.items():
        if key in standing or any(_can_stand(usage, *at) for at in found):
            yield from found


def _parts(runs: Iterable[Span]) -> Iterator[tuple[Span, Span]]:
    for first, last in runs:
        for start in range(first, last):
            for end in range(start + 1, min(start + _LONGEST, last) + 1):
                yield (first, last), (start, end)


def _free_keys(usage: Usage, whole: set[Span]) -> set[str]:
    """The parts that no one neighbour, on either side, always comes with."""
    heads: dict[str, int] = {}
    uses: Counter[str] = Counter()
    for (_, last), (start, end) in _parts(whole):
        key = usage.document.key(start, end)
        uses[key] += 1
        if end - start == 1 and (end == last or usage.document.is_word[end]):
            heads[key] = _SETTINGS_OF_A_WORD
        elif end == last:
            heads[key] = _SETTINGS_OF_A_PHRASE
    # Most parts are too rare to qualify, and their neighbours would fill memory.
    heads = {key: needed for key, needed in heads.items() if uses[key] >= needed}
    # At a phrase's edge there is no neighbour, and each such place counts as another.
    lefts: dict[str, set[str | int]] = defaultdict(set)
    rights: dict[str, set[str | int]] = defaultdict(set)
    settings: dict[str, set[str]] = defaultdict(set)
    for (first, last), (start, end) in _parts(whole):
        if (key := usage.document.key(start, end)) in heads:
            # "non-small" and "small" are one neighbour.
            lefts[key].add(usage.lower[start - 1].rpartition("-")[2] if start > first else start)
            rights[key].add(usage.keys[end] if end < last else end)
            settings[key].add(usage.document.key(first, last))
    return {
        key
        for key, needed in heads.items()
        if len(lefts[key]) > 1 and len(rights[key]) > 1 and len(settings[key]) >= needed
    }


def _can_stand(usage: Usage, start: int, end: int) -> bool:
    cuts_name = "MM" in (usage.classes[start - 1 : start + 1], usage.classes[end - 1 : end + 1])
    is_trim = edges.trimmed(usage, start, end) == (start, end)
    return is_trim and not cuts_name and edges.says_something(usage, start, end)


def _names_as_modifiers(usage: Usage, whole: set[Span]) -> set[str]:
    """A whole name or an acronym before a noun that it comes with once: "NASA budget"."""
    found = set()
    for first, last in whole:
        for name in _NAME_BEFORE_NOUN.finditer(usage.classes, first, last):
            start, end = name.span()
            is_name = end - start > 1 or acronyms.is_acronym(usage.document.words[start])
            if is_name and usage.count(end - 1, 2) == 1:
                found.add(usage.document.key(start, end))
    return found
