"""Carry out one of a ranker's experiments, and say what it does to this text's list."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.explain.what_if import with_default_sliders
from ukx_core.rankers.interface import Experiment

_MOST_NAMED = 4


@dataclass(frozen=True)
class Outcome:
    result: RankedText
    report: str


def experiments_of(result: RankedText) -> Sequence[Experiment]:
    return result.scores.experiments() if result.scores.experiments else ()


def carry_out(
    features: Features, walk: Walkthrough, experiment: Experiment, kept: Container[str] = ()
) -> Outcome:
    """It starts from the sliders' defaults, so that one experiment does not blur the next."""
    before = after = with_default_sliders(features, walk.result, kept)
    is_met, tried = False, 0
    for values in experiment.tries:
        tried += 1
        after = features.rank(before.settings.changed(values), before.context.collections)
        if is_met := not experiment.goal or after.settings.spec.call(experiment.goal, after.order):
            break
    changed = [name for name in after.settings.chosen if name not in before.settings.chosen]
    titles = {
        name: each.symbol or name.replace("_", " ") for name, each in after.parameters.items()
    }
    setting = " and ".join(_spelled(titles[name], after.values[name]) for name in changed)
    said = [] if is_met else ["On this text, no value that was tried gets there."]
    said += [f"With {setting or 'these values'}, {_changes(before, after, walk)}"]
    idle = [name for name in changed if name in after.scores.inert]
    said += [f"{titles[name]} has no effect here: {after.scores.inert[name]}." for name in idle]
    # The reason tells why the search gets there, so it needs a search that did.
    if is_met and (tried > 1 or len(experiment.tries) == 1):
        said.append(experiment.reason)
    return Outcome(after, " ".join(filter(None, [*said, _verdict(before, after, walk)])))


def _spelled(title: str, value: object) -> str:
    if isinstance(value, bool):
        return f"{title} {'on' if value else 'off'}"
    return f"{title} = {value:g}" if isinstance(value, float) else f"{title} = {value}"


def quoted(result: RankedText, phrases: Sequence[int]) -> str:
    named = ", ".join(f"“{result.candidates[phrase].text}”" for phrase in phrases[:_MOST_NAMED])
    return f"{named} and {len(phrases) - _MOST_NAMED} more" if len(phrases) > _MOST_NAMED else named


def _changes(before: RankedText, after: RankedText, walk: Walkthrough) -> str:
    top = walk.top
    old, new = before.order[:top], after.order[:top]
    if old == new or not (old and new):
        return f"the top {top} is the same as with the defaults." if new else "nothing is ranked."
    if new[0] in after.ties:
        lead = f"{len(after.ties[new[0]])} phrases tie for the lead."
    elif new[0] == old[0]:
        lead = f"{quoted(after, new[:1])} still leads."
    else:
        lead = f"{quoted(after, new[:1])} leads in place of {quoted(after, old[:1])}."
    entered, left = [p for p in new if p not in old], [p for p in old if p not in new]
    if not entered:
        return f"{lead} The top {top} holds the same phrases as with the defaults, in a new order."
    return f"{lead} New in the top {top}: {quoted(after, entered)}. Gone: {quoted(after, left)}."


def _verdict(before: RankedText, after: RankedText, walk: Walkthrough) -> str:
    """Say what became of the right answers."""
    if not walk.gold.fates:
        return ""
    old, new = (walk.gold.hits(each.order[: walk.top]) for each in (before, after))
    gained, lost = [p for p in new if p not in old], [p for p in old if p not in new]
    moves = [f"gains {quoted(after, gained)}"] if gained else []
    moves += [f"loses {quoted(after, lost)}"] if lost else []
    how = f" It {' and '.join(moves)}." if moves else ""
    if len(new) == len(old):
        return f"No better on this text: the right answers in the list stay at {len(new)}.{how}"
    verdict = "Better" if len(new) > len(old) else "Worse"
    return f"{verdict} on this text: the right answers go from {len(old)} to {len(new)}.{how}"
