"""What ten times a full paper costs each ranker.

python benchmarks/limits.py
"""

import cold
import docs_tables

# One of each kind of work.
RANKERS = ("fusion", "yake", "multipartiterank", "sifrank", "joint")


def row(ranker, workload):
    one, ten = cold.measure(ranker, "ten papers apart"), cold.measure(ranker, workload)
    return {
        "ranker": ranker,
        "text": f"{workload}, {ten['words']:,} words",
        "seconds": f"{ten['seconds']:.1f}",
        "times one paper": f"{ten['seconds'] / one['seconds']:.1f}",
        "peak GB": ten["gigabytes"],
    }


if __name__ == "__main__":
    rows = [row(ranker, "ten papers") for ranker in RANKERS]
    rows += [row(ranker, "endless sentence") for ranker in RANKERS[:2]]
    print(docs_tables.markdown(rows))
