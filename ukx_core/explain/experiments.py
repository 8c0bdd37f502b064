"""Carry out one of a ranker's experiments, and say what it does to this text's list."""

from collections.abc import Sequence
from dataclasses import dataclass

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.what_if import with_default_sliders
from ukx_core.rankers.interface import Experiment


@dataclass(frozen=True)
class Outcome:
    result: RankedText
    report: str


def experiments_of(result: RankedText) -> Sequence[Experiment]:
    return result.scores.experiments() if result.scores.experiments else ()


def carry_out(features: Features, result: RankedText, experiment: Experiment, top: int) -> Outcome:
    """It starts from the sliders' defaults, so that one experiment does not blur the next."""
    before = after = with_default_sliders(features, result)
    is_met = False
    for values in experiment.tries:
        after = features.rank(before.settings.changed(values), result.context.collections)
        if is_met := not experiment.goal or after.settings.spec.call(experiment.goal, after.order):
            break
    changed = [name for name in after.settings.chosen if name not in before.settings.chosen]
    titles = {
        name: each.symbol or name.replace("_", " ") for name, each in after.parameters.items()
    }
    setting = " and ".join(_spelled(titles[name], after.values[name]) for name in changed)
    said = [] if is_met else ["On this text, no value that was tried gets there."]
    said += [f"With {setting or 'these values'}, {_changes(before, after, top)}"]
    idle = [name for name in changed if name in after.scores.inert]
    said += [f"{titles[name]} has no effect here: {after.scores.inert[name]}." for name in idle]
    return Outcome(after, " ".join([*said, experiment.reason]).strip())


def _spelled(title: str, value: object) -> str:
    if isinstance(value, bool):
        return f"{title} {'on' if value else 'off'}"
    return f"{title} = {value:g}" if isinstance(value, float) else f"{title} = {value}"


def _changes(before: RankedText, after: RankedText, top: int) -> str:
    old, new = before.order[:top], after.order[:top]
    if old == new or not (old and new):
        return f"the top {top} is the same as with the defaults." if new else "nothing is ranked."

    def listed(phrases: list[int]) -> str:
        return ", ".join(f"“{after.candidates[phrase].text}”" for phrase in phrases)

    if new[0] in after.ties:
        lead = f"{len(after.ties[new[0]])} phrases tie for the lead."
    elif new[0] == old[0]:
        lead = f"{listed(new[:1])} still leads."
    else:
        lead = f"{listed(new[:1])} leads in place of {listed(old[:1])}."
    entered, left = [p for p in new if p not in old], [p for p in old if p not in new]
    if not entered:
        return f"{lead} The top {top} holds the same phrases as with the defaults, in a new order."
    return f"{lead} New in the top {top}: {listed(entered)}. Gone: {listed(left)}."
