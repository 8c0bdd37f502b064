"""Measure what is missing, and write the tables of docs/results.md.

python benchmarks/results.py [TABLE...]
"""

import sys
from functools import partial

import numpy as np

import cold
import docs_tables
import gap_trials
import other_tools
import ukx_core
from fitting import everyday
from measure import DATA, LIMITS, f1, run, triple
from ukx_core.evaluation.datasets import BENCHMARKS
from ukx_core.evaluation.run import compare
from ukx_core.rankers.registry import BUILT_IN

YAKE = "YAKE-package"
SLOW = ("mderank", "promptrank")
SYSTEMS = (*(name for name in BUILT_IN if name not in (*SLOW, "llm")), *other_tools.TOOLS)
SUBSET = {"inspec": 60, "semeval2017": 30, "duc2001": 30}
TOPIC_DATA = ("papyrus", "kpcrowd", "www", "citeulike")
TOPIC_BASELINES = ("tfidf", YAKE, "embedrank", "multipartiterank", "firstphrases")
LANGUAGE_DATA = ("wikinews-fr", "papyrus-fr", "news-pt", "csl-zh")


def with_interval(data, system):
    metrics = run(data, system).metrics
    bounds = metrics.f1_interval[10]
    margin = f"±{(bounds[1] - bounds[0]) / 2:.1f}" if bounds else ""
    return f"{metrics.f1[10]:.2f}{margin}" + "†" * ((data, system) in LIMITS)


def leaderboard():
    rows = []
    for system in SYSTEMS:
        row = {"system": system} | {data: with_interval(data, system) for data in DATA}
        row["mean"] = float(np.mean([f1(run(data, system))[1] for data in DATA]))
        row["ms an abstract"] = round(1000 * cold.measure(system, "abstracts")["seconds"])
        rows.append(row)
    return sorted(rows, key=lambda row: -row["mean"])


def subset():
    def cell(system, data):
        made = run(data, system, limit=SUBSET[data] if system in SLOW else None)
        return f1(made, "micro", SUBSET[data])[1]

    return [
        {"micro F1@10": system} | {f"{d}, {SUBSET[d]}": cell(system, d) for d in SUBSET}
        for system in ("fusion", "joint", *SLOW)
    ]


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
        runs = (run(data, YAKE, language=code, words=words) for words in (1, 2, 3))
        return max(runs, key=lambda made: f1(made)[1])

    rows = [
        {"F1@10": system} | {data: with_interval(data, system) for data in LANGUAGE_DATA}
        for system in ("fusion", "tfidf", "multipartiterank")
    ]
    return [
        *rows,
        {"F1@10": YAKE} | {data: f1(yake(data))[1] for data in LANGUAGE_DATA},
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


def everyday_baselines():
    texts, rows = list(everyday.load()), []
    for system in ("tfidf", "embedrank", "keybert", YAKE):
        if system in other_tools.TOOLS:
            lists = other_tools.TOOLS[system]()([each.text for each in texts])
        else:
            lists = [[k.text for k in ukx_core.extract(each.text, system)] for each in texts]
        measures = [
            everyday.measures(list(map(text.idea_of, found[:10])), text.key_ideas)
            for text, found in zip(texts, lists, strict=True)
        ]
        means = np.mean(measures, axis=0).tolist()
        rows.append({"system": system} | dict(zip(everyday.MEASURES, means, strict=True)))
    return rows


def headline():
    return [
        {"F1@10": system} | {data: f"{f1(run(data, system))[1]:.1f}" for data in DATA}
        for system in ("fusion", "joint", "agrank", "embedrank", YAKE)
    ]


TABLES = {
    "leaderboard": leaderboard,
    "topics": topics,
    "languages": languages,
    "fusion": fusion,
    "everyday": everyday_baselines,
    "subset": subset,
    "joint": partial(gap_trials.beside_the_paper, "joint"),
    "agrank": partial(gap_trials.beside_the_paper, "agrank"),
    "printed-equations": gap_trials.printed_equations,
    "global-part": gap_trials.global_part,
    "headline": headline,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        page = "../README.md" if name == "headline" else "results.md"
        docs_tables.write_table(page, name, TABLES[name]())
