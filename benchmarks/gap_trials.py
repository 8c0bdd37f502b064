"""The trials in docs/results.md that explain our gaps. `ukx reproduce` makes the papers' tables."""

from measure import f1, run
from ukx_core.evaluation.published import LIANG_DATA


def printed_equations():
    scores = {data: f1(run(data, "joint", variant="equations"))[1] for data in LIANG_DATA}
    return [{"F1@10, standard": "`variant=equations`"} | scores]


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
