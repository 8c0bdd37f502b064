"""One phrase's score, taken apart."""

import numpy as np

from ukx_core.engine import steering
from ukx_core.engine.ranked_text import RankedText
from ukx_core.files.escaping import escape_html
from ukx_core.files.table import Table
from ukx_core.views.ranking_table import other_forms


def score_parts(result: RankedText, index: int) -> str:
    evidence = result.scores.evidence(index) if result.scores.evidence else []
    return (
        f'<p class="why"><b>{escape_html(result.candidates[index].text)}</b> ranks '
        f"{result.standing(index)}{other_forms(result.candidates[index])}</p>"
        f"{_diversity(result, index)}{parts_table(result, index)}"
        + "".join(
            Table((each.title, ""), each.rows, ".4g").html() for each in evidence if each.rows
        )
    )


def part_scales(result: RankedText) -> list[float]:
    """Return the value that fills each part's bar. Terms of a sum share it, and factors do not."""
    scores = result.scores
    largest = np.abs(list(scores.parts.values()))[:, result.order].max(axis=1, initial=0).tolist()
    return [(own if scores.product else max(largest)) or 1 for own in largest]


def parts_table(result: RankedText, index: int) -> str:
    """Show the parts and their total. Each bar is drawn against the largest of any phrase."""
    scores, helps, scales = result.scores, result.settings.part_help, part_scales(result)
    rows, operator = [], "×" if scores.product else "+"
    for number, (name, part) in enumerate(scores.parts.items()):
        sign, scale = operator if number else "", scales[number]
        negative = " negative" if part[index] < 0 else ""
        rows.append(
            f'<tr><td class="number muted">{sign}</td><td>{escape_html(name)} '
            f'<small class="muted">{escape_html(helps.get(name, ""))}</small><div class="bar'
            f'{negative}" style="width:{abs(part[index]) / scale:.0%}">'
            f'</div></td><td class="number part">{part[index]:.5g}</td></tr>'
        )
    return (
        f'<table>{"".join(rows)}<tr><td class="number muted">=</td><td><b>score</b></td>'
        f'<td class="number total"><b>{result.total[index]:.5g}</b></td></tr></table>'
    )


def _diversity(result: RankedText, index: int) -> str:
    """Diversity changes ranks and no scores, so the parts alone would not explain the rank."""
    if not result.values["diversity"]:
        return ""
    by_score = np.argsort(-result.total, kind="stable")
    rank = 1 + by_score[np.isin(by_score, result.order)].tolist().index(index)
    if rank == result.place_of[index]:
        return ""
    if rank > result.place_of[index]:
        reason = "moved it up, because it is unlike the phrases above it"
    else:
        above = result.order[: result.place_of[index] - 1]
        nearest = steering.most_alike(result.context, result.scores, index, above)
        phrase = escape_html(result.candidates[nearest].text)
        reason = f"moved it down: of the phrases above it, it is most like “{phrase}”"
    return f'<p class="diversity">By score alone it ranks {rank}. Diversity {reason}.</p>'


def tagged_words(result: RankedText, words: tuple[int, int]) -> str:
    """Show a phrase's words over their tags, with a neighbour on each side."""
    document, (start, end) = result.document, words
    cells = (
        f'<span class="tagged{"" if start <= i < end else " muted"}">'
        f"{escape_html(document.words[i])}<small>{escape_html(document.tags[i])}</small></span>"
        for i in range(max(start - 1, 0), min(end + 1, len(document.words)))
    )
    return f"<p>{' '.join(cells)}</p>"
