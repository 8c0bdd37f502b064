"""The document itself, with each candidate shaded by its score."""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator
from functools import cache

from ukx_core.result import Result
from ukx_core.text.document import Document, Span
from ukx_core.views.page import Html, escape, page

# A lone line break before a small letter: a hard-wrapped paragraph, which reads better reflowed.
_WRAP = re.compile(r"\n(?<!\n\n)(?<!\n\r\n)(?=(?:<[^>]*>)*[a-z])")
_BLOCK_CHARACTERS = 1_500


def heatmap(
    result: Result,
    top: int = 10,
    *,
    selected: int | None = None,
    gold: Iterable[Span] = (),
    only_top: bool = False,
    excerpt: Span | None = None,
) -> str:
    """`gold` holds word ranges to emphasise, and `excerpt` the characters to show."""
    document, text = result.document, result.document.text
    shaded = result.order[:top] if only_top else result.order
    owners = _owners(result, [selected, *shaded] if selected in result.rank_of else shaded)
    gold_words = {word for words in gold for word in range(*words)}
    opening = cache(lambda index: _opening_tag(result, index, top, selected))

    def block(begin: int, finish: int) -> str:
        first = bisect.bisect_left(document.spans, begin, key=lambda span: span[0])
        last = bisect.bisect_right(document.spans, finish, key=lambda span: span[1])
        pieces, position = [], begin
        for owner, group in itertools.groupby(range(first, last), key=owners.__getitem__):
            words = list(group)
            has_gold = not gold_words.isdisjoint(words)
            if not (owner or has_gold):
                continue
            # One character can normalise to several words, whose spans then coincide.
            start, end = document.span(words[0], words[-1] + 1)
            start, end = max(start, position), max(end, position)
            inner = (
                _with_gold(document, words, gold_words, start)
                if has_gold
                else escape(text[start:end])
            )
            pieces.append(escape(text[position:start]))
            pieces.append(f"{opening(owner[0])}{inner}</span>" if owner else inner)
            position = end
        body = "".join(pieces) + escape(text[position:finish])
        return '<div class="block">' + _WRAP.sub('<span class="wrap">\n</span>', body) + "</div>"

    blocks = "".join(itertools.starmap(block, _blocks(document, *(excerpt or (0, len(text))))))
    gold_key = '<span class="gold">gold phrase</span>' if gold_words else ""
    return (
        f'<div class="text scroll">{blocks}</div><div class="legend">'
        'Normalised score <span>0</span><span class="colour-bar"></span><span>1</span>'
        f"<span>· small numbers are ranks</span>{gold_key}</div>"
    )


def heatmap_page(result: Result, top: int = 10, gold: Iterable[Span] = ()) -> Html:
    return page(f"Keyphrases by {result.settings.ranker}", heatmap(result, top, gold=gold))


def _blocks(document: Document, begin: int, finish: int) -> Iterator[Span]:
    """Cuts where a sentence opens a line. The browser lays out only the blocks that are in view."""
    for word, _ in document.sentences:
        at = document.spans[word][0]
        is_due = begin + _BLOCK_CHARACTERS <= at < finish
        if is_due and document.text[at - 1] == "\n" and not document.text[at].islower():
            yield begin, at
            begin = at
    yield begin, finish


def _owners(result: Result, by_priority: Iterable[int]) -> list[tuple[int, int] | None]:
    """Each shaded word's candidate and occurrence start. Of two that overlap, the first shows."""
    owners: list[tuple[int, int] | None] = [None] * len(result.document.words)
    candidates = result.candidates
    for index in by_priority:
        for start, end in candidates[index].occurrences:
            if not any(owners[start:end]):
                owners[start:end] = [(index, start)] * (end - start)
    return owners


def _with_gold(document: Document, words: list[int], gold_words: set[int], position: int) -> str:
    pieces, text = [], document.text
    for is_gold, group in itertools.groupby(words, key=gold_words.__contains__):
        run = list(group)
        start, end = (max(at, position) for at in document.span(run[0], run[-1] + 1))
        content = escape(text[start:end])
        pieces += [
            escape(text[position:start]),
            f'<span class="gold">{content}</span>' if is_gold else content,
        ]
        position = end
    return "".join(pieces)


def _opening_tag(result: Result, index: int, top: int, selected: int | None) -> str:
    rank, heat = result.rank_of[index], result.normalized[index]
    spelled = result.spelled_rank(index)
    badge = f' data-rank="{rank}" data-badge="{spelled}"' if rank <= top else ""
    return (
        f'<span class="phrase{" selected" * (index == selected)}" style="--heat:{heat:.2f}"{badge}'
        f' data-pick="{escape(result.candidates[index].text)}"'
        f' data-tip="Rank {spelled} · score {result.total[index]:.3g} · normalised {heat:.2f}">'
    )
