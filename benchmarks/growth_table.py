"""What ten times the input costs, for inputs made to be slow. Writes the table in docs/limits.md.

python benchmarks/growth_table.py

It fails if a case takes more than 15 times as long. Times are processor time, with loaded models,
an empty cache and, as always under timeit, no garbage collection.
"""

import os

# Before the libraries read them: the spinning of their idle threads would count as processor time.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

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


def row(description, prepare, size):
    with no_cache_hits():
        prepare(max(size // 10, 1))()  # This loads the models and libraries that the case needs.
    small, large = seconds(prepare, size), seconds(prepare, 10 * size)
    return {
        "input": description.replace("\\", "\\\\").replace("<", "&lt;").replace("|", "\\|"),
        "size": f"{size:,}",
        "seconds": f"{small:.3f}",
        "at ten times the size": f"{large:.3f}",
        "ratio": round(large / small, 2),
    }


def main():
    rows = []
    for description, (prepare, size) in (text.CASES | readers.CASES).items():
        rows.append(row(description, prepare, size))
        print(*rows[-1].values(), sep="\t", flush=True)
    docs_tables.write_table("limits.md", "growth", rows)
    if too_steep := [each["input"] for each in rows if each["ratio"] > HIGHEST_RATIO]:
        sys.exit(f"More than {HIGHEST_RATIO} times as long: {'; '.join(too_steep)}")


if __name__ == "__main__":
    main()
