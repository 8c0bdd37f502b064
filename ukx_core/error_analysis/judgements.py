"""Judge each gold phrase of a document, and each prediction in its top ten."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from ukx_core.evaluation import scoring
from ukx_core.evaluation.mistakes import TOP, Mistake, false_positives
from ukx_core.evaluation.run import EvaluatedDocument
from ukx_core.evaluation.scoring import GoldKey
from ukx_core.explain.causes import MISSES, Cause
from ukx_core.text.languages import by_code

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


def judge(
    outcome: EvaluatedDocument, protocol: str, is_absent: Callable[[GoldKey], bool]
) -> list[Judgement]:
    """List the top ten in their order, and then the gold that they miss.

    `is_absent` is asked only where the run holds no cause, as for another tool's predictions.
    """
    language, gold = by_code(outcome.language), outcome.gold_keys
    top = scored_top(outcome, protocol)
    entries = scoring.matches((stems for stems, _ in top), gold, protocol == "repeats")
    scores = dict(zip(outcome.predictions, outcome.scores, strict=False))
    wrong = {
        language.stem_phrase(each.phrase): each
        for each in false_positives(dict(top), gold, language)
    }
    judged = [
        Judgement(stems, phrase, Verdict.WRONG, rank, scores.get(phrase), wrong[stems])
        if entry is None
        else Judgement(entry, phrase, Verdict.HIT, rank, scores.get(phrase))
        for rank, ((stems, phrase), entry) in enumerate(zip(top, entries, strict=True), 1)
    ]
    recorded = {each.phrase: each for each in outcome.mistakes if each.cause in MISSES}
    listed = list(scoring.distinct(outcome.predictions, language).items())
    for key, wording in gold.items():
        if key in entries:
            continue
        places = ((n, phrase) for n, (stems, phrase) in enumerate(listed, 1) if stems in key)
        rank, phrase = next(places, (None, ""))
        mistake = recorded.get(wording) or _unrecorded(outcome, key, rank, is_absent)
        score = scores.get(phrase, mistake.score)
        judged.append(Judgement(key, wording, Verdict.MISS, rank or mistake.rank, score, mistake))
    return judged


def _unrecorded(
    outcome: EvaluatedDocument, key: GoldKey, rank: int | None, is_absent: Callable[[GoldKey], bool]
) -> Mistake:
    wording = outcome.gold_keys[key]
    if outcome.failure:
        return Mistake(wording, Cause.FAILED, outcome.failure.message)
    if rank and rank <= TOP and outcome.occurrences:
        return Mistake(wording, Cause.RANKED, "Repeats of better phrases fill the top ten.")
    if rank and rank <= TOP:
        return Mistake(wording, Cause.REWORDED, "Its prediction counts for another gold phrase.")
    if rank:
        return Mistake(wording, Cause.RANKED, f"It is listed at rank {rank}.")
    if is_absent(key):
        return Mistake(wording, Cause.ABSENT, "No words of the text have its stems.")
    return Mistake(wording, Cause.UNLISTED, "The text has it, and the tool does not list it.")
