"""Check the encoder's GPU path, and time it.

    python benchmarks/gpu_check.py [FOLDER] [--device cuda] [--precision fp16] [--pieces N]

It needs torch, NumPy and transformers, but no tagger and no network. Without a model's FOLDER it
builds a BERT-base with random weights. With `--device cpu` the GPU's code runs on the processor.
The exit status is 1 if a check fails.
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import numpy as np
import torch
import transformers
from torch.utils._python_dispatch import TorchDispatchMode

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # ukx need not be installed.

import docs_tables
from ukx_core.encoding import networks, readouts
from ukx_core.encoding.batch import ON_GPU
from ukx_core.encoding.device import DTYPES, choose_device, is_out_of_memory
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.windows import Window

LEAST_COSINE, MOST_LENGTH_ERROR, MOST_OPERATIONS = 0.999, 0.02, 1000
WORKLOADS = {
    "phrases (`fusion`)": (4, readouts.SentenceVector()),
    "sentences (`agrank`)": (22, readouts.WordAttention()),
    "abstracts (`joint`)": (150, readouts.WordVectors()),
}
"""The median number of pieces in each ranker's windows, and its readout."""


def save_random_bert(folder):
    torch.manual_seed(0)
    # With the default of 0.02, attention would be so even that a wrong one could pass.
    config = transformers.BertConfig(initializer_range=0.04)
    transformers.BertModel(config).save_pretrained(folder)
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "."]
    words = [f"word{number}" for number in range(config.vocab_size - len(special))]
    (Path(folder) / "vocab.txt").write_text("\n".join(special + words) + "\n")


