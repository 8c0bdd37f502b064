"""Print figures of speed, and write the tables of docs/performance.md.

    python benchmarks/performance.py [PART...]

It needs an idle machine. Without a part it measures those in the docs, in about ten minutes.
"""

import sys

import docs_tables
from speed import (
    encoder,
    error_analysis,
    explorer,
    heads,
    host,
    keybert_ratio,
    overview,
    pages,
    reranking,
    scale,
    start,
    walkthrough,
)

PARTS = {
    "plain": encoder.against_plain,
    "keybert": keybert_ratio.rows,
    "again": reranking.rows,
    "pages": pages.rows,
    "walkthrough": walkthrough.rows,
    "site": walkthrough.site,
    "errors": error_analysis.clicks,
    "overview": overview.rows,
    "sweep": error_analysis.sweep,
    "heads": heads.rows,
    "explorer": explorer.rows,
    "start": start.rows,
    "matmul": encoder.against_matmul,
    "host": host.with_a_free_model,
    "release": host.with_the_real_model,
    "scale": scale.rows,
}
IN_THE_DOCS = ("pages", "keybert", "start", "plain", "heads", "scale")

if __name__ == "__main__":
    for name in sys.argv[1:] or IN_THE_DOCS:
        if rows := list(PARTS[name]()):
            print(docs_tables.markdown(rows), end="\n\n", flush=True)
            if name in IN_THE_DOCS:
                docs_tables.write_table("performance.md", name, rows)
