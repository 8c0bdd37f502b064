"""Fetching a model or a dataset whose terms the owner has seen, and stopping background work."""

from functools import partial
from typing import Literal

from ukx_core.encoding import hub
from ukx_core.errors import InputError
from ukx_core.evaluation import datasets
from ukx_core.system import downloads
from ukx_core.text import spacy_model
from ukx_core.text.languages import LANGUAGES
from ukx_core.ui.actions.registry import action
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.collection_work import CollectionWork
from ukx_core.ui.state.results import Asking, Downloading, PageWork
from ukx_core.ui.state.session import Session

JobName = Literal["batch", "collection", "download", "llm"]
WORK: dict[JobName, type[PageWork]] = {
    "batch": BatchWork,
    "collection": CollectionWork,
    "download": Downloading,
    "llm": Asking,
}


@action
def fetch(session: Session, name: str) -> None:
    if not session.visitor.is_owner:
        raise InputError("Only this server's owner can download models and datasets.")
    work = session.visitor.work(Downloading)
    if work.busy:
        if work.name != name:
            raise InputError(f"Wait until {work.name} has arrived, or cancel it.")
        return
    downloads.agree(name)
    work.name = name
    work.start(partial(_fetch, name))


def _fetch(name: str) -> None:
    taggers = {each.tagger.name: each for each in LANGUAGES.values() if each.tagger}
    if name in datasets.BENCHMARKS:
        datasets.fetch(name)
    elif name in taggers:
        spacy_model.locate(taggers[name])
    else:
        hub.locate(name)


@action
def cancel(session: Session, name: JobName) -> None:
    if (job := session.visitor.work(WORK[name]).job) and job.running:
        job.cancel()
