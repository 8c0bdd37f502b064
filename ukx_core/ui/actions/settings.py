"""Choosing rankers, presets and models, and moving sliders."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator

from ukx_core.evaluation.case_studies import CASES
from ukx_core.explain.experiments import carry_out, experiments_of
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.rankers.interface.parameters import Values
from ukx_core.ui.actions.registry import action
from ukx_core.ui.state.app_state import BATCH, COLLECTION, MAIN, PINNED, VIEW_SLIDERS, AppState
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.workspace import Workspace

EXPERIMENT = "experiment"


def _check_place(place: str) -> str:
    if place not in (MAIN, PINNED, BATCH, COLLECTION, *CASES):
        raise ValueError(f"There is no place {place!r}.")
    return place


Place = Annotated[str, AfterValidator(_check_place)]


def change_choices(
    session: Session, place: str, step: str, change: Callable[..., RankerChoices], *args: Any
) -> None:
    session.change(step, AppState.with_choices, place, change, *args)


@action
def choose_ranker(session: Session, place: Place, ranker: str) -> None:
    change_choices(session, place, "the change of ranker", RankerChoices.with_ranker, ranker)


@action
def choose_preset(session: Session, place: Place, preset: str | None) -> None:
    change_choices(session, place, "the change of preset", RankerChoices.with_preset, preset)


@action
def set_value(session: Session, place: Place, ranker: str, name: str, value: Any) -> None:
    """`ranker` is the one whose control was used, even if another has been chosen since."""
    _set(session, place, ranker, {name: value})


@action
def set_values(session: Session, place: Place, ranker: str, values: Values) -> None:
    _set(session, place, ranker, values)


@action
def set_cell(
    session: Session, place: Place, ranker: str, axes: dict[str, list[Any]], cell: str
) -> None:
    """Set two parameters from their map, whose cells are named by column and row, as in "3,0"."""
    numbers = zip(axes, cell.split(","), strict=True)
    _set(session, place, ranker, {name: axes[name][int(number)] for name, number in numbers})


def _set(session: Session, place: str, ranker: str, values: Values) -> None:
    step = f"the change of {' and '.join(values)}"
    change_choices(session, place, step, RankerChoices.with_values, values, ranker)


@action
def reset_sliders(session: Session, place: Place) -> None:
    change_choices(session, place, "the reset", RankerChoices.with_sliders_reset)


@action
def use_profile(session: Session, place: Place, number: int | None) -> None:
    profile = None if number is None else session.state.profiles[number]
    change_choices(session, place, "the change of profile", RankerChoices.with_profile, profile)


@action
def set_view_slider(session: Session, name: str, value: float) -> None:
    slider = VIEW_SLIDERS[name]
    step = f"the change of “{slider.label}”"
    session.change(step, AppState.with_fields, **{name: slider.parse(value)})


@action
def pin(session: Session) -> None:
    session.change("the pin", AppState.with_pin)


@action
def choose_reference(session: Session, key: str | None) -> None:
    session.change("the change of collection", AppState.with_fields, reference=key)


@action
def choose_device(session: Session, name: str) -> None:
    """Only the owner's choice takes effect: see `Session.models`."""
    session.change("the change of device", AppState.with_fields, device=name)


@action
def choose_case(session: Session, name: str) -> None:
    if name in CASES:
        session.change("the change of figure", AppState.with_fields, case=name)


@action
def try_experiment(session: Session, title: str) -> None:
    space = Workspace(session)
    result = space.rank_present()
    for experiment in (each for each in experiments_of(result) if each.title == title):
        walk = Walkthrough.of(space.features, result, space.top)
        settings = carry_out(space.features, walk, experiment).result.settings
        change_choices(session, MAIN, "the experiment", RankerChoices.with_settings, settings)
        session.pick(EXPERIMENT, title)
