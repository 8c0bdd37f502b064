"""Pickers, sliders and switches, made from the rankers' declarations."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from ukx_core.engine.ranked_text import RankedText
from ukx_core.files.escaping import escape_markdown
from ukx_core.rankers import dev_curves
from ukx_core.rankers.interface import Choice, Slider, Switch
from ukx_core.rankers.interface.parameters import PRESETS, Parameter, Values
from ukx_core.rankers.model_parameters import Counted, ModelName
from ukx_core.rankers.registry import FEATURED, all_rankers, find_ranker, problems
from ukx_core.rankers.shared_parameters import COMMON, LANGUAGE, LONGEST_PROMPT, Prompt
from ukx_core.text.languages import LANGUAGES
from ukx_core.ui.actions import settings as actions
from ukx_core.ui.actions import texts
from ukx_core.ui.hosting import visitors
from ukx_core.ui.state.app_state import COLLECTION, MAIN
from ukx_core.ui.state.choices import PROFILE
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets import inputs, language_model, picks
from ukx_core.ui.widgets.model_controls import model_control


def ranker_picker(
    session: Session,
    place: str,
    label: str = "Ranker",
    offered: Iterable[str] = (),
    *,
    is_compact: bool = False,
) -> None:
    ranker, message = session.state.choices_at(place).ranker, actions.choose_ranker(place)
    names = list(offered or all_rankers())
    if place == COLLECTION:  # It has no button that says what will be sent.
        names = [name for name in names if name == ranker or not find_ranker(name).asks_endpoint]
    captions = [] if offered or is_compact else [find_ranker(ranker).summary]
    key = f"{place}-ranker"
    inputs.select(key, label, ranker, message, names, hides_label=is_compact, captions=captions)


def featured_rankers(session: Session) -> None:
    chosen = session.state.choices_at(MAIN).ranker
    with st.container(horizontal=True, gap="xsmall", width="content"):
        for spec in map(find_ranker, FEATURED):
            message = actions.choose_ranker(MAIN, spec.name)
            inputs.button(
                spec.title, message, look="primary" if spec.name == chosen else "secondary"
            )


def plugin_problems() -> None:
    """A visitor can do nothing about one, and should not see the server's paths."""
    for problem in problems() if visitors.is_owner() else ():
        st.warning(escape_markdown(problem))


def preset_picker(session: Session, place: str) -> None:
    settings = session.state.choices_at(place).settings()
    names = {None: "by text length"} | {name: name for name in PRESETS}
    about = "A paper's settings for one of its datasets, or with the best model that we found."
    message = actions.choose_preset(place)
    key, notes = f"{place}-preset", _said(settings.preset_used.note)
    inputs.select(key, "Preset", settings.preset, message, names, help=about, captions=notes)


def _said(*captions: str | None) -> list[str]:
    return [caption for caption in captions if caption]


def language_picker(session: Session, place: str, detected: str = "") -> None:
    choices = session.state.choices_at(place)
    named = choices.text_values.get(LANGUAGE.name, "")
    names = {"": "detect"} | {code: language.name for code, language in LANGUAGES.items()}
    names.setdefault(named, named)
    message = actions.set_value(place, choices.ranker, LANGUAGE.name)
    key, notes = f"{place}-language", [f"Detected: {detected}."] if detected and not named else []
    inputs.select(key, "Language", named, message, names, help=LANGUAGE.help, captions=notes)


def view_slider(session: Session, slider: Slider) -> None:
    """Draw the slider of a field of the state, such as how many phrases are shown."""
    value = getattr(session.state, slider.name)
    inputs.slider(slider.name, slider, value, actions.set_view_slider(slider.name))


def sliders(
    session: Session,
    place: str,
    shown: RankedText | Values,
    offered: Mapping[str, Parameter] | None = None,
) -> None:
    """Draw the ranker's controls for a ranking, which follows them, or for bare values."""
    spec = session.state.choices_at(place).settings().spec
    if isinstance(shown, RankedText):
        values, inert, live = shown.values, shown.scores.inert, shown.main_sliders
        parameters = dict(shown.parameters)
    else:
        values, inert, live = shown, {}, []
        parameters = dict(offered or spec.all_parameters)

    def draw(declared: Iterable[Parameter]) -> None:
        for each in (parameters[parameter.name] for parameter in declared):
            notes = [each.help, no_effect(inert.get(each.name))]
            control(session, place, each, values[each.name], notes, is_live=each in live)

    with st.container():
        if spec.asks_endpoint:
            language_model.endpoint_fields(place)
        draw(each for each in spec.parameters if each.basic)
        if live:
            st.caption(
                "Under a slider, an orange mark shows where a phrase enters the list, and a grey "
                "one where only the order changes."
            )
    with st.container():
        if more := [each for each in spec.parameters if not each.basic and each.name != PROFILE]:
            picks.section(session, f"{place}-More settings", "More settings", partial(draw, more))
    with st.container():
        if spec.model_parameters:
            section = partial(draw, spec.model_parameters)
            picks.section(session, f"{place}-Model", "Model and layer", section)
    steering = partial(draw, [each for each in COMMON if each is not LANGUAGE])
    picks.section(session, f"{place}-Steer and filter", "Steer and filter", steering)
    reset_button(place)


def reset_button(place: str) -> None:
    inputs.button("Reset sliders", actions.reset_sliders(place), key=f"{place}-reset")


def no_effect(reason: str | None) -> str:
    return f"No effect here: {reason}." if reason else ""


def control(
    session: Session,
    place: str,
    parameter: Parameter,
    value: Any,
    notes: Iterable[str],
    *,
    is_live: bool = False,
    where: str = "",
    dev_top: int = 0,
) -> None:
    """Draw the widget that suits a parameter. The views follow a live slider during a drag.

    A page that shows one parameter in several places names each in `where`. With `dev_top`, a
    slider shows a dev set's F1 at that cut-off.
    """
    ranker, name, label = session.state.choices_at(place).ranker, parameter.name, parameter.title
    key, message = f"{place}-{ranker}-{name}{where}", actions.set_value(place, ranker, name)
    captions = _said(*notes)
    if isinstance(parameter, Slider):
        dev = dev_curves.f1_curve(ranker, name, dev_top) if dev_top else None
        board = place if is_live else ""
        inputs.slider(key, parameter, value, message, board, dev, captions=captions)
    elif isinstance(parameter, Switch):
        inputs.toggle(key, label, value, message, look="switch", captions=captions)
    elif isinstance(parameter, Choice):
        inputs.radios(key, label, value, message, parameter.options, captions=captions)
    elif isinstance(parameter, Prompt):
        spec = {"height": 190, "longest": LONGEST_PROMPT, "captions": captions}
        inputs.field(f"{key}-lines", label, value, message, **spec)
    elif isinstance(parameter, ModelName | Counted):
        model_control(key, parameter, value, message, captions=captions)
    else:
        list_box(session, place, parameter, where=where, captions=captions)


def list_box(session: Session, place: str, parameter: Parameter, **spec: Any) -> None:
    """The box has several lines, so that it keeps the line breaks of a pasted list."""
    name = parameter.name
    box, listed = texts.list_box(place, name), texts.spelled_list(session.state, place, name)
    message = texts.type_list(place, name)
    inputs.text_box(box, parameter.title, listed, message, height=68, **spec)
