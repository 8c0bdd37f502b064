"""The document itself, with each candidate shaded by its score."""

import itertools
import re
from collections.abc import Collection, Iterable

from ukx_core.result import Result
from ukx_core.text.document import Span
from ukx_core.views.page import Html, escape, page

# A lone line break before a small letter: a hard-wrapped paragraph, which reads better reflowed.
_WRAP = re.compile(r"\n(?<!\n\n)(?<!\n\r\n)(?=(?:<[^>]*>)*[a-z])")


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
    begin, finish = excerpt or (0, len(text))
    shaded = result.order[:top] if only_top else result.order
    owners = _owners(result, [selected, *shaded] if selected in result.rank_of else shaded)
    gold_words = {word for words in gold for word in range(*words)}
    visible = [
        i for i, (start, end) in enumerate(document.spans) if begin <= start and end <= finish
    ]

    pieces, position = [], begin
    for owner, group in itertools.groupby(visible, key=owners.get):
        words = list(group)
        start, end = (max(at, position) for at in document.span(words[0], words[-1] + 1))
        inner = _with_gold(result, words, gold_words, start)
        if owner is not None:
            inner = _shaded(result, owner[0], inner, top, selected)
        pieces += [escape(text[position:start]), inner]
        position = end
    pieces.append(escape(text[position:finish]))
    body = _WRAP.sub('<span class="wrap">\n</span>', "".join(pieces))
    gold_key = '<span class="gold">gold phrase</span>' if gold_words else ""
    return (
        f'<div class="text scroll">{body}</div><div class="legend">'
        'Normalised score <span>0</span><span class="colour-bar"></span><span>1</span>'
        f"<span>· small numbers are ranks</span>{gold_key}</div>"
    )


def heatmap_page(result: Result, top: int = 10, gold: Iterable[Span] = ()) -> Html:
    return page(f"Keyphrases by {result.settings.ranker}", heatmap(result, top, gold=gold))


def _owners(result: Result, by_priority: Iterable[int]) -> dict[int, tuple[int, int]]:
    """Each shaded word's candidate and occurrence start. Of two that overlap, the first shows."""
    owners: dict[int, tuple[int, int]] = {}
    for index in by_priority:
        for start, end in result.candidates[index].occurrences:
            if not any(word in owners for word in range(start, end)):
                owners.update(dict.fromkeys(range(start, end), (index, start)))
    return owners


def _with_gold(result: Result, words: list[int], gold_words: Collection[int], position: int) -> str:
    pieces, text = [], result.document.text
    for is_gold, group in itertools.groupby(words, key=gold_words.__contains__):
        run = list(group)
        # One character can normalise to several words, whose spans then coincide.
        start, end = (max(at, position) for at in result.document.span(run[0], run[-1] + 1))
        content = escape(text[start:end])
        pieces += [
            escape(text[position:start]),
            f'<span class="gold">{content}</span>' if is_gold else content,
        ]
        position = end
    return "".join(pieces)


def _shaded(result: Result, index: int, inner: str, top: int, selected: int | None) -> str:
    rank, heat = result.rank_of[index], result.normalized[index]
    badge = f' data-rank="{rank}"' if rank <= top else ""
    return (
        f'<span class="phrase{" selected" * (index == selected)}" style="--heat:{heat:.2f}"{badge}'
        f' data-pick="{escape(result.candidates[index].text)}"'
        f' data-tip="Rank {rank} · score {result.total[index]:.3g} · normalised {heat:.2f}">'
        f"{inner}</span>"
    )
