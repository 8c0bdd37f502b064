"""Every speed figure. Prints them, and writes the tables of docs/performance.md.

    python benchmarks/performance.py [PART...]

It needs an idle machine, and takes about 25 minutes on two cores.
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

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        if rows := list(PARTS[name]()):
            print(docs_tables.markdown(rows), end="\n\n", flush=True)
            docs_tables.write_table("performance.md", name, rows)
