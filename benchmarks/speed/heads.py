"""What AGRank's map of layers and heads costs, beside one plain run."""

import json
import subprocess
import sys
from pathlib import Path
from unittest import mock

import ukx_core
from speed.common import WARM_UP, abstracts, empty_cache, gigabytes, spelled, timed
from ukx_core.encoding.encoder import Encoder


def rows():
    """Each runs in a process of its own, so that its peak memory is known."""
    for work in ("one run", "the map"):
        with empty_cache():
            command = [sys.executable, "-m", "speed.heads", work]
            yield json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[1]))


def _measure(work):
    documents, twelve, read = abstracts().first(100).documents, list(range(1, 13)), []
    ukx_core.extract(WARM_UP, "agrank")
    forward = Encoder._forward

    def counted(encoder, windows, *others):
        read.append(len(windows))
        return forward(encoder, windows, *others)

    with mock.patch.object(Encoder, "_forward", counted):
        if work == "the map":
            seconds, _ = timed(ukx_core.sweep, documents, "agrank", layer=twelve, heads=twelve)
        else:
            seconds, _ = timed(ukx_core.evaluate, documents, "agrank")
    peak = gigabytes("VmHWM")
    return {"`agrank`": work, "windows read": sum(read), "time": spelled(seconds), "peak GB": peak}


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1])))
