"""Sliders and switches, made from the rankers' parameter declarations."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from ukx_core.engine.settings import Settings, parameters_of
from ukx_core.files.writing import escape_markdown
from ukx_core.profile import Profile
from ukx_core.rankers.fusion.ranker import PROFILE
from ukx_core.rankers.registry import DEFAULT_RANKER, all_rankers, problems
from ukx_core.rankers.shared.base import PRESETS
from ukx_core.rankers.shared.common import COMMON, LANGUAGE
from ukx_core.rankers.shared.parameters import Choice, Number, Parameter, Phrases, Switch, Values
from ukx_core.ui import components, visitors

_NO_PRESET = "by text length"
_LISTS = {parameter.name for parameter in COMMON if isinstance(parameter, Phrases)} | {
    LANGUAGE.name
}


@dataclass
class SettingsEditor:
    """Settings while they are being edited. Each ranker remembers its own sliders."""

    ranker: str = DEFAULT_RANKER
    preset: str | None = None
    chosen: dict[str, Values] = field(default_factory=dict)
    lists: Values = field(default_factory=dict)
    """The language, seeds, block list and own candidates: the text's, not a ranker's."""
    profile: Profile | None = None

    @classmethod
    def of(cls, settings: Settings) -> "SettingsEditor":
        editor = cls(settings.ranker, settings.preset)
        editor.set(settings.chosen)
        return editor

    def without_lists(self) -> "SettingsEditor":
        return replace(self, lists={})

    @property
    def settings(self) -> Settings:
        return self.settings_for(self.ranker)

    def settings_for(self, ranker: str) -> Settings:
        values = self.chosen.get(ranker, {}) | self.lists
        if self.profile and PROFILE.name in parameters_of(ranker):
            values[PROFILE.name] = self.profile
        return Settings.parse(ranker, self.preset, values)

    def adopt(self, profile: Profile) -> None:
        """The sliders let go, so that they show what was learned."""
        self.profile, self.ranker = profile, DEFAULT_RANKER
        self.reset()

    def set(self, values: Values, ranker: str | None = None) -> None:
        sliders = self.chosen.setdefault(ranker or self.ranker, {})
        for name, value in values.items():
            if name == PROFILE.name:
                self.profile = value
            elif name not in _LISTS:
                sliders[name] = value
            elif value:
                self.lists[name] = value
            else:
                self.lists.pop(name, None)

    def reset(self) -> None:
        self.chosen.pop(self.ranker, None)

    def choose_preset(self, preset: str | None) -> None:
        self.preset, self.chosen = preset, {}


def ranker_picker(editor: SettingsEditor, key: str, label: str = "Ranker") -> None:
    components.field(
        st.selectbox, label, editor, "ranker", key=f"{key}-ranker", options=list(all_rankers())
    )
    st.caption(escape_markdown(all_rankers()[editor.ranker].summary))
    if key == "main":
        plugin_problems()


def plugin_problems() -> None:
    """A visitor can do nothing about one, and should not see the server's paths."""
    for problem in problems() if visitors.is_owner() else ():
        st.warning(escape_markdown(problem))


def preset_picker(editor: SettingsEditor, key: str) -> None:
    components.bound(
        st.selectbox, "Preset", f"{key}-preset", editor.preset or _NO_PRESET,
        lambda name: editor.choose_preset(None if name == _NO_PRESET else name),
        options=(_NO_PRESET, *PRESETS), help="A paper's settings for one of its datasets.",
    )  # fmt: skip
    if note := editor.settings.preset_used.note:
        st.caption(note)


def sliders(
    editor: SettingsEditor,
    key: str,
    values: Values,
    inert: Mapping[str, str],
    on_slide: Callable[[Values], None] | None = None,
    *,
    are_live: bool = True,
) -> None:
    """`values` are those in force, and `inert` the parameters that cannot matter, with why.

    `on_slide` hears the moves of sliders that run no model.
    """
    settings = editor.settings
    live = settings.method.main_sliders if are_live else ()

    def change(parameter: Parameter, new: Any) -> None:
        editor.set({parameter.name: parameter.parse(new)}, settings.ranker)
        if on_slide and isinstance(parameter, Number) and not parameter.structural:
            on_slide({parameter.name: new})

    def draw(parameters: Iterable[Parameter]) -> None:
        for parameter in parameters:
            with st.container(gap="xsmall"):
                own_key = f"{key}-{settings.ranker}-{parameter.name}"
                value, changed = values[parameter.name], partial(change, parameter)
                if isinstance(parameter, Number):
                    components.slider(parameter, value, changed, own_key, key * (parameter in live))
                else:  # A list shows as it was typed, not as one text splits it.
                    typed = settings.chosen.get(parameter.name, value)
                    _control(parameter, own_key, typed, changed)
                st.caption(escape_markdown(parameter.help))
                if parameter.name in inert:
                    st.caption(f":material/block: **No effect here:** {inert[parameter.name]}.")

    own = settings.method.parameters
    draw(parameter for parameter in own if parameter.basic)
    if live:
        st.caption(
            "Under a slider, an orange mark shows where a phrase enters the list, and a grey one "
            "where only the order changes."
        )
    more = [parameter for parameter in own if not parameter.basic and parameter is not PROFILE]
    steering = [parameter for parameter in COMMON if parameter is not LANGUAGE]
    for label, parameters in (("More settings", more), ("Steer and filter", steering)):
        if parameters:
            section = st.expander(label, key=f"{key}-{label}", on_change="rerun")
            if section.open:
                with section:
                    draw(parameters)
    st.button("Reset sliders", key=f"{key}-reset", on_click=editor.reset)


def _control(parameter: Parameter, key: str, value: Any, on_change: Callable[[Any], None]) -> None:
    widget: Any
    options: dict[str, Any] = {}
    if isinstance(parameter, Switch):
        widget = st.toggle
    elif isinstance(parameter, Choice):
        widget, options = st.radio, {"options": parameter.options, "horizontal": True}
    else:  # A box of one line would turn the line breaks of a pasted list into spaces.
        widget, value, options = st.text_area, parameter.spell(value), {"height": 68}
    components.bound(widget, escape_markdown(parameter.title), key, value, on_change, **options)
