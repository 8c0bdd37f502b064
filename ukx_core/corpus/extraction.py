"""The keyphrases of every document in a collection."""

from collections.abc import Iterator
from functools import partial

from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.failures import Failure
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.notices import Notice, NoticeCode


def extract_all(
    corpus: Corpus, settings: Settings, top: int | None, start: int = 0
) -> Iterator[DocumentKeyphrases]:
    return corpus.map(partial(extracted, top), settings, start)


def extracted(
    top: int | None, document: Document, result: RankedText | Failure
) -> DocumentKeyphrases:
    read = (Notice(NoticeCode.PARTLY_READ, document.notice),) if document.notice else ()
    if isinstance(result, Failure):
        return DocumentKeyphrases(document.id, [], None if document.is_empty_cell else result, read)
    return extracted_from(document.id, result, top, read)


def extracted_from(
    identity: str | int, result: RankedText, top: int | None, notices: tuple[Notice, ...] = ()
) -> DocumentKeyphrases:
    code = result.document.language.code
    return DocumentKeyphrases(identity, result.top(top), None, (*notices, *result.notices), code)
