"""Every speed figure. Prints them, and writes the tables of docs/performance.md.

    python benchmarks/performance.py [PART...]

It needs an idle machine, and takes about 50 minutes on two cores.
"""

import sys

import docs_tables
from speed import encoder, explorer, keybert_ratio, pages, reranking, scale, start
from ukx_core.encoding.device import choose_device, choose_precision

PARTS = {
    "plain": encoder.against_plain,
    "keybert": keybert_ratio.rows,
    "again": reranking.rows,
    "pages": pages.rows,
    "explorer": explorer.rows,
    "start": start.rows,
    "matmul": encoder.against_matmul,
    "gpu": encoder.on_gpu,
    "scale": scale.rows,
}
# These depend most on bf16, so the page has a table for processors with it and for those without.
BY_PRECISION = ("plain", "keybert")

if __name__ == "__main__":
    precision = choose_precision("auto", choose_device("cpu"))
    for name in sys.argv[1:] or PARTS:
        if rows := list(PARTS[name]()):
            print(docs_tables.markdown(rows), end="\n\n", flush=True)
            table = f"{name}-{precision}" if name in BY_PRECISION else name
            docs_tables.write_table("performance.md", table, rows)
