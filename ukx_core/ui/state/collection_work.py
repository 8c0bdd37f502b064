"""What Collection keeps on the server: what was found in the upload."""

from functools import lru_cache

from ukx_core.collection_analysis.analysis import CollectionAnalysis
from ukx_core.collection_analysis.columns import columns_of
from ukx_core.collection_analysis.date_columns import dates_of
from ukx_core.collection_analysis.groups import likely_column
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.app_state import COLLECTION
from ukx_core.ui.state.results import Inputs, PageWork, Result
from ukx_core.ui.state.session import Session
from ukx_core.ui.state.uploads import Upload

_CHOICES_KEPT = 2


class Extraction:
    """It remembers the latest themes, groups and trends, because every click redraws the page."""

    def __init__(
        self, upload: Upload, settings: Settings, analysis: CollectionAnalysis, button: str
    ) -> None:
        self.upload, self.settings, self.analysis, self.button = upload, settings, analysis, button
        columns = columns_of(upload.documents)
        self.columns = {column.name: column for column in columns}
        self.date_column = dates_of(upload.documents, columns)
        if self.date_column:
            self.columns[self.date_column.name] = self.date_column
        self.group_column = likely_column(
            [c for c in self.columns.values() if c is not self.date_column]
        )
        self.themes = lru_cache(_CHOICES_KEPT)(analysis.themes)
        self.groups = lru_cache(_CHOICES_KEPT)(analysis.groups)
        self.trends = lru_cache(_CHOICES_KEPT)(analysis.trends)

    @property
    def key(self) -> str:
        """It names the documents, so that what is chosen for them passes to no others."""
        return f"{abs(self.upload.fingerprint):x}"


class CollectionWork(PageWork):
    finished: Result[Extraction] | None = None
    """It stays until another has finished."""

    def extract(self, session: Session, upload: Upload, button: str) -> None:
        """Start the work that the button with this label asks for."""
        settings, top = session.state.choices_at(COLLECTION).settings(), session.state.top
        inputs = inputs_of(session, upload)
        corpus, documents = Corpus(upload.documents, session.models), upload.documents
        kept = memory.of_phrases(top * len(documents)) + memory.of_overview(documents)

        def work() -> None:
            with self.account.reserved(kept + memory.of_longest(documents, [settings])):
                analysis = CollectionAnalysis(corpus, settings, top)
                analysis.map_places()  # The page then appears at once.
            self.account.hold(analysis, kept)
            self.finished = Result(Extraction(upload, settings, analysis, button), inputs)

        self.start(work)

    def extraction(self, key: str) -> Extraction:
        if self.finished is None or self.finished.value.key != key:
            raise InputError("Those documents are no longer on the Collection page.")
        return self.finished.value

    def document(self, key: str, position: int) -> Document:
        return self.extraction(key).upload.documents[position]


def inputs_of(session: Session, upload: Upload) -> Inputs:
    settings = session.state.choices_at(COLLECTION).settings(), session.state.top
    return {"the files": upload.fingerprint, "the settings": settings, "the model": session.models}
