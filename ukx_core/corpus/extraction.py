"""The keyphrases of every document in a collection."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.failures import Failure
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.notices import Notice, NoticeCode
from ukx_core.text.languages import by_code
from ukx_core.text.phrase_keys import phrase_key


def extract_all(
    corpus: Corpus, settings: Settings, top: int | None, start: int = 0
) -> Iterator[DocumentKeyphrases]:
    return corpus.map(partial(_extracted, top), settings, start)


def _extracted(
    top: int | None, document: Document, result: RankedText | Failure
) -> DocumentKeyphrases:
    read = (Notice(NoticeCode.PARTLY_READ, document.notice),) if document.notice else ()
    if isinstance(result, Failure):
        return DocumentKeyphrases(document.id, [], result, read)
    return extracted_from(document.id, result, top, read)


def extracted_from(
    identity: str | int, result: RankedText, top: int | None, notices: tuple[Notice, ...] = ()
) -> DocumentKeyphrases:
    code = result.document.language.code
    return DocumentKeyphrases(identity, result.top(top), None, (*notices, *result.notices), code)


def commonest(extractions: Iterable[DocumentKeyphrases], count: int) -> list[tuple[str, int]]:
    """Count the documents that have each keyphrase, in any inflection or spelling."""
    wording: dict[str, str] = {}
    found: Counter[str] = Counter()
    for extracted in extractions:
        language = by_code(extracted.language)
        own = {phrase_key(each.text, language): each.text for each in extracted.keyphrases}
        found.update(own.keys())
        wording.update((key, text) for key, text in own.items() if key not in wording)
    return [(wording[key], documents) for key, documents in found.most_common(count)]
