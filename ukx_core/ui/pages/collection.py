"""Keyphrases for a whole unlabelled collection."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from ukx_core.corpus.extraction import commonest, extract_all
from ukx_core.corpus.local import Corpus
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets
from ukx_core.evaluation.jobs import Job
from ukx_core.files import writing
from ukx_core.files.options import ReadOptions
from ukx_core.files.records import DocumentKeyphrases
from ukx_core.teaching.marks import corrected
from ukx_core.ui import (
    components,
    controls,
    frame,
    language,
    memory,
    ranking,
    stops,
    teaching,
    visitors,
)
from ukx_core.ui.job_status import job_status
from ukx_core.ui.reference import uploaded_reference
from ukx_core.ui.uploads import Upload, make_upload, upload_box
from ukx_core.ui.workspace import TOP, Workspace
from ukx_core.views.rank_figures import commonest_chart

_OVERVIEW = 20


@dataclass(frozen=True)
class Extraction:
    upload: Upload
    settings: Settings
    documents: list[DocumentKeyphrases]


@dataclass
class CollectionState:
    """The last extraction. It lives in the server, so it outlasts a reload."""

    finished: Extraction | None = None
    """It stays until another has finished."""
    job: Job[None] | None = None

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job.running


def collection(space: Workspace) -> None:
    state = visitors.current().state(CollectionState)
    with st.sidebar:
        controls.ranker_picker(space.editor, "main")
        controls.preset_picker(space.editor, "main")
        components.slider(TOP, space.top, partial(setattr, space, "top"))
        language.picker(space.editor, "main")
        teaching.profile_box(space.editor, "main")
        st.caption("The sliders and lists that you have set in Explore apply here too.")
    upload = upload_box(
        "Documents, tables or a ZIP archive. No labels are needed.", "unlabelled", paths=True
    )

    with st.sidebar:
        frame.memory_note()
    busy = state.busy
    label = "Extract keyphrases" if upload else "Try it on the samples"
    if st.button(label, type="primary", disabled=busy):
        with frame.messages():
            _start(state, space, upload or _samples())
            st.rerun()
    with st.container():
        job_status(state.job, busy)
        if upload and not busy:
            language.offer_for(
                language.detected_in(upload.records), [space.editor.settings], space.models
            )
    if finished := state.finished:
        description = f"{finished.upload.name}, by {finished.settings.describe()}"
        st.markdown(f"#### {writing.escape_markdown(description)}")
        _results(space, finished.upload, finished.documents)


def _samples() -> Upload:
    records = list(datasets.load(datasets.EMBEDDED).records)
    return make_upload("The samples", records, ReadOptions(), None)


def _start(state: CollectionState, space: Workspace, upload: Upload) -> None:
    corpus, settings, top = Corpus(upload.records, space.models), space.editor.settings, space.top
    extraction, account = Extraction(upload, settings, []), visitors.current().account

    def work() -> None:
        account.hold(extraction, memory.of_phrases(top * len(upload.records)))
        with account.reserved(memory.of_longest(upload.records, [settings])):
            extraction.documents.extend(extract_all(corpus, settings, top))
        state.finished = extraction

    state.job = Job(work)


def _results(space: Workspace, upload: Upload, extracted: list[DocumentKeyphrases]) -> None:
    pairs = zip(extracted, upload.records, strict=True)
    documents = [corrected(own, each.text, space.book.of(each.text)) for own, each in pairs]

    def as_csv() -> str:
        rows = [row for document in documents for row in writing.keyphrase_rows(document)]
        return "\ufeff" + writing.csv_lines([writing.KEYPHRASE_COLUMNS, *rows])

    def as_json_lines() -> str:
        return "".join(json.dumps(document.to_object()) + "\n" for document in documents)

    with st.container(horizontal=True):
        components.download("CSV", "keyphrases.csv", as_csv)
        components.download("JSON Lines", "keyphrases.jsonl", as_json_lines)
        table, stem = upload.table, Path(upload.name).stem
        components.download(
            "Your table as XLSX", f"{stem}-keyphrases.xlsx", lambda: table.as_xlsx(documents)
        )
        components.download(
            "Your table as CSV", f"{stem}-keyphrases.csv", lambda: table.as_csv(documents)
        )
        if st.button("Use as the reference collection"):
            with frame.messages(), frame.progress_bar():
                space.reference = uploaded_reference(upload.name, upload.records)
                st.toast("Explore now counts document frequency on these documents.")
    if failed := sum(bool(document.error) for document in documents):
        st.warning(f"{failed:,} of {len(documents):,} documents failed. Their rows say why.")
    panels = {
        "Overview": lambda: _overview(space, upload, documents),
        "Mark documents": lambda: _mark(space, upload),
    }
    components.lazy_tabs("collection-tab", panels)


def _mark(visitor: Workspace, upload: Upload) -> None:
    """In a workspace of its own, so that the text on Explore stays. The marks are shared."""
    count = len(upload.records)
    record = upload.records[components.page_of(count, "Document", "marking")]
    frame.caption(str(record.id))
    if record.problem:
        frame.show_error(record.problem)
        return
    space: Workspace | None = st.session_state.get("marking-space")
    if space is None or space.text != record.text:
        space = st.session_state["marking-space"] = Workspace(
            record.text, book=visitor.book, account=visitor.account
        )
    space.editor, space.top, space.models = visitor.editor, visitor.top, visitor.models
    space.reference, visitor.book.names[record.text] = visitor.reference, record.id
    with frame.progress_bar():
        result = space.rank_present()
    frame.notices(result.notices)
    left, right = st.columns([2, 3], gap="medium")
    with stops.views(space):
        with left:
            ranking.table(space, result, takes_marks=True)
            teaching.marks_box(space)
        with right:
            ranking.heatmap(space, result, takes_marks=True)
            ranking.why(space, result)


def _overview(space: Workspace, upload: Upload, documents: list[DocumentKeyphrases]) -> None:
    overview, listing = st.columns([2, 3], gap="medium")
    with overview:
        if shared := [found for found in commonest(documents, _OVERVIEW) if found[1] > 1]:
            components.plot(commonest_chart(shared), "commonest")
        else:
            st.info("No keyphrase is in more than one document.")
    with listing:
        places = sorted(range(len(documents)), key=lambda place: not documents[place].error)
        rows = [(str(documents[place].id), _summary(documents[place])) for place in places]
        components.paged_table(
            ("Document (click to explore)", "Keyphrases"), rows, list(map(str, places)), "documents"
        )
    if (picked := st.session_state.pop("documents-picked", None)) is not None:
        space.open_record(upload.records[int(picked)], dict(space.editor.lists))
        st.switch_page(frame.EXPLORE)


def _summary(document: DocumentKeyphrases) -> str:
    phrases = "; ".join(keyphrase.text for keyphrase in document.keyphrases)
    return " · ".join(filter(None, (document.error, phrases, *document.notices)))
