"""What ten times the input costs, for inputs made to be slow.

python benchmarks/growth_table.py

It fails if a case takes more than 15 times as long. Times are processor time, with loaded models,
an empty cache and, as always under timeit, no garbage collection.
"""

import os

# Before the libraries read them: the spinning of their idle threads would count as processor time.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import statistics
import sys
import time
import timeit
from contextlib import contextmanager

import docs_tables
from growth import readers, text
from speed.common import empty_cache
from ukx_core.text import spacy_model
from ukx_core.text.languages import LANGUAGES

HIGHEST_RATIO = 15
# A short call is repeated and its best time counts, because one measurement of it is mostly noise.
ENOUGH_SECONDS, MOST_REPEATS = 0.3, 5


@contextmanager
def no_cache_hits():
    """Use an empty cache, and the taggers that the usual one holds."""
    taggers = [str(spacy_model.locate(LANGUAGES[code])) for code in ("en", "zh")]
    with empty_cache():
        os.environ["UKX_SPACY_MODEL"] = os.pathsep.join(taggers)
        yield


def seconds(prepare, size):
    times = []
    while sum(times) < ENOUGH_SECONDS and len(times) < MOST_REPEATS:
        call = prepare(size)
        with no_cache_hits():
            times.append(timeit.timeit(call, timer=time.process_time, number=1))
    return min(times)


def ratio(description, prepare, size):
    with no_cache_hits():
        prepare(max(size // 10, 1))()  # This loads the models and libraries that the case needs.
    small, large = seconds(prepare, size), seconds(prepare, 10 * size)
    print(f"{description}\t{size:,}\t{small:.3f}\t{large:.3f}\t{large / small:.2f}", flush=True)
    return large / small


def summary(kind, ratios):
    steepest = max(ratios, key=ratios.get)
    return {
        "input": kind,
        "cases": len(ratios),
        "median ratio": statistics.median(ratios.values()),
        "highest": ratios[steepest],
        "its case": f"`{steepest}`",
    }


def main():
    print("case\tsize\tseconds\tat ten times the size\tratio")
    rows = [
        summary(kind, {name: ratio(name, *case) for name, case in cases.items()})
        for kind, cases in (("texts", text.CASES), ("files", readers.CASES))
    ]
    print(docs_tables.markdown(rows))
    if any(row["highest"] > HIGHEST_RATIO for row in rows):
        sys.exit(f"A case takes more than {HIGHEST_RATIO} times as long.")


if __name__ == "__main__":
    main()
