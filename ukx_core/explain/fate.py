"""What happened to a phrase on its way through candidates, filters and ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.causes import MISSES, Cause
from ukx_core.text import pos
from ukx_core.text.candidates import LONGEST_NGRAM, NGRAMS, PAPERS
from ukx_core.text.extended import phrasing
from ukx_core.text.tagged_document import Span, TaggedDocument

_WORD_KINDS = {
    "P": "participle", "G": "participle", "C": "comparative", "R": "adverb", "D": "number",
    "V": "verb",
}  # fmt: skip


@dataclass(frozen=True)
class Fate:
    cause: Cause
    message: str
    rule: str = ""
    """The candidate rule that lost it."""
    candidate: int | None = None
    words: Span | None = None
    """The occurrence that the message speaks of."""


_STAGES = (Cause.ABSENT, Cause.UNLISTED, *MISSES)
NOT_THERE = Fate(Cause.ABSENT, "Not in the text, in this or any inflected form.")


def fate(result: RankedText, phrase: str) -> Fate:
    """Say what happened to a phrase that someone has typed."""
    index = result.find(phrase)
    if index is not None:
        return _of_candidate(result, index, result.document.key_of(phrase))
    document = result.document
    return (
        _of_places(result, document.locate(phrase)) or _inside_a_word(document, phrase) or NOT_THERE
    )


def fate_of_stems(result: RankedText, wordings: Sequence[str], written: str = "") -> Fate:
    """Match by stems, as scoring does, and return the fate of the wording that got furthest.

    A stemmer can part two forms of a word ("bus", "buses"), so `written` is looked for too.
    """
    for index in result.invented.values():
        if result.document.language.stem_phrase(result.candidates[index].text) in wordings:
            return _of_candidate(result, index, "")
    if is_absent(result.document, wordings, written):
        return NOT_THERE
    by_stems = furthest(result, (_of_stems(result, stems) for stems in wordings))
    if by_stems.cause != Cause.ABSENT:
        return by_stems
    found = fate(result, written)
    return found if found.candidate is None else _reworded(result, found.candidate)


def is_absent(document: TaggedDocument, wordings: Iterable[str], written: str) -> bool:
    """Whether the text has a phrase in no form. No ranker has a say in this."""
    if any(map(document.locate_stems, wordings)):
        return False
    return not (written and (document.locate(written) or document.locate_inside(written)))


def _reworded(result: RankedText, index: int) -> Fate:
    message = f"It is listed as “{result.candidates[index].text}”, whose stems differ."
    return Fate(Cause.REWORDED, message, candidate=index)


def furthest(result: RankedText, fates: Iterable[Fate]) -> Fate:
    return max(
        fates, key=lambda f: (_STAGES.index(f.cause), -result.place_of.get(f.candidate or 0, 0))
    )


def _of_stems(result: RankedText, stems: str) -> Fate:
    document = result.document
    places = document.locate_stems(stems)
    shown = (
        result.candidates[index].words
        for index in result.candidates_at(places)
        if document.language.stem_phrase(result.candidates[index].text) == stems
    )
    if (index := result.best_at(shown)) is not None:
        return _of_candidate(result, index, document.key(*result.candidates[index].words))
    if (index := result.best_at(places)) is not None:
        if document.language.stem_phrase(result.candidates[index].text) == stems:
            return _of_candidate(result, index, stems)
        return _reworded(result, index)
    return _of_places(result, places) or NOT_THERE


def _of_candidate(result: RankedText, index: int, key: str) -> Fate:
    candidate = result.candidates[index]
    is_shown = result.document.key(*candidate.words) == key
    row = "" if is_shown else f" It shares the row of “{candidate.text}”."
    if result.has_own_phrases:
        row = "" if candidate.occurrences else " It is not in the text."
    if index in result.scores.removed:
        return Fate(
            Cause.FILTERED, f"Removed, because {result.scores.removed[index]}.{row}", "", index
        )
    return Fate(Cause.RANKED, f"Ranked {result.standing(index)}.{row}", "", index)


def _inside_a_word(document: TaggedDocument, phrase: str) -> Fate | None:
    if not (places := document.locate_inside(phrase)):
        return None
    start, end = places[0]
    around = document.phrase(start, end)
    longer = "a longer word" if end - start == 1 else "longer words"
    rule = "hyphenated word" if "-" in around else "compound"
    return Fate(Cause.INSIDE, f"It occurs only inside {longer}, “{around}”.", rule, words=places[0])


def _of_places(result: RankedText, places: list[Span]) -> Fate | None:
    if places and result.has_own_phrases:
        return Fate(Cause.UNLISTED, "The text has it, and the ranker does not name it.")
    regions = result.document.regions
    in_prose = [words for words in places if not any(regions[slice(*words)])]
    if places and not in_prose:
        kinds = dict.fromkeys(filter(None, (k for words in places for k in regions[slice(*words)])))
        message = f"It occurs only in {' and in '.join(kinds)}, which is not what a text is about."
        return Fate(Cause.NO_CANDIDATE, message, "not prose", words=places[0])
    fates = (_lost(result, words) for words in in_prose)
    return max(fates, key=lambda found: found.cause == Cause.INSIDE, default=None)


def _lost(result: RankedText, words: Span) -> Fate:
    (start, end), document = words, result.document
    touched = sorted(
        {at for word in range(start, end) for at in result.occurrences_at.get(word, ())}
    )
    for other in touched:
        if other[0] <= start and end <= other[1]:
            message = f"It occurs only inside a longer candidate, “{document.phrase(*other)}”."
            return Fate(Cause.INSIDE, message, "longest run", words=words)
    rule, reason = _broken_rule(result, start, end)
    held = [at for at in touched if start <= at[0] and at[1] <= end]
    if len(held) == 1 and held == touched:
        message = f"Only “{document.phrase(*held[0])}” is a candidate: {reason}."
        return Fate(Cause.AROUND, message, rule, words=words)
    return Fate(Cause.NO_CANDIDATE, f"It is no candidate: {reason}.", rule, words=words)


def _broken_rule(result: RankedText, start: int, end: int) -> tuple[str, str]:
    document, is_papers = result.document, result.values["candidates"] == PAPERS
    if result.values["candidate_list"]:
        return "own candidates", "it is not among your own candidates"
    if document.sentence_of[start] != document.sentence_of[end - 1]:
        return "sentence end", "a sentence, list item, cell or heading ends inside it"
    if result.values["candidates"] == NGRAMS:
        if not all(document.is_word[start:end]):
            return "not a word", "it holds a number, symbol or address, which ends a phrase"
        if end - start > LONGEST_NGRAM:
            return "too long", f"it has more than {LONGEST_NGRAM} words"
        return "stop word", "it starts or ends with a stop word"
    classes = (
        document.papers_classes[start:end] if is_papers else phrasing(document).classes[start:end]
    )
    # Without spaces, as in Chinese, the extended rules let a verb be part of a phrase.
    allowed = "NMAL" if is_papers or document.language.has_spaces else "NMALV"
    for index, word_class in enumerate(classes, start):
        word, tag = f"“{document.words[index]}”", document.tags[index]
        if word_class == "S":
            return "stop word", f"{word} is a stop word, which ends a phrase"
        if word_class == "U":
            return "unit or date", f"{word} is a unit or a date, which ends a phrase"
        if word_class in "XD":
            return "not a word", f"{word} is a number, symbol or address, which ends a phrase"
        tagged_as = document.tag_classes[index]
        if word_class == pos.OTHER and tagged_as in pos.NOMINAL:
            return (
                "says too little",
                f"{word} is tagged {tag}, but says too little to be in a phrase",
            )
        if word_class not in allowed:
            read_as = tagged_as if is_papers else word_class
            kind = _WORD_KINDS.get(read_as, "word that is no noun or adjective")
            how = f"is tagged {tag} ({kind})" if is_papers else f"reads as a {kind} here"
            return kind, f"{word} {how}, and only nouns and adjectives count"
    if not document.language.is_english and end - start > 1:
        tags, name = " ".join(document.tags[start:end]), document.language.name
        return "other rule", f"it cuts a name, or its tags ({tags}) make no phrase in {name}"
    if classes[-1] == "A":
        return "ends in an adjective", "it ends in an adjective, and a phrase must end in a noun"
    if is_papers:
        return "other rule", "the papers' rule leaves it out"
    if end - start == 1:
        return "says too little", "alone it says too little"
    return "trimmed", "the text does not use these words together as one term"
