"""Tell a number that is part of a name, as in "Windows 11" and "type 2", from a quantity."""

import re

from ukx_core.text import pos
from ukx_core.text.extended.usage import Usage

_NUMBER = re.compile(r"\d{1,4}(?:\.\d{1,2}){0,2}")
_AFTER_QUANTITY = frozenset("%-/=×€$£°")


def bind(usage: Usage, classes: list[str]) -> None:
    """Give such a number, and the word before it, the class of a name."""
    document = usage.document
    for start, end in document.sentences:
        for index in range(start + 1, end):
            is_candidate = classes[index - 1] in pos.NOUNS and not document.regions[index]
            if is_candidate and _NUMBER.fullmatch(document.words[index]):
                following = "".join(classes[index + 1 : min(index + 3, end)]) + pos.NON_WORD
                if _is_label(usage, index, classes[index - 1] == pos.NAME, following):
                    classes[index - 1] = classes[index] = pos.NAME


def _is_label(usage: Usage, index: int, follows_name: bool, following: str) -> bool:
    words, language = usage.document.words, usage.document.language
    if not language.has_spaces and not words[index - 1].isascii():
        return False
    is_measured = following.lstrip(pos.LINK)[0] == pos.UNIT
    if is_measured or _AFTER_QUANTITY.intersection(words[index + 1 : index + 2]):
        return False
    if usage.is_plural(index - 1) and not follows_name:
        return False
    # A quantity precedes a plural. Only in English can a singular be told by its form.
    is_singular = following[0] == pos.NOUN and usage.keys[index + 1] == usage.lower[index + 1]
    can_count = following[0] in pos.NOMINAL and not (is_singular and language.is_english)
    is_short = follows_name or len(words[index]) == 1
    return usage.count(index - 1, 2) > 1 or (is_short and not can_count)
