"""From the start of a process to its first keyphrases, with the models on disk."""

import os
import statistics
import subprocess
import sys
import time

from speed.common import empty_cache, spelled
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL

SENTENCE = b"Solar panels lose power when dust covers the glass."
RUNS = 5
COMMANDS = {
    "`ukx extract`": ["-m", "ukx_core", "extract", "-"],
    "KeyBERT": [
        "-c",
        f"import keybert; model = keybert.KeyBERT({DEFAULT_SENTENCE_MODEL!r}); "
        "print(model.extract_keywords(input()), flush=True)",
    ],
}


def _seconds(arguments):
    """Offline, because KeyBERT would otherwise ask the hub for news of its model."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with empty_cache():
        began, variables = time.perf_counter(), os.environ | {"HF_HUB_OFFLINE": "1"}
        with subprocess.Popen([sys.executable, *arguments], env=variables, **pipes) as process:
            process.stdin.write(SENTENCE)
            process.stdin.close()
            next(line for line in process.stdout if b"panels" in line)
            return time.perf_counter() - began


def rows():
    turns = [[_seconds(arguments) for arguments in COMMANDS.values()] for _ in range(RUNS)]
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    times = dict(zip(COMMANDS, map(spelled, (ours, theirs)), strict=True))
    yield times | {"share": f"{ours / theirs:.2f}"}
