"""The keyphrases of every document in a collection."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from ukx_core.corpus.local import Corpus
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.files.records import DocumentKeyphrases, Record
from ukx_core.text.languages import by_code
from ukx_core.text.phrase_keys import phrase_key


def extract_all(
    corpus: Corpus, settings: Settings, top: int | None, start: int = 0
) -> Iterator[DocumentKeyphrases]:
    return corpus.map(partial(_extracted, top), settings, start)


def _extracted(top: int | None, record: Record, result: RankedText | str) -> DocumentKeyphrases:
    read = (record.notice,) if record.notice else ()
    if isinstance(result, str):
        return DocumentKeyphrases(record.id, [], result, read)
    return extracted_from(record.id, result, top, read)


def extracted_from(
    identity: str | int, result: RankedText, top: int | None, notices: tuple[str, ...] = ()
) -> DocumentKeyphrases:
    code = result.document.language.code
    return DocumentKeyphrases(
        identity, result.top(top), None, (*notices, *map(str, result.notices)), code
    )


def commonest(documents: Iterable[DocumentKeyphrases], count: int) -> list[tuple[str, int]]:
    """Keyphrases by the number of documents that have them, in any inflection or spelling."""
    wording: dict[str, str] = {}
    found: Counter[str] = Counter()
    for document in documents:
        language = by_code(document.language)
        own = {phrase_key(each.text, language): each.text for each in document.keyphrases}
        found.update(own.keys())
        wording.update((key, text) for key, text in own.items() if key not in wording)
    return [(wording[key], documents) for key, documents in found.most_common(count)]
