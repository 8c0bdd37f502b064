"""Merge the phrases for one idea: an acronym and its long form, a surname and the full name."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ukx_core.text import acronyms, pos
from ukx_core.text.extended import phrasing
from ukx_core.text.tagged_document import Span, TaggedDocument

Groups = Mapping[str, Sequence[Span]]
"""Each phrase's occurrences in text order, by its key."""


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
    """Merge an acronym with the only name that has its initials, under the commoner one."""
    found = phrasing(document)
    defined = {document.key(*acronym) for _, acronym in found.definitions}
    names: dict[str, list[str]] = defaultdict(list)
    for key, ((start, end), *_) in groups.items():
        if end - start > 1 and found.classes[end - 1] == pos.NAME:
            names[acronyms.initials(document.phrase(start, end))].append(key)
    for key, ((start, end), *_) in groups.items():
        word = document.words[start]
        if end - start > 1 or key in defined or not acronyms.is_acronym(word):
            continue
        if len(long_forms := names[acronyms.letters(word)]) == 1:
            is_commoner = len(groups[key]) > len(groups[long_forms[0]]) + 1
            yield (long_forms[0], key) if is_commoner else (key, long_forms[0])


def _short_names(document: TaggedDocument, groups: Groups) -> Iterator[tuple[str, str]]:
    """Merge a surname such as "Greenspan" into the only full name that it can mean."""
    classes, grammar, keys = phrasing(document).classes, document.language.grammar, document.keys
    names = {
        key: found[0]
        for key, found in groups.items()
        if all(set(classes[slice(*words)]) == {pos.NAME} for words in found[1:] or found)
    }
    meanings: dict[str, list[str]] = defaultdict(list)
    for key, (start, end) in names.items():
        is_personal = end - start in (2, 3) and all(map(str.istitle, document.words[start:end]))
        if is_personal and keys[start] not in grammar.place_qualifiers:
            meanings[keys[end - 1]].append(key)
    for short, (full, *others) in meanings.items():
        if short in names and not others and _is_introduced(document, groups[full], groups[short]):
            yield short, full


def _is_introduced(document: TaggedDocument, full: Sequence[Span], short: Sequence[Span]) -> bool:
    """Writers give a name in full first, except in a headline."""
    return all(end > full[0][0] or document.sentence_of[start] == 0 for start, end in short)
