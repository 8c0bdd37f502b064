"""All that a visitor has chosen or typed, as one value that never changes in place.

Each method returns the next state. A field that is added here is saved and undone with the rest.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator

from ukx_core.document import Document
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.evaluation.case_studies import CASES
from ukx_core.evaluation.samples import first_sample, sample_name
from ukx_core.rankers.interface import Slider
from ukx_core.teaching.marks import Marks, marks_of
from ukx_core.text.languages import by_code
from ukx_core.text.phrase_keys import phrase_key
from ukx_core.text.phrase_lists import split_entries
from ukx_core.ui.state.batch_form import BatchForm
from ukx_core.ui.state.choices import RankerChoices, TextValues
from ukx_core.ui.state.drafts import Draft, by_text, new_key
from ukx_core.ui.state.stored_once import SharedProfile
from ukx_core.ui.state.text_edits import bare

MAIN, PINNED, BATCH, COLLECTION = "main", "pinned", "batch", "collection"
"""The places that have a ranker and sliders. Each case study is one too, under its own name.

Collection shares the main place's ranker and sliders, but has a language and lists of its own.
"""
SELECTED, EXPECTED = f"selected-{MAIN}", "expected"
"""The picks that hold the selected phrase, and the one in "Why not this one?"."""

SLIDE, SAMPLE_GOLD = "slide", "sample-gold"
"""The picks that hold a presentation's slide, from 1, and whether a sample shows its labels."""

TOP = Slider("top", 10, low=1, high=50, step=1, label="Phrases shown")
DRAWN = Slider("drawn", 25, low=5, high=150, step=1, label="Phrases drawn")
LINKS = Slider("links", 3, low=1, high=30, step=1, label="Strongest links of each")
VIEW_SLIDERS = {slider.name: slider for slider in (TOP, DRAWN, LINKS)}
_PROFILES_KEPT, _LOOKED_AT_KEPT, _MOST_CHARACTERS = 5, 4, 20_000_000

Pick = str | bool | int | tuple[str, ...] | None


