"""Decide which parts of longer English phrases are candidates too."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ukx_core.text import acronyms, pos
from ukx_core.text.extended import edges
from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span

_NAME_BEFORE_NOUN = re.compile("M+(?=[NA])")
_MAX_WORDS = 5
_MIN_WORD_CONTEXTS, _MIN_PHRASE_CONTEXTS = 3, 2


def standalone_parts(usage: Usage, whole: set[Span], runs: set[Span]) -> Iterator[Span]:
    """Yield the parts that stand whole elsewhere, or that several phrases are built on."""
    whole_keys = {usage.document.key(*words) for words in whole} | _names_as_modifiers(usage, whole)
    independent = _independent_keys(usage, whole)
    indices: dict[str, list[Span]] = defaultdict(list)
    for _, (start, end) in _parts(whole | runs):
        opens = usage.classes[start] in pos.NOMINAL + pos.ADVERB and usage.document.is_word[start]
        if opens and usage.classes[end - 1] in pos.NOUNS and usage.keys[end - 1] != "/":
            key = usage.document.key(start, end)
            if key in whole_keys or key in independent:
                indices[key].append((start, end))
    for key, found in indices.items():
        if key in whole_keys or any(_can_stand_alone(usage, *at) for at in found):
            yield from found


def _parts(runs: Iterable[Span]) -> Iterator[tuple[Span, Span]]:
    for first, last in runs:
        for start in range(first, last):
            for end in range(start + 1, min(start + _MAX_WORDS, last) + 1):
                yield (first, last), (start, end)


def _independent_keys(usage: Usage, whole: set[Span]) -> set[str]:
    """Find the parts that occur in several phrases, with different neighbours on both sides."""
    heads: dict[str, int] = {}
    uses: Counter[str] = Counter()
    for (_, last), (start, end) in _parts(whole):
        key = usage.document.key(start, end)
        uses[key] += 1
        if end - start == 1 and (end == last or usage.document.is_word[end]):
            heads[key] = _MIN_WORD_CONTEXTS
        elif end == last:
            heads[key] = _MIN_PHRASE_CONTEXTS
    # Most parts are too rare to qualify, and their neighbours would fill memory.
    heads = {key: needed for key, needed in heads.items() if uses[key] >= needed}
    # Each occurrence at a phrase's edge counts as having a different neighbour.
    lefts: dict[str, set[str | int]] = defaultdict(set)
    rights: dict[str, set[str | int]] = defaultdict(set)
    contexts: dict[str, set[str]] = defaultdict(set)
    for (first, last), (start, end) in _parts(whole):
        if (key := usage.document.key(start, end)) in heads:
            # "non-small" and "small" are one neighbour.
            lefts[key].add(usage.lower[start - 1].rpartition("-")[2] if start > first else start)
            rights[key].add(usage.keys[end] if end < last else end)
            contexts[key].add(usage.document.key(first, last))
    return {
        key
        for key, needed in heads.items()
        if len(lefts[key]) > 1 and len(rights[key]) > 1 and len(contexts[key]) >= needed
    }


def _can_stand_alone(usage: Usage, start: int, end: int) -> bool:
    cuts_name = pos.NAME * 2 in (
        usage.classes[start - 1 : start + 1],
        usage.classes[end - 1 : end + 1],
    )
    is_trimmed = edges.trimmed(usage, start, end) == (start, end)
    return is_trimmed and not cuts_name and edges.is_informative(usage, start, end)


def _names_as_modifiers(usage: Usage, whole: set[Span]) -> set[str]:
    """Find names and acronyms that modify a given noun only once, as in "NASA budget"."""
    found = set()
    for first, last in whole:
        for name in _NAME_BEFORE_NOUN.finditer(usage.classes, first, last):
            start, end = name.span()
            is_name = end - start > 1 or acronyms.is_acronym(usage.document.words[start])
            if is_name and usage.count(end - 1, 2) == 1:
                found.add(usage.document.key(start, end))
    return found
