"""How often a phrase was accepted or rejected in other documents."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from ukx_core.profile import Profile
from ukx_core.rankers.maths import Array
from ukx_core.text.phrase_keys import phrase_key
from ukx_core.text.rule_types import Language
from ukx_core.text.tagged_document import Span, TaggedDocument


def strength(accepted: float, rejected: float) -> float:
    return math.log1p(accepted) - math.log1p(rejected)


def signal(document: TaggedDocument, ranges: Sequence[Span], profile: Profile) -> Array:
    known = _by_key(profile, document.language)
    return np.array([known.get(document.key(*words), 0.0) for words in ranges])


@lru_cache(maxsize=32)
def _by_key(profile: Profile, language: Language) -> dict[str, float]:
    def keyed(counts: Mapping[str, int]) -> Counter[str]:
        found: Counter[str] = Counter()
        for phrase, count in counts.items():
            found[phrase_key(phrase, language)] += count
        return found

    accepted, rejected = keyed(profile.accepted), keyed(profile.rejected)
    return {key: strength(accepted[key], rejected[key]) for key in (*accepted, *rejected)}
