"""Filling Batch's form, running it, and keeping and comparing runs."""

from pathlib import Path
from typing import Literal

from pydantic import PositiveInt

from ukx_core.errors import InputError
from ukx_core.evaluation import datasets, storage
from ukx_core.evaluation.run import Plan, Run
from ukx_core.rankers.registry import find_ranker
from ukx_core.system import access
from ukx_core.ui.actions.registry import action
from ukx_core.ui.state.app_state import BATCH, AppState
from ukx_core.ui.state.batch_form import OWN_FILES, splits_of
from ukx_core.ui.state.batch_work import BatchRequest, BatchWork, with_plan
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.error_work import SECOND_SYSTEM, ChosenSystems
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.uploads import LabelledBox, reading_pick

PICKED_RUNS, DELETING = "saved-runs", "deleting-runs"
MOST_NAME_CHARACTERS = 80


@action
def choose_data(session: Session, name: str) -> None:
    def change(state: AppState) -> AppState:
        preset = None if name == OWN_FILES else datasets.BENCHMARKS[name].preset
        chosen = state.with_fields(batch=state.batch.with_data(name))
        if preset == state.choices_at(BATCH).shared_preset:
            return chosen
        return chosen.with_choices(BATCH, RankerChoices.with_shared_preset, preset)

    session.change("the change of dataset", change)


@action
def choose(session: Session, field: Literal["split", "protocol"], value: str) -> None:
    # The splits on screen may still have been those of the dataset before.
    if field == "protocol" or value in splits_of(session.state.batch.data):
        session.change(f"the change of {field}", AppState.with_batch, **{field: value})
    if field == "protocol":
        session.visitor.work(BatchWork).put_under(value)


@action
def limit_documents(session: Session, limit: PositiveInt | None) -> None:
    session.change("the change of “Documents”", AppState.with_batch, limit=limit)


@action
def score_by_meaning(session: Session, is_on: bool) -> None:
    session.change("the change of “Score by meaning”", AppState.with_batch, semantic=is_on)


@action
def include_ranker(session: Session, name: str, is_on: bool) -> None:
    others = tuple(each for each in session.state.batch.rankers if each != name)
    rankers = (*others, find_ranker(name).name) if is_on else others
    session.change("the change of rankers", AppState.with_batch, rankers=rankers)


@action
def run(session: Session, address: str = "") -> None:
    """`address` is that of the language model which the page named beside the button."""
    if not session.state.batch.rankers:
        raise InputError("Choose a ranker first.")
    session.pick(reading_pick("labelled"), False)  # The results need the room.
    request = BatchRequest.of(session)
    with access.sending_to(address if request.asked and address == request.asked.url else ""):
        session.visitor.work(BatchWork).run(request)


@action
def resume(session: Session, name: str) -> None:
    for path in _unfinished(session, name):
        _run_plan(session, storage.open_plan(path), path)


@action
def discard(session: Session, name: str) -> None:
    for path in _unfinished(session, name):
        storage.delete(path)


def _unfinished(session: Session, name: str) -> list[Path]:
    on_disk = session.visitor.work(BatchWork).saved.on_disk
    return [path for path in storage.saved_plans() if path.name == name] if on_disk else []


def _run_plan(session: Session, plan: Plan, path: Path | None = None) -> None:
    """Fill the form from a plan and run it. What was encoded before comes from the cache."""
    work = session.visitor.work(BatchWork)
    if work.busy:
        return
    session.change("the filling of the form", with_plan, plan)
    if not plan.data.split:
        session.visitor.work(LabelledBox).empty()
        work.use_own(plan.data.open())
    work.run(BatchRequest.of(session), path)


def present_results(session: Session) -> BatchWork:
    """Return the results as they follow from the sliders, which a page may not have drawn yet."""
    work = session.visitor.work(BatchWork)
    work.rescore(BatchRequest.of(session))
    if not work.runs:
        raise InputError("Batch has no results any more. Run the dataset again.")
    return work


@action
def save_runs(session: Session) -> None:
    present_results(session).save()
    session.say("Saved.")


@action
def keep_sliders(session: Session) -> None:
    work = present_results(session)
    add_system(session, work.runs[ChosenSystems.of(session).first])


@action
def add_saved_run(session: Session, key: str) -> None:
    add_system(session, present_results(session).saved.open(key))


def add_system(session: Session, added: Run) -> None:
    """Add a run, and make it the second system."""
    work = session.visitor.work(BatchWork)
    work.add(added)
    # Kept sliders get a place of their own only once the visitor has moved them.
    place = len(work.runs) if added in work.own_runs else work.runs.index(work.added[-1])
    session.pick(SECOND_SYSTEM, place)


@action
def take_out(session: Session, signature: str, name: str) -> None:
    work = session.visitor.work(BatchWork)
    work.added = [run for run in work.added if (str(run.signature), run.name) != (signature, name)]


def picked_runs(session: Session) -> list[str]:
    picked = session.state.picks.get(PICKED_RUNS)
    listed, _ = session.visitor.work(BatchWork).saved.listed()
    return [key for key in picked if key in listed] if isinstance(picked, tuple) else []


@action
def pick_saved_run(session: Session, key: str) -> None:
    picked = picked_runs(session)
    others = tuple(each for each in picked if each != key)
    session.pick(PICKED_RUNS, others if key in picked else (*others, key))
    session.pick(DELETING, False)


@action
def reopen(session: Session) -> None:
    work = session.visitor.work(BatchWork)
    if (keys := picked_runs(session)) and not work.busy:
        work.reopen(list(map(work.saved.open, keys)))


@action
def run_again(session: Session) -> None:
    for key in picked_runs(session)[:1]:
        saved = session.visitor.work(BatchWork).saved.open(key)
        if saved.settings and not saved.settings.problem:
            by_meaning = bool(saved.provenance.meaning)
            plan = Plan(saved.data, (saved.settings,), saved.protocol, saved.models, by_meaning)
            _run_plan(session, plan)


@action
def rename_run(session: Session, key: str, name: str) -> None:
    session.visitor.work(BatchWork).saved.rename(key, name.strip()[:MOST_NAME_CHARACTERS])


@action
def delete_runs(session: Session, keys: list[str]) -> None:
    """`keys` are those that the question on screen was about."""
    for key in set(keys) & set(picked_runs(session)):
        session.visitor.work(BatchWork).saved.delete(key)
    session.pick(DELETING, False)
