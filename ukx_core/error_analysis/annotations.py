"""An analyst's own tags and notes, lined up with the errors that they describe."""

from dataclasses import replace

from ukx_core.error_analysis.analysis import ErrorAnalysis, Example, JudgedPhrase
from ukx_core.error_analysis.note_store import NoteStore
from ukx_core.errors import InputError
from ukx_core.evaluation.run import Annotation, Run
from ukx_core.text.languages import by_code

MAX_TAGS, MAX_TAG_CHARACTERS, MAX_NOTE_CHARACTERS = 20, 60, 2_000

Subject = tuple[int, str | None]
"""A document's position and a phrase's stems, so that two wordings of a phrase are one subject."""


def subject_of(analysis: ErrorAnalysis, example: Example) -> Subject:
    language = by_code(analysis.runs[0].outcomes[example.position].language)
    return example.position, example.phrase and language.stem_phrase(example.phrase)


def judged_phrase(analysis: ErrorAnalysis, example: Example) -> JudgedPhrase | None:
    """Find the gold phrase or the wrong prediction that an example is about, in any wording."""
    phrases, (_, stems) = analysis.phrases[example.position], subject_of(analysis, example)
    worded = (each for each in phrases if each.text == example.phrase)
    stemmed = (p for p in phrases if stems in ([p.key] if isinstance(p.key, str) else p.key))
    return next(worded, None) or next(stemmed, None)


class Notes:
    """What the store holds on an analysis's documents at one moment."""

    def __init__(self, analysis: ErrorAnalysis, store: NoteStore) -> None:
        self.analysis = analysis
        self._by_subject: dict[Subject, Annotation] = {}
        for position, note in store.notes_on(*analysis.runs):
            example = Example(position, note.phrase)
            self._by_subject[subject_of(analysis, example)] = note.added_to(self.on(example))

    def on(self, example: Example) -> Annotation:
        empty = Annotation(self.analysis.ids[example.position], example.phrase)
        return self._by_subject.get(subject_of(self.analysis, example), empty)

    @property
    def examples(self) -> list[Example]:
        """List every example that has a tag or a note, in the order of the documents."""
        found = (Example(at, note.phrase) for (at, _), note in self._by_subject.items())
        return sorted(found, key=lambda example: (example.position, example.phrase or ""))

    def erring(self, example: Example) -> list[int]:
        """List the systems that get an example wrong. A note on a document concerns them all."""
        if example.phrase is None:
            return list(range(len(self.analysis.runs)))
        phrase = judged_phrase(self.analysis, example)
        judgements = enumerate(phrase.judgements if phrase else ())
        return [system for system, each in judgements if each and each.mistake]

    def for_system(self, system: int, example: Example) -> Annotation | None:
        """A note stands with each system that errs. If none does, it stands with all."""
        note = self._by_subject.get(subject_of(self.analysis, example))
        erring = self.erring(example) if note else []
        return note if system in erring or not erring else None

    def tag_counts(self) -> dict[str, list[int]]:
        """Count each tag's examples that each system gets wrong, the commonest tag first."""
        counts: dict[str, list[int]] = {}
        for example in self.examples:
            for tag in self.on(example).tags:
                by_system = counts.setdefault(tag, [0] * len(self.analysis.runs))
                for system in self.erring(example):
                    by_system[system] += 1
        return dict(sorted(counts.items(), key=lambda item: -sum(item[1])))


def with_notes(run: Run, store: NoteStore) -> Run:
    """Return a run for export, with all the notes on its documents."""
    notes = Notes(ErrorAnalysis([run]), store)
    return replace(run, annotations=tuple(map(notes.on, notes.examples)))


def with_tag(annotation: Annotation, tag: str, is_on: bool) -> Annotation:
    tag = " ".join(tag.split())
    if not is_on:
        return replace(annotation, tags=tuple(each for each in annotation.tags if each != tag))
    if not tag or tag in annotation.tags:
        return annotation
    if len(annotation.tags) >= MAX_TAGS or len(tag) > MAX_TAG_CHARACTERS:
        raise InputError(
            f"An example takes up to {MAX_TAGS} tags of up to {MAX_TAG_CHARACTERS} characters."
        )
    return replace(annotation, tags=(*annotation.tags, tag))


def with_note(annotation: Annotation, note: str) -> Annotation:
    """Notes that were joined from several files may be longer than the limit, and can be cut."""
    if len(note) > max(MAX_NOTE_CHARACTERS, len(annotation.note)):
        raise InputError(f"A note has at most {MAX_NOTE_CHARACTERS:,} characters.")
    return replace(annotation, note=note)
