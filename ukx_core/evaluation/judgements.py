"""Judge each gold phrase of a document, and each prediction in its top ten."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from ukx_core.engine.ranked_text import RankedText
from ukx_core.evaluation import scoring
from ukx_core.evaluation.run import EvaluatedDocument, Mistake
from ukx_core.evaluation.scoring import TOP, GoldKey
from ukx_core.explain.causes import MISSES, Cause
from ukx_core.explain.fate import NOT_THERE, fate_of_stems
from ukx_core.text.languages import by_code
from ukx_core.text.rule_types import Language

Explainer = Callable[[GoldKey, str], Mistake | None]
"""It says why a ranking lacks the gold phrase with this key and wording, if it can."""
PhraseKey = GoldKey | str
"""A gold phrase's key, or the stems of a wrong prediction. It is the same for every system."""


class Verdict(StrEnum):
    HIT = "hit"
    MISS = "miss"
    WRONG = "wrong"


@dataclass(frozen=True)
class Judgement:
    key: PhraseKey
    phrase: str
    """The prediction as the system worded it, or the gold phrase that it missed."""
    verdict: Verdict
    rank: int | None
    score: float | None
    mistake: Mistake | None = None


def scored_top(outcome: EvaluatedDocument, protocol: str) -> list[tuple[str, str]]:
    """Return the stems and the wording of the ten predictions that this protocol scores."""
    language = by_code(outcome.language)
    if protocol == "repeats":
        listed = (outcome.occurrences or outcome.predictions)[:TOP]
        return [(language.stem_phrase(phrase), phrase) for phrase in listed]
    return list(scoring.distinct(outcome.predictions, language).items())[:TOP]


def judge(outcome: EvaluatedDocument, protocol: str, explain: Explainer) -> list[Judgement]:
    """List the top ten in their order, and then the gold that they miss.

    A run keeps the causes that only its ranking could tell. `explain` is asked for any other.
    """
    language, gold = by_code(outcome.language), outcome.gold_keys
    top = scored_top(outcome, protocol)
    entries = scoring.matches((stems for stems, _ in top), gold, protocol == "repeats")
    scores, judged = dict(zip(outcome.predictions, outcome.scores, strict=False)), []
    invented = {each.phrase: each for each in outcome.mistakes if each.cause is Cause.INVENTED}
    for rank, ((stems, phrase), entry) in enumerate(zip(top, entries, strict=True), 1):
        if entry is None:
            mistake = invented.get(phrase) or _wrong(stems, phrase, top[: rank - 1], gold, language)
            judged.append(
                Judgement(stems, phrase, Verdict.WRONG, rank, scores.get(phrase), mistake)
            )
        else:
            judged.append(Judgement(entry, phrase, Verdict.HIT, rank, scores.get(phrase)))
    recorded = {each.phrase: each for each in outcome.mistakes if each.cause in MISSES}
    listed = list(scoring.distinct(outcome.predictions, language).items())
    for key, wording in gold.items():
        if key in entries:
            continue
        places = ((n, phrase) for n, (stems, phrase) in enumerate(listed, 1) if stems in key)
        place, phrase = next(places, (None, ""))
        mistake = recorded.get(wording) or _missed(outcome, protocol, key, place, explain)
        score = scores.get(phrase, mistake.score)
        judged.append(Judgement(key, wording, Verdict.MISS, place or mistake.rank, score, mistake))
    return judged


def with_mistakes(outcome: EvaluatedDocument, result: RankedText) -> EvaluatedDocument:
    """Record the causes of a ranker's mistakes while its whole ranking is at hand."""

    def explain(key: GoldKey, wording: str) -> Mistake:
        fate = fate_of_stems(result, sorted(key), wording)
        mistake = Mistake(wording, fate.cause, fate.message, fate.rule)
        if fate.cause != Cause.RANKED or fate.candidate is None:
            return mistake
        score = float(result.total[fate.candidate])
        return replace(mistake, rank=result.place_of[fate.candidate], score=score)

    # All are kept, because under `absent` any of them can be among the first ten.
    lacking = (result.candidates[index].text for index in result.invented.values())
    invented = [Mistake(each, Cause.INVENTED, "The text has it in no form.") for each in lacking]
    judged = judge(replace(outcome, mistakes=tuple(invented)), "standard", explain)
    found = [each.mistake for each in judged if each.mistake]
    return replace(outcome, mistakes=(*found, *(each for each in invented if each not in found)))


def absent(wording: str) -> Mistake:
    return Mistake(wording, NOT_THERE.cause, NOT_THERE.message)


def _missed(
    outcome: EvaluatedDocument, protocol: str, key: GoldKey, rank: int | None, explain: Explainer
) -> Mistake:
    wording = outcome.gold_keys[key]
    if outcome.failure:
        return Mistake(wording, Cause.FAILED, outcome.failure.message)
    if rank and rank <= TOP and protocol == "repeats":
        return Mistake(wording, Cause.RANKED, "Repeats of better phrases fill the top ten.")
    if rank and rank <= TOP:
        return Mistake(wording, Cause.REWORDED, "Its prediction counts for another gold phrase.")
    if explained := explain(key, wording):
        return explained
    if rank:
        return Mistake(wording, Cause.RANKED, f"It is listed at rank {rank}.")
    return Mistake(wording, Cause.UNLISTED, "The text has it, and the system does not list it.")


def _wrong(
    stems: str,
    phrase: str,
    above: list[tuple[str, str]],
    gold: dict[GoldKey, str],
    language: Language,
) -> Mistake:
    same_entry = {alternative for entry in gold if stems in entry for alternative in entry}
    for other, wording in above:
        if other in same_entry or _nested(other, stems, language):
            return Mistake(phrase, Cause.REDUNDANT, f"“{wording}” ranks above it.")
    words = _parts(stems, language)
    for entry, wording in gold.items():
        if any(words & _parts(key, language) for key in entry):
            return Mistake(phrase, Cause.OVERLAPPING, f"It shares a word with “{wording}”.")
    return Mistake(phrase, Cause.UNRELATED, "It shares no word with any gold phrase.")


def _parts(key: str, language: Language) -> set[str]:
    """Split a phrase into words or, in a language without spaces, into pairs of characters."""
    if not language.has_spaces:
        return {key[at : at + 2] for at in range(max(len(key) - 1, 1))}
    return set(key.split()) - (set() if language.is_english else language.grammar.links)


def _nested(one: str, other: str, language: Language) -> bool:
    inner, outer = sorted((one, other), key=len)
    return f" {inner} " in f" {outer} " if language.has_spaces else inner in outer
