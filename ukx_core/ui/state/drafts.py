"""A text together with all that the visitor has said about it."""

import secrets
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field

from ukx_core.document import Document
from ukx_core.evaluation.samples import sample_name
from ukx_core.teaching.marks import Marks
from ukx_core.ui.state.choices import TextValues
from ukx_core.ui.state.stored_once import SharedText
from ukx_core.ui.state.text_edits import bare


@dataclass(frozen=True)
class Draft:
    key: str
    """It stays the same however the text is edited."""
    text: SharedText
    name: str | int | None = None
    """Its id in the file, collection or samples that it came from."""
    marks: Marks = field(default_factory=Marks)
    """The visitor's own gold phrases and crosses."""
    values: TextValues = field(default_factory=dict)
    """Its language, seed phrases, block list and own candidates."""
    is_own: bool = False
    """The visitor pasted, typed or uploaded it, so it stays until they remove it."""
    is_edited: bool = False
    edited_as: str | None = None
    """This is a text as it was before its first edit, and that is the key of the edited one.

    Its collection, or a second paste of it, finds its marks here. They teach only once.
    """

    @classmethod
    def new(cls, text: str) -> "Draft":
        return cls(new_key(), text, sample_name(text))

    @property
    def has_notes(self) -> bool:
        return bool(self.marks or self.values)

    @property
    def is_sample(self) -> bool:
        return not self.is_own and sample_name(self.text) is not None

    @property
    def title(self) -> str:
        opening = opening_of(self.text) or "An empty text"
        return opening if self.name is None or self.is_sample else f"{self.name}: {opening}"


def new_key() -> str:
    return secrets.token_hex(4)


def opening_of(text: str) -> str:
    lines = textwrap.wrap(" ".join(text.lstrip()[:200].split()), 40)
    return f"{lines[0]}…" if len(lines) > 1 else "".join(lines)


def by_text(drafts: Iterable[Draft]) -> dict[str, Draft]:
    """Index drafts by their bare text. One that the visitor can see wins over an earlier form."""
    ordered = sorted(drafts, key=lambda draft: draft.edited_as is None)
    return {bare(draft.text): draft for draft in ordered}


def marked_documents(drafts: Iterable[Draft]) -> list[Document]:
    """Return the visitor's own marks as a labelled collection."""
    documents: dict[str, Document] = {}
    for draft in drafts:
        if draft.marks and draft.text.strip() and draft.edited_as is None:
            name = opening_of(draft.text) if draft.name is None else draft.name
            if str(name) in documents:
                name = f"{name} ({len(documents) + 1})"
            documents[str(name)] = draft.marks.as_document(name, draft.text)
    return list(documents.values())
