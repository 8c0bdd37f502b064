"""Check on dev data that findings and intervals claim no more than they should.

    python benchmarks/chance.py

It writes both tables to docs/error_analysis.md.
"""

from functools import cache

import numpy as np

import docs_tables
import ukx_core
from ukx_core.evaluation import scoring, significance

RANKERS = ("tfidf", "singlerank")
DATASETS = ("inspec", "papyrus", "www")
COMPARISONS, DRAWS = 200, 4000


@cache
def report(data):
    return ukx_core.evaluate(data, RANKERS, split="dev", limit=500)


def findings_of_equal_systems(size, random):
    """Swap two rankers' lists at random for each document, which makes two equal systems."""
    documents = ukx_core.load_dataset("inspec", "dev")
    lists = [[each.predictions for each in run.outcomes] for run in report("inspec")._runs]
    with_findings = tested = 0
    for _ in range(COMPARISONS):
        drawn = random.permutation(len(documents))[:size]
        sides = random.integers(2, size=size)
        tools = {
            name: [lists[side ^ other][at] for at, side in zip(drawn, sides, strict=True)]
            for other, name in enumerate("AB")
        }
        data = [(documents[at].text, documents[at].keyphrases) for at in drawn]
        pair = ukx_core.evaluate(data, predictions=tools).compare()
        with_findings += bool(pair.findings())
        tested += sum(row["corrected p"] is not None for row in pair.slices())
    return {
        "documents": size,
        "slices tested": round(tested / COMPARISONS),
        "comparisons with a finding": f"{with_findings} of {COMPARISONS}",
    }


def estimators(data):
    """Yield each kind of figure, as a function from drawn documents to its value and interval."""
    first, second = (run.tallies for run in report(data)._runs)
    for protocol in ("standard", "micro", "mean-pr"):

        def f1(drawn, protocol=protocol):
            values = scoring.contributions(first[drawn], protocol)[:, scoring.MAIN]
            return values.mean(), significance.interval(values)

        def difference(drawn, protocol=protocol):
            pair = first[drawn], second[drawn], protocol
            return significance.gains(*pair).mean(), significance.gain_interval(*pair)

        yield "F1@10", len(first), f1
        yield "a difference in F1@10", len(first), difference
    pair = report(data).compare()
    is_found = {each.example: each.is_found for each in pair.analysis.gold}
    for title in ("words: 2", "frequency: 2", "first position: second half"):
        examples = pair.by_slice[title].examples
        _, document_of, sizes = np.unique(
            [each.position for each in examples], return_inverse=True, return_counts=True
        )
        gains = np.bincount(document_of, [is_found[e][1] - is_found[e][0] for e in examples])

        def recall(drawn, gains=gains, sizes=sizes):
            share = 100 * gains[drawn].sum() / sizes[drawn].sum()
            return share, significance.share_interval(gains[drawn], sizes[drawn])

        yield "a slice's difference in recall", len(sizes), recall


def coverage_rows(random):
    """Take a dev set as the whole population, and draw samples from it."""
    shares = {}
    for data in DATASETS:
        for kind, population, estimate in estimators(data):
            truth, _ = estimate(np.arange(population))
            for size in (10, 30, 50, 100, 200, 500):
                drawn = (estimate(random.integers(population, size=size))[1] for _ in range(DRAWS))
                held = [low <= truth <= high for low, high in filter(None, drawn)]
                own = shares.setdefault(size, {}).setdefault(kind, [])
                own += [100 * np.mean(held)] if len(held) >= DRAWS / 2 else []
    return [
        {"documents": size}
        | {
            kind: f"{min(own):.1f} to {max(own):.1f}" if own else "none"
            for kind, own in row.items()
        }
        for size, row in shares.items()
    ]


if __name__ == "__main__":
    generator = np.random.default_rng(0)
    docs_tables.write_table("error_analysis.md", "coverage", coverage_rows(generator))
    rows = [findings_of_equal_systems(size, generator) for size in (30, 100, 500)]
    docs_tables.write_table("error_analysis.md", "equal-systems", rows)
