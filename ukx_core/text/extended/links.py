"""Join the halves of "Bank of England", "cost of living" and "Moore's law"."""

import re

from ukx_core.text import pos
from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span

_MAX_WORDS = 7
_COMMON_ZIPF = 5.3


def joined(usage: Usage, runs: list[Span]) -> list[Span]:
    found: list[Span] = []
    for start, end in runs:
        if (
            found
            and end - found[-1][0] <= _MAX_WORDS
            and _should_join(usage, found[-1], (start, end))
        ):
            found[-1] = found[-1][0], end
        else:
            found.append((start, end))
    return found


def _should_join(usage: Usage, left: Span, right: Span) -> bool:
    (_, link), (after, end) = left, right
    document, grammar, classes = usage.document, usage.grammar, usage.classes
    if after - link not in (1, 2) or document.sentence_of[link - 1] != document.sentence_of[after]:
        return False
    word, head, uses = usage.lower[link], link - 1, usage.count(link - 1, 3)
    opens_name = classes[after:end].lstrip(pos.ADJECTIVE).startswith(pos.NAME) and usage.is_capital(
        after
    )
    are_names = classes[head] == pos.NAME and opens_name
    is_sole_use = uses * 2 > min(usage.count(head), usage.count(after))
    if after - link == 2:  # "Lord of the Rings"
        has_article = word in grammar.links and document.tag_classes[link + 1] == pos.DETERMINER
        return has_article and are_names and is_sole_use
    is_term = uses > 1 and is_sole_use
    if word in grammar.possessives:
        return (
            (classes[head] == pos.NAME and usage.keys[after] in grammar.eponyms)
            or (is_term and usage.count(head) <= 2 * uses)
            or (are_names and _is_common_possessor(usage, left))
        )
    if word in grammar.links:
        return are_names or (is_term and usage.keys[head] not in grammar.light_nouns)
    if word in grammar.name_links:
        is_fixed = is_term and max(usage.count(head), usage.count(after)) <= 2 * uses
        if are_names:
            return word == "&" or is_fixed or _is_organization(usage, left, right)
        return is_fixed and word in grammar.conjunctions
    return False


def _is_common_possessor(usage: Usage, left: Span) -> bool:
    """Accept "People's Party". A person who owns a thing is not part of its name."""
    start, link = left
    is_alone = not usage.classes[start:link].endswith(pos.NAME * 2) and usage.count(link - 1) == 1
    return is_alone and usage.frequency(link - 1) > _COMMON_ZIPF


def _is_organization(usage: Usage, left: Span, right: Span) -> bool:
    """Accept "Centre for Policy Studies" and "the Food and Drug Administration"."""
    (start, link), document = left, usage.document
    if usage.lower[link] not in usage.grammar.conjunctions:
        return bool(re.fullmatch(f"{document.language.cues.institutions}s?", usage.lower[link - 1]))
    return (
        link - start == 1
        and document.tag_classes[start - 1] == pos.DETERMINER
        and document.words[start].istitle()
        and usage.classes[slice(*right)].count(pos.NAME) > 1
        and usage.word_counts[document.words[start]] == usage.count(start, 3)
    )
