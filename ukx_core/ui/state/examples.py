"""The example that each view of the errors is at. That is a pick, so it outlasts the page."""

from dataclasses import dataclass
from typing import Literal

from ukx_core.api.comparison import Comparison
from ukx_core.error_analysis import slices
from ukx_core.error_analysis.analysis import Example
from ukx_core.error_analysis.annotations import Notes
from ukx_core.error_analysis.buckets import Buckets
from ukx_core.error_analysis.note_store import NoteKey, NoteStore
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.error_work import FIRST_SYSTEM, SECOND_SYSTEM, ErrorWork
from ukx_core.ui.state.session import Session
from ukx_core.views.evaluation_figures import tag_title

View = Literal["phrases", "documents", "slices", "tags"]

BOXED = "the documents in your box"
"""The title of that group, and the pick that holds the data's hash and their positions."""
_ANNOTATED = "all with a tag or a note"


@dataclass(frozen=True)
class ExamplePlace:
    view: View
    opened: Comparison
    store: NoteStore
    groups: Buckets
    group: str
    number: int
    example: Example | None

    @classmethod
    def of(cls, session: Session, view: View) -> "ExamplePlace":
        opened, picks = session.visitor.work(ErrorWork).opened(session), session.state.picks
        store = session.visitor.work(BatchWork).saved.notes
        groups, group = _groups(opened, store, view)
        if view == "documents" and isinstance(boxed := picks.get(BOXED), tuple):
            fingerprint, *positions = boxed
            if fingerprint == opened.analysis.runs[0].data.fingerprint:
                inside = set(positions)
                groups = groups | {BOXED: [e for e in groups[group] if str(e.position) in inside]}
        number = 0
        match picks.get(f"{view}-place"):
            case (picked, digits) if picked in groups and digits.isdecimal():
                group, number = picked, min(int(digits[:9]), max(len(groups[picked]) - 1, 0))
        example = groups[group][number] if groups[group] else None
        match picks.get(f"{view}-phrase"):
            case (document, phrase) if example and document == document_key(opened, example):
                example = example._replace(phrase=phrase)
        return cls(view, opened, store, groups, group, number, example)

    @property
    def examples(self) -> list[Example]:
        return self.groups[self.group]

    def notes(self) -> Notes:
        """Read them anew, because another tab or process may have written some."""
        return Notes(self.opened.analysis, self.store)

    def note_key(self, example: Example) -> NoteKey:
        return NoteKey.of(self.opened.analysis.runs[0], *example)


def document_key(opened: Comparison, example: Example) -> str:
    return f"{opened.analysis.runs[0].data.fingerprint} {example.position}"


def picks_behind(session: Session, view: View) -> str:
    """Spell all that the visitor has picked to arrive at a view's example."""
    names = (FIRST_SYSTEM, SECOND_SYSTEM, f"{view}-place", f"{view}-phrase")
    return ascii([session.state.picks.get(name) for name in names])


def _groups(opened: Comparison, store: NoteStore, view: View) -> tuple[Buckets, str]:
    """Return a view's groups of examples, and the title of the one that it opens with."""
    if view == "phrases":
        groups = opened.by_phrase_bar()
        with_errors = (title for title in list(groups)[1:] if groups[title])
        return groups, next(with_errors, next(iter(groups)))
    if view == "slices":
        every = opened.by_slice.values()
        first = [*slices.findings_among(every), *(each for each in every if each.examples)][0]
        return opened.by_slice_bar(), first.title
    groups = opened.by_winner if view == "documents" else _by_tag(Notes(opened.analysis, store))
    return groups, next(iter(groups))


def _by_tag(notes: Notes) -> Buckets:
    groups = {_ANNOTATED: notes.examples}
    for example in notes.examples:
        for tag in notes.on(example).tags:
            groups.setdefault(tag_title(tag), []).append(example)
            for system, name in enumerate(notes.analysis.names):
                own = groups.setdefault(tag_title(tag, name), [])
                own += [example] if system in notes.erring(example) else []
    return groups
