"""Merge the phrases for one idea: an acronym and its long form, a surname and the full name."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ukx_core.text import acronyms, pos
from ukx_core.text.extended import phrasing
from ukx_core.text.tagged_document import Span, TaggedDocument

Groups = Mapping[str, Sequence[Span]]
"""Each phrase's occurrences in text order, by its key."""

# By chance, some phrase of a long text has the initials of any acronym.
_MAX_WORDS_TO_LONG_FORM = 80
_MAX_CLIPPED_RATIO = 0.7


def merge_targets(document: TaggedDocument, groups: Groups) -> dict[str, str]:
    """Map the key of each phrase that is merged to the key of the phrase that absorbs it."""
    found: dict[str, str] = {}
    for finder in (_defined_acronyms, _undefined_acronyms, _short_names):
        for key, other in finder(document, groups):
            if key not in found and (target := _final_target(other, found)) != key:
                found[key] = target
    return {key: _final_target(key, found) for key in found}


def _final_target(key: str, merge_targets: dict[str, str]) -> str:
    """Follow a chain of merges to its end, and shorten the chain for the next search."""
    passed = []
    while key in merge_targets:
        passed.append(key)
        key = merge_targets[key]
    merge_targets.update(dict.fromkeys(passed, key))
    return key


def _defined_acronyms(document: TaggedDocument, groups: Groups) -> Iterator[tuple[str, str]]:
    for long_form, acronym in phrasing(document).definitions:
        yield document.key(*acronym), document.key(*long_form)


def _undefined_acronyms(document: TaggedDocument, groups: Groups) -> Iterator[tuple[str, str]]:
    """Merge an acronym with the only phrase that has its initials, under the commoner one."""
    found = phrasing(document)
    defined = {document.key(*acronym) for _, acronym in found.definitions}
    # The phrases that an acronym can mean: names by their initials, others also by where they end.
    names: dict[str, list[str]] = defaultdict(list)
    others: dict[tuple[str, int], list[str]] = defaultdict(list)
    for key, occurrences in groups.items():
        if occurrences[0][1] - occurrences[0][0] < 2:
            continue
        initials = acronyms.initials(document.phrase(*occurrences[0]))
        if _is_name(found.classes, occurrences[0]):
            names[initials].append(key)
        else:
            for _, end in found.whole.intersection(occurrences):
                others[initials, end].append(key)
    for key, occurrences in groups.items():
        start, end = occurrences[0]
        word = document.words[start]
        if end - start > 1 or key in defined or not acronyms.is_acronym(word):
            continue
        letters, reach = acronyms.letters(word), range(start - _MAX_WORDS_TO_LONG_FORM + 1, start)
        nearby = {other for at in reach for other in others.get((letters, at), ())}
        long_forms = [*names.get(letters, [])[:2], *nearby]  # Two show that it is ambiguous.
        if len(long_forms) == 1:
            is_commoner = len(occurrences) > len(groups[long_forms[0]]) + 1
            yield (long_forms[0], key) if is_commoner else (key, long_forms[0])


def _is_name(classes: str, words: Span) -> bool:
    return classes[words[1] - 1] == pos.NAME and classes[words[0]] in pos.NAME + pos.ADJECTIVE


def _short_names(document: TaggedDocument, groups: Groups) -> Iterator[tuple[str, str]]:
    """Merge "Greenspan", "Lib Dems" or "Acme" into the only full name that it can mean."""
    classes, grammar, keys = phrasing(document).classes, document.language.grammar, document.keys
    names = {
        key: found[0]
        for key, found in groups.items()
        if all(set(classes[slice(*words)]) == {pos.NAME} for words in found[1:] or found)
    }
    meanings: dict[str, list[str]] = defaultdict(list)
    clipped: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for key, (start, end) in names.items():
        if end - start > 1 and keys[end - 1] in grammar.company_forms:
            meanings[document.key(start, end - 1)].append(key)
        elif end - start in (2, 3) and all(word.istitle() for word in document.words[start:end]):
            clipped[tuple(part[:3] for part in keys[start:end])].append(key)
            if keys[start] not in grammar.place_qualifiers:
                meanings[keys[end - 1]].append(key)
    for short, (full, *others) in meanings.items():
        if short in names and not others and _is_introduced(document, groups[full], groups[short]):
            yield short, full
    for alike in clipped.values():
        full = max(alike, key=len)
        for short in alike:
            pairs = zip(keys[slice(*names[short])], keys[slice(*names[full])], strict=True)
            # "West Africa" is no "West Africans".
            is_clipped = len(short) <= _MAX_CLIPPED_RATIO * len(full)
            if is_clipped and all(whole.startswith(part) for part, whole in pairs):
                yield short, full


def _is_introduced(document: TaggedDocument, full: Sequence[Span], short: Sequence[Span]) -> bool:
    """Writers give a name in full first, except in a headline."""
    return all(end > full[0][0] or document.sentence_of[start] == 0 for start, end in short)
