"""Ranking beside the last release, with a model that costs nothing and with the real one.

Run as a script, it times one ranker with whichever `ukx_core` comes first on the path.
"""

import io
import json
import operator
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import numpy as np

import ukx_core
from speed.common import WARM_UP, abstracts, empty_cache, timed
from ukx_core.encoding.encoder import Encoder

RELEASE = "368a67b"
ROOT = Path(__file__).resolve().parents[2]
_VALUES = np.random.default_rng(0).random((1024, 768), np.float32)
_HALVES = _VALUES.astype(np.float16)


def free_reading(window, readout):
    """Return arrays of the real sizes, so that the cache and the rankers have their real work."""
    words, row = len(window.words), window.words[0][0] % 500
    match type(readout).__name__:
        case "WordVectors":
            return {"words": _HALVES[row : row + words], "cls": _HALVES[row]}
        case "WordAttention":
            attention = _VALUES[row : row + words, :words].copy()
            words = _HALVES[row : row + words]
            return {"words": words, "attention": attention, "received": attention[0]}
        case "WordSum":
            return {"vector": _VALUES[row]}
    return {"vector": _VALUES[row, :384]}


def free_forward(encoder, batch, readout, in_fp32=False):
    readings = [free_reading(window, readout) for window in batch]
    is_release = not hasattr(encoder, "batching")
    return readings if is_release else zip(batch, readings, strict=True)


def serve(ranker, model):
    """Rank each list of texts that comes in, and print the seconds and the top tens."""
    forward = free_forward if model == "free" else Encoder._forward
    with mock.patch.object(Encoder, "_forward", forward), empty_cache():
        ukx_core.extract(WARM_UP, ranker)
        print(ukx_core.__file__, flush=True)
        for line in sys.stdin:
            seconds, found = timed(ukx_core.extract_many, json.loads(line), ranker)
            print(json.dumps([seconds, [[each.text for each in own] for own in found]]), flush=True)


@contextmanager
def ranking_in(tree, ranker, model):
    """Yield a function that ranks texts in a new process, which knows no word yet."""
    path = os.pathsep.join([str(tree), str(ROOT / "benchmarks")])
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "speed.host", ranker, model],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": path},
    ) as process:
        assert Path(process.stdout.readline()).is_relative_to(tree)

        def rank(texts):
            print(json.dumps(texts), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield rank


def beside_the_release(ranker, model, count, turn, rounds):
    """The two take short turns, because a shared processor's speed drifts."""
    texts = [document.text for document in abstracts().first(count).documents]
    now = before = same = 0
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(release, filter="data")
        for _ in range(rounds):
            with ranking_in(ROOT, ranker, model) as new, ranking_in(release, ranker, model) as old:
                for start in range(0, count, turn):
                    part = texts[start : start + turn]
                    (ours, our_tops), (theirs, their_tops) = new(part), old(part)
                    now, before = now + ours, before + theirs
                    same += sum(map(operator.eq, our_tops, their_tops))
    return {
        "ranker": f"`{ranker}`",
        "abstracts a second": f"{rounds * count / now:.1f}",
        f"at `{RELEASE}`": f"{rounds * count / before:.1f}",
        "share of the time": now / before,
    } | ({} if model == "free" else {"same top ten": f"{same // rounds} of {count}"})


def with_a_free_model():
    for ranker in ("fusion", "joint", "agrank"):
        yield beside_the_release(ranker, "free", count=500, turn=50, rounds=3)


def with_the_real_model():
    for ranker in ("fusion", "joint", "agrank", "embedrank", "samrank"):
        yield beside_the_release(ranker, "real", count=100, turn=5, rounds=1)


if __name__ == "__main__":
    serve(*sys.argv[1:])
