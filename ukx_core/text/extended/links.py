"""Join the halves of "Bank of England", "cost of living" and "Moore's law"."""

from ukx_core.text import pos
from ukx_core.text.extended.usage import Usage
from ukx_core.text.tagged_document import Span

_MAX_WORDS = 7


def joined(usage: Usage, runs: list[Span]) -> list[Span]:
    found: list[Span] = []
    for start, end in runs:
        is_short = found and end - found[-1][0] <= _MAX_WORDS
        if is_short and _should_join(usage, found[-1], (start, end)):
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
    opens_name = classes[after:end].lstrip(pos.ADJECTIVE).startswith(pos.NAME)
    are_names = classes[head] == pos.NAME and opens_name and usage.is_capital(after)
    is_sole_use = uses * 2 > min(usage.count(head), usage.count(after))
    if after - link == 2:  # "Lord of the Rings"
        has_article = word in grammar.links and document.tag_classes[link + 1] == pos.DETERMINER
        return has_article and are_names and is_sole_use
    is_term = uses > 1 and is_sole_use
    if word in grammar.possessives:
        is_eponym = classes[head] == pos.NAME and usage.keys[after] in grammar.eponyms
        return is_eponym or (is_term and usage.count(head) <= 2 * uses)
    if word in grammar.links:
        return are_names or (is_term and usage.keys[head] not in grammar.light_nouns)
    is_fixed = is_term and max(usage.count(head), usage.count(after)) <= 2 * uses
    if are_names and word in grammar.name_links:
        return is_fixed or word == "&"
    return is_fixed and word in grammar.conjunctions
