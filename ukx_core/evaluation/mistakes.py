"""Error analysis: one cause for every gold phrase missed and every wrong phrase in the top ten."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field, StrictInt

from ukx_core.engine.ranked_text import RankedText
from ukx_core.evaluation import scoring
from ukx_core.evaluation.stored_types import Finite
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
    rank: Annotated[StrictInt, Field(ge=1, lt=2**31)] | None = None
    """A phrase that was ranked too low has a rank and a score."""
    score: Finite | None = None


def find_mistakes(
    result: RankedText,
    predictions: Sequence[str],
    gold: dict[scoring.GoldKey, str],
    language: Language = ENGLISH,
) -> tuple[Mistake, ...]:
    top = dict(list(scoring.distinct(predictions, language).items())[:TOP])
    found = scoring.matches(top, gold, repeats=False)
    missed = [
        _miss(result, keys, wording, top) for keys, wording in gold.items() if keys not in found
    ]
    return (*missed, *false_positives(top, gold, language))


def _miss(result: RankedText, keys: scoring.GoldKey, wording: str, top: dict[str, str]) -> Mistake:
    if shared := sorted(keys & top.keys()):
        detail = f"“{top[shared[0]]}” is predicted, but counts for another gold phrase."
        return Mistake(wording, Cause.REWORDED, detail)
    fate = fate_of_stems(result, sorted(keys), wording)
    mistake = Mistake(wording, fate.cause, fate.message, fate.rule)
    if fate.cause != Cause.RANKED or fate.candidate is None:
        return mistake
    score = float(result.total[fate.candidate])
    return replace(mistake, rank=result.place_of[fate.candidate], score=score)


def false_positives(
    top: dict[str, str], gold: dict[scoring.GoldKey, str], language: Language = ENGLISH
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
