"""Time one system in its own process: warm models, an empty cache, one text a call, one thread.

It reports processor time, which other work on the machine disturbs far less than the clock.
"""

import json
import os
import platform
import subprocess
import sys
import time

import other_tools
import ukx_core
from measure import kept_at
from speed.common import WARM_UP, empty_cache, gigabytes
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets

ABSTRACTS = 20
PAPER_WORDS = 5000


def _texts(workload):
    """Dev texts. Ten times the paper is different papers, because a repeat would be cached."""
    if workload == "abstracts":
        return [document.text for document in datasets.load("inspec", "dev").documents[:ABSTRACTS]]
    papers = [document.text for document in datasets.load("semeval2010", "dev").documents]
    ten = sorted(papers, key=lambda text: abs(len(text.split()) - PAPER_WORDS))[:10]
    joined = "\n\n".join(ten)
    endless = " ".join(word for word in joined.lower().split() if word.isalpha())
    return {
        "paper": ten[:1],
        "ten papers apart": ten,
        "ten papers": [joined],
        "endless sentence": [endless],
    }[workload]


def measure(system, workload):
    """Seconds a text, the words in one, and the process's peak memory in GB."""
    settings = None if system in other_tools.TOOLS else Settings(system)
    path = kept_at(system, settings, "en", workload, platform.uname(), os.cpu_count())
    if not path.exists():
        one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        with empty_cache():
            command = [sys.executable, __file__, system, workload]
            printed = subprocess.check_output(command, env=os.environ | one_thread)
        path.write_bytes(printed.splitlines()[-1])
    return json.loads(path.read_bytes())


def _run(system, workload):
    texts = _texts(workload)
    tool = other_tools.TOOLS[system]() if system in other_tools.TOOLS else None

    def extract(text):
        return tool([text]) if tool else ukx_core.extract(text, system)

    extract(WARM_UP)
    began = time.process_time()
    for text in texts:
        extract(text)
    return {
        "seconds": (time.process_time() - began) / len(texts),
        "words": sum(len(text.split()) for text in texts) // len(texts),
        "gigabytes": gigabytes("VmHWM"),
    }


if __name__ == "__main__":
    print(json.dumps(_run(*sys.argv[1:])))
