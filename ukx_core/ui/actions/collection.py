"""Extracting a collection's keyphrases, and going from its overview to a document."""

from typing import Literal

from ukx_core.errors import InputError
from ukx_core.evaluation import datasets
from ukx_core.files.read_options import ReadOptions
from ukx_core.files.reading import read_uploads
from ukx_core.system.paths import ASSETS
from ukx_core.ui.actions.registry import action
from ukx_core.ui.state import page_titles
from ukx_core.ui.state.app_state import COLLECTION, MAIN, SELECTED, AppState
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.collection_work import CollectionWork
from ukx_core.ui.state.history import NEW_TEXT
from ukx_core.ui.state.reference import References
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.uploads import CollectionBox, Upload, reading_pick

EXTRACT, SAMPLES, SURVEY = "Extract keyphrases", "Try it on the samples", "Try a made-up survey"
BOXED = "The documents in your box"


def pick_name(key: str, what: str) -> str:
    """What is picked belongs to the extraction with this key, and passes to no other."""
    return f"collection-{key}-{what}"


@action
def extract(session: Session) -> None:
    box = session.visitor.work(CollectionBox)
    if box.upload is None:
        raise InputError("Upload some documents first.")
    session.pick(reading_pick("collection"), False)  # The results need the room.
    session.visitor.work(CollectionWork).extract(session, box.upload, EXTRACT)


@action
def try_it(session: Session, kind: Literal["samples", "survey"]) -> None:
    if kind == "survey":
        name, button = "A made-up student survey", SURVEY
        documents = read_uploads({"survey.csv": (ASSETS / "sample_survey.csv").read_bytes()})
    else:
        name, button = "The samples", SAMPLES
        documents = list(datasets.load(datasets.EMBEDDED).documents)
    upload = Upload.of(name, documents, session.visitor.account, ReadOptions())
    session.visitor.work(CollectionWork).extract(session, upload, button)


@action
def take_explores_lists(session: Session) -> None:
    values = session.state.collection_values | session.state.draft.values
    session.change("the change of lists", AppState.with_fields, collection_values=values)


@action
def use_as_reference(session: Session, key: str) -> None:
    upload = session.visitor.work(CollectionWork).extraction(key).upload
    if not (reference := session.visitor.work(References).add(upload.name, upload.documents)):
        raise InputError("A reference collection needs at least two documents that can be read.")
    session.change("the change of collection", AppState.with_fields, reference=reference)
    session.say("Explore now counts document frequency on these documents.")


@action
def list_documents(session: Session, key: str, title: str | None) -> None:
    """List the documents behind what was clicked in the overview, or all of them."""
    session.pick(pick_name(key, "selection"), title)
    session.pick(pick_name(key, "page"), 1)


@action
def box_documents(session: Session, key: str, positions: list[int]) -> None:
    session.pick(pick_name(key, "box"), tuple(map(str, positions)))
    session.pick(pick_name(key, "selection"), BOXED if positions else None)
    session.pick(pick_name(key, "page"), 1)


@action
def explore_document(session: Session, key: str, row: str) -> None:
    """`row` is the document's position, and after a space any phrase that led to it."""
    position, _, phrase = row.partition(" ")
    document = session.visitor.work(CollectionWork).document(key, int(position))

    def opened(state: AppState) -> AppState:
        lists = state.choices_at(COLLECTION).text_values
        shown = state.opened_document(document)
        shown = shown.with_choices(MAIN, RankerChoices.with_values, lists | shown.draft.values)
        return shown.with_pick(SELECTED, phrase or None)

    session.change(NEW_TEXT, opened)
    session.page = page_titles.EXPLORE
