"""Open with the problem: what a simpler method misses on this text, and what the paper finds."""

from dataclasses import dataclass

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.experiments import quoted
from ukx_core.explain.walkthrough import LONGEST_LIST, ROWS, Walkthrough, focus_on
from ukx_core.explain.what_if import with_default_sliders
from ukx_core.rankers.interface import Step
from ukx_core.rankers.interface.steps import Argument


@dataclass(frozen=True)
class Side:
    """The simpler method or the paper's, at the default sliders."""

    name: str
    result: RankedText
    top: int
    example: int
    step: Step
    finding: str


def opening(features: Features, walk: Walkthrough) -> list[Side]:
    """Return the problem and the idea, or nothing for a ranker without a paper."""
    spec, top = walk.result.settings.spec, min(walk.top, LONGEST_LIST)
    if (paper := spec.ranker.source_paper) is None:
        return []
    full = with_default_sliders(features, walk.result)
    simple = features.rank(full.settings.changed(paper.without_idea), full.context.collections)
    if not (simple.order and full.order and simple.scores.argument and full.scores.argument):
        return []
    old, new = simple.order[:top], full.order[:top]
    lifted = [phrase for phrase in new if phrase not in old and phrase in simple.rank_of]
    missed = walk.gold.hits(simple.order[top:])
    example = (walk.gold.hits(lifted) or missed or lifted or new)[0]
    focus = focus_on(full, [example, *old, *new, *missed, *full.order], ROWS, ROWS)
    problem = spec.call(simple.scores.argument, Argument(focus, old, example, has_idea=False))
    idea = spec.call(full.scores.argument, Argument(focus, old, example, has_idea=True))
    return [
        Side(paper.simpler, simple, top, example, problem, _problem(walk, simple, top, example)),
        Side(spec.title, full, top, example, idea, _remedy(walk, simple, full, top, example)),
    ]


def _problem(walk: Walkthrough, simple: RankedText, top: int, example: int) -> str:
    name, where = quoted(simple, [example]), f"which it ranks {simple.spelled_rank(example)}"
    if tie := simple.ties.get(example):
        where = f"which it cannot tell from the others at ranks {tie[0]} to {tie[-1]}"
    if example in simple.order[:top]:
        return "On this text it misses nothing that the paper's method finds."
    if example in walk.gold.correct:
        return f"Here it misses the right answer {name}, {where}."
    if walk.gold.fates:
        return "On this text it misses no right answer that is a candidate."
    return f"Here it leaves out {name}, {where}."


def _remedy(walk: Walkthrough, simple: RankedText, full: RankedText, top: int, example: int) -> str:
    is_lifted = example in full.order[:top] and example not in simple.order[:top]
    lift = ""
    if is_lifted:
        ranks = f"from rank {simple.spelled_rank(example)} to {full.spelled_rank(example)}"
        lift = f"That lifts {quoted(full, [example])} {ranks}. "
    if not walk.gold.fates:
        lift = lift or f"That brings no other phrase into the top {top}. "
        return f"{lift}Without right answers for this text, we cannot say if that is better."
    old, new = (len(walk.gold.hits(each.order[:top])) for each in (simple, full))
    if new > old:
        return f"{lift}The right answers in the top {top} rise from {old} to {new}."
    change = f"stay at {new}" if new == old else f"fall from {old} to {new}"
    opening_words = f"{lift}But on" if lift else "On"
    return (
        f"{opening_words} this text the idea does not help: the right answers in the top {top} "
        f"{change}."
    )
