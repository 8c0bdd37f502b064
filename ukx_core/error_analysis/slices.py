"""Score the systems on each slice of the phrases and of the documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import stats

from ukx_core.error_analysis import bands, rows
from ukx_core.error_analysis.analysis import ErrorAnalysis, Example, JudgedPhrase
from ukx_core.evaluation import scoring, significance
from ukx_core.evaluation.judgements import Verdict
from ukx_core.evaluation.significance import MIN_DOCUMENTS, TOO_FEW, Bounds
from ukx_core.files.table import Row

RECALL, F1 = "recall@10", "F1@10"
MIN_PHRASES = 30
"""A slice with less gold, or with fewer than `MIN_DOCUMENTS`, is not tested."""
FALSE_DISCOVERY_RATE = 0.05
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
    interval: Bounds | None
    p_value: float | None
    """`slices_of` corrects it for the number of slices that were tested."""
    examples: list[Example]
    """Its documents, or its gold phrases."""
    wrong_examples: Sequence[Example] = ()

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
    def is_finding(self) -> bool:
        return self.p_value is not None and self.p_value <= FALSE_DISCOVERY_RATE

    @property
    def difference(self) -> float:
        return (self.scores[-1] or 0.0) - (self.scores[0] or 0.0)


def _is_large_enough(gold: int, documents: int) -> bool:
    return gold >= MIN_PHRASES and documents >= MIN_DOCUMENTS


def slices_of(analysis: ErrorAnalysis) -> list[Slice]:
    """Slice by every field. Within one field, the slices add up to the whole."""
    every = [*_of_phrases(analysis), *_of_documents(analysis)]
    tested = [at for at, each in enumerate(every) if each.p_value is not None]
    corrected = stats.false_discovery_control([every[at].p_value for at in tested])
    for at, p_value in zip(tested, corrected.tolist(), strict=True):
        every[at] = replace(every[at], p_value=p_value)
    return every


def findings_among(slices: Iterable[Slice]) -> list[Slice]:
    """Keep the slices that differ by more than chance, the largest difference first."""
    clear = (each for each in slices if each.is_finding)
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
        verdict = "differs" if found.is_finding else "may be chance"
        row["corrected p"] = None if found.p_value is None else round(found.p_value, 4)
        row["verdict"] = TOO_FEW if found.p_value is None else verdict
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
    interval = p_value = None
    if analysis.is_pair and _is_large_enough(len(gold), len(sizes)):
        # Documents are the units, because the phrases of one text fare alike.
        by_document = np.bincount(document_of, gains)
        p_value = significance.sign_flip_test(by_document)
        interval = significance.share_interval(by_document, sizes)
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
    wrong_counts = Counter(system for system, _ in wrong)
    return Slice(
        field, band, RECALL, len(sizes), len(gold), found, [wrong_counts[s] for s in systems],
        [100 * count / len(gold) if gold else None for count in found], interval, p_value,
        [each.example for each in ordered], list(dict.fromkeys(each for _, each in wrong)),
    )  # fmt: skip


def _of_documents(analysis: ErrorAnalysis) -> Iterator[Slice]:
    every = rows.document_fields(analysis)
    fields = [every[position] for position in analysis.document_order]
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
        for position, value in zip(analysis.document_order, values, strict=True):
            members[banding.label_of(value)].append(position)
        for band in banding.labels:
            if members[band]:
                yield _document_slice(analysis, field, band, members[band])


def _document_slice(analysis: ErrorAnalysis, field: str, band: str, positions: list[int]) -> Slice:
    protocol, systems = analysis.protocol, range(len(analysis.runs))
    gold = [each for at in positions for each in analysis.phrases[at] if each.is_gold]
    found = [sum(phrase.is_found[system] for phrase in gold) for system in systems]
    tallies = [run.tallies[sorted(positions)] for run in analysis.runs]
    mistaken = (
        run.returned[:, scoring.MAIN] - run.tallies[:, scoring.MAIN, 0] for run in analysis.runs
    )
    wrong = [int(each[positions].sum()) for each in mistaken]
    scores = [float(scoring.measure(each, protocol).f1[scoring.MAIN]) for each in tallies]
    interval = p_value = None
    if analysis.is_pair and _is_large_enough(len(gold), len(positions)):
        interval = significance.gain_interval(tallies[0], tallies[1], protocol)
        p_value = significance.sign_flip_test(significance.gains(tallies[0], tallies[1], protocol))
    examples = [Example(position) for position in positions]
    return Slice(
        field,
        band,
        F1,
        len(positions),
        len(gold),
        found,
        wrong,
        scores,
        interval,
        p_value,
        examples,
    )
