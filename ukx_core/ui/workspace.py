"""The text and settings that a visitor carries from page to page."""

import re
import secrets
from dataclasses import dataclass, field, replace
from functools import cache

from ukx_core.encoding.models import Models
from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets
from ukx_core.explain.gold import GoldMatch, match_gold
from ukx_core.files.reading import read_path
from ukx_core.files.records import Gold, Record
from ukx_core.rankers.shared.parameters import Number, Values
from ukx_core.system.paths import ASSETS
from ukx_core.teaching.marks import ADDED, MarkBook, Marks, marks_of, whole_words
from ukx_core.text.collection import CountsByLanguage
from ukx_core.ui import memory
from ukx_core.ui.controls import SettingsEditor
from ukx_core.ui.memory import Account
from ukx_core.ui.reference import Reference, benchmark_reference

TOP = Number(name="top", label="Phrases shown", help="", default=10, low=1, high=50, step=1)
DRAWN = Number(name="drawn", label="Phrases drawn", help="", default=25, low=5, high=150, step=1)
LINKS = Number(
    name="links", label="Strongest links of each", help="", default=3, low=1, high=30, step=1
)
_UNDOABLE = 10


@cache
def samples() -> dict[str, Record]:
    others = read_path(str(ASSETS / "samples_other_languages.jsonl"))
    return {str(each.id): each for each in (*datasets.load(datasets.EMBEDDED).records, *others)}


def sample_name(text: str) -> str | None:
    return next((name for name, record in samples().items() if record.text == text), None)


@dataclass(frozen=True)
class Draft:
    """A text, with all that was typed about it."""

    text: str
    marks: Marks = field(default_factory=Marks)
    lists: Values = field(default_factory=dict)

    @property
    def is_own(self) -> bool:
        """Whether replacing it would lose something."""
        return bool(self.marks or self.lists or (self.text.strip() and not sample_name(self.text)))


