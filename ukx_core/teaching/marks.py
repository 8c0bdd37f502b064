"""What a user has ticked, crossed out and added, for each of their texts."""

import json
import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ukx_core.engine.ranked_text import RankedText
from ukx_core.files.records import DocumentKeyphrases, Gold, Record
from ukx_core.keyphrase import Keyphrase
from ukx_core.text.languages import by_code
from ukx_core.text.phrase_keys import phrase_key
from ukx_core.text.tagged_document import TaggedDocument

ACCEPTED, REJECTED, ADDED = "accepted", "rejected", "added"
_UNDOABLE = 100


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
        """A tick or a cross on a phrase that has it already takes it off."""
        index, document = result.find(phrase), result.document
        stems = document.language.stem_phrase(phrase) if self.stemmed else None

        def is_same(other: str) -> bool:
            if index is not None and result.find(other) == index:
                return True
            return other == stems or document.key_of(other) == document.key_of(phrase)

        gold = tuple(entry for entry in self.gold if not any(map(is_same, entry)))
        rejected = tuple(other for other in self.rejected if not is_same(other))
        if mark == REJECTED:
            rejected += (phrase,) * (rejected == self.rejected)
        elif gold == self.gold:
            gold += ((stems or phrase,),)
        elif mark == ADDED:
            gold = self.gold
        return replace(self, gold=gold, rejected=rejected, is_own=True)


@dataclass
class MarkBook:
    by_text: dict[str, Marks] = field(default_factory=dict)
    names: dict[str, str | int] = field(default_factory=dict)
    """The ids of the texts that came with one."""
    results: dict[str, RankedText] = field(default_factory=dict)
    """`fusion`'s, so that learning need not prepare the texts again."""
    history: list[tuple[str, Marks]] = field(default_factory=list)

    def of(self, text: str) -> Marks:
        return self.by_text.get(text, Marks())

    def put(self, text: str, marks: Marks) -> None:
        if marks:
            self.by_text[text] = marks
        else:
            self.by_text.pop(text, None)
            self.results.pop(text, None)

    def change(self, text: str, marks: Marks) -> None:
        """As `put`, in a way that can be undone."""
        self.history = [*self.history, (text, self.of(text))][-_UNDOABLE:]
        self.put(text, marks)

    def can_undo(self, text: str) -> bool:
        return any(own == text for own, _ in self.history)

    def undo(self, text: str) -> None:
        for place in reversed(range(len(self.history))):
            if self.history[place][0] == text:
                self.put(*self.history.pop(place))
                break

    def follow_edit(self, old: str, new: str) -> None:
        marks = self.of(old)
        self.put(old, Marks())
        self.put(new, marks or self.of(new))
        self.history = [(new if text == old else text, marks) for text, marks in self.history]

    def records(self) -> list[Record]:
        """The user's own marks, as a labelled collection."""
        found: dict[str, Record] = {}
        for text, marks in self.by_text.items():
            if marks.is_own and text.strip():
                name = self.names.get(text) or textwrap.shorten(text[:200], 40, placeholder="…")
                name = f"{name} ({len(found) + 1})" if str(name) in found else name
                found[str(name)] = Record(
                    name, text, marks.gold, marks.stemmed, rejected=marks.rejected,
                    partial=not marks.is_complete,
                )  # fmt: skip
        return list(found.values())


def marks_of(record: Record) -> Marks:
    return Marks(record.gold or (), record.stemmed, record.rejected, not record.partial, False)


def to_json_lines(records: Iterable[Record]) -> str:
    objects = (
        {
            "id": record.id,
            "text": record.text,
            "keyphrases": [entry if len(entry) > 1 else entry[0] for entry in record.gold or ()],
            "stemmed": record.stemmed,
            "rejected_keyphrases": record.rejected,
            "partly_marked": record.partial,
        }
        for record in records
    )
    return "".join(json.dumps(each) + "\n" for each in objects)


def whole_words(document: TaggedDocument, selected: str) -> str:
    """What was selected with the pointer, without stray punctuation and with no word cut."""
    phrase = " ".join(selected.split()).strip(".,;:!?\"'“”‘’«»()[]，。、 ")
    found = phrase and re.search(r"\s+".join(map(re.escape, phrase.split())), document.text)
    if not found or document.locate(phrase):
        return phrase
    spans = enumerate(document.spans)
    words = [at for at, (start, end) in spans if start < found.end() and end > found.start()]
    return document.phrase(words[0], words[-1] + 1) if words else phrase


def corrected(extracted: DocumentKeyphrases, text: str, marks: Marks) -> DocumentKeyphrases:
    """Without the rejected phrases, and with the accepted ones that it lacks at its end."""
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
