"""The part of a state that a page's address holds. It never holds a pasted text or gold."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any

from ukx_core.engine.settings import Settings, parameters_of
from ukx_core.errors import ParameterError
from ukx_core.evaluation.case_studies import CASES
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.rankers.registry import all_rankers
from ukx_core.text.phrase_lists import join_phrases
from ukx_core.ui.state.app_state import DRAWN, LINKS, MAIN, PINNED, TOP, AppState
from ukx_core.ui.state.choices import PHRASE_LISTS, PROFILE, RankerChoices
from ukx_core.ui.state.samples import first_sample, samples

Query = dict[str, str]

OWN_TEXT = "text"
"""The parameter that names the browser tab in which a pasted text stays."""
_PIN, _CASE, _VERSION = "pin.", "case.", "link-version"
_NUMBERS = {number.name: number for number in (TOP, DRAWN, LINKS)}


def to_query(state: AppState, token: str) -> Query:
    named = {
        "top": str(state.top),
        "sample": state.sample,
        OWN_TEXT: None if state.sample else token,
        "collection": state.reference if state.reference in BENCHMARKS else None,
        "drawn": None if state.drawn == DRAWN.default else str(state.drawn),
        "links": None if state.links == LINKS.default else str(state.links),
        "case": state.case,
    }
    query = _spelled(state.settings) | {name: value for name, value in named.items() if value}
    if PINNED in state.choices:
        query |= _spelled(state.choices[PINNED].settings(), _PIN)
    if state.case in state.choices:
        query |= _spelled(state.choices_at(state.case).settings(), _CASE)
    if _upgraded(query) != query:
        query[_VERSION] = "2"
    return query


def _spelled(settings: Settings, prefix: str = "") -> Query:
    named = {"ranker": settings.ranker} | ({"preset": settings.preset} if settings.preset else {})
    for name, value in settings.chosen.items():
        if name != PROFILE:
            named[name] = settings.parameters[name].spell(value)
    return {prefix + name: value for name, value in named.items()}


def _upgraded(query: Query) -> Query:
    """Quote the phrases of a link of version 1, in whose lists only semicolons separate.

    The app writes `ranker` and `top` into every link, and the version wherever it matters.
    """
    if _VERSION in query or not {"ranker", "top"} <= query.keys():
        return query
    return query | {
        name: join_phrases(filter(None, map(str.strip, value.split(";"))))
        for name, value in query.items()
        if name.rpartition(".")[2] in PHRASE_LISTS and ";" in value
    }


def follow(state: AppState, query: Query, token: str) -> tuple[AppState, list[str]]:
    """Apply what is valid in a link, and list what is wrong with the rest.

    What the link does not speak of stays as it is, and unknown names are ignored.
    """
    query, problems = _upgraded(query), []

    def attempt(change: Callable[..., AppState], *args: Any) -> AppState:
        try:
            return change(state, *args)
        except ParameterError as error:
            problems.append(str(error))
            return state

    if query.get(OWN_TEXT, token) != token:
        state = _with_bare_text(state, first_sample())
    if "ranker" in query and "top" in query:  # The app wrote it, and left out only defaults.
        state = replace(state, drawn=DRAWN.default, links=LINKS.default, reference=None)
    for name in ("sample", "case", "collection", *_NUMBERS):
        if name in query:
            state = attempt(_with_named, name, query[name])
    for prefix, place in (("", MAIN), (_PIN, PINNED), (_CASE, state.case)):
        if place and (own := _settings_in(query, prefix)):
            state = state.with_choices(place, _with_ranker, None)
            state = attempt(AppState.with_choices, place, _with_ranker, own.pop("ranker", None))
            state = state.with_choices(place, RankerChoices.with_preset, None)
            for name, value in own.items():
                state = attempt(AppState.with_choices, place, _with_setting, name, value)
    if "sample" not in query and state.sample and any(map(query.get, state.draft.values)):
        state = replace(state, awaits_text=True)
    return state, problems


def _with_bare_text(state: AppState, text: str) -> AppState:
    """Show a text without its lists, so that only those of the link apply."""
    shown = state if state.text == text else state.opened(text)
    return shown.with_draft(replace(shown.draft, values={})) if shown.draft.values else shown


def _with_named(state: AppState, name: str, value: str) -> AppState:
    if name in _NUMBERS:
        return state.with_fields(**{name: _NUMBERS[name].parse(value)})
    known: dict[str, Container[str]]
    known = {"sample": samples(), "collection": BENCHMARKS, "case": CASES}
    if value not in known[name]:
        raise ParameterError(f"There is no {name} {value!r}.")
    if name == "sample":
        return _with_bare_text(state, samples()[value].text)
    return replace(state, case=value) if name == "case" else replace(state, reference=value)


def _settings_in(query: Query, prefix: str) -> Query:
    """Return the ranker, preset and parameters that a link names with this prefix."""
    known = {"ranker", "preset"}.union(*map(parameters_of, all_rankers()))
    own = {name.removeprefix(prefix): v for name, v in query.items() if name.startswith(prefix)}
    return {name: value for name, value in own.items() if name.rstrip("_") in known}


def _with_ranker(choices: RankerChoices, name: str | None) -> RankerChoices:
    return choices.with_ranker(Settings.parse(name).ranker)


def _with_setting(choices: RankerChoices, name: str, value: str) -> RankerChoices:
    if name == "preset":
        return replace(choices, preset=Settings.parse(None, value).preset)
    return choices.with_values({name: value})
