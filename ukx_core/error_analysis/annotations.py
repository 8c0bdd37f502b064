"""An analyst's own tags and notes. They are kept in the run whose error they describe."""

from collections.abc import Iterable
from dataclasses import replace

from ukx_core.error_analysis.analysis import ErrorAnalysis, Example, JudgedPhrase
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


def annotations_in(analysis: ErrorAnalysis, run: Run) -> dict[Subject, Annotation]:
    positions = {identity: n for n, identity in enumerate(analysis.ids)} if run.annotations else {}
    return {
        subject_of(analysis, Example(positions[each.id], each.phrase)): each
        for each in run.annotations
    }


def annotation_of(analysis: ErrorAnalysis, example: Example) -> Annotation:
    """Join what the runs hold on an example. They can differ if each was studied on its own."""
    subject = subject_of(analysis, example)
    held = list(filter(None, (annotations_in(analysis, run).get(subject) for run in analysis.runs)))
    tags = dict.fromkeys(tag for each in held for tag in each.tags)
    note = "\n".join(dict.fromkeys(each.note for each in held if each.note))
    return Annotation(analysis.ids[example.position], example.phrase, tuple(tags), note)


def annotate(
    analysis: ErrorAnalysis,
    example: Example,
    *,
    tags: Iterable[str] | None = None,
    note: str | None = None,
) -> list[Run]:
    """Set an example's tags or its note, and return the runs that have changed.

    Those are the runs that get the phrase wrong. If none does, they are all the runs.
    """
    new = annotation_of(analysis, example)
    if tags is not None:
        new = replace(new, tags=_checked_tags(tags))
    if note is not None:
        new = replace(new, note=_checked_note(note))
    subject, phrase, changed = subject_of(analysis, example), judged_phrase(analysis, example), []
    errs = [bool(each and each.mistake) for each in phrase.judgements] if phrase else []
    for system, run in enumerate(analysis.runs):
        held = annotations_in(analysis, run)
        if subject in held or not any(errs) or errs[system]:
            held[subject] = new
            run.annotations[:] = [each for each in held.values() if each.tags or each.note]
            changed.append(run)
    return changed


def _checked_tags(tags: Iterable[str]) -> tuple[str, ...]:
    tidy = tuple(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in tags))))
    if len(tidy) > MAX_TAGS or any(len(tag) > MAX_TAG_CHARACTERS for tag in tidy):
        raise InputError(
            f"An example takes up to {MAX_TAGS} tags of up to {MAX_TAG_CHARACTERS} characters."
        )
    return tidy


def _checked_note(note: str) -> str:
    if len(note) > MAX_NOTE_CHARACTERS:
        raise InputError(f"A note has at most {MAX_NOTE_CHARACTERS:,} characters.")
    return note.strip()


def annotated_examples(analysis: ErrorAnalysis) -> dict[Example, Annotation]:
    """Return every example that has a tag or a note, in the order of the documents."""
    examples = {
        subject: Example(subject[0], each.phrase)
        for run in analysis.runs
        for subject, each in annotations_in(analysis, run).items()
    }
    ordered = sorted(examples.values(), key=lambda example: example.position)
    return {example: annotation_of(analysis, example) for example in ordered}


def tag_counts(analysis: ErrorAnalysis) -> dict[str, list[int]]:
    """Count each tag's examples in each run, the commonest tag first."""
    counts: dict[str, list[int]] = {}
    for system, run in enumerate(analysis.runs):
        for tag in (tag for each in run.annotations for tag in each.tags):
            counts.setdefault(tag, [0] * len(analysis.runs))[system] += 1
    return dict(sorted(counts.items(), key=lambda item: -sum(item[1])))
