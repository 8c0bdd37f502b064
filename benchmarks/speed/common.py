"""The texts, and the conditions under which they are timed."""

import os
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest import mock

from ukx_core.evaluation import dataset_files, datasets
from ukx_core.text import spacy_model
from ukx_core.text.languages.english import ENGLISH

WARM_UP = "A first text loads the models. Line-end hy-\nphens load the word list."


def abstracts():
    return datasets.load("inspec")


def papers():
    return datasets.load("nguyen2007").first(10)


def median_paper():
    return sorted(papers().documents, key=lambda document: len(document.text))[5].text


def warm_up_data():
    first = abstracts().first(2)
    return replace(first, documents=tuple(replace(r, text=WARM_UP) for r in first.documents))


@contextmanager
def empty_cache():
    kept = {
        "UKX_SPACY_MODEL": str(spacy_model.locate(ENGLISH)),
        "UKX_DATA_DIR": str(dataset_files.data_dir()),
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, kept, UKX_CACHE_DIR=folder),
    ):
        yield


def timed(work, *arguments, **options):
    began = time.perf_counter()
    made = work(*arguments, **options)
    return time.perf_counter() - began, made


def spelled(seconds):
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms"


def gigabytes(field, process="self"):
    """Read a process's memory on Linux. `VmHWM` is its own peak; `ru_maxrss` has its parent's."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e9
