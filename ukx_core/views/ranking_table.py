"""A ranking as an HTML table, and its scores against gold."""

from collections.abc import Collection, Mapping

import numpy as np

from ukx_core.engine.ranked_text import RankedText
from ukx_core.evaluation import scoring
from ukx_core.explain.gold import GoldMatch
from ukx_core.files.escaping import escape_html
from ukx_core.files.table import Table
from ukx_core.rankers.interface.steps import spell
from ukx_core.text.candidates import Candidate

_MARK_HEADING = '<th class="number marks" aria-label="Mark"></th>'


def ranked_table(
    result: RankedText,
    top: int,
    *,
    selected: int | None = None,
    earlier: RankedText | None = None,
    correct: Collection[int] = (),
    accepted: Collection[int] = (),
    rejected: Collection[int] | None = None,
    hidden: Collection[int] = (),
) -> str:
    """`earlier` is the ranking from before the last change. With `rejected`, rows can be marked."""
    rows = []
    for rank, index in enumerate(result.order[:top], 1):
        if index in hidden:
            continue
        candidate = result.candidates[index]
        phrase = escape_html(candidate.text)
        move = ""
        if earlier is not None and index not in result.ties:
            move = _movement(rank, earlier.rank_of_phrase(candidate.text))
        is_hit = index in correct and index not in accepted  # A pressed button shows the others.
        tick = ' <span class="up" title="A gold phrase">✓</span>' if is_hit else ""
        marks = ""
        if rejected is not None:
            marks = _mark_buttons(phrase, index in accepted, index in rejected)
        row_class = "selected" if index == selected else ""
        rows.append(
            f'<tr tabindex="0" data-pick="{phrase}" class="{row_class}">'
            f'<td class="number muted">{result.spelled_rank(index)}</td>'
            f'<td><span class="name">{phrase}</span>{tick}'
            f"{other_forms(candidate)}"
            f'<div class="bar" style="width:{result.heat[rank - 1]:.0%}"></div></td>'
            f'<td class="number score">{spell(result.total[index], 3)}</td>'
            f'<td class="number move">{move}</td>{marks}</tr>'
        )
    return (
        '<table class="ranking"><thead><tr><th class="number">#</th>'
        '<th>Keyphrase</th><th class="number score">Score</th>'
        f'<th class="number move" title="Since the last change">{"Move" if earlier else ""}</th>'
        f"{'' if rejected is None else _MARK_HEADING}"
        f"</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    )


def _mark_buttons(phrase: str, is_accepted: bool, is_rejected: bool) -> str:
    buttons = (
        f'<button data-mark="{mark}" aria-label="{verb} {phrase}" title="{verb}" '
        f'aria-pressed="{str(is_on).lower()}"></button>'
        for mark, verb, is_on in (
            ("accepted", "Accept", is_accepted),
            ("rejected", "Reject", is_rejected),
        )
    )
    return f'<td class="number marks">{"".join(buttons)}</td>'


def other_forms(candidate: Candidate) -> str:
    if not candidate.occurrences:
        return ' <small class="muted variants">not in the text</small>'
    forms = escape_html(", ".join(candidate.variants))
    return f' <small class="muted variants">also {forms}</small>' if forms else ""


def _movement(rank: int, before: int | None) -> str:
    if before is None:
        return '<span class="up">new</span>'
    if before == rank:
        return '<span class="muted">–</span>'
    kind, arrow = ("up", "▲") if rank < before else ("down", "▼")
    return f'<span class="{kind}">{arrow} {abs(before - rank)}</span>'


def gold_figures(order: list[int], gold: GoldMatch, top: int) -> dict[str, str | float]:
    shown = order[:top]
    hits, entries = len(gold.correct.intersection(shown)), len(gold.fates)
    scores = scoring.measure(np.array([[[hits, len(shown), entries]]]), "standard")
    return {
        "correct": f"{hits} of {entries} gold",
        **({"returned": len(shown)} if len(shown) < top else {}),
        f"P@{top}": scores.precision[0],
        f"R@{top}": scores.recall[0],
        f"F1@{top}": scores.f1[0],
    }


def f1_of(order: list[int], gold: GoldMatch, top: int) -> float:
    return float(gold_figures(order, gold, top)[f"F1@{top}"])


def gold_table(named: Mapping[str, tuple[RankedText, GoldMatch]], top: int) -> str:
    rows = [
        {"": name, **gold_figures(result.order, gold, top)}
        for name, (result, gold) in named.items()
        if gold.fates
    ]
    return Table.of(rows).html(wide=True) if rows else ""
