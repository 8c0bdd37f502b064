"""What Collection keeps on the server: the upload, and what was found in it."""

import secrets
from functools import lru_cache

from ukx_core.collection_analysis.analysis import CollectionAnalysis
from ukx_core.collection_analysis.columns import columns_of
from ukx_core.collection_analysis.dates import date_column
from ukx_core.collection_analysis.groups import likely_column
from ukx_core.corpus.local import Corpus
from ukx_core.engine.settings import Settings
from ukx_core.ui.hosting import memory
from ukx_core.ui.state.results import Inputs, PageWork, Result
from ukx_core.ui.state.session import Session
from ukx_core.ui.widgets.uploads import Upload

_CHOICES_KEPT = 2


class Extraction:
    """It remembers the latest themes, groups and trends, because every click redraws the page."""

    def __init__(
        self,
        upload: Upload,
        settings: Settings,
        analysis: CollectionAnalysis,
        button: str,
        token: str,
    ) -> None:
        self.upload, self.settings, self.analysis = upload, settings, analysis
        self.button, self.token = button, token
        columns = columns_of(upload.documents)
        self.columns = {column.name: column for column in columns}
        self.date_column = date_column(columns)
        self.group_column = likely_column([c for c in columns if c is not self.date_column])
        self.themes = lru_cache(_CHOICES_KEPT)(analysis.themes)
        self.groups = lru_cache(_CHOICES_KEPT)(analysis.groups)
        self.trends = lru_cache(_CHOICES_KEPT)(analysis.trends)


class CollectionWork(PageWork):
    upload: Upload | None = None
    finished: Result[Extraction] | None = None
    """It stays until another has finished."""

    def take(self, upload: Upload | None) -> None:
        self.upload = upload

    def extract(self, session: Session, upload: Upload, button: str) -> str:
        """Start the work that `button` asks for. Return the token that its result will have."""
        token = secrets.token_hex(4)
        settings, top, inputs = (
            session.state.settings,
            session.state.top,
            inputs_of(session, upload),
        )
        corpus, documents = Corpus(upload.documents, session.models), upload.documents
        kept = memory.of_phrases(top * len(documents)) + memory.of_overview(documents)

        def work() -> None:
            with self.account.reserved(kept + memory.of_longest(documents, [settings])):
                analysis = CollectionAnalysis(corpus, settings, top)
                analysis.map_places()  # The page then appears at once.
            self.account.hold(analysis, kept)
            self.finished = Result(Extraction(upload, settings, analysis, button, token), inputs)

        self.start(work)
        return token


def inputs_of(session: Session, upload: Upload) -> Inputs:
    settings = session.state.settings, session.state.top
    return {"the files": upload.fingerprint, "the settings": settings, "the model": session.models}
