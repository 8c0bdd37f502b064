"""What a user has ticked, crossed out and added, in a text."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import BaseModel

from ukx_core.document import Document, Gold
from ukx_core.engine.ranked_text import RankedText
from ukx_core.files.keyphrase_export import DocumentKeyphrases
from ukx_core.keyphrase import Keyphrase
from ukx_core.text.labels import json_labels
from ukx_core.text.languages import by_code
from ukx_core.text.phrase_keys import phrase_key
from ukx_core.text.tagged_document import TaggedDocument

ACCEPTED, REJECTED, ADDED = "accepted", "rejected", "added"


@dataclass(frozen=True)
class Marks:
    gold: Gold = ()
    stemmed: bool = False
    rejected: tuple[str, ...] = ()
    is_complete: bool = False
    """Whether every phrase that is not in the gold is wrong."""
    is_own: bool = True
    """False for a dataset's labels, until the user changes them."""

    def __bool__(self) -> bool:
        return bool(self.gold or self.rejected)

    def marked(self, result: RankedText, phrase: str, mark: str) -> "Marks":
        """Return these marks with one more. Repeating a tick or a cross removes it."""
        index, document = result.find(phrase), result.document
        stems = document.language.stem_phrase(phrase) if self.stemmed else None

        def is_same(other: str) -> bool:
            if index is not None and result.find(other) == index:
                return True
            return other == stems or document.key_of(other) == document.key_of(phrase)

        gold = tuple(entry for entry in self.gold if not any(map(is_same, entry)))
        rejected = tuple(other for other in self.rejected if not is_same(other))
        if mark == REJECTED:
            if rejected == self.rejected:
                rejected += (phrase,)
        elif gold == self.gold:
            gold += ((stems or phrase,),)
        elif mark == ADDED:
            gold = self.gold
        return replace(self, gold=gold, rejected=rejected, is_own=True)

    def as_document(self, name: str | int, text: str) -> Document:
        """Return the marked text, to learn from or to write to the Marks file."""
        return Document(
            name, text, stemmed=self.stemmed, rejected_keyphrases=self.rejected,
            partly_marked=not self.is_complete,
        ).with_gold(self.gold)  # fmt: skip


def marks_of(document: Document) -> Marks:
    rejected, is_complete = document.rejected_keyphrases, not document.partly_marked
    return Marks(document.gold or (), document.stemmed, rejected, is_complete, is_own=False)


class _MarksLine(BaseModel):
    """A line of the Marks file. It is a labelled collection, so the usual reader opens it."""

    id: str | int
    text: str
    keyphrases: list[str | tuple[str, ...]]
    stemmed: bool
    rejected_keyphrases: tuple[str, ...]
    partly_marked: bool


def to_json_lines(documents: Iterable[Document]) -> str:
    """Write the Marks file."""
    lines = []
    for document in documents:
        line = _MarksLine.model_validate(
            vars(document) | {"keyphrases": json_labels(document.gold)}
        )
        lines.append(json.dumps(line.model_dump()) + "\n")
    return "".join(lines)


def whole_words(document: TaggedDocument, selected: str) -> str:
    """Trim stray punctuation from a selection, and complete the words that it cuts."""
    phrase = " ".join(selected.split()).strip(".,;:!?\"'“”‘’«»()[]，。、 ")
    found = phrase and re.search(r"\s+".join(map(re.escape, phrase.split())), document.text)
    if not found or document.locate(phrase):
        return phrase
    spans = enumerate(document.spans)
    words = [at for at, (start, end) in spans if start < found.end() and end > found.start()]
    return document.phrase(words[0], words[-1] + 1) if words else phrase


def corrected(extracted: DocumentKeyphrases, text: str, marks: Marks) -> DocumentKeyphrases:
    """Drop the rejected phrases, and append the accepted ones that the list lacks."""
    if not (marks and marks.is_own):
        return extracted
    language = by_code(extracted.language)

    def key(phrase: str) -> str:
        return phrase_key(phrase, language)

    def keys_of(keyphrase: Keyphrase) -> set[str]:
        wordings = (keyphrase.text, *keyphrase.variants)
        stems = map(language.stem_phrase, wordings) if marks.stemmed else ()
        return set(map(key, (*wordings, *stems)))

    crossed = set(map(key, marks.rejected))
    kept = [each for each in extracted.keyphrases if crossed.isdisjoint(keys_of(each))]
    said = dict.fromkeys(marks.rejected, REJECTED)
    for entry in marks.gold:
        if same := next((k for k in kept if not keys_of(k).isdisjoint(map(key, entry))), None):
            said.setdefault(same.text, ACCEPTED)
        else:
            pattern = r"\s+".join(map(re.escape, entry[0].split()))
            spans = tuple(found.span() for found in re.finditer(pattern, text, re.IGNORECASE))
            kept.append(Keyphrase(entry[0], 0.0, spans))
            said[entry[0]] = ADDED
    return replace(extracted, keyphrases=kept, marks=said)