def random_windows(encoder, median, pieces):
    """Return distinct windows of about so many pieces in all, with lengths as in real texts."""
    random, windows = np.random.default_rng(median), {}
    vocabulary = encoder._checkpoint.vocabulary_size
    while pieces > 0:
        size = int(np.clip(random.lognormal(np.log(median), 0.5), 1, encoder.capacity))
        ids = random.integers(vocabulary // 10, vocabulary, size)
        word_starts = np.flatnonzero(random.random(size - 1) < 0.8) + 1
        windows[Window(tuple(tuple(word.tolist()) for word in np.split(ids, word_starts)))] = None
        pieces -= size + 2
    return sorted(windows, key=lambda window: window.size)


def read(encoder, windows, readout):
    found = {}
    for readings in encoder.run(windows, readout):
        found |= readings
    return [found[window] for window in windows]


def every_readout():
    by_layer = (readouts.AttentionByHead(1), readouts.WordSum(2))
    return {
        "word vectors": readouts.WordVectors(),
        "a layer's vectors": readouts.WordVectors(1),
        "attention": readouts.WordAttention(),
        "attention by head": readouts.PieceAttention(),
        "word sum": readouts.WordSum(),
        "maximum": readouts.PieceMax(),
        "head scores": readouts.HeadScores(2),
        "sentence": readouts.SentenceVector(),
        "two layers in one pass": readouts.Several(readouts=by_layer),
    }


def differences(ours, expected):
    """Return the least cosine and the largest relative error of length, over windows and arrays."""
    cosines, errors = [], []
    for own, right in zip(ours, expected, strict=True):
        for name in right:
            a, b = (each[name].astype(np.float64).ravel() for each in (own, right))
            cosines.append(a @ b / np.linalg.norm(a) / np.linalg.norm(b))
            errors.append(abs(np.linalg.norm(a) / np.linalg.norm(b) - 1))
    return np.min(cosines), np.max(errors)


def agreement(encoder, reference):
    """Compare a batch of mixed lengths with fp32 on the processor, where nothing is padded."""
    windows = [
        window
        for median, pieces in ((2, 40), (22, 100), (150, 200), (2000, 1))
        for window in random_windows(encoder, median, pieces)
    ]
    for name, readout in every_readout().items():
        cosine, error = differences(*(read(e, windows, readout) for e in (encoder, reference)))
        yield {
            "readout": name,
            "least cosine": f"{cosine:.6f}",
            "error of length": f"{error:.2%}",
            "passes": cosine > LEAST_COSINE and error < MOST_LENGTH_ERROR,
        }


class Counter(TorchDispatchMode):
    """Counts tensor operations, views included, and the copies between the host and the device."""

    operations = to_device = to_host = 0

    def __torch_dispatch__(self, operation, types, arguments=(), options=None):
        self.operations += 1
        options = options or {}
        source = arguments[0] if arguments else None
        named = [each for each in (*arguments, *options.values()) if isinstance(each, torch.device)]
        if isinstance(source, torch.Tensor) and named and named[0].type != source.device.type:
            self.to_device += source.is_cpu
            self.to_host += not source.is_cpu
            if source.is_meta:  # It has no values to copy.
                return torch.ones(source.shape, dtype=source.dtype)
        return operation(*arguments, **options)


def operations(folder):
    """Count on torch's `meta` device, which computes nothing, so a full batch is quick anywhere."""
    encoder = Encoder(folder, "cpu", "fp16")
    encoder.device, encoder.batching = torch.device("meta"), ON_GPU
    encoder.network()
    for name, (median, readout) in WORKLOADS.items():
        counts = []
        for pieces in (ON_GPU.pieces // 10, ON_GPU.pieces - encoder.capacity):
            windows = random_windows(encoder, median, pieces)
            with Counter() as counter:
                read(encoder, windows, readout)
            counts.append((len(windows), counter.operations, counter.to_device, counter.to_host))
        few, many = counts
        yield {
            "a batch of": name,
            **{
                title: f"{few[at]:,} or {many[at]:,}" if few[at] != many[at] else few[at]
                for at, title in enumerate(("windows", "operations", "copies in", "copies out"))
            },
            "passes": few[1:] == many[1:] and many[1] < MOST_OPERATIONS,
        }


@contextmanager
def little_memory(device, spare_bytes):
    """Limit this process's own allocator. The card's settings stay as they are."""
    torch.cuda.empty_cache()
    total = torch.cuda.get_device_properties(device).total_memory
    allowed = torch.cuda.memory_reserved(device) + spare_bytes
    torch.cuda.set_per_process_memory_fraction(min(allowed / total, 1.0), device.index)
    try:
        yield
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0, device.index)


def out_of_memory(encoder):
    """Read with a third of the memory that a batch needs, and then with all of it again."""
    median, readout = WORKLOADS["abstracts (`joint`)"]
    windows = random_windows(encoder, median, 2 * ON_GPU.pieces)
    forward, sizes, errors = encoder._forward, [], []

    def recorded(batch, *arguments):
        try:
            pending = forward(batch, *arguments)
        except RuntimeError as error:
            errors.append(is_out_of_memory(error))
            raise
        sizes.append(sum(window.size + 2 for window in batch))
        return pending

    torch.cuda.reset_peak_memory_stats(encoder.device)
    expected = read(encoder, windows, readout)
    peak = torch.cuda.max_memory_allocated(encoder.device)
    spare = (peak - torch.cuda.memory_allocated(encoder.device)) // 3
    with mock.patch.object(encoder, "_forward", recorded):
        with little_memory(encoder.device, spare):
            cosine, _ = differences(read(encoder, windows, readout), expected)
        cramped = max(sizes)
        read(encoder, windows, readout)
    has_grown_back = max(sizes) >= ON_GPU.pieces - encoder.capacity - 2
    yield {
        "out-of-memory errors": len(errors),
        "largest batch then": cramped,
        "largest batch afterwards": max(sizes),
        "passes": bool(errors) and cosine > LEAST_COSINE and has_grown_back,
    }


def padded_transformers(model, ends, windows, readout, batch_size):
    """Read as most programs do: sorted by length, in padded batches, with the same readout."""
    model.set_attn_implementation("eager" if readout.needs_attention else "sdpa")
    found = []
    for start in range(0, len(windows), batch_size):
        batch = windows[start : start + batch_size]
        ids = np.zeros((len(batch), batch[-1].size + 2), np.int64)
        numbers = np.full_like(ids, -1)
        for row, window in enumerate(batch):
            pieces = [piece for word in window.words for piece in word]
            ids[row, : window.size + 2] = [ends[0], *pieces, ends[1]]
            own = [number for number, word in enumerate(window.words) for _ in word]
            numbers[row, 1 : window.size + 1] = own
        lengths = torch.tensor([[window.size + 2] for window in batch], device=model.device)
        places = torch.arange(ids.shape[1], device=model.device)
        with torch.inference_mode():
            output = model(
                input_ids=torch.tensor(ids, device=model.device),
                attention_mask=(places < lengths).long(),
                output_attentions=readout.needs_attention,
            )
            attention = output.attentions[-1] if readout.needs_attention else None
            hidden, numbers = output.last_hidden_state.float(), places.new_tensor(numbers)
            reduced = readout.reduce(
                readouts.LayerOutput(hidden, attention, numbers, lengths, places)
            )
            arrays = {
                name: (own.half() if name in readouts.IN_16_BITS else own).cpu().numpy()
                for name, own in reduced.items()
            }
        found += [
            {name: readouts.without_padding(name, own[row], window) for name, own in arrays.items()}
            for row, window in enumerate(batch)
        ]
    return found


def seconds(work, *arguments, repeats):
    """Return the median time after one run that warms up. `work` must wait for the device."""
    times = []
    for _ in range(repeats + 1):
        began = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - began)
    return statistics.median(times[1:])


