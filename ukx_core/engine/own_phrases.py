"""Find in the text the phrases that a ranker has written itself."""

from collections.abc import Sequence

from ukx_core.text.candidates import Candidate
from ukx_core.text.tagged_document import TaggedDocument


def located(
    document: TaggedDocument, phrases: Sequence[str]
) -> tuple[tuple[Candidate, ...], dict[int, str]]:
    """Return a candidate for each phrase, and the reasons why repeats leave the ranking.

    A phrase keeps the ranker's wording. If the text has it in no form, it has no occurrences.
    """
    candidates, repeats, first = [], {}, dict[str, str]()
    for index, phrase in enumerate(phrases):
        key, places = document.key_of(phrase), []
        if key in first:
            repeats[index] = f"it repeats “{first[key]}”"
        else:
            first[key] = phrase
            stems = document.language.stem_phrase(phrase)
            places = document.locate(phrase) or document.locate_stems(stems)
            places = places or document.locate_inside(phrase)
        terms = tuple(map(document.key_of, phrase.split()))
        candidates.append(Candidate(key, phrase, (*places, (0, 0))[0], terms, tuple(places)))
    return tuple(candidates), repeats
