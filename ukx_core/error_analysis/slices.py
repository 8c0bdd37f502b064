"""Score the systems on each slice of the phrases and of the documents."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ukx_core.error_analysis import bands, rows
from ukx_core.error_analysis.analysis import ErrorAnalysis, Example, JudgedPhrase
from ukx_core.error_analysis.judgements import Verdict
from ukx_core.evaluation import scoring, significance
from ukx_core.files.table import Row

RECALL, F1 = "recall@10", "F1@10"
MIN_PHRASES, MIN_DOCUMENTS = 30, 10
"""A smaller slice gets no interval, and is never a finding."""
_MOST_BANDS = 4


@dataclass(frozen=True)
class Slice:
    field: str
    band: str
    measure: str
    """A slice of phrases is measured by recall, and a slice of documents by F1."""
    documents: int
    gold: int
    found: Sequence[int]
    """This and the next two have an item for each system."""
    wrong: Sequence[int]
    scores: Sequence[float | None]
    interval: tuple[float, float] | None
    examples: list[Example]

    @property
    def title(self) -> str:
        return " ".join(f"{self.field}: {self.band}".split())

    @property
    def size(self) -> int:
        return self.gold if self.measure == RECALL else self.documents

    @property
    def is_large_enough(self) -> bool:
        return _is_large_enough(self.gold, self.documents)

    @property
    def difference(self) -> float:
        return (self.scores[-1] or 0.0) - (self.scores[0] or 0.0)


def _is_large_enough(gold: int, documents: int) -> bool:
    return gold >= MIN_PHRASES and documents >= MIN_DOCUMENTS


def slices_of(analysis: ErrorAnalysis) -> list[Slice]:
    """Slice by every field. Within one field, the slices add up to the whole."""
    return [*_of_phrases(analysis), *_of_documents(analysis)]


def findings_among(slices: Sequence[Slice]) -> list[Slice]:
    """Keep the slices whose interval leaves out zero, the largest difference first."""
    clear = (each for each in slices if each.interval and each.interval[0] * each.interval[1] > 0)
    return sorted(clear, key=lambda each: -abs(each.difference))


def slice_row(analysis: ErrorAnalysis, found: Slice) -> Row:
    row: Row = {"field": found.field, "slice": found.band, "measure": found.measure}
    row |= {"documents": found.documents, "gold": found.gold}
    scores = [None if score is None else round(score, 2) for score in found.scores]
    for heading, values in (("hits", found.found), ("wrong", found.wrong), ("score", scores)):
        row |= {f"{heading} of {name}": n for name, n in zip(analysis.names, values, strict=True)}
    if analysis.is_pair:
        low, high = (round(end, 2) for end in found.interval) if found.interval else (None, None)
        difference = round(found.difference, 2) if found.gold else None
        row |= {"difference": difference, "low": low, "high": high}
    return row


def _of_phrases(analysis: ErrorAnalysis) -> Iterator[Slice]:
    fields = [
        {key: bands.phrase_fields(traits) for key, traits in own.items()} for own in analysis.traits
    ]
    gold_traits = [analysis.traits[each.position][each.key] for each in analysis.gold]
    for field, banding in bands.phrase_bandings(gold_traits).items():
        gold = defaultdict(list)
        for phrase in analysis.gold:
            gold[banding.label_of(fields[phrase.position][phrase.key][field])].append(phrase)
        wrong: dict[str, list[tuple[int, Example]]] = defaultdict(list)
        for system, by_document in enumerate(analysis.judgements):
            for position, judgements in enumerate(by_document):
                for each in (each for each in judgements if each.verdict is Verdict.WRONG):
                    band = banding.label_of(fields[position][each.key][field])
                    wrong[band].append((system, Example(position, each.phrase)))
        for band in banding.labels:
            if gold[band] or wrong[band]:
                yield _phrase_slice(analysis, field, band, gold[band], wrong[band])


def _phrase_slice(
    analysis: ErrorAnalysis,
    field: str,
    band: str,
    gold: list[JudgedPhrase],
    wrong: list[tuple[int, Example]],
) -> Slice:
    systems = range(len(analysis.runs))
    found = [sum(phrase.is_found[system] for phrase in gold) for system in systems]
    gains = np.array([phrase.is_found[-1] - phrase.is_found[0] for phrase in gold])
    _, document_of, sizes = np.unique(
        [phrase.position for phrase in gold], return_inverse=True, return_counts=True
    )
    interval = None
    if analysis.is_pair and _is_large_enough(len(gold), len(sizes)):
        interval = significance.share_interval(np.bincount(document_of, gains), sizes)
    # The phrases that make the difference come first: those that only the better system finds.
    better = int(np.argmax(found))
    ordered = sorted(
        gold,
        key=lambda each: (
            len(set(each.is_found)) == 1,
            all(each.is_found),
            not each.is_found[better],
        ),
    )
    examples = [*(each.example for each in ordered), *dict.fromkeys(each for _, each in wrong)]
    wrong_counts = Counter(system for system, _ in wrong)
    return Slice(
        field, band, RECALL, len(sizes), len(gold), found, [wrong_counts[s] for s in systems],
        [100 * count / len(gold) if gold else None for count in found], interval, examples,
    )  # fmt: skip


def _of_documents(analysis: ErrorAnalysis) -> Iterator[Slice]:
    fields = rows.document_fields(analysis)
    count = min(max(len(fields) // MIN_DOCUMENTS, 2), _MOST_BANDS)
    for field in dict.fromkeys(name for own in fields for name in own):
        values = [own.get(field) for own in fields]
        banding: bands.Banding | None
        if field == rows.ABSENT_GOLD:
            banding = bands.ABSENT_SHARES
        elif field in (rows.LENGTH, rows.GOLD_PHRASES):
            banding = bands.by_quantiles(values, count)
        else:
            banding = bands.column_banding(values, count)
        if banding is None:
            continue
        members = defaultdict(list)
        for position in analysis.document_order:
            members[banding.label_of(values[position])].append(position)
        for band in banding.labels:
            if members[band]:
                yield _document_slice(analysis, field, band, members[band])


def _document_slice(analysis: ErrorAnalysis, field: str, band: str, positions: list[int]) -> Slice:
    protocol, systems = analysis.protocol, range(len(analysis.runs))
    gold = [each for at in positions for each in analysis.phrases[at] if each.is_gold]
    found = [sum(phrase.is_found[system] for phrase in gold) for system in systems]
    tallies = [run.tallies[sorted(positions)] for run in analysis.runs]
    main = (each[:, scoring.MAIN].sum(axis=0).tolist() for each in tallies)
    wrong = [returned - correct for correct, returned, _ in main]
    scores = [float(scoring.measure(each, protocol).f1[scoring.MAIN]) for each in tallies]
    interval = None
    if analysis.is_pair and _is_large_enough(len(gold), len(positions)):
        interval = significance.paired_interval(tallies[0], tallies[1], protocol)
    examples = [Example(position) for position in positions]
    return Slice(
        field, band, F1, len(positions), len(gold), found, wrong, scores, interval, examples
    )
