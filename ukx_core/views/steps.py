"""A step of the walk-through as HTML, in the parts between which a page puts its controls."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from latex2mathml.converter import convert

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.files.escaping import escape_html
from ukx_core.rankers.interface import Step
from ukx_core.views.figure import draw, figure, phrase_picks

_TAG = re.compile(r"\\tag\{([^{}]*)\}\s*$")


def explanation(number: int, step: Step, at: RankedText) -> str:
    equations = "".join(at.settings.spec.call(_equation, each) for each in step.equations)
    return (
        f'<h3><span class="muted">{number + 1}</span> {escape_html(step.title)}</h3>'
        f"<p>{escape_html(step.text)}</p>{equations}"
    )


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


def picture(walk: Walkthrough, step: Step, at: RankedText) -> str:
    if step.picture is None:
        return ""
    stages = step.picture if isinstance(step.picture, Mapping) else {"": step.picture}
    picks = phrase_picks(at, walk.followed)
    drawn = {name: at.settings.spec.call(draw, each, picks) for name, each in stages.items()}
    return figure(f"{at.settings.ranker} {step.title}", drawn, step.caption, step.plays)


@lru_cache(maxsize=256)
def _equation(latex: str) -> str:
    """MathML needs no script and no font files, so the same equation serves an offline file."""
    tag = _TAG.search(latex)
    mathml = convert(_TAG.sub("", latex), display="block")
    number = f"<small>{escape_html(tag[1])}</small>" if tag else ""
    return f'<div class="equation"><div>{mathml}</div>{number}</div>'
