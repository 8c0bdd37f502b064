"""The ranker and sliders of one place in the app, as its controls change them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ukx_core.engine.settings import Settings
from ukx_core.profile import Profile
from ukx_core.rankers.interface.parameters import Values
from ukx_core.ui.state.app_state import MAIN, AppState
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.session import Session


@dataclass(frozen=True)
class Editor:
    session: Session
    place: str = MAIN

    @property
    def choices(self) -> RankerChoices:
        return self.session.state.choices_at(self.place)

    @property
    def settings(self) -> Settings:
        return self.choices.settings()

    def choose_ranker(self, ranker: str) -> None:
        self._change("the change of ranker", RankerChoices.with_ranker, ranker)

    def choose_preset(self, preset: str | None) -> None:
        self._change("the change of preset", RankerChoices.with_preset, preset)

    def set(self, values: Values, ranker: str | None = None) -> None:
        action = f"the change of {' and '.join(values)}"
        self._change(action, RankerChoices.with_values, values, ranker)

    def reset_sliders(self) -> None:
        self._change("the reset", RankerChoices.with_sliders_reset)

    def use_profile(self, profile: Profile | None) -> None:
        self._change("the change of profile", RankerChoices.with_profile, profile)

    def _change(self, action: str, change: Callable[..., RankerChoices], *args: Any) -> None:
        self.session.change(action, AppState.with_choices, self.place, change, *args)
