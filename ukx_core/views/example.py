"""One example of an error analysis: each system's heatmap, and what it made of a phrase."""

from collections.abc import Sequence
from dataclasses import replace

from ukx_core.engine.ranked_text import RankedText
from ukx_core.error_analysis.analysis import ErrorAnalysis, Example, JudgedPhrase
from ukx_core.error_analysis.annotations import judged_phrase
from ukx_core.error_analysis.rankings import ShownRanking
from ukx_core.error_analysis.rows import example_row
from ukx_core.evaluation.judgements import Judgement, Verdict
from ukx_core.evaluation.scoring import TOP
from ukx_core.explain.fate import fate, fate_of_stems
from ukx_core.explain.gold import match_gold
from ukx_core.files.escaping import escape_html
from ukx_core.files.table import Table
from ukx_core.views.heatmap import Shading, heatmap
from ukx_core.views.why import parts_table


def example_html(
    analysis: ErrorAnalysis, example: Example, rankings: Sequence[ShownRanking]
) -> str:
    """A click on a phrase in either heatmap picks that phrase."""
    phrase = judged_phrase(analysis, example)
    heading = f"Document {escape_html(str(analysis.ids[example.position]))}"
    if example.phrase is None:
        heading += ' <span class="muted">· click a phrase for its ranks and parts</span>'
    else:
        kind = "gold" if phrase and phrase.is_gold else "not gold"
        heading += f' · <b>{escape_html(example.phrase)}</b> <span class="muted">({kind})</span>'
    columns = "".join(
        f"<section>{_system(analysis, system, example, phrase, shown)}</section>"
        for system, shown in enumerate(rankings)
    )
    return f'<p class="subject">{heading}</p><div class="systems">{columns}</div>'


def _system(
    analysis: ErrorAnalysis,
    system: int,
    example: Example,
    phrase: JudgedPhrase | None,
    shown: ShownRanking,
) -> str:
    run, result = analysis.runs[system], shown.result
    heading = (
        f"<p><b>{escape_html(analysis.names[system])}</b> "
        f'<span class="muted">F1@10 {run.document_f1[example.position]:.1f}</span></p>'
    )
    if not isinstance(result, RankedText):
        return f"{heading}<p>{escape_html(str(result))}</p>"
    index, verdict = None, ""
    if example.phrase is not None:
        judgement = phrase.judgements[system] if phrase else None
        index, verdict = _standing(shown, result, example.phrase, judgement)
        verdict = f'<p class="verdict">{escape_html(verdict)}</p>'
    outcome = run.outcomes[example.position]
    gold = Shading(match_gold(result, outcome.gold, outcome.stemmed).words)
    below = f'<p class="remark">{escape_html(shown.stand_in)}</p>' if shown.stand_in else ""
    if index is not None and index in result.rank_of and not shown.stand_in:
        below = parts_table(result, index)
    return f"{heading}{verdict}<div>{heatmap(result, TOP, gold, index)}</div><div>{below}</div>"


def _standing(
    shown: ShownRanking, result: RankedText, phrase: str, judgement: Judgement | None
) -> tuple[int | None, str]:
    """Return the phrase's candidate in this ranking, and a sentence on what became of it."""
    if judgement is None:
        found = fate(result, phrase)
        if not shown.stand_in:
            return found.candidate, found.message
        rank = None if found.candidate is None else result.rank_of.get(found.candidate)
        return found.candidate, f"Listed at rank {rank}." if rank else "Not listed."
    mistake = judgement.mistake
    if mistake is None:
        return result.find(judgement.phrase), f"✓ Found at rank {judgement.rank}."
    if judgement.verdict is Verdict.WRONG:
        return result.find(judgement.phrase), f"✕ Wrong, at rank {judgement.rank}. {mistake.detail}"
    candidate = fate_of_stems(result, sorted(judgement.key), judgement.phrase).candidate
    return candidate, f"✕ Missed. {mistake.detail}"


def phrases_html(analysis: ErrorAnalysis, position: int) -> str:
    """List what became of each of a document's phrases. A click on a row picks its phrase."""
    phrases = analysis.phrases[position]
    table = Table.of([example_row(analysis, each.example) for each in phrases]).without("id")
    table = replace(table, header=["The gold, then the wrong phrases", *analysis.names])
    return table.html(picks=[each.text for each in phrases], scroll=True) if phrases else ""
