"""Pickers, sliders and switches, made from the rankers' declarations."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.files.escaping import escape_markdown
from ukx_core.rankers.interface import Choice, Slider, Switch
from ukx_core.rankers.interface.parameters import PRESETS, Parameter, Values
from ukx_core.rankers.registry import FEATURED, all_rankers, find_ranker, problems
from ukx_core.rankers.shared_parameters import COMMON, LANGUAGE
from ukx_core.text.languages import LANGUAGES
from ukx_core.ui.hosting import visitors
from ukx_core.ui.state.app_state import AppState
from ukx_core.ui.state.choices import PROFILE
from ukx_core.ui.state.editor import Editor
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import inputs, messages, picks

_NO_PRESET = "by text length"


def ranker_picker(
    editor: Editor, label: str = "Ranker", offered: Iterable[str] = (), *, is_compact: bool = False
) -> None:
    inputs.bound(
        st.selectbox, label, f"{editor.place}-ranker", editor.choices.ranker, editor.choose_ranker,
        options=list(offered or all_rankers()),
        label_visibility="collapsed" if is_compact else "visible",
    )  # fmt: skip
    if not (offered or is_compact):
        messages.caption(editor.settings.spec.summary)


def featured_rankers(editor: Editor) -> None:
    with st.container(horizontal=True, gap="xsmall", width="content"):
        for spec in map(find_ranker, FEATURED):
            kind: Any = "primary" if spec.name == editor.choices.ranker else "secondary"
            st.button(spec.title, type=kind, on_click=editor.choose_ranker, args=(spec.name,))


def plugin_problems() -> None:
    """A visitor can do nothing about one, and should not see the server's paths."""
    for problem in problems() if visitors.is_owner() else ():
        st.warning(escape_markdown(problem))


def preset_picker(editor: Editor) -> None:
    inputs.bound(
        st.selectbox, "Preset", f"{editor.place}-preset", editor.choices.preset or _NO_PRESET,
        lambda name: editor.choose_preset(None if name == _NO_PRESET else name),
        options=(_NO_PRESET, *PRESETS), help="A paper's settings for one of its datasets.",
    )  # fmt: skip
    if note := editor.settings.preset_used.note:
        messages.caption(note)


def language_picker(editor: Editor, detected: str = "") -> None:
    named = editor.choices.text_values.get(LANGUAGE.name, "")
    names = {"": "detect"} | {code: language.name for code, language in LANGUAGES.items()}
    inputs.bound(
        st.selectbox, LANGUAGE.label, f"{editor.place}-language", named,
        lambda code: editor.set({LANGUAGE.name: code}),
        options=list(dict.fromkeys([*names, named])), format_func=lambda c: names.get(c, c),
        help=LANGUAGE.help,
    )  # fmt: skip
    if detected and not named:
        messages.caption(f"Detected: {detected}.")


def view_slider(session: Session, slider: Slider, then: Callable[[], None] | None = None) -> None:
    """Draw the slider of a field of the state, such as how many phrases are shown."""

    def change(value: int) -> None:
        action = f"the change of “{slider.label}”"
        session.change(action, AppState.with_fields, **{slider.name: value})
        if then:
            then()

    inputs.slider(slider, getattr(session.state, slider.name), change)


def sliders(
    editor: Editor, shown: RankedText | Values, on_slide: Callable[[Values], None] | None = None
) -> None:
    """Draw the ranker's controls for a ranking, which follows them, or for bare values.

    `on_slide` hears the moves of sliders that run no model.
    """
    spec = editor.settings.spec
    if isinstance(shown, RankedText):
        values, inert, offered = shown.values, shown.scores.inert, shown.parameters
        live = shown.main_sliders
    else:
        values, inert, offered, live = shown, {}, spec.all_parameters, []

    def draw(parameters: Iterable[Parameter]) -> None:
        for each in (offered[declared.name] for declared in parameters):
            with st.container(gap="xsmall"):
                control(editor, each, values[each.name], on_slide, is_live=each in live)
                messages.caption(each.help)
                say_if_inert(inert.get(each.name))

    draw(each for each in spec.parameters if each.basic)
    if live:
        st.caption(
            "Under a slider, an orange mark shows where a phrase enters the list, and a grey one "
            "where only the order changes."
        )
    more = [each for each in spec.parameters if not each.basic and each.name != PROFILE]
    steering = [each for each in COMMON if each is not LANGUAGE]
    for label, parameters in (("More settings", more), ("Steer and filter", steering)):
        if parameters:
            name = f"{editor.place}-{label}"
            picks.section(editor.session, name, label, partial(draw, parameters))
    reset_button(editor)


def reset_button(editor: Editor) -> None:
    st.button("Reset sliders", key=f"{editor.place}-reset", on_click=editor.reset_sliders)


def say_if_inert(reason: str | None) -> None:
    if reason:
        st.caption(f":material/block: **No effect here:** {escape_markdown(reason)}.")


def control(
    editor: Editor,
    parameter: Parameter,
    value: Any,
    on_slide: Callable[[Values], None] | None = None,
    *,
    is_live: bool = False,
    where: str = "",
) -> None:
    """Draw the widget that suits a parameter. The views follow a live slider during a drag.

    A page that shows one parameter in several places names each in `where`.
    """
    ranker, name, label = editor.choices.ranker, parameter.name, escape_markdown(parameter.title)
    key = f"{editor.place}-{ranker}-{name}{where}"

    def change(new: Any) -> None:
        editor.set({name: new}, ranker)
        if on_slide and isinstance(parameter, Slider) and not parameter.structural:
            on_slide({name: new})

    if isinstance(parameter, Slider):
        inputs.slider(parameter, value, change, key, editor.place if is_live else "")
    elif isinstance(parameter, Switch):
        inputs.bound(st.toggle, label, key, value, change)
    elif isinstance(parameter, Choice):
        options = parameter.options
        inputs.bound(st.radio, label, key, value, change, options=options, horizontal=True)
    else:
        # A list shows as it was typed, in a box that keeps the line breaks of a pasted one.
        typed = parameter.spell(editor.settings.chosen.get(name, value))
        inputs.text_box(editor.session, f"{editor.place}--{name}", label, typed, height=68)
