"""The part of a state that a page's address holds. It never holds a pasted text or gold."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any

from ukx_core.engine.settings import Settings, parameters_of
from ukx_core.errors import ParameterError
from ukx_core.evaluation.case_studies import CASES
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.evaluation.samples import SHORT, first_sample, samples
from ukx_core.rankers.registry import DEFAULT_RANKER, FEATURED, all_rankers
from ukx_core.text.phrase_lists import join_phrases
from ukx_core.ui.state import page_titles
from ukx_core.ui.state.app_state import (
    COLLECTION,
    DRAWN,
    LINKS,
    MAIN,
    PINNED,
    SLIDE,
    VIEW_SLIDERS,
    AppState,
)
from ukx_core.ui.state.choices import PHRASE_LISTS, PROFILE, RankerChoices

Query = dict[str, str]

OWN_TEXT = "text"
"""The parameter that names the browser tab in which a pasted text stays."""
_PIN, _CASE, _VERSION, _PRESENT = "pin.", "case.", "link-version", "present"


def place_of(page: str) -> str:
    """Name the place whose settings stand in a page's address. Collection's have no lone text."""
    return COLLECTION if page == page_titles.COLLECTION else MAIN


def to_query(state: AppState, token: str, page: str = page_titles.EXPLORE) -> Query:
    place = place_of(page)
    named = {
        "top": str(state.top),
        "sample": state.sample if place == MAIN else None,
        OWN_TEXT: token if place == MAIN and not state.sample else None,
        "collection": state.reference if state.reference in BENCHMARKS else None,
        "drawn": None if state.drawn == DRAWN.default else str(state.drawn),
        "links": None if state.links == LINKS.default else str(state.links),
        "case": state.case,
    }
    query = _spelled(state.choices_at(place).settings())
    query |= {name: value for name, value in named.items() if value}
    if state.slide and page == page_titles.HOW_IT_WORKS:
        query |= {_PRESENT: "1", SLIDE: str(state.slide)}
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


def follow(
    state: AppState, query: Query, token: str, page: str = page_titles.EXPLORE
) -> tuple[AppState, list[str]]:
    """Apply what is valid in a link, and list what is wrong with the rest.

    What the link does not speak of stays as it is, and unknown names are ignored.
    """
    query, problems, place = _upgraded(query), [], place_of(page)
    if page == page_titles.HOW_IT_WORKS:
        state, query = _with_slide(state, query)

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
        state = replace(state, collection_values={}) if place == COLLECTION else state
    for name in ("sample", "case", "collection", *VIEW_SLIDERS):
        if name in query:
            state = attempt(_with_named, name, query[name])
    for prefix, target in (("", place), (_PIN, PINNED), (_CASE, state.case)):
        if target and (own := _settings_in(query, prefix)):
            ranker, preset = own.pop("ranker", DEFAULT_RANKER), own.pop("preset", None)
            # The defaults come first, so that they hold if the link's own values are wrong.
            for change, value in (
                (RankerChoices.with_ranker, DEFAULT_RANKER),
                (RankerChoices.with_ranker, ranker),
                (RankerChoices.with_preset, None),
                (RankerChoices.with_preset, preset),
                *((RankerChoices.with_values, {name: value}) for name, value in own.items()),
            ):
                state = attempt(AppState.with_choices, target, change, value)
    if "sample" not in query and state.sample and any(map(query.get, state.draft.values)):
        state = replace(state, awaits_text=True)
    return state, problems


def _with_slide(state: AppState, query: Query) -> tuple[AppState, Query]:
    """A presentation opens on the short sample and the first paper, unless a link names others."""
    if query.get(_PRESENT, "0").lower() in ("0", "false"):
        return state.with_pick(SLIDE, None) if state.slide else state, query
    slide = query.get(SLIDE, "")
    number = int(slide) if slide.isdecimal() and len(slide) < 4 else 1
    defaults = {"ranker": FEATURED[0]} | ({} if OWN_TEXT in query else {"sample": SHORT})
    own = {name: value for name, value in query.items() if name not in (_PRESENT, SLIDE)}
    return state.with_pick(SLIDE, max(number, 1)), defaults | own


def _with_bare_text(state: AppState, text: str) -> AppState:
    """Show a text without its lists, so that only those of the link apply."""
    shown = state if state.text == text else state.opened(text)
    return shown.with_drafts(replace(shown.draft, values={})) if shown.draft.values else shown


def _with_named(state: AppState, name: str, value: str) -> AppState:
    if name in VIEW_SLIDERS:
        return state.with_fields(**{name: VIEW_SLIDERS[name].parse(value)})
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
