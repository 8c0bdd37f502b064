"""Measure what is missing, and write the tables of docs/results.md.

python benchmarks/results.py [fusion] [topics] [languages] [baselines] [leaderboard]
"""

import sys
from dataclasses import replace

import numpy as np

import cold
import docs_tables
import other_tools
from measure import LIMITS, run
from ukx_core.evaluation.ablations import ABLATIONS
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.evaluation.published import AGRANK_DATA, LIANG_DATA, PUBLISHED
from ukx_core.evaluation.run import compare
from ukx_core.rankers.registry import BUILT_IN

DATA = ("inspec", "semeval2017", "duc2001", "semeval2010", "nguyen2007")
TOPIC_DATA = ("papyrus", "kpcrowd", "www", "citeulike")
TOPIC_BASELINES = ("tfidf", "yake", "embedrank", "multipartiterank", "firstphrases")
LANGUAGE_DATA = ("wikinews-fr", "papyrus-fr", "news-pt", "csl-zh")
PAPERS = {"joint": LIANG_DATA, "agrank": AGRANK_DATA}
REPRODUCED_UNDER = {"joint": "repeats", "agrank": "standard"}


def f1(made, protocol="standard"):
    return list(replace(made, protocol=protocol).summary["f1"].values())


def triple(scores):
    return " / ".join(f"{score:.2f}" for score in scores)


def with_interval(data, system):
    summary = run(data, system).summary
    low, high = summary["f1_interval"]["10"]
    return f"{summary['f1']['10']:.2f} ± {(high - low) / 2:.1f}" + "†" * ((data, system) in LIMITS)


def leaderboard():
    rows = []
    for system in (*BUILT_IN, *other_tools.TOOLS):
        row = {"system": system} | {data: with_interval(data, system) for data in DATA}
        row["mean"] = float(np.mean([f1(run(data, system))[1] for data in DATA]))
        row["s, abstract"] = f"{cold.measure(system, 'abstracts')['seconds']:.3f}"
        row["s, paper"] = cold.measure(system, "paper")["seconds"]
        rows.append(row)
    return sorted(rows, key=lambda row: -row["mean"])


def best_baseline(data):
    whole = (run(data, system) for system in TOPIC_BASELINES if (data, system) not in LIMITS)
    return max(whole, key=lambda other: f1(other)[1])


def topics():
    rows = [
        {"system": system} | {data: with_interval(data, system) for data in TOPIC_DATA}
        for system in ("fusion", *TOPIC_BASELINES)
    ]
    gains = {data: compare(best_baseline(data), run(data, "fusion")) for data in TOPIC_DATA}
    spelled = {d: f"{g.points:+.2f} ({g.low:+.2f} to {g.high:+.2f})" for d, g in gains.items()}
    return [*rows, {"system": "fusion's gain over the best"} | spelled]


def languages():
    def yake(data):
        """At the phrase length that is best on these very documents."""
        code = BENCHMARKS[data].language
        runs = (run(data, "yake", language=code, words=words) for words in (1, 2, 3))
        return max(runs, key=lambda made: f1(made)[1])

    def first_hundred(made):
        return f1(replace(made, outcomes=made.outcomes[:100]))[1]

    rows = [
        {"F1@10": system} | {data: with_interval(data, system) for data in LANGUAGE_DATA}
        for system in ("fusion", "tfidf", "multipartiterank")
    ]
    return [
        *rows,
        {"F1@10": "YAKE"} | {data: f1(yake(data))[1] for data in LANGUAGE_DATA},
        {"F1@10": "fusion, first 100"}
        | {d: first_hundred(run(d, "fusion")) for d in LANGUAGE_DATA},
    ]


def fusion():
    return [
        {
            "data": data,
            "default F1@5/10/15": triple(f1(run(data, "fusion"))),
            "F1@10, specificity=0": f1(run(data, "fusion", specificity=0))[1],
            "F1@10, specificity=1": f1(run(data, "fusion", specificity=1))[1],
            "ceiling": run(data, "fusion").ceiling,
        }
        for data in (*DATA, *TOPIC_DATA)
    ]


def topic_headline():
    best = {data: best_baseline(data) for data in TOPIC_DATA}
    return [
        {"F1@10": name} | {d: f"{f1(run(d, 'fusion', **change))[1]:.1f}" for d in TOPIC_DATA}
        for name, change in (("fusion", {}), ("fusion, specificity=0", {"specificity": 0}))
    ] + [{"F1@10": "best baseline"} | {d: f"{f1(b)[1]:.1f} {b.ranker}" for d, b in best.items()}]


def paper_table(ranker):
    protocol, rows = REPRODUCED_UNDER[ranker], []
    for data in PAPERS[ranker]:
        made, theirs = run(data, ranker), PUBLISHED[ranker][data].f1
        row = {
            "data": data,
            "published": triple(theirs),
            f"ours, {protocol}": triple(f1(made, protocol)),
        }
        row["F1@10 difference"] = f"{f1(made, protocol)[1] - theirs[1]:+.2f}"
        if ranker == "joint":
            row["ours, standard"] = triple(f1(made))
            row["printed equations, standard"] = triple(f1(run(data, ranker, variant="equations")))
        else:
            row["ours, mean-pr"] = triple(f1(made, "mean-pr"))
        rows.append(row)
    return rows


def ablation_table(ablation):
    def cell(row, data):
        change = {} if row is ablation.rows[0] else row.change
        ours = f1(run(data, ablation.ranker, **change), REPRODUCED_UNDER[ablation.ranker])[1]
        return f"{ours:.2f} ({row.published[data].f1[1]:.2f})"

    return [
        {"F1@10: ours (published)": row.label}
        | {
            data: cell(row, data) if data in row.published else ""
            for data in PAPERS[ablation.ranker]
        }
        for row in ablation.rows
    ]


def baselines():
    def cell(ranker, data):
        if data not in PUBLISHED[ranker]:
            return ""
        theirs = PUBLISHED[ranker][data].f1[1]
        return f"{f1(run(data, ranker))[1] - theirs:+.2f} ({theirs:.2f})"

    return [
        {"F1@10: ours less published (published)": ranker}
        | {data: cell(ranker, data) for data in DATA}
        for ranker in PUBLISHED
        if ranker not in PAPERS
    ]


def main():
    tables = {ranker: paper_table(ranker) for ranker in PAPERS}
    tables |= {f"ablation-{n}": ablation_table(each) for n, each in enumerate(ABLATIONS, 1)}
    tables |= {"fusion": fusion(), "topics": topics(), "languages": languages()}
    tables |= {"baselines": baselines(), "leaderboard": leaderboard()}
    for name, rows in tables.items():
        docs_tables.write_table("results.md", name, rows)
    headline = [
        {"F1@10": system} | {data: f"{f1(run(data, system))[1]:.1f}" for data in DATA}
        for system in ("fusion", *PAPERS, "embedrank", "yake")
    ]
    docs_tables.write_table("../README.md", "headline", headline)
    docs_tables.write_table("../README.md", "headline-topics", topic_headline())


if __name__ == "__main__":
    for name in sys.argv[1:]:
        docs_tables.write_table("results.md", name, globals()[name]())
    if not sys.argv[1:]:
        main()
