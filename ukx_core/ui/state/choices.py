"""A visitor's choice of ranker and preset, with the sliders of every ranker that they moved."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from pydantic import AfterValidator

from ukx_core.engine.settings import Settings, parameters_of
from ukx_core.errors import ParameterError
from ukx_core.profile import Profile
from ukx_core.rankers.interface.parameters import PRESETS, Values
from ukx_core.rankers.registry import DEFAULT_RANKER, all_rankers
from ukx_core.rankers.shared_parameters import COMMON, LANGUAGE, Phrases
from ukx_core.ui.state.stored_once import SharedProfile

PROFILE = "profile"
PHRASE_LISTS = {each.name: each for each in COMMON if isinstance(each, Phrases)}
TEXT_PARAMETERS = {**PHRASE_LISTS, LANGUAGE.name: LANGUAGE}
"""These describe a text and not a ranker, so they stay when the ranker changes."""


def _valid_values(ranker: str, values: Values) -> Values:
    """Drop the saved values that a ranker no longer accepts, as after an edit of a plug-in."""
    valid: Values = {}
    for name, value in values.items():
        with suppress(ParameterError):
            valid |= Settings(ranker).changed({name: value}).chosen
    return valid


def _valid_sliders(sliders: dict[str, Values]) -> dict[str, Values]:
    return {ranker: _valid_values(ranker, values) for ranker, values in sliders.items()}


# What a browser has saved passes through these, so that a page never meets an unknown name.
RankerName = Annotated[
    str, AfterValidator(lambda name: name if name in all_rankers() else DEFAULT_RANKER)
]
PresetName = Annotated[str | None, AfterValidator(lambda name: name if name in PRESETS else None)]
TextValues = Annotated[Values, AfterValidator(lambda values: _valid_values(DEFAULT_RANKER, values))]


@dataclass(frozen=True)
class RankerChoices:
    ranker: RankerName = DEFAULT_RANKER
    presets: dict[str, PresetName] = field(default_factory=dict)
    """Each ranker's own, by its name."""
    shared_preset: PresetName = None
    """That of the rankers without their own, which on Batch is the dataset's."""
    sliders: Annotated[dict[str, Values], AfterValidator(_valid_sliders)] = field(
        default_factory=dict
    )
    """Each ranker's own values, by its name."""
    text_values: TextValues = field(default_factory=dict)
    """The values of `TEXT_PARAMETERS`."""
    profile: SharedProfile | None = None

    def settings(self, ranker: str | None = None) -> Settings:
        """Return the settings of the chosen ranker, or of another."""
        ranker = ranker or self.ranker
        values = self.sliders.get(ranker, {}) | self.text_values
        if self.profile and PROFILE in parameters_of(ranker):
            values[PROFILE] = self.profile
        return Settings.parse(ranker, self.presets.get(ranker, self.shared_preset), values)

    def with_ranker(self, ranker: str) -> Self:
        return replace(self, ranker=Settings.parse(ranker).ranker)

    def with_preset(self, preset: str | None) -> Self:
        """The chosen ranker's sliders move to the preset's values. Other rankers keep theirs."""
        presets = self.presets | {self.ranker: Settings.parse(self.ranker, preset).preset}
        own = {ranker: name for ranker, name in presets.items() if name != self.shared_preset}
        return replace(self, presets=own).with_sliders_reset()

    def with_shared_preset(self, preset: str | None) -> Self:
        return replace(self, presets={}, shared_preset=preset)

    def with_sliders_reset(self) -> Self:
        others = {name: own for name, own in self.sliders.items() if name != self.ranker}
        return replace(self, sliders=others)

    def with_values(self, values: Values, ranker: str | None = None) -> Self:
        """Set parameters of the chosen ranker, or of another. A bad value raises an error."""
        ranker = ranker or self.ranker
        values = Settings(ranker).changed(values).chosen
        profile = values.pop(PROFILE, self.profile)
        of_text = {name: values.pop(name) for name in TEXT_PARAMETERS if name in values}
        own = self.sliders.get(ranker, {}) | values
        return replace(
            self,
            sliders=self.sliders | {ranker: own} if own else self.sliders,
            text_values={name: v for name, v in (self.text_values | of_text).items() if v},
            profile=profile,
        )

    def with_settings(self, settings: Settings) -> Self:
        """Rank exactly as `settings` do, and keep what concerns only other rankers."""
        profile = None if settings.can_be_taught else self.profile
        emptied = replace(self, ranker=settings.ranker, text_values={}, profile=profile)
        return emptied.with_preset(settings.preset).with_values(settings.chosen)

    def with_profile(self, profile: Profile | None) -> Self:
        """Use a profile, with the sliders reset so that they show what it learned."""
        if profile is None:
            return replace(self, profile=None)
        return replace(self, ranker=DEFAULT_RANKER, profile=profile).with_sliders_reset()
