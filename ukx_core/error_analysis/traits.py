"""Measure the phrases in their texts. No ranker takes part, so all systems get the same values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ukx_core.document import Document
from ukx_core.evaluation.judgements import PhraseKey, scored_top
from ukx_core.evaluation.kinds import tagged_whole
from ukx_core.evaluation.run import Run
from ukx_core.explain.fate import is_absent
from ukx_core.system import progress
from ukx_core.text import languages, pos
from ukx_core.text.tagged_document import TaggedDocument

_Stems = tuple[str, ...]
_PARTS_OF_SPEECH = {
    pos.NOUN: "NOUN", pos.NAME: "PROPN", pos.ADJECTIVE: "ADJ", pos.COMPARATIVE: "ADJ",
    pos.PAST: "VERB", pos.ING: "VERB", pos.VERB: "VERB", pos.ADVERB: "ADV", pos.NUMBER: "NUM",
    pos.DETERMINER: "DET", pos.PREPOSITION: "ADP",
}  # fmt: skip


@dataclass(frozen=True)
class Traits:
    """A phrase is found by its stems, as it is scored. Otherwise most of these are None."""

    words: int | None
    frequency: int = 0
    first_position: float | None = None
    """The share of the text that stands before its first occurrence."""
    pattern: str | None = None
    """The parts of speech of its first occurrence, such as "ADJ NOUN"."""
    document_frequency: int | None = None
    is_absent: bool = False
    """Whether it is gold that the text has in no form, also not with other stems."""


def measure_traits(
    documents: Sequence[Document], runs: Sequence[Run]
) -> list[dict[PhraseKey, Traits]]:
    """Return, for each document, the traits of its gold and of each run's top ten."""
    measured, texts = [], []
    for position, document in enumerate(documents):
        progress.report("Measuring the phrases", position, len(documents))
        outcome = runs[0].outcomes[position]
        phrases: dict[PhraseKey, str] = {}
        phrases.update(outcome.gold_keys.items())
        stem = languages.by_code(outcome.language).stem_phrase
        for run in runs:
            top = scored_top(run.outcomes[position], run.protocol)
            phrases.update((stem(phrase), phrase) for _, phrase in top)
        tagged = tagged_whole(document.text, outcome.language)
        measured.append({key: _in_text(tagged, key, phrase) for key, phrase in phrases.items()})
        texts.append(tagged.stems if tagged else ())
    counts = _document_frequencies({stems for own in measured for _, stems in own.values()}, texts)
    return [
        {
            key: replace(traits, document_frequency=counts[stems] if stems else None)
            for key, (traits, stems) in own.items()
        }
        for own in measured
    ]


def _in_text(text: TaggedDocument | None, key: PhraseKey, phrase: str) -> tuple[Traits, _Stems]:
    """Return a phrase's traits within one text, and the stems of its first occurrence."""
    if text is None:
        return Traits(len(phrase.split()), is_absent=True), ()
    wordings = [key] if isinstance(key, str) else key
    places = sorted({words for stems in wordings for words in text.locate_stems(stems)})
    words = len(phrase.split()) if text.language.has_spaces else None
    if not places:
        is_gold = not isinstance(key, str)
        return Traits(words, is_absent=is_gold and is_absent(text, wordings, phrase)), ()
    start, end = places[0]
    pattern = " ".join(_PARTS_OF_SPEECH.get(each, "X") for each in text.tag_classes[start:end])
    traits = Traits(words or end - start, len(places), start / len(text.words), pattern)
    return traits, text.stems[start:end]


def _document_frequencies(phrases: set[_Stems], texts: Sequence[_Stems]) -> Counter[_Stems]:
    """Go through each text once, and follow a run of words only while it can become a phrase."""
    openings = {phrase[:length] for phrase in phrases for length in range(1, len(phrase) + 1)}
    counts: Counter[_Stems] = Counter()
    for stems in texts:
        seen = set()
        for start in range(len(stems)):
            end = start + 1
            while end <= len(stems) and stems[start:end] in openings:
                seen.add(stems[start:end])
                end += 1
        counts.update(seen)
    return counts
