"""A text together with all that the visitor has said about it."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field

from ukx_core.document import Document
from ukx_core.teaching.marks import Marks
from ukx_core.ui.state.choices import TextValues
from ukx_core.ui.state.stored_once import SharedText

_PASSAGES_COMPARED, _PASSAGE_LENGTH = 50, 20


@dataclass(frozen=True)
class Draft:
    text: SharedText
    name: str | int | None = None
    """Its id in the file, collection or samples that it came from."""
    marks: Marks = field(default_factory=Marks)
    """The visitor's own gold phrases and crosses."""
    values: TextValues = field(default_factory=dict)
    """Its language, seed phrases, block list and own candidates."""
    has_edited_copy: bool = False
    """Its marks went on to a copy. They stay here for its collection, but teach only once."""

    @property
    def has_notes(self) -> bool:
        return bool(self.marks or self.values)


def opening_of(text: str) -> str:
    return textwrap.shorten(text[:200], 40, placeholder="…")


def is_edit(old: str, new: str) -> bool:
    """Tell an edit from another text: an edit keeps half of the shorter version's passages."""
    shorter, longer = sorted((" ".join(text.lower().split()) for text in (old, new)), key=len)
    length = min(_PASSAGE_LENGTH, len(shorter) // 4 + 1)
    starts = range(0, len(shorter) - length + 1, max(length, len(shorter) // _PASSAGES_COMPARED))
    kept = sum(shorter[start : start + length] in longer for start in starts)
    return kept > 0 and 2 * kept >= len(starts)


def marked_documents(drafts: Iterable[Draft]) -> list[Document]:
    """Return the visitor's own marks as a labelled collection."""
    documents: dict[str, Document] = {}
    for draft in drafts:
        if draft.marks and draft.text.strip() and not draft.has_edited_copy:
            name = opening_of(draft.text) if draft.name is None else draft.name
            if str(name) in documents:
                name = f"{name} ({len(documents) + 1})"
            documents[str(name)] = draft.marks.as_document(name, draft.text)
    return list(documents.values())
