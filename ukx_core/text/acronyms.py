"""Find acronyms, and the long forms that a text gives them."""

from collections.abc import Iterator

import regex

from ukx_core.text.tagged_document import Span, TaggedDocument

_ACRONYM = regex.compile(r"(?=.{2,10}$)(?:\P{Lu}?\p{Lu}\p{Ll}{0,3}){2,}[\d.]*|\p{Lu}\d\p{Lu}")


def is_acronym(word: str) -> bool:
    return _ACRONYM.fullmatch(word) is not None


def letters(acronym: str) -> str:
    return "".join(filter(str.isalnum, acronym.removesuffix("s"))).lower()


def initials(phrase: str) -> str:
    """Abbreviate a phrase. Acronyms and numbers stay whole, and a name's small words go."""
    parts = regex.findall(r"[^\s/-]+", phrase)
    if not phrase.islower() and parts[-1][0].isupper():
        parts = [part for part in parts if not part.islower()]
    return "".join(letters(part) if part == part.upper() else part[0].lower() for part in parts)


def definitions(document: TaggedDocument) -> Iterator[tuple[Span, Span]]:
    """Yield each long form with its acronym, where one follows the other in brackets."""
    words = document.words
    for opening in (at for at in range(1, len(words) - 2) if words[at] == "("):
        inside, before = opening + 1, opening - 1
        if words[inside + 1] in "),;" and _is_short_form(document, inside):
            if found := _long_form(document, words[inside], opening):
                yield found, (inside, inside + 1)
        elif _is_short_form(document, before) and ")" in words[inside : inside + 9]:
            found = _long_form(document, words[before], words.index(")", inside))
            if found and found[0] == inside:
                yield found, (before, opening)


def _is_short_form(document: TaggedDocument, index: int) -> bool:
    return document.is_word[index] and is_acronym(document.words[index])


def _long_form(document: TaggedDocument, acronym: str, end: int) -> Span | None:
    """Find the words before `end` that spell the acronym, each with one or more letters."""
    wanted, best = letters(acronym), None
    for start in range(end - 1, max(end - len(wanted) - 4, -1), -1):
        word = document.words[start]
        if not (document.is_word[start] or word in ("&", "'s", "/")):
            break
        if document.is_content[start] and word[0].lower() == wanted[0] and word != acronym:
            content = [
                document.words[at].lower() for at in range(start, end) if document.is_content[at]
            ]
            if "".join(part[0] for part in regex.findall(r"\w+", " ".join(content))) == wanted:
                return start, end
            rest = iter(document.phrase(start, end).lower())
            if all(letter in rest for letter in wanted) and len(content) <= len(wanted) + 1:
                best = best or (start, end)
    return best if best and document.is_content[end - 1] else None
