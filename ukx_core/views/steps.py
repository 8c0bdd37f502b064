"""The walk-through as HTML, in the parts between which a page puts its controls."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from latex2mathml.converter import convert

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.opening import Side
from ukx_core.explain.walkthrough import ROWS, Walkthrough
from ukx_core.files.escaping import escape_html
from ukx_core.rankers.interface import Step
from ukx_core.rankers.interface.pictures import Picture
from ukx_core.views.figure import draw, figure, phrase_picks
from ukx_core.views.page import Trusted, macros
from ukx_core.views.ranking_table import f1_of, ranked_table
from ukx_core.views.svg.canvas import STEP_WIDTH, WIDTH

_TAG = re.compile(r"\\tag\{([^{}]*)\}\s*$")
_WORDS_OF_A_PICTURE = re.compile(r'<text.*?</text>|<title>.*?</title>| data-\w+="[^"]*"')
_LESSON = "lesson.html"


def introduction(walk: Walkthrough) -> str:
    """Ask the paper's question, and show the opening of the text with its right answers."""
    paragraphs = walk.result.document.text.strip()[:1000].split("\n\n")
    first, *rest = (" ".join(each.split()) for each in paragraphs)
    text, answers = f"{first}\n{' '.join(rest)}".strip(), [entry[0] for entry in walk.gold.fates]
    return str(macros(_LESSON).introduction(walk.result.settings.spec, text, answers))


def side(walk: Walkthrough, own: Side) -> tuple[str, str, str, str]:
    """Return the words, the picture, the finding and the list of the problem or of the idea."""
    shown = own.result.order[: own.top]
    if own.example not in shown and own.example in own.result.rank_of:
        shown.append(own.example)
    listed = str(macros(_LESSON).side_list(own, shown, walk.gold.correct))
    drawn = picture(walk, own.step, own.result, followed=own.example)
    words = str(macros(_LESSON).explanation(None, own.step, []))
    return words, drawn, finding(own.finding), listed + _tally(walk, own.result, own.top)


def finding(text: str) -> str:
    return str(macros(_LESSON).finding(text))


def pipeline(walk: Walkthrough, told: Sequence[Step]) -> str:
    """Draw each step small, without its words, with the symbols of its main sliders."""
    stages, at = [], walk.result
    for step in told:
        pictures = list(_stages(step).values())
        shown = pictures[-1:] if step.plays else pictures[:1]
        drawn = "".join(at.settings.spec.call(draw, each, width=STEP_WIDTH) for each in shown)
        symbols = [each.symbol for each in at.main_sliders if each.name in step.parameters]
        thumbnail = Trusted(_WORDS_OF_A_PICTURE.sub("", drawn))
        stages.append((step.short_title or step.title, symbols, thumbnail))
    return str(macros(_LESSON).pipeline(stages))


def explanation(number: int, step: Step, at: RankedText) -> str:
    equations = [at.settings.spec.call(_equation, each) for each in step.equations]
    return str(macros(_LESSON).explanation(number + 1, step, equations))


def experiments_text(walk: Walkthrough) -> str:
    return str(macros(_LESSON).experiments_text(bool(walk.gold.fates)))


def ranking(
    walk: Walkthrough,
    at: RankedText,
    selected: int | None = None,
    earlier: RankedText | None = None,
) -> str:
    table = ranked_table(
        at, walk.top, selected=selected, earlier=earlier, correct=walk.gold.correct
    )
    return table + _tally(walk, at, walk.top)


def _tally(walk: Walkthrough, at: RankedText, top: int) -> str:
    if not walk.gold.fates:
        return ""
    hits, answers = len(walk.gold.hits(at.order[:top])), len(walk.gold.fates)
    return str(macros(_LESSON).tally(hits, answers, top, f1_of(at.order, walk.gold, top)))


def worked(walk: Walkthrough, step: Step, at: RankedText, others: Iterable[int] = ()) -> str:
    """Write the equations out for the followed phrase. Those for `others` wait, hidden."""
    remark = f'<p class="remark">{escape_html(step.note)}</p>' if step.note else ""
    if step.worked is None:
        return remark
    written = []
    for phrase in sorted({walk.followed, *others}):
        name = escape_html(at.candidates[phrase].text)
        lines = escape_html(str(at.settings.spec.call(step.worked, phrase)))
        followed = " followed" if phrase == walk.followed else ""
        written.append(f'<p class="worked{followed}" data-of="{name}"><b>{name}</b>{lines}</p>')
    return "".join(written) + remark


def picture(walk: Walkthrough, step: Step, at: RankedText, followed: int | None = None) -> str:
    if step.picture is None:
        return ""
    picks = phrase_picks(at, walk.followed if followed is None else followed, walk.gold.correct)
    width, call = STEP_WIDTH if walk.focus.rows <= ROWS else WIDTH, at.settings.spec.call
    drawn = {name: call(draw, each, picks, width) for name, each in _stages(step).items()}
    return figure(f"{at.settings.ranker} {step.title}", drawn, step.caption, step.plays)


def _stages(step: Step) -> Mapping[str, Picture]:
    if step.picture is None:
        return {}
    return step.picture if isinstance(step.picture, Mapping) else {"": step.picture}


@lru_cache(maxsize=256)
def _equation(latex: str) -> tuple[Trusted, str]:
    """MathML needs no script and no font files, so the same equation serves an offline file."""
    tag = _TAG.search(latex)
    return Trusted(convert(_TAG.sub("", latex), display="block")), tag[1] if tag else ""
