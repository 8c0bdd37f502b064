"""The document itself, with each candidate shaded by its score."""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ukx_core.engine.ranked_text import RankedText
from ukx_core.files.escaping import escape_html
from ukx_core.text.tagged_document import Span, TaggedDocument
from ukx_core.views.page import Html, page, paragraphs

# A lone line break before a small letter: a hard-wrapped paragraph, which reads better reflowed.
_WRAP = re.compile(r"\n(?<!\n\n)(?<!\n\r\n)(?=(?:<[^>]*>)*[a-zà-ÿ])")
_BLOCK_CHARACTERS = 1_500


@dataclass(frozen=True)
class Shading:
    gold: Sequence[Span] = ()
    """Word ranges to emphasise."""
    excerpt: Span | None = None
    """The characters to show, if not all."""
    only_top: bool = False

    @property
    def gold_words(self) -> set[int]:
        return {word for words in self.gold for word in range(*words)}


_PLAIN = Shading()


def heatmap(
    result: RankedText, top: int = 10, shading: Shading = _PLAIN, selected: int | None = None
) -> str:
    document, text = result.document, result.document.text
    shaded = result.order[:top] if shading.only_top else result.order
    owners = _owners(result, [selected, *shaded] if selected in result.rank_of else shaded)
    gold_words = shading.gold_words
    opening = cache(lambda index: _opening_tag(result, index, top, selected))

    def block(begin: int, finish: int) -> str:
        pieces, position = [], begin
        for owner, group in itertools.groupby(
            _words_in(document, begin, finish), owners.__getitem__
        ):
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
                else escape_html(text[start:end])
            )
            pieces.append(escape_html(text[position:start]))
            pieces.append(f"{opening(owner[0])}{inner}</span>" if owner else inner)
            position = end
        body = "".join(pieces) + escape_html(text[position:finish])
        return '<div class="block">' + _reflowed(body) + "</div>"

    blocks = "".join(itertools.starmap(block, _blocks(document, shading)))
    gold_key = '<span class="gold">gold phrase</span>' if gold_words else ""
    return (
        f'<div class="text scroll" lang="{document.language.code}" dir="auto">{blocks}</div>'
        '<div class="legend">'
        'Normalised score <span>0</span><span class="colour-bar"></span><span>1</span>'
        f"<span>· small numbers are ranks</span>{gold_key}</div>"
    )


def heatmap_page(
    result: RankedText, top: int = 10, gold: Sequence[Span] = (), notices: Sequence[str] = ()
) -> Html:
    body = paragraphs((*notices, *result.notices)) + heatmap(result, top, Shading(gold))
    return page(f"Keyphrases by {result.settings.ranker}", body)


def shadeable_blocks(result: RankedText, shading: Shading) -> list[dict[str, Any]]:
    """Cut `heatmap`'s blocks wherever a phrase may start or end, for a browser to shade."""
    document, gold_words, blocks = result.document, shading.gold_words, []
    every = sorted(
        (*at, index)
        for index in range(len(result.candidates))
        for at in result.occurrences_read(index)
    )
    for begin, finish in _blocks(document, shading):
        words = _words_in(document, begin, finish)
        near = every[bisect.bisect(every, (words.start,)) : bisect.bisect(every, (words.stop,))]
        own = [(i, *document.span(start, end)) for start, end, i in near if end <= words.stop]
        gold = [document.spans[word] for word in gold_words.intersection(words)]
        gold += [document.span(*at) for at in shading.gold if at[0] in words and at[1] - 1 in words]
        cuts = sorted({begin, finish, *(at for each in (*own, *gold) for at in each[-2:])})
        place = {at: number for number, at in enumerate(cuts)}
        pieces = [escape_html(document.text[start:end]) for start, end in itertools.pairwise(cuts)]
        for number in {n for start, end in gold for n in range(place[start], place[end])}:
            pieces[number] = f'<span class="gold">{pieces[number]}</span>'
        occurrences = [(index, place[start], place[end]) for index, start, end in own]
        # Whether a line is reflowed depends on the piece after it.
        pieces = _reflowed("<|>".join(pieces)).split("<|>")
        blocks.append({"pieces": pieces, "occurrences": occurrences})
    return blocks


def _reflowed(html: str) -> str:
    return _WRAP.sub('<span class="wrap">\n</span>', html)


def _words_in(document: TaggedDocument, begin: int, finish: int) -> range:
    first = bisect.bisect_left(document.spans, begin, key=lambda span: span[0])
    return range(first, bisect.bisect_right(document.spans, finish, key=lambda span: span[1]))


def _blocks(document: TaggedDocument, shading: Shading) -> Iterator[Span]:
    """Cut where a sentence opens a line. The browser lays out only the blocks that are in view."""
    begin, finish = shading.excerpt or (0, len(document.text))
    for word, _ in document.sentences:
        at = document.spans[word][0]
        is_due = begin + _BLOCK_CHARACTERS <= at < finish
        if is_due and document.text[at - 1] == "\n" and not document.text[at].islower():
            yield begin, at
            begin = at
    yield begin, finish


def _owners(result: RankedText, by_priority: Iterable[int]) -> list[tuple[int, int] | None]:
    """Give each shaded word its candidate and that occurrence's start. The first claim wins."""
    owners: list[tuple[int, int] | None] = [None] * len(result.document.words)
    for index in by_priority:
        for start, end in result.occurrences_read(index):
            if not any(owners[start:end]):
                owners[start:end] = [(index, start)] * (end - start)
    return owners


def _with_gold(
    document: TaggedDocument, words: list[int], gold_words: set[int], position: int
) -> str:
    pieces, text = [], document.text
    for is_gold, group in itertools.groupby(words, key=gold_words.__contains__):
        run = list(group)
        start, end = (max(at, position) for at in document.span(run[0], run[-1] + 1))
        content = escape_html(text[start:end])
        pieces += [
            escape_html(text[position:start]),
            f'<span class="gold">{content}</span>' if is_gold else content,
        ]
        position = end
    return "".join(pieces)


def _opening_tag(result: RankedText, index: int, top: int, selected: int | None) -> str:
    place, heat = result.place_of[index], result.normalized[index]
    spelled = result.spelled_rank(index)
    badge = f' data-rank="{place}" data-badge="{spelled}"' if place <= top else ""
    chosen = " selected" if index == selected else ""
    return (
        f'<span class="phrase{chosen}" style="--heat:{heat:.2f}"{badge}'
        f' data-pick="{escape_html(result.candidates[index].text)}"'
        f' data-tip="Rank {spelled} · score {result.total[index]:.3g} · normalised {heat:.2f}">'
    )
