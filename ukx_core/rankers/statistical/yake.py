"""YAKE (Campos et al., 2020)."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ukx_core.rankers.interface import Ranker, Text
from ukx_core.rankers.maths import Array

_SMALLEST_SUM = 1e-3


@dataclass(frozen=True)
class _Word:
    count: int
    weight: float
    """Lower is better."""


def _neighbours(text: Text) -> Iterator[tuple[str, str]]:
    for start, end in text.sentences:
        for at in range(start + 1, end):
            if "symbol" not in text.tags[at - 1 : at + 1]:
                yield text.stems[at - 1], text.stems[at]


def _words(text: Text, pairs: Counter[tuple[str, str]]) -> dict[str, _Word]:
    sentences: dict[str, list[int]] = defaultdict(list)
    capitals: Counter[str] = Counter()
    acronyms: Counter[str] = Counter()
    for number, (start, end) in enumerate(text.sentences):
        for at in range(start, end):
            word, stem = text.words[at], text.stems[at]
            sentences[stem].append(number)
            acronyms[stem] += word.isupper()
            capitals[stem] += at > start and word[0].isupper() and not word.isupper()
    left: dict[str, list[int]] = defaultdict(list)
    right: dict[str, list[int]] = defaultdict(list)
    for (first, second), count in pairs.items():
        right[first].append(count)
        left[second].append(count)
    kinds = dict(zip(text.stems, text.tags, strict=True))
    counts = {stem: len(own) for stem, own in sentences.items() if kinds[stem] != "symbol"}
    content = [count for stem, count in counts.items() if kinds[stem] != "stop"] or [1]
    usual = statistics.fmean(content) + statistics.pstdev(content)
    largest = max(counts.values(), default=1)

    def weight(stem: str) -> float:
        count, held_by = len(sentences[stem]), set(sentences[stem])
        case = max(capitals[stem], acronyms[stem]) / (1 + math.log(count))
        position = math.log(math.log(3 + statistics.median(held_by)))
        variety = sum(len(side) / sum(side) for side in (left[stem], right[stem]) if side)
        related = 1 + variety * count / largest
        spread = len(held_by) / len(text.sentences)
        return related * position / (case + (count / usual + spread) / related)

    return {stem: _Word(len(own), weight(stem)) for stem, own in sentences.items()}


class YAKE(Ranker):
    """Campos et al. 2020, on our words, stems and stop words. A phrase wins by being frequent and
    made of early, capitalised words that keep few neighbours.
    """

    name = "yake"
    candidates = "ngrams"
    equations = (
        r"s(w) = \frac{r \cdot \mathrm{position}}"
        r"{\mathrm{case} + (\mathrm{frequency} + \mathrm{spread}) / r}",
        r"S(c) = -\ln \frac{\prod_{w \in c} s(w)}{n_c\, (1 + \sum_{w \in c} s(w))}",
    )

    def prepare(self, text: Text) -> dict[str, Array]:
        """Take minus the logarithm of YAKE's score, so that higher is better and parts add up."""
        pairs = Counter(_neighbours(text))
        words, rows = _words(text, pairs), []
        for found in text.occurrences:
            (start, end), logarithm, total = found[0], 0.0, 1.0
            for at in range(start, end):
                if text.tags[at] == "stop" and start < at < end - 1:
                    # It costs as much as it fails to bind its two neighbours.
                    before, own, after = text.stems[at - 1 : at + 2]
                    bond = pairs[before, own] * pairs[own, after]
                    slack = 1 - bond / (words[before].count * words[after].count)
                    logarithm, total = logarithm + math.log1p(slack), total - slack
                else:
                    weight = words[text.stems[at]].weight
                    logarithm, total = logarithm + math.log(weight), total + weight
            rows.append((-logarithm, math.log(max(total, _SMALLEST_SUM)), math.log(len(found))))
        return dict(zip(("its words", "length", "frequency"), np.array(rows).T, strict=True))

    def score(self, text: Text) -> dict[str, Array]:
        return dict(text.prepared)
