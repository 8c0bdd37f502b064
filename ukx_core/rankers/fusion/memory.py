"""How often a phrase was accepted or rejected in other documents."""

import math
from collections import Counter
from collections.abc import Mapping

import numpy as np

from ukx_core.profile import Profile
from ukx_core.rankers.interface import Text
from ukx_core.rankers.maths import Array

_MOST_KEPT = 32
_keyed: dict[tuple[Profile, str], dict[str, float]] = {}


def strength(accepted: float, rejected: float) -> float:
    return math.log1p(accepted) - math.log1p(rejected)


def signal(text: Text, profile: Profile) -> Array:
    known = _keyed.get((profile, text.language))
    if known is None:
        if len(_keyed) >= _MOST_KEPT:
            _keyed.clear()
        known = _keyed[profile, text.language] = _by_key(profile, text)
    return np.array([known.get(key, 0.0) for key in text.keys])


def _by_key(profile: Profile, text: Text) -> dict[str, float]:
    def keyed(counts: Mapping[str, int]) -> Counter[str]:
        found: Counter[str] = Counter()
        for phrase, count in counts.items():
            found[text.key_of(phrase)] += count
        return found

    accepted, rejected = keyed(profile.accepted), keyed(profile.rejected)
    return {key: strength(accepted[key], rejected[key]) for key in (*accepted, *rejected)}