def product_flops(encoder, config, rows):
    """Time the device's matrix product at the model's widest shape."""
    options = {"device": encoder.device, "dtype": DTYPES[encoder.precision]}
    left = torch.randn(rows, config.hidden_size, **options)
    right = torch.randn(4 * config.hidden_size, config.hidden_size, **options)
    linear = networks._linear(right, torch.zeros(len(right), **options))

    def products():
        for _ in range(20):
            product = linear(left)
        product[0, 0].item()

    return 20 * 2 * rows * right.numel() / seconds(products, repeats=3)


def speed(encoder, folder, pieces):
    is_gpu = encoder.device.type != "cpu"
    model = transformers.AutoModel.from_pretrained(folder, dtype=DTYPES[encoder.precision])
    model, repeats = model.to(encoder.device).eval(), 3 if is_gpu else 1
    width, depth = model.config.hidden_size, model.config.num_hidden_layers
    limit = product_flops(encoder, model.config, min(pieces, ON_GPU.pieces))
    for name, (median, readout) in WORKLOADS.items():
        windows = random_windows(encoder, median, pieces)
        lengths = [window.size + 2 for window in windows]
        ours = seconds(read, encoder, windows, readout, repeats=repeats)
        # The rival gets the best of these batch sizes.
        sizes = {32, 128, max(pieces // median // 8, 1)} if is_gpu else {32}
        arguments = model, encoder._tokenizer.ends, windows, readout
        theirs = min(seconds(padded_transformers, *arguments, n, repeats=repeats) for n in sizes)
        work = depth * sum(24 * n * width**2 + 4 * n**2 * width for n in lengths)
        yield {
            "windows": name,
            "pieces a second": f"{sum(lengths) / ours:,.0f}",
            "padded transformers": f"{sum(lengths) / theirs:,.0f}",
            "speed": f"{theirs / ours:.2f}×",
            "at the matrix product's rate": f"{sum(lengths) * limit / work:,.0f}",
            **({"passes": ours <= theirs} if is_gpu else {}),
        }


def check(folder, device, precision, pieces):
    encoder, reference = Encoder(folder, device, precision), Encoder(folder, "cpu", "fp32")
    encoder.batching = ON_GPU
    name = torch.cuda.get_device_name(encoder.device) if encoder.device.type == "cuda" else device
    print(f"{name}, {encoder.precision}, torch {torch.__version__}\n", flush=True)
    tables = [agreement(encoder, reference), speed(encoder, folder, pieces)]
    if encoder._checkpoint._is_bert:  # Other architectures run transformers' own operations.
        tables.append(operations(folder))
    if encoder.device.type == "cuda":
        tables.append(out_of_memory(encoder))
    else:
        print("Only on CUDA can memory be made to run out, so that is not checked.\n")
    results = []
    for rows in map(list, tables):
        print(docs_tables.markdown(rows), end="\n\n", flush=True)
        results += [row.get("passes", True) for row in rows]
    if encoder.notice:
        print(encoder.notice)
    return all(results)


def main(arguments):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, help="a model's folder")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--precision", help="fp16 on a GPU and fp32 on a processor, by default")
    parser.add_argument("--pieces", type=int, help="how many to time for each kind of window")
    options = parser.parse_args(arguments)
    if options.folder and not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    device = choose_device(options.device)
    precision = options.precision or ("fp32" if device.type == "cpu" else "fp16")
    pieces = options.pieces or {"cpu": 2000, "mps": 20_000, "cuda": 150_000}[device.type]
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with tempfile.TemporaryDirectory() as scratch:
        if not options.folder:
            save_random_bert(scratch)
        has_passed = check(str(options.folder or scratch), str(device), precision, pieces)
    print("All checks pass." if has_passed else "A check has failed.")
    return 0 if has_passed else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
