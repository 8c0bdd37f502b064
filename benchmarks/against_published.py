"""The tables of docs/results.md that set our figures beside published ones."""

from measure import f1, run
from ukx_core.evaluation import datasets
from ukx_core.evaluation.ablations import ABLATIONS
from ukx_core.evaluation.published import AGRANK_DATA, LIANG_DATA, PUBLISHED
from ukx_core.evaluation.score_tables import published_for

DATA = ("inspec", "semeval2017", "duc2001", "semeval2010", "nguyen2007")
PAPERS = {"joint": LIANG_DATA, "agrank": AGRANK_DATA}
PUBLISHED_UNDER = {"joint": "repeats", "agrank": "mean-pr"}
SUBSET = {"inspec": 60, "semeval2017": 30, "duc2001": 30, "semeval2010": 20, "nguyen2007": 20}
SLOW = ("mderank", "promptrank")
GRAPH_RANKERS = ("textrank", "singlerank", "positionrank", "topicrank", "multipartiterank")


def triple(scores):
    return " / ".join(f"{score:.2f}" for score in scores)


def paper_table(ranker):
    protocol, rows = PUBLISHED_UNDER[ranker], []
    for data in PAPERS[ranker]:
        made, theirs = run(data, ranker), PUBLISHED[ranker][data].f1
        row = {"data": data, "published": triple(theirs)}
        row[f"ours, {protocol}"] = triple(f1(made, protocol))
        row["F1@10 difference"] = f"{f1(made, protocol)[1] - theirs[1]:+.2f}"
        row["ours, standard"] = triple(f1(made))
        if ranker == "joint":
            row["printed equations, standard"] = triple(f1(run(data, ranker, variant="equations")))
        rows.append(row)
    return rows


def ablation_table(number):
    ablation = ABLATIONS[number]

    def cell(row, data):
        change = {} if row is ablation.rows[0] else row.change
        ours = f1(run(data, ablation.ranker, **change), PUBLISHED_UNDER[ablation.ranker])[1]
        return f"{ours:.2f} ({row.published[data].f1[1]:.2f})"

    sets = LIANG_DATA if ablation.ranker == "joint" else AGRANK_DATA[:2]
    return [
        {"F1@10: ours (published)": row.label} | {data: cell(row, data) for data in sets}
        for row in ablation.rows
    ]


def global_part():
    rows = {
        "without the global part": {"use_global": False},
        "with it, against `[CLS]`": {},
        "with it, against the maximum": {"document_vector": "maximum"},
        "it alone, against `[CLS]`": {"use_local": False},
        "it alone, against the maximum": {"use_local": False, "document_vector": "maximum"},
    }
    return [
        {"F1@10, repeats": label}
        | {
            "inspec, 200 dev": f1(run("inspec", "joint", split="dev", limit=200, **own), "repeats")[
                1
            ]
        }
        | {data: f1(run(data, "joint", **own), "repeats")[1] for data in LIANG_DATA}
        for label, own in rows.items()
    ]


def _gap(made):
    if not (theirs := published_for(made)):
        return ""
    protocol = "standard" if theirs.protocol == "not stated" else theirs.protocol
    is_part = made.data.size < len(datasets.load(made.data.name).documents)
    return f"{f1(made, protocol)[1] - theirs.f1[1]:+.2f}{'†' * is_part} ({theirs.f1[1]:.2f})"


def baselines():
    def made(ranker, data, **changes):
        is_whole = ranker not in SLOW or (ranker, data) == ("promptrank", "inspec")
        return run(data, ranker, limit=None if is_whole else SUBSET[data], **changes)

    label = "F1@10: ours less published (published)"
    rows = [
        {label: ranker} | {data: _gap(made(ranker, data)) for data in DATA}
        for ranker in PUBLISHED
        if ranker not in PAPERS
    ]
    plus = {data: _gap(made("sifrank", data, plus=True)) for data in ("inspec", "duc2001")}
    return [*rows, {label: "sifrank, plus"} | dict.fromkeys(DATA, "") | plus]


def subset():
    def cell(system, data):
        made = run(data, system, limit=SUBSET[data] if system in SLOW else None)
        return f1(made, "micro", SUBSET[data])[1]

    return [
        {"micro F1@10": system} | {f"{d}, {SUBSET[d]}": cell(system, d) for d in DATA}
        for system in ("fusion", "joint", "sifrank", "keygames", *SLOW, "yake")
    ]


def graph_baselines():
    changes = {
        "as above": {},
        "max_words=3": {"max_words": 3},
        "prose_only": {"prose_only": True},
        "both": {"max_words": 3, "prose_only": True},
    }
    return [
        {"F1@10": f"{ranker}, {data}"}
        | {name: f1(run(data, ranker, **change))[1] for name, change in changes.items()}
        | {"abridged": f1(run(f"{data}-abridged", ranker))[1] if data == "semeval2010" else ""}
        | {"published": PUBLISHED[ranker][data].f1[1]}
        for data in DATA[3:]
        for ranker in GRAPH_RANKERS
    ]
