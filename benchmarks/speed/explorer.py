"""The one-file explorer's size."""

import ukx_core
from speed.common import spelled, timed
from ukx_core.evaluation import datasets


def rows():
    articles = sorted((r.text for r in datasets.load("duc2001").documents), key=len)
    for name, text in (("median", articles[len(articles) // 2]), ("longest", articles[-1])):
        analysis = ukx_core.analyze(text)
        row = {"DUC2001's article": f"{name}, {len(text.split()):,} words"}
        for ranker in ("fusion", "joint", "agrank"):
            seconds, page = timed(analysis.rank(ranker).explorer)
            row[f"`{ranker}`"] = f"{len(page.encode()) / 1e6:.2f} MB in {spelled(seconds)}"
        yield row
