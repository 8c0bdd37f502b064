"""All that a visitor has chosen or typed, as one value that never changes in place.

Each method returns the next state. A field that is added here is saved and undone with the rest.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator

from ukx_core.document import Document
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.evaluation.case_studies import CASES
from ukx_core.rankers.interface import Slider
from ukx_core.teaching.marks import Marks, marks_of
from ukx_core.text.languages import by_code
from ukx_core.text.phrase_keys import phrase_key
from ukx_core.text.phrase_lists import split_entries
from ukx_core.ui.state.batch_form import BatchForm
from ukx_core.ui.state.choices import RankerChoices
from ukx_core.ui.state.drafts import Draft, is_edit
from ukx_core.ui.state.samples import sample_name
from ukx_core.ui.state.stored_once import SharedProfile, SharedText

MAIN, PINNED, BATCH = "main", "pinned", "batch"
"""The places that have a ranker and sliders. Each case study is one too, under its own name."""
SELECTED, EXPECTED = f"selected-{MAIN}", "expected"
"""The picks that hold the selected phrase, and the one in "Why not this one?"."""

TOP = Slider("top", 10, low=1, high=50, step=1, label="Phrases shown")
DRAWN = Slider("drawn", 25, low=5, high=150, step=1, label="Phrases drawn")
LINKS = Slider("links", 3, low=1, high=30, step=1, label="Strongest links of each")
_PROFILES_KEPT = 5

Pick = str | bool | int | tuple[str, ...] | None


@dataclass(frozen=True)
class AppState:
    text: SharedText
    """The text in the paste box."""
    drafts: tuple[Draft, ...] = ()
    """The present text, and every other that has marks or lists."""
    labels: Marks | None = None
    """A dataset's gold for the present text. While it shows, the visitor's own marks wait."""
    awaits_text: bool = False
    """A link brought lists without their text, so they go on to the next one that is pasted."""
    choices: dict[str, RankerChoices] = field(default_factory=dict)
    """By place. Read them through `choices_at`."""
    profiles: tuple[SharedProfile, ...] = ()
    """Those that were learned or opened, in use or not, the latest last."""
    top: Annotated[int, AfterValidator(TOP.parse)] = TOP.default
    drawn: Annotated[int, AfterValidator(DRAWN.parse)] = DRAWN.default
    links: Annotated[int, AfterValidator(LINKS.parse)] = LINKS.default
    reference: str | None = None
    """What document frequency is counted on: a benchmark's name, or a `Reference.key`."""
    models: dict[str, str] = field(default_factory=dict)
    """The fields of `Models` that the owner has set."""
    case: Annotated[str | None, AfterValidator(lambda name: name if name in CASES else None)] = None
    batch: BatchForm = field(default_factory=BatchForm)
    picks: dict[str, Pick] = field(default_factory=dict)
    """What is being looked at, such as the open tabs and the selected phrase."""

    @property
    def sample(self) -> str | None:
        return sample_name(self.text)

    @property
    def draft(self) -> Draft:
        return self.draft_of(self.text)

    def draft_of(self, text: str) -> Draft:
        found = next((draft for draft in self.drafts if draft.text == text), None)
        return found or Draft(text, sample_name(text))

    @property
    def marks(self) -> Marks:
        """The gold and the crosses that show with the present text."""
        return self.draft.marks if self.labels is None else self.labels

    def choices_at(self, place: str) -> RankerChoices:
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
            state = state.with_draft(replace(self.draft, values=choices.text_values))
            choices = replace(choices, text_values={})
        profiles = self.profiles
        if choices.profile and choices.profile not in profiles:
            profiles = (*profiles, choices.profile)[-_PROFILES_KEPT:]
        return replace(state, choices=self.choices | {place: choices}, profiles=profiles)

    def with_models(self, names: Mapping[str, str]) -> Self:
        """Use the models that a run names. The precision stays the machine's own."""
        chosen = {field: name for field, name in names.items() if field != "precision"}
        return replace(self, models=self.models | chosen)

    def with_pin(self) -> Self:
        """Pin the present ranker and sliders for the Compare page."""
        return self.with_choices(PINNED, lambda _: self.choices_at(MAIN))

    def with_draft(self, draft: Draft) -> Self:
        """Store a draft. Another text's is forgotten once nothing is said about it."""
        by_text = {each.text: each for each in self.drafts} | {draft.text: draft}
        kept = (each for each in by_text.values() if each.has_notes or each.text == self.text)
        return replace(self, drafts=tuple(kept))

    def with_text(self, text: str) -> Self:
        """Marks and lists follow an edit. They stay with their text when another replaces it."""
        if text == self.text:
            return self
        if self.draft_of(text).has_notes:
            return self.opened(text)
        old = self.draft
        if old.text.strip() and not is_edit(old.text, text):
            values = old.values if self.awaits_text else {}
            left = self.with_draft(replace(old, values={})) if self.awaits_text else self
            return left.opened(text).with_draft(replace(self.draft_of(text), values=values))
        left_behind = Draft(old.text) if old.name is None else replace(old, has_edited_copy=True)
        copy = Draft(text, sample_name(text), old.marks, old.values)
        return replace(self, text=text).with_draft(left_behind).with_draft(copy)

    def opened(self, text: str, name: str | int | None = None) -> Self:
        """Show another text, with whatever the visitor has said about it before."""
        draft = self.draft_of(text)
        shown = replace(self, text=text, labels=None, awaits_text=False).with_pick(SELECTED, None)
        return shown.with_draft(draft if name is None else replace(draft, name=name))

    def opened_document(self, document: Document, *, prefer_labels: bool = False) -> Self:
        """Its labels show unless the visitor has marked it, or always with `prefer_labels`."""
        state, labels = self.opened(document.text, document.id), marks_of(document)
        if prefer_labels or (labels and not state.draft.marks):
            return replace(state, labels=labels)
        return state

    def opened_error(self, document: Document, settings: Settings, phrase: str | None) -> Self:
        """Show a dataset's document with its labels, as a run's settings rank it."""
        shown = self.opened_document(document, prefer_labels=True).with_pick(SELECTED, phrase)
        return shown.with_choices(MAIN, RankerChoices.with_settings, settings)

    def with_marks(self, marks: Marks) -> Self:
        """Change the marks that show. Changed labels become the visitor's own, if they had none."""
        if self.labels is not None and self.draft.marks:
            return replace(self, labels=marks)
        return replace(self, labels=None).with_marks_on(self.draft, marks)

    def with_marks_on(self, draft: Draft, marks: Marks) -> Self:
        own = replace(marks, is_own=True)
        return self.with_draft(replace(draft, marks=own, has_edited_copy=False))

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

    def with_typing(self, box: str, typed: str, result: RankedText | None = None) -> Self:
        """Take what a text box holds. A list's box is named PLACE--PARAMETER."""
        place, _, parameter = box.rpartition("--")
        if place:
            return self.with_choices(place, RankerChoices.with_values, {parameter: typed})
        if box == "gold":
            return self.with_gold(typed, result)
        return self.with_text(typed) if box == "text" else self.with_pick(box, typed)
