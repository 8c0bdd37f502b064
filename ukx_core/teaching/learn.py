"""Learn a profile from marked documents, if cross-validation shows that it helps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.failures import Failure, FailureCode
from ukx_core.profile import Profile
from ukx_core.rankers.maths import Array
from ukx_core.teaching.fit import fit, typical_defaults
from ukx_core.teaching.lesson import NAMES, Lesson, Memory, lesson

FEWEST_DOCUMENTS, FEWEST_ACCEPTED = 3, 6
_FOLDS = 10
_NOTICEABLE = 0.08
_PARTLY_MARKED = (
    " A partly marked text counts only with both a tick and a cross, because its unmarked "
    "phrases are no rejections."
)
# For a weight that has fallen, and for one that has risen.
_PREFERENCES = {
    "similarity": ("phrases off the main theme", "phrases close to the text's meaning"),
    "theme": ("longer phrases", "shorter phrases"),
    "distinctness": ("typical phrases", "distinctive phrases"),
    "relatedness": ("phrases that stand apart", "phrases with close relatives in the text"),
    "frequency": ("phrases that are used less often", "frequent phrases"),
    "word_frequency": ("words that are used less often", "the text's frequent words"),
    "position": ("phrases from anywhere in the text", "early phrases"),
    "length": ("shorter phrases", "longer phrases"),
    "wholeness": ("parts of longer phrases", "whole phrases"),
    "context": ("phrases in any role", "what the sentences are about"),
    "rarity": ("common words", "rare words"),
    "acronym": ("phrases without an acronym", "acronyms"),
    "wordiness": ("longer phrases", "shorter phrases"),
    "vagueness": ("everyday words", "precise words"),
    "aside": ("passing mentions", "recurring phrases"),
    "redundancy": ("related phrases side by side", "a varied list"),
}


def lessons_in(corpus: Corpus, language: str = "") -> Iterator[Lesson | Failure]:
    """Yield each document's lesson, or the reason why it has none."""
    return corpus.map(lesson_or_failure, Settings.parse("fusion", None, {"language": language}))


def lesson_or_failure(document: Document, result: RankedText | Failure) -> Lesson | Failure:
    if isinstance(result, Failure):
        return replace(result, message=f"{document.id}: {result}")
    if not (document.keyphrases or document.rejected_keyphrases):
        return Failure(FailureCode.BAD_INPUT, f"{document.id}: It has no keyphrases.")
    if not result.candidates:
        return Failure(FailureCode.BAD_INPUT, f"{document.id}: It has no phrase.")
    return lesson(document, result)


def learn(found: Iterable[Lesson | Failure]) -> Profile:
    """With too few marks or no gain, the profile changes nothing, and its summary says why."""
    every = list(found)
    # A text that came twice would be both fitted and held out.
    lessons = list({e.fingerprint: e for e in every if isinstance(e, Lesson)}.values())
    profile = _learn(lessons)
    if failed := [each for each in every if isinstance(each, Failure)]:
        left_out = f" {len(failed):,} of {len(every):,} documents could not be used ({failed[0]})"
        return replace(profile, summary=profile.summary + left_out)
    return profile


def _learn(lessons: list[Lesson]) -> Profile:
    useful = [each for each in lessons if each.can_teach]
    accepted = sum(int(each.is_accepted.sum()) for each in useful)
    if len(useful) < FEWEST_DOCUMENTS or accepted < FEWEST_ACCEPTED:
        hint = _PARTLY_MARKED if any(e.is_partial and not e.can_teach for e in lessons) else ""
        return _unchanged(
            f"Too few marks, so the defaults stay. It takes {FEWEST_DOCUMENTS} documents and "
            f"{FEWEST_ACCEPTED} accepted phrases that fusion can rank; these are {len(useful)} and "
            f"{accepted}.{hint}"
        )
    before, after = cross_validated(lessons)
    partial = any(each.is_partial for each in useful)
    measured = (
        f"On documents held out from the fit, {'agreement with your marks' if partial else 'F1@10'}"
        f" goes from {before:.1f} to {after:.1f} (cross-validation on {len(lessons):,} documents)."
    )
    if round(after, 1) <= round(before, 1):
        return _unchanged(f"No gain, so the defaults stay. {measured}")
    change, defaults = fit(lessons), typical_defaults(useful)
    return Profile(
        summary=f"{_preferences(change, useful)} {measured}",
        weights=_named(defaults + change),
        default_weights=_named(defaults),
        accepted=_counted([each.accepted for each in lessons]),
        rejected=_counted([each.rejected for each in lessons]),
        documents=tuple(sorted(each.fingerprint for each in lessons)),
    )


def cross_validated(lessons: Sequence[Lesson]) -> tuple[float, float]:
    """Return the mean held-out score with the default weights, and with the learned ones."""
    scores, ordered = [], sorted(lessons, key=lambda each: each.fingerprint)
    for fold in range(min(_FOLDS, len(ordered))):
        held_out = ordered[fold::_FOLDS]
        rest = [each for each in ordered if each not in held_out]
        change, remembered = fit(rest), Memory(rest)
        scores += [
            (each.score(0 * change, Memory()), each.score(change, remembered))
            for each in held_out
            if each.can_teach or not each.is_partial
        ]
    before, after = np.mean(scores, axis=0)
    return float(before), float(after)


def _unchanged(summary: str) -> Profile:
    return Profile(summary, {}, {}, {}, {}, ())


def _named(weights: Array) -> dict[str, float]:
    return dict(zip(NAMES, (np.maximum(weights, 0).round(2) + 0.0).tolist(), strict=True))


def _counted(marked: list[dict[str, str]]) -> dict[str, int]:
    wordings: dict[str, list[str]] = {}
    for key, wording in (pair for own in marked for pair in own.items()):
        wordings.setdefault(key, []).append(wording)
    return dict(sorted((min(same), len(same)) for same in wordings.values()))


def _preferences(change: Array, lessons: Sequence[Lesson]) -> str:
    """Describe the two largest changes. Weights with the same description are added up."""
    spread = np.mean([each.signals.std(axis=0) for each in lessons], axis=0)
    effects: dict[tuple[str, str], float] = {}
    for name, effect in zip(NAMES, change[:-1] * spread, strict=False):
        down, up = _PREFERENCES[name]
        pair, sign = ((down, up), 1) if down < up else ((up, down), -1)
        effects[pair] = effects.get(pair, 0) + sign * effect
    largest = sorted(effects, key=lambda pair: -abs(effects[pair]))[:2]
    said = [pair[bool(effects[pair] > 0)] for pair in largest if abs(effects[pair]) > _NOTICEABLE]
    if not said:
        return "Your marks are close to the defaults, so the weights hardly change."
    return f"Compared with the defaults, you prefer {', and '.join(said)}."
