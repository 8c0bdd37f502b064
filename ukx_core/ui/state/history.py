"""The present state, with the stacks of Undo and Redo."""

from dataclasses import dataclass, replace
from typing import Self

from ukx_core.ui.state.app_state import AppState

MOST_STEPS = 40
NEW_TEXT, MARK = "the change of text", "the mark"


@dataclass(frozen=True)
class UndoStep:
    action: str
    """What the visitor did, in words that can follow "Undid", such as "the change of ranker"."""
    state: AppState
    """The state that undoing or redoing it leads to."""


@dataclass(frozen=True)
class History:
    present: AppState
    past: tuple[UndoStep, ...] = ()
    future: tuple[UndoStep, ...] = ()

    def after(self, action: str, state: AppState) -> Self:
        """Go on to `state`. A change of picks alone is no step, because it loses nothing."""
        if replace(state, picks=self.present.picks) == self.present:
            return replace(self, present=state)
        past = _bounded((*self.past, UndoStep(action, self.present)))
        return replace(self, present=state, past=past, future=())

    def undone(self) -> Self:
        """Go back one step. The picks stay, so that the visitor keeps their place on the page."""
        *past, last = self.past
        future = (*self.future, UndoStep(last.action, self.present))
        present = replace(last.state, picks=self.present.picks)
        return replace(self, present=present, past=tuple(past), future=future)

    def redone(self) -> Self:
        return self._reversed().undone()._reversed()

    def _reversed(self) -> Self:
        return replace(self, past=self.future, future=self.past)


def _bounded(past: tuple[UndoStep, ...]) -> tuple[UndoStep, ...]:
    """Drop an old step if there are too many, by preference one that did not replace a text."""
    if len(past) <= MOST_STEPS:
        return past
    older = range(MOST_STEPS // 2)
    dropped = next((i for i in older if past[i].state.text == past[i + 1].state.text), 0)
    return past[:dropped] + past[dropped + 1 :]
