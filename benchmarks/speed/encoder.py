"""The default encoder against a plain one, and against the machine's own limit."""

import sys
from contextlib import contextmanager
from unittest import mock

import torch

from speed.common import abstracts, empty_cache, spelled, timed, warm_up_data
from ukx_core.encoding import networks
from ukx_core.encoding.batch import ON_CPU
from ukx_core.encoding.catalog import DEFAULT_MODEL
from ukx_core.encoding.device import DTYPES
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import Models
from ukx_core.encoding.readouts import WordAttention, WordVectors
from ukx_core.engine.settings import Settings
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.text.tagger import tag

WIDTH, LAYERS = 768, 12


def plain_encoder(device):
    """transformers' own forward pass in fp32, one sequence a call."""
    encoder = Encoder(DEFAULT_MODEL, device, "fp32")
    encoder._network = encoder._checkpoint.library_network(encoder.device, torch.float32)
    encoder.batching = ON_CPU._replace(pieces=1)
    return encoder


@contextmanager
def using(encoder):
    with mock.patch.object(Models, "encoder", lambda *_: encoder), empty_cache():
        yield


def against_plain():
    encoders = Encoder(DEFAULT_MODEL, "cpu", "auto"), plain_encoder("cpu")
    for data, dataset, preset, rankers in (
        ("50 abstracts", abstracts().first(50), "inspec", ["joint"]),
        ("15 abstracts", abstracts().first(15), "inspec", ["agrank"]),
    ):
        for ranker in rankers:
            seconds, f1, settings = [], [], Settings(ranker, preset)
            for encoder in encoders:
                with using(encoder):
                    Evaluator(warm_up_data(), Models.choose()).run(settings)
                    spent, run = timed(Evaluator(dataset, Models.choose()).run, settings)
                seconds.append(spent)
                f1.append(run.metrics.f1[10])
                print(data, ranker, encoder.precision, spent, f1[-1], file=sys.stderr)
            yield {
                "ranker": f"`{ranker}`, {data}",
                f"default ({encoders[0].precision})": spelled(seconds[0]),
                "plain": spelled(seconds[1]),
                "speed": f"{seconds[1] / seconds[0]:.1f}×",
                "F1@10, default": f1[0],
                "F1@10, plain": f1[1],
            }


def _workloads(encoder, count):
    documents = [tag(document.text) for document in abstracts().first(count).documents]
    sentences = [d.words[start:end] for d in documents for start, end in d.sentences]
    for name, texts, readout in (
        ("abstracts", [document.words for document in documents], WordVectors()),
        ("sentences", sentences, WordAttention()),
    ):
        yield name, list(dict.fromkeys(w for words in texts for w in encoder.split(words))), readout


def _seconds(encoder, windows, readout):
    for repeat in (windows[:8], windows):  # The first loads the model.
        with empty_cache():
            seconds, _ = timed(encoder.read, repeat, readout)
    return seconds


def _matmul_rate(dtype):
    """The best of the library's product and ours, at BERT's widest shape."""
    layer = torch.nn.Linear(WIDTH, 4 * WIDTH, dtype=dtype)
    rates = []
    with torch.inference_mode():
        for product in (layer, networks._linear(layer.weight, layer.bias)):
            for count in (256, 768):
                rows = torch.randn(count, WIDTH, dtype=dtype)
                best = min(timed(product, rows)[0] for _ in range(50))
                rates.append(2 * count * 4 * WIDTH**2 / best)
    return max(rates)


def against_matmul():
    for precision in dict.fromkeys([Encoder(DEFAULT_MODEL, "cpu", "auto").precision, "fp32"]):
        encoder = Encoder(DEFAULT_MODEL, "cpu", precision)
        peak = _matmul_rate(DTYPES[precision])
        for name, windows, readout in _workloads(encoder, 20):
            lengths = [window.size + 2 for window in windows]
            work = LAYERS * sum(24 * n * WIDTH**2 + 4 * n**2 * WIDTH for n in lengths)
            seconds = _seconds(encoder, windows, readout)
            yield {
                "BERT-base reads": f"{name}, {precision}",
                "pieces a second": f"{sum(lengths) / seconds:,.0f}",
                "GFLOPS": f"{work / seconds / 1e9:.0f}",
                "matrix product, GFLOPS": f"{peak / 1e9:.0f}",
                "share": f"{work / seconds / peak:.0%}",
            }
