"""Why a gold phrase is missing from a ranking, and why a predicted phrase is wrong."""

from enum import StrEnum


class Cause(StrEnum):
    """The values are the codes that saved runs and `Report.errors` hold."""

    ABSENT = "absent"
    NO_CANDIDATE = "no-candidate"
    INSIDE = "inside"
    AROUND = "around"
    REWORDED = "reworded"
    FILTERED = "filtered"
    RANKED = "low"
    OVERLAPPING = "overlapping"
    REDUNDANT = "redundant"
    UNRELATED = "unrelated"
    INVENTED = "invented"
    UNLISTED = "unlisted"
    FAILED = "failed"

    @property
    def label(self) -> str:
        return _LABELS.get(self, self.value)


_LABELS = {
    Cause.ABSENT: "absent from the text",
    Cause.NO_CANDIDATE: "present but no candidate",
    Cause.INSIDE: "inside a longer candidate",
    Cause.AROUND: "around a shorter candidate",
    Cause.REWORDED: "listed in another wording",
    Cause.FILTERED: "removed by a filter",
    Cause.RANKED: "ranked too low",
    Cause.OVERLAPPING: "overlaps a gold phrase",
    Cause.INVENTED: "not in the text",
    Cause.UNLISTED: "not in the tool's list",
    Cause.FAILED: "its document failed",
}
NEVER_A_CANDIDATE = (Cause.ABSENT, Cause.NO_CANDIDATE, Cause.INSIDE, Cause.AROUND, Cause.REWORDED)
MISSES = (*NEVER_A_CANDIDATE, Cause.FILTERED, Cause.RANKED)
"""The causes for a gold phrase, from the earliest loss to the latest."""
UNEXPLAINED_MISSES = (Cause.UNLISTED, Cause.FAILED)
"""Causes for a system that has no candidates, and for failed documents."""
FALSE_POSITIVES = (Cause.OVERLAPPING, Cause.REDUNDANT, Cause.UNRELATED, Cause.INVENTED)
