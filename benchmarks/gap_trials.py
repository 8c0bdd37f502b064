"""The two papers' scores beside ours, and the trials in docs/results.md that explain the gaps."""

from measure import f1, run, triple
from ukx_core.evaluation.published import AGRANK_DATA, LIANG_DATA, PUBLISHED


def beside_the_paper(ranker):
    rows = []
    for data in {"joint": LIANG_DATA, "agrank": AGRANK_DATA}[ranker]:
        published, made = PUBLISHED[ranker][data], run(data, ranker)
        ours = f1(made, published.protocol)
        rows.append({
            "data": data,
            "published": triple(published.f1),
            f"ours, {published.protocol}": triple(ours),
            "F1@10 difference": f"{ours[1] - published.f1[1]:+.2f}",
            "ours, standard": triple(f1(made)),
        })  # fmt: skip
    return rows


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
        | {data: f1(run(data, "joint", **own), "repeats")[1] for data in LIANG_DATA}
        for label, own in rows.items()
    ]
