"""The runs behind docs/results.md. Each is kept in the cache folder, so the work can resume."""

import sys
import time
from functools import lru_cache

import other_tools
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, storage
from ukx_core.evaluation.evaluator import Evaluator, score_predictions
from ukx_core.files.records import Record, parse_gold
from ukx_core.system.paths import cache_dir

FOLDER = cache_dir() / "benchmark-runs"
# Each would take ten minutes or more of one core on all full papers.
LIMITS = {
    (data, system): 20
    for data in ("semeval2010", "nguyen2007")
    for system in ("samrank", "keybert-phrases")
} | {("citeulike", "embedrank"): 20}
FIRST = {"papyrus": 300, "www": 300}
"""Every system gets only these documents of the larger test splits."""


@lru_cache(maxsize=1)
def _evaluator(data, limit):
    return Evaluator(datasets.load(data).first(limit), Models.choose())


def run(data, system, **changes):
    """A ranker with the dataset's preset, or another tool, on the test split."""
    name = "-".join([data, system, *(f"{key}={value}" for key, value in changes.items())])
    path = FOLDER / f"{name}.json"
    if not path.exists():
        began, evaluator = (
            time.monotonic(),
            _evaluator(data, LIMITS.get((data, system), FIRST.get(data))),
        )
        if system in other_tools.TOOLS:
            records = evaluator.dataset.records
            found = other_tools.TOOLS[system](**changes)([record.text for record in records])
            listed = [Record(r.id, gold=parse_gold(f)) for r, f in zip(records, found, strict=True)]
            made = score_predictions(evaluator.dataset, system, listed, "standard")
        else:
            made = evaluator.run(Settings.parse(system, datasets.BENCHMARKS[data].preset, changes))
        for failure in made.summary["failures"]:
            print(f"{name} scores zero on {failure}", file=sys.stderr)
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_text(storage.run_to_json(made))
        seconds = time.monotonic() - began
        print(f"{name}: {made.summary['f1']} in {seconds:.0f} s", file=sys.stderr, flush=True)
    return storage.open_run(path)
