"""`ukx extract` on ten times the documents: its peak memory and its rate."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from speed.common import empty_cache, timed
from ukx_core.evaluation import datasets

WORDS = 150
COUNTS = (100, 1000)
# A forked child starts with its parent's peak, so the command runs under a small process.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def peak_gigabytes(*arguments):
    command = [sys.executable, "-m", "ukx_core", *arguments]
    with empty_cache():
        printed = subprocess.check_output([sys.executable, "-c", PEAK, *command], env=os.environ)
    return int(printed.splitlines()[-1]) * 1024 / 1e9


def rows():
    """Passages of papers stand in for abstracts, of which there are too few distinct ones."""
    words = " ".join(document.text for document in datasets.load("nguyen2007").documents).split()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "passages.jsonl"
        for count in COUNTS:
            texts = (" ".join(words[n * WORDS : (n + 1) * WORDS]) for n in range(count))
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
            seconds, gigabytes = timed(peak_gigabytes, "extract", str(path), "--format=jsonl")
            yield {
                "passages": f"{count:,}",
                "seconds": f"{seconds:.0f}",
                "a second": f"{count / seconds:.1f}",
                "peak GB": gigabytes,
            }