@dataclass(frozen=True)
class AppState:
    drafts: tuple[Draft, ...]
    """The visitor's texts, and every other that has marks or lists."""
    shown: str
    """The key of the draft in the paste box."""
    labels: Marks | None = None
    """A dataset's gold for the present text. While it shows, the visitor's own marks wait."""
    awaits_text: bool = False
    """A link brought lists without their text, so they go on to the next one that is pasted."""
    choices: dict[str, RankerChoices] = field(default_factory=dict)
    """By place. Read them through `choices_at`."""
    collection_values: TextValues = field(default_factory=dict)
    profiles: tuple[SharedProfile, ...] = ()
    """Those that were learned or opened, in use or not, the latest last."""
    top: Annotated[int, AfterValidator(TOP.parse)] = TOP.default
    drawn: Annotated[int, AfterValidator(DRAWN.parse)] = DRAWN.default
    links: Annotated[int, AfterValidator(LINKS.parse)] = LINKS.default
    reference: str | None = None
    """What document frequency is counted on: a benchmark's name, or a `Reference.key`."""
    device: str = ""
    """The one that the owner has chosen, if any."""
    case: Annotated[str | None, AfterValidator(lambda name: name if name in CASES else None)] = None
    batch: BatchForm = field(default_factory=BatchForm)
    picks: dict[str, Pick] = field(default_factory=dict)
    """What is being looked at, such as the open tabs and the selected phrase."""

    def __post_init__(self) -> None:
        if self.find(self.shown) is None:
            raise ValueError("The text on show is missing.")
        if sum(len(draft.text) for draft in self.drafts) > _MOST_CHARACTERS:
            raise InputError(
                f"Your texts can have {_MOST_CHARACTERS:,} characters in all. Remove one first."
            )

    @classmethod
    def of(cls, text: str) -> Self:
        draft = Draft.new(text)
        return cls((draft,), draft.key)

    def find(self, key: str) -> Draft | None:
        return next((draft for draft in self.drafts if draft.key == key), None)

    @property
    def draft(self) -> Draft:
        return next(draft for draft in self.drafts if draft.key == self.shown)

    @property
    def text(self) -> str:
        return self.draft.text

    @property
    def sample(self) -> str | None:
        return sample_name(self.text)

    @property
    def slide(self) -> int | None:
        """The slide that How it works shows, or None while it shows its page."""
        picked = self.picks.get(SLIDE)
        return picked if type(picked) is int and picked > 0 else None

    @property
    def texts(self) -> list[Draft]:
        """List the texts that the visitor can go back to. The samples have a list of their own."""
        return [
            draft
            for draft in self.drafts
            if draft.is_own or draft.key == self.shown or (draft.has_notes and not draft.edited_as)
            if not draft.is_sample
        ]

    def draft_of(self, text: str) -> Draft:
        """Return the draft that has this text, or a new one that is not yet in the state."""
        return by_text([*self.drafts, self.draft]).get(bare(text)) or Draft.new(text)

    @property
    def marks(self) -> Marks:
        """The gold and the crosses that show with the present text."""
        return self.draft.marks if self.labels is None else self.labels

    def choices_at(self, place: str) -> RankerChoices:
        if place == COLLECTION:
            return replace(self.choices_at(MAIN), text_values=self.collection_values)
        choices = self.choices.get(place, RankerChoices())
        if place in (MAIN, PINNED):
            return replace(choices, text_values=self.draft.values)
        if place in CASES and choices.ranker not in CASES[place].rankers:
            return choices.with_ranker(CASES[place].rankers[-1])
        if place == BATCH and self.batch.rankers and choices.ranker not in self.batch.rankers:
            return choices.with_ranker(self.batch.rankers[0])
        return choices

    @property
    def settings(self) -> Settings:
        return self.choices_at(MAIN).settings()

    def with_fields(self, **fields: Any) -> Self:
        return replace(self, **fields)

    def with_batch(self, **fields: Any) -> Self:
        return replace(self, batch=replace(self.batch, **fields))

    def with_pick(self, name: str, value: Pick) -> Self:
        return replace(self, picks=self.picks | {name: value})

    def with_choices(self, place: str, change: Callable[..., RankerChoices], *args: Any) -> Self:
        """Apply a method of `RankerChoices` to the choices at one place."""
        state, choices = self, change(self.choices_at(place), *args)
        if place in (MAIN, PINNED):
            state = state.with_drafts(replace(self.draft, values=choices.text_values))
            choices = replace(choices, text_values={})
        elif place == COLLECTION:
            state = replace(state, collection_values=choices.text_values)
            place, choices = MAIN, replace(choices, text_values={})
        profiles = self.profiles
        if choices.profile and choices.profile not in profiles:
            profiles = (*profiles, choices.profile)[-_PROFILES_KEPT:]
        return replace(state, choices=self.choices | {place: choices}, profiles=profiles)

    def with_pin(self) -> Self:
        """Pin the present ranker and sliders for the Compare page."""
        return self.with_choices(PINNED, lambda _: self.choices_at(MAIN))

    def with_drafts(self, *drafts: Draft) -> Self:
        by_key = {each.key: each for each in (*self.drafts, *drafts)}
        return replace(self, drafts=tuple(by_key.values()))

    def with_edit(self, text: str) -> Self:
        """Change the present text. Its marks and lists stay with it."""
        old, state = self.draft, self
        if text == old.text:
            return self
        if old.has_notes and old.text.strip() and not old.is_edited:
            state = self.with_drafts(replace(old, key=new_key(), is_own=False, edited_as=old.key))
        name = None if old.is_sample else old.name
        return state.with_drafts(replace(old, text=text, name=name, is_own=True, is_edited=True))

    def with_new_text(self, text: str) -> Self:
        """Start a text, or go back to the one that has these very words."""
        old, found = self.draft, self.draft_of(text)
        if old.is_own and not (old.text or old.is_edited or self.find(found.key)):
            found = old  # It was made empty to take this text, and may have lists already.
        state = self
        if self.awaits_text and found.key != old.key:
            state = self.with_drafts(replace(old, values={}))
            found = replace(found, values=found.values | old.values)
        return state.showing(replace(found, text=text, is_own=sample_name(text) is None))

    def showing(self, draft: Draft) -> Self:
        """Show a text. Empty ones are forgotten, and so are most that were only looked at.

        The latest of those stay, because a click on their rows may still be on its way.
        """
        if draft.key == self.shown:
            return replace(self.with_drafts(draft), labels=None)
        plain = [each for each in self.drafts if not each.has_notes and each.key != draft.key]
        looked_at = [each.key for each in plain if not each.is_own]
        forgotten = {*looked_at[:-_LOOKED_AT_KEPT], *(each.key for each in plain if not each.text)}
        every = self.with_drafts(replace(draft, edited_as=None)).drafts
        drafts = tuple(each for each in every if each.key not in forgotten)
        shown = replace(self, drafts=drafts, shown=draft.key, labels=None, awaits_text=False)
        return shown.with_pick(SELECTED, None)

    def opened(self, text: str) -> Self:
        """Show a sample or a document, with whatever the visitor has said about it before."""
        return self.showing(replace(self.draft_of(text), text=text))

    def opened_document(self, document: Document, *, prefer_labels: bool = False) -> Self:
        """Its labels show unless the visitor has marked it, or always with `prefer_labels`."""
        state, labels = self.opened(document.text), marks_of(document)
        state = state.with_drafts(replace(state.draft, name=document.id))
        if prefer_labels or (labels and not state.draft.marks):
            return replace(state, labels=labels)
        return state

    def opened_error(self, document: Document, settings: Settings, phrase: str | None) -> Self:
        """Show a dataset's document with its labels, as a run's settings rank it."""
        shown = self.opened_document(document, prefer_labels=True).with_pick(SELECTED, phrase)
        return shown.with_choices(MAIN, RankerChoices.with_settings, settings)

    def without_present_text(self) -> Self:
        """Remove it with its marks and lists, and show the latest other one."""
        others = [draft for draft in self.texts if draft.key != self.shown]
        state = self.showing(others[-1]) if others else self.opened(first_sample())
        kept = (
            draft
            for draft in state.drafts
            if draft.key == state.shown or self.shown not in (draft.key, draft.edited_as)
        )
        return replace(state, drafts=tuple(kept))

    def with_marks(self, marks: Marks) -> Self:
        """Change the marks that show. Changed labels become the visitor's own, if they had none."""
        if self.labels is not None and self.draft.marks:
            return replace(self, labels=marks)
        return replace(self, labels=None).with_marks_on(self.draft, marks)

    def with_marks_on(self, draft: Draft, marks: Marks) -> Self:
        return self.with_drafts(replace(draft, marks=replace(marks, is_own=True), edited_as=None))

    def with_marks_of(self, documents: Iterable[Document]) -> Self:
        """Take up a Marks file. A text that the visitor has marked since keeps its marks."""
        known, taken = by_text(self.drafts), []
        for document in documents:
            draft = known.get(bare(document.text)) or Draft.new(document.text)
            if (marks := replace(marks_of(document), is_own=True)) and not draft.marks:
                taken.append(replace(draft, name=document.id, marks=marks))
        return self.with_drafts(*taken)

    def with_gold(self, typed: str, result: RankedText | None = None) -> Self:
        """Typing a phrase as gold takes the cross off it, and off its row in `result`."""
        marks, gold = self.marks, split_entries(typed, self.text)
        language = by_code(self.settings.language_code(self.text))

        def identity(phrase: str) -> object:
            row = result.find(phrase) if result else None
            return phrase_key(phrase, language) if row is None else row

        accepted = {identity(wording) for entry in gold for wording in entry}
        rejected = tuple(phrase for phrase in marks.rejected if identity(phrase) not in accepted)
        stemmed = marks.stemmed and bool(gold)
        return self.with_marks(replace(marks, gold=gold, rejected=rejected, stemmed=stemmed))
