"""Error analysis: one cause for every gold phrase missed and every wrong phrase in the top ten."""

from collections.abc import Sequence
from dataclasses import dataclass

from ukx_core.engine.ranked_text import RankedText
from ukx_core.evaluation import scoring
from ukx_core.explain.causes import Cause
from ukx_core.explain.fate import fate_of_stems
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.rule_types import Language

TOP = 10


@dataclass(frozen=True)
class Mistake:
    phrase: str
    cause: Cause
    detail: str
    rule: str = ""


def find_mistakes(
    result: RankedText,
    predictions: Sequence[str],
    gold: dict[frozenset[str], str],
    language: Language = ENGLISH,
) -> tuple[Mistake, ...]:
    top = dict(list(scoring.distinct(predictions, language).items())[:TOP])
    missed = []
    for keys, wording in gold.items():
        if keys.isdisjoint(top):
            found = fate_of_stems(result, sorted(keys), wording)
            missed.append(Mistake(wording, found.cause, found.message, found.rule))
    return (*missed, *false_positives(top, gold, language))


def false_positives(
    top: dict[str, str], gold: dict[frozenset[str], str], language: Language = ENGLISH
) -> list[Mistake]:
    """`top` maps the predictions' stems to their wording, best first."""
    mistakes, keys = [], list(top)
    for rank, correct in enumerate(scoring.hits(list(top.values()), gold, False, language)):
        if correct:
            continue
        key, phrase = keys[rank], top[keys[rank]]
        same_entry = {alternative for entry in gold if key in entry for alternative in entry}
        words = _parts(key, language)
        better = [k for k in keys[:rank] if k in same_entry or _nested(k, key, language)]
        near = [w for entry, w in gold.items() if any(words & _parts(k, language) for k in entry)]
        if better:
            mistakes.append(Mistake(phrase, Cause.REDUNDANT, f"“{top[better[0]]}” ranks above it."))
        elif near:
            mistakes.append(
                Mistake(phrase, Cause.OVERLAPPING, f"It shares a word with “{near[0]}”.")
            )
        else:
            mistakes.append(
                Mistake(phrase, Cause.UNRELATED, "It shares no word with any gold phrase.")
            )
    return mistakes


def _parts(key: str, language: Language) -> set[str]:
    """Split a phrase into words or, in a language without spaces, into pairs of characters."""
    if not language.has_spaces:
        return {key[at : at + 2] for at in range(max(len(key) - 1, 1))}
    return set(key.split()) - (set() if language.is_english else language.grammar.links)


def _nested(one: str, other: str, language: Language) -> bool:
    inner, outer = sorted((one, other), key=len)
    return f" {inner} " in f" {outer} " if language.has_spaces else inner in outer
