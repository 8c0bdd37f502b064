"""Decide which parts of longer English phrases are candidates too."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from ukx_core.text import acronyms, pos
from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span

_MAX_WORDS = 5
_MIN_WORD_CONTEXTS, _MIN_PHRASE_CONTEXTS = 3, 2


def standalone_parts(usage: Usage, whole: set[Span], runs: set[Span]) -> Iterator[Span]:
    """Yield acronyms, and the parts that stand whole elsewhere or that several phrases share."""
    keys = {usage.document.key(*words) for words in whole} | _independent_keys(usage, whole)
    for _, (start, end) in _parts(whole | runs):
        opens = usage.classes[start] in pos.NOMINAL + pos.ADVERB and usage.document.is_word[start]
        closes = usage.classes[end - 1] in pos.NOUNS and usage.keys[end - 1] != "/"
        is_acronym = end - start == 1 and acronyms.is_acronym(usage.document.words[start])
        if opens and closes and (is_acronym or usage.document.key(start, end) in keys):
            yield start, end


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
        if pos.NAME * 2 in (usage.classes[start - 1 : start + 1], usage.classes[end - 1 : end + 1]):
            continue  # Half a name means nothing.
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
