"""Sort documents and phrases into the groups behind each bar: wins, shared gold and causes."""

from collections import Counter
from dataclasses import dataclass

from ukx_core.error_analysis.analysis import ErrorAnalysis, Example
from ukx_core.evaluation.judgements import Verdict
from ukx_core.explain.causes import FALSE_POSITIVES, MISSES, UNEXPLAINED_MISSES, Cause

Buckets = dict[str, list[Example]]
"""The examples of each group, by the group's title."""

ALL_DOCUMENTS = "all documents"


def document_buckets(analysis: ErrorAnalysis) -> Buckets:
    """List all documents and, for two systems, those that each wins and those that tie."""
    ordered = [Example(position) for position in analysis.document_order]
    if not analysis.is_pair:
        return {ALL_DOCUMENTS: ordered}
    (first, second), differences = analysis.names, analysis.differences
    return {
        ALL_DOCUMENTS: ordered,
        f"{first} wins": [each for each in ordered if differences[each.position] < 0],
        "ties": [each for each in ordered if differences[each.position] == 0],
        f"{second} wins": [each for each in ordered if differences[each.position] > 0],
    }


def gold_buckets(analysis: ErrorAnalysis) -> Buckets:
    """Sort the gold phrases by the systems that have them in the top ten."""
    titles: dict[tuple[bool, ...], str] = {(True,): "found", (False,): "missed"}
    if analysis.is_pair:
        first, second = analysis.names
        titles = {
            (True, True): "found by both",
            (True, False): f"only by {first}",
            (False, True): f"only by {second}",
            (False, False): "found by neither",
        }
    return {
        title: [phrase.example for phrase in analysis.gold if phrase.is_found == is_found]
        for is_found, title in titles.items()
    }


@dataclass(frozen=True)
class CauseBucket:
    system: str
    cause: Cause
    examples: list[Example]
    rules: Counter[str]
    """How many of the phrases each candidate rule has lost."""

    @property
    def title(self) -> str:
        return f"{self.system}: {self.cause.label}"

    @property
    def verdict(self) -> Verdict:
        return Verdict.WRONG if self.cause in FALSE_POSITIVES else Verdict.MISS


def cause_buckets(analysis: ErrorAnalysis) -> list[CauseBucket]:
    """Return a bucket for each system and each cause that any of the systems has."""
    buckets = {
        (cause, system): CauseBucket(name, cause, [], Counter())
        for cause in (*MISSES, *UNEXPLAINED_MISSES, *FALSE_POSITIVES)
        for system, name in enumerate(analysis.names)
    }
    for system, by_document in enumerate(analysis.judgements):
        for position, judgements in enumerate(by_document):
            for judgement in judgements:
                if mistake := judgement.mistake:
                    bucket = buckets[mistake.cause, system]
                    bucket.examples.append(Example(position, judgement.phrase))
                    bucket.rules.update([mistake.rule] if mistake.rule else [])
    occurring = {bucket.cause for bucket in buckets.values() if bucket.examples}
    return [bucket for bucket in buckets.values() if bucket.cause in occurring]