@dataclass
class Workspace:
    text: str
    editor: SettingsEditor = field(default_factory=SettingsEditor)
    top: int = TOP.default
    drawn: int = DRAWN.default
    links: int = LINKS.default
    selected: str | None = None
    expected: str = ""
    """The phrase in "Why not this one?"."""
    book: MarkBook = field(default_factory=MarkBook)
    replaced: list[Draft] = field(default_factory=list)
    """What Undo brings back, the latest last."""
    reference: Reference | str | None = None
    """A name stands for one of the benchmarks."""
    pinned: SettingsEditor | None = None
    case: str | None = None
    case_editors: dict[str, SettingsEditor] = field(default_factory=dict)
    token: str = field(default_factory=lambda: secrets.token_hex(4))
    """Stands in the address for a text that stays in this browser tab."""
    models: Models = field(default_factory=Models.choose)
    account: Account = field(default_factory=lambda: Account(is_limited=False))
    earlier: RankedText | None = None
    """From before the last change of settings."""
    _opened: Draft | None = None
    _features: Features | None = None
    _last: RankedText | None = None
    _match: tuple[tuple[RankedText, Gold, bool], GoldMatch] | None = None

    @property
    def sample(self) -> str | None:
        return sample_name(self.text)

    @property
    def marks(self) -> Marks:
        return self.book.of(self.text)

    @property
    def gold(self) -> Gold:
        return self.marks.gold

    def mark(self, marks: Marks) -> None:
        self.book.change(self.text, replace(marks, is_own=True))
        if name := self.sample:
            self.book.names[self.text] = name
        last = self._last
        if last and last.document.text == self.text and last.settings.can_be_taught:
            self.book.results[self.text] = last

    def mark_phrase(self, result: RankedText, phrase: str, mark: str) -> None:
        phrase = whole_words(result.document, phrase) if mark == ADDED else phrase
        if phrase and result.document.text == self.text:
            self.mark(self.marks.marked(result, phrase, mark))

    def edit(self, text: str) -> None:
        """Marks follow an edit. They stay with their own text when another is pasted over it."""
        old, new = (set(re.findall(r"\w{4,}", each.lower())) for each in (self.text, text))
        phrases = (*(entry[0] for entry in self.gold), *self.marks.rejected)
        belong = any(phrase.lower() in self.text.lower() for phrase in phrases)
        if belong and len(old & new) * 2 < min(len(old), len(new)) + (not text.strip()):
            self.open(Draft(text, lists=dict(self.editor.lists)))
        else:
            self.book.follow_edit(self.text, text)
            self.text = text

    @property
    def draft(self) -> Draft:
        return Draft(self.text, self.marks, dict(self.editor.lists))

    def open(self, draft: Draft) -> None:
        """Replace the text and what belongs to it, in a way that can be undone."""
        if self.draft.is_own and self.draft != draft:
            self.replaced = [*self.replaced, self.draft][-_UNDOABLE:]
        self.show(draft)

    def open_record(self, record: Record, lists: Values | None = None) -> None:
        self.book.names[record.text] = record.id
        self.open(Draft(record.text, marks_of(record), lists or {}))

    def undo(self) -> None:
        """What was typed since the replacement is not lost either: it waits behind the rest."""
        if self.replaced:
            edited = [self.draft] if self.draft != self._opened and self.draft.is_own else []
            self.show(self.replaced.pop())
            self.replaced[:0] = edited

    def show(self, draft: Draft) -> None:
        """Marks that the user has made on this text come back with it."""
        self.text = draft.text
        if draft.marks and not (self.marks and self.marks.is_own):
            self.book.put(draft.text, draft.marks)
        self.editor.lists.clear()  # In place, because the pinned setting shares them.
        self.editor.lists.update(draft.lists)
        self.selected, self._opened = None, self.draft

    def pin(self, editor: SettingsEditor) -> SettingsEditor:
        self.pinned = replace(editor, lists=self.editor.lists)
        return self.pinned

    def select(self, phrase: str) -> None:
        """Picking the selected phrase again lets go of it."""
        self.selected = None if phrase in ("", self.selected) else phrase

    def before(self, result: RankedText) -> RankedText | None:
        """What the table's moves are counted from. Only the present ranking has a past."""
        return self.earlier if result is self._last else None

    def gold_in(self, result: RankedText) -> GoldMatch:
        """The table, the scores, the heatmap and the Gold tab all ask in one redraw."""
        asked = (result, self.gold, self.marks.stemmed)
        if self._match is None or self._match[0] != asked:
            self._match = asked, match_gold(*asked)
        return self._match[1]

    @property
    def features(self) -> Features:
        kept = self._features
        if kept and kept.text == self.text and kept.models == self.models:
            return kept
        kept = self._features = None  # So that the old text's room is free for the new one.
        features = Features(self.text, self.models)
        self.account.hold(features, memory.of_prepared(self.text))
        self._features = features
        return features

    def resolved_reference(self) -> Reference | None:
        named = self.reference
        return benchmark_reference(named) if isinstance(named, str) else named

    def _collection(self, settings: Settings) -> CountsByLanguage | None:
        reference = self.resolved_reference()
        return reference.corpus.collection_for(settings) if reference else None

    def rank(self, settings: Settings) -> RankedText:
        features = self.features
        size = (
            0 if features.is_prepared(settings) else memory.of_model_output(self.text, [settings])
        )
        with self.account.reserved(size):
            return features.rank(settings, self._collection(settings))

    def rank_present(self) -> RankedText:
        """Rank with the present settings, and remember the ranks from before they changed."""
        settings, last = self.editor.settings, self._last
        if (
            last
            and last.settings == settings
            and last.document is self.features.document(settings)
            and last.context.collections is self._collection(settings)
        ):
            return last
        result = self.rank(settings)
        if last is None or last.document.text != self.text:
            self.earlier = None
        elif (
            last.context.values != result.values
            or last.context.collections is not result.context.collections
        ):
            self.earlier = last
        self._last = result
        return result
