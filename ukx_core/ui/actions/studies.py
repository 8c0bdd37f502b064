"""Starting sweeps, ablation tables, tuning and reproductions, and using what they find."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.evaluation import studies, tuning
from ukx_core.evaluation.ablations import ABLATIONS, full_model
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.profile import Profile
from ukx_core.rankers.registry import DEFAULT_RANKER
from ukx_core.reproduction.papers import PAPERS
from ukx_core.reproduction.plan import ReproductionPlan
from ukx_core.teaching.learn import learn, lessons_in
from ukx_core.ui.actions.registry import action
from ukx_core.ui.actions.settings import Place, change_choices
from ukx_core.ui.hosting import memory
from ukx_core.ui.state import page_titles
from ukx_core.ui.state.app_state import BATCH, MAIN
from ukx_core.ui.state.batch_work import BatchRequest, BatchWork
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.session import Session

PAPER, SLOW_BASELINES = "paper", "slow-baselines"
MOST_SWEPT = 2


def _start(
    session: Session,
    kind: str,
    label: str,
    settings: Settings,
    make: Callable[[Evaluator, Settings, str], Any],
) -> None:
    session.visitor.work(BatchWork).study(kind, label, BatchRequest.of(session), settings, make)


def swept_pick(settings: Settings) -> str:
    return f"swept-{settings.ranker}"


def swept(session: Session) -> list[str]:
    """Name the parameters to sweep. Of too many, the latest count."""
    settings = session.state.choices_at(BATCH).settings()
    offered = [name for name, each in settings.parameters.items() if each.grid]
    picked = session.state.picks.get(swept_pick(settings))
    names = picked if isinstance(picked, tuple) else offered[:1]
    return [name for name in names if name in offered][-MOST_SWEPT:]


@action
def include_in_sweep(session: Session, name: str, is_on: bool) -> None:
    others = tuple(each for each in swept(session) if each != name)
    pick = swept_pick(session.state.choices_at(BATCH).settings())
    session.pick(pick, (*others, name) if is_on else others)


@action
def sweep(session: Session) -> None:
    settings = session.state.choices_at(BATCH).settings()
    if not (names := swept(session)):
        raise InputError("Choose a parameter to sweep.")
    _start(session, "sweep", "Sweep", settings, partial(_sweep, session.visitor.account, names))


@action
def map_heads(session: Session) -> None:
    session.pick(swept_pick(session.state.choices_at(BATCH).settings()), ("heads", "layer"))
    sweep_now = partial(_sweep, session.visitor.account, ["heads", "layer"])
    _start(session, "sweep", "Sweep", session.state.choices_at(BATCH).settings(), sweep_now)


def _sweep(
    account: memory.Account,
    names: list[str],
    evaluator: Evaluator,
    settings: Settings,
    protocol: str,
) -> studies.Sweep:
    grid = studies.usual_values(evaluator, settings, names)
    if empty := [name for name, values in grid.items() if not values]:
        raise InputError(f"This model has no {empty[0]} to choose.")
    longest = max((each.text for each in evaluator.dataset.documents), key=len)
    with account.reserved(memory.of_all_layers(longest) if "layer" in names else 0):
        return studies.sweep(evaluator, settings, protocol, grid)


def ablated_settings(session: Session, ranker: str) -> Settings:
    return full_model(session.state.choices_at(BATCH).settings(ranker))


@action
def ablate(session: Session, number: int) -> None:
    ablation = ABLATIONS[number]
    settings, make = ablated_settings(session, ablation.ranker), studies.ablate
    _start(session, "ablation", ablation.title, settings, partial(make, ablation=ablation))


@action
def tune(session: Session) -> None:
    _start(session, "tune", "Tune", session.state.choices_at(BATCH).settings(), tuning.tune)


def taught_settings(session: Session) -> Settings:
    return Settings(DEFAULT_RANKER, None, session.state.choices_at(BATCH).text_values)


@action
def teach(session: Session) -> None:
    def make(evaluator: Evaluator, settings: Settings, protocol: str) -> Profile:
        return learn(lessons_in(evaluator.corpus, settings.rule.language))

    _start(session, "teach", "Learn", taught_settings(session), make)


@action
def use_taught(session: Session, place: Place) -> None:
    if (study := session.visitor.work(BatchWork).studies.get("teach")) is None:
        raise InputError("That profile is no longer on the server. Press “Learn” again.")
    profile = study.value.outcome
    change_choices(session, place, "the change of profile", RankerChoices.with_profile, profile)
    if place == MAIN:
        session.page = page_titles.EXPLORE


def reproduction_plan(session: Session) -> ReproductionPlan:
    state = session.state
    paper = PAPERS.get(str(state.picks.get(PAPER)), next(iter(PAPERS.values())))
    with_slow = bool(state.picks.get(SLOW_BASELINES))
    return ReproductionPlan(
        paper, session.models, state.batch.limit, with_slow, fetches_datasets=False
    )


@action
def reproduce(session: Session) -> None:
    session.visitor.work(BatchWork).reproduce(reproduction_plan(session))
