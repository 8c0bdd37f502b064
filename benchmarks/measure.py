"""The runs behind docs/results.md. Each is kept under its signature, so the work can resume."""

import sys
import time
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import other_tools
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, scoring, signature, storage
from ukx_core.evaluation.evaluator import Evaluator, score_predictions
from ukx_core.system.paths import cache_dir
from ukx_core.system.source_hash import digest
from ukx_core.text import spacy_model
from ukx_core.text.languages import LANGUAGES
from ukx_core.text.listed_phrases import phrases_in
from ukx_core.text.tagger import tagger_name

DATA = ("inspec", "semeval2017", "duc2001", "semeval2010", "nguyen2007")
FOLDER = cache_dir() / "benchmark-runs"
# Each would take ten minutes or more of one core on all full papers.
LIMITS = {
    (data, system): 20
    for data in ("semeval2010", "nguyen2007")
    for system in ("samrank", "keygames", "attentionrank", "keybert", "keybert-phrases")
} | {("citeulike", "embedrank"): 20}
FIRST = {"papyrus": 300, "www": 300}
"""Every system gets only these documents of the larger test splits."""

_dataset = cache(datasets.load)


@lru_cache(maxsize=1)
def _evaluator(data, split, limit):
    return Evaluator(_dataset(data, split).first(limit), Models.choose())


def kept_at(system, settings, language, *inputs):
    """A file that is named by all that is known of a signature before the work is done."""
    own = LANGUAGES[language]
    if settings:
        roles = settings.roles(own.is_english)
        known = signature.of_ranker(settings, {r: Models.choose().facts(r) for r in roles})
    else:
        code = digest(Path(other_tools.__file__).read_bytes())
        known = replace(signature.of_scoring(), predictions=f"{code},{other_tools.versions()}")
    tagger = tagger_name(replace(own, folder=spacy_model.locate(own)))
    key = ascii((replace(known, ranker=system, tagger=tagger), settings, inputs))
    FOLDER.mkdir(parents=True, exist_ok=True)
    return FOLDER / f"{system}-{digest(key.encode())}.json"


def run(data, system, *, split="test", limit=None, **changes):
    """A ranker with the dataset's preset, or another tool."""
    limit = limit or LIMITS.get((data, system), FIRST.get(data))
    dataset = _dataset(data, split).first(limit)
    benchmark, is_ours = dataset.benchmark, system not in other_tools.TOOLS
    settings = Settings.parse(system, benchmark.preset, changes) if is_ours else None
    path = kept_at(system, settings, benchmark.language, data, dataset.fingerprint, changes)
    if not path.exists():
        began = time.monotonic()
        if is_ours:
            made = _evaluator(data, split, limit).run(settings)
        else:
            documents = dataset.documents
            found = other_tools.TOOLS[system](**changes)([document.text for document in documents])
            listed = {
                str(d.id): tuple(phrases_in(f)) for d, f in zip(documents, found, strict=True)
            }
            made = score_predictions(dataset, system, listed, "standard")
        name = f"{made.data.title}#{made.data.size} {system} {changes or ''}"
        for document, failure in made.failures:
            print(f"{name} scores zero on {document}: {failure}", file=sys.stderr)
        path.write_text(storage.run_to_json(made))
        seconds = time.monotonic() - began
        print(f"{name}: {made.metrics.f1} in {seconds:.0f} s", file=sys.stderr, flush=True)
    return _opened(path)


_opened = cache(storage.open_run)


def f1(made, protocol="standard", first=None):
    """At 5, 10 and 15."""
    tallies = replace(made, protocol=protocol, outcomes=made.outcomes[:first]).tallies
    return scoring.measure(tallies, protocol).f1.round(2).tolist()


def triple(scores):
    return " / ".join(f"{score:.2f}" for score in scores)
