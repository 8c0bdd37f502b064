"""Run a BERT-like model over windows of words, in batches, each window once."""

import itertools
import logging
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cached_property
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from ukx_core.encoding import hub, tokenizer, windows
from ukx_core.encoding.checkpoint import Checkpoint
from ukx_core.encoding.device import (
    DTYPES,
    choose_device,
    choose_precision,
    fallback_notice,
    is_out_of_memory,
    lock_for,
)
from ukx_core.encoding.networks import Network
from ukx_core.encoding.readouts import Readout, is_finite, not_finite_error
from ukx_core.encoding.sentence_model import SentenceModel
from ukx_core.encoding.windows import Window
from ukx_core.errors import ModelError
from ukx_core.system import cache, progress

_MAX_WINDOW = 512
_CPU_BATCH_PIECES = 768
_GPU_BATCH_PIECES = 32_768
# cuDNN's kernel is left out: it builds a plan for each shape, and most windows differ in shape.
_CUDA_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Encoder:
    def __init__(self, name: str, device: str, precision: str) -> None:
        self.name = name
        self.device = choose_device(device)
        self.precision = choose_precision(precision, self.device)
        self._folder, self.revision = hub.locate(name)
        self.notice = fallback_notice(device, self.device)
        self._lock = lock_for(self.device)
        on_cpu = self.device.type == "cpu"
        self._batch_pieces = _CPU_BATCH_PIECES if on_cpu else _GPU_BATCH_PIECES
        self._checkpoint = Checkpoint(name, self._folder)
        self._tokenizer = tokenizer.load(name, self._folder)
        self._network: Network | None = None
        self._fp32_network: Network | None = None
        self._positions = min(_MAX_WINDOW, self._checkpoint.positions)
        self.capacity = min(self._positions, self._tokenizer.max_length) - 2

    @property
    def mask(self) -> int:
        if self._tokenizer.mask is None:
            raise ModelError(f"The model {self.name} has no [MASK] piece.")
        return self._tokenizer.mask

    @cached_property
    def sentence_model(self) -> SentenceModel:
        """Load how this model embeds whole texts. Rankers that read only words never need it."""
        return SentenceModel(self.name, self._folder, self._tokenizer, self._positions)

    def split(self, words: Sequence[str], *, equal: bool = False) -> list[Window]:
        found, unknown = map(self._tokenizer.word, words), (self._tokenizer.unknown,)
        pieces = [own if 0 < len(own) <= self.capacity else unknown for own in found]
        return windows.split(pieces, self.capacity, equal=equal)

    def piece_names(self, window: Window) -> list[list[str]]:
        return [list(map(self._tokenizer.name, word)) for word in window.words]

    def read(self, wanted: Sequence[Window], readout: Readout) -> list[cache.Arrays]:
        """Return each window's readout, from the cache if it is there. Every value is finite."""
        if (readout.layer or 0) > (depth := self._checkpoint.depth):
            raise ModelError(f"The model {self.name} has {depth} layers, not {readout.layer}.")
        identity = (self.revision, self.precision, self._tokenizer.ends, repr(readout))
        keys = {window: cache.key(*identity, window.words) for window in wanted}
        cached = cache.load(list(keys.values()))
        known = {key: arrays for key, arrays in cached.items() if is_finite(arrays)}
        missing = (window for window, key in keys.items() if key not in known)
        waiting = deque(sorted(missing, key=lambda window: window.size))
        done, total = 0, sum(window.size for window in waiting)
        while waiting:
            progress.report(f"Reading with {self.name}", done, total)
            readings = self._read_next_batch(waiting, readout)
            batch = [waiting.popleft() for _ in readings]
            fresh = {keys[window]: each for window, each in zip(batch, readings, strict=True)}
            cache.save(fresh)
            known.update(fresh)
            done += sum(window.size for window in batch)
        return [known[keys[window]] for window in wanted]

    def network(self) -> Network:
        """Load the weights now. Otherwise they load on first use, as a cached text needs none."""
        with self._lock:
            return self._loaded_network(in_fp32=False)

    def _loaded_network(self, *, in_fp32: bool) -> Network:
        if in_fp32 and self.precision != "fp32":
            if self._fp32_network is None:
                self._fp32_network = self._checkpoint.network(self.device, torch.float32)
                notice = f"Where {self.name} overflows in {self.precision}, it is run in fp32."
                logging.getLogger(__name__).warning("%s", notice)
                self.notice = f"{self.notice} {notice}".strip()
            return self._fp32_network
        if self._network is None:
            self._network = self._checkpoint.network(self.device, DTYPES[self.precision])
        return self._network

    def _read_next_batch(self, waiting: Iterable[Window], readout: Readout) -> list[cache.Arrays]:
        """Read a batch of the first waiting windows, and halve it while memory runs out."""
        batch = _first_batch(waiting, self._batch_pieces)
        while True:
            try:
                return self._read_with_fp32_fallback(batch, readout)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if len(batch) == 1:
                    raise ModelError(
                        f"The device {self.device} has too little free memory for {self.name}. "
                        "Free some, or use the device cpu."
                    ) from error
                self._batch_pieces = sum(window.size + 2 for window in batch) // 2
                batch = _first_batch(batch, self._batch_pieces)

    def _read_with_fp32_fallback(self, batch: list[Window], readout: Readout) -> list[cache.Arrays]:
        """Reread only the windows that overflow, so that no result depends on its batch."""
        readings = dict(zip(batch, self._forward(batch, readout), strict=True))
        if overflowed := [window for window in batch if not is_finite(readings[window])]:
            again = self._forward(overflowed, readout, True)
            if not all(map(is_finite, again)):
                raise not_finite_error(self.name)
            readings.update(zip(overflowed, again, strict=True))
        return [readings[window] for window in batch]

    def _forward(
        self, batch: list[Window], readout: Readout, in_fp32: bool = False
    ) -> list[cache.Arrays]:
        """Run one batch. With `in_fp32` the arrays keep 32 bits too, as 16 may not fit them."""
        first, last = self._tokenizer.ends
        sequences = [(first, *itertools.chain(*window.words), last) for window in batch]
        if max(map(max, sequences)) >= self._checkpoint.vocabulary_size:
            raise ModelError(f"The tokenizer of {self.name} has pieces that its weights lack.")
        kernels = sdpa_kernel(_CUDA_KERNELS) if self.device.type == "cuda" else nullcontext()
        with self._lock, torch.inference_mode(), kernels:
            network = self._loaded_network(in_fp32=in_fp32)
            reduced = [
                readout.reduce(hidden.float(), attention, window)
                for window, (hidden, attention) in zip(
                    batch, network(sequences, readout), strict=True
                )
            ]
            arrays = _to_host(reduced, () if in_fp32 else readout.in_16_bits)
            if self.device.type == "mps":  # It keeps memory for every shape that it has met.
                torch.mps.empty_cache()
            return arrays


def _first_batch(waiting: Iterable[Window], pieces: int) -> list[Window]:
    batch: list[Window] = []
    for window in waiting:
        pieces -= window.size + 2
        if batch and pieces < 0:
            break
        batch.append(window)
    return batch


def _to_host(reduced: list[dict[str, Any]], in_16_bits: tuple[str, ...]) -> list[cache.Arrays]:
    """Turn tensors into arrays, with one copy for each name, as a GPU waits for every copy."""
    arrays: list[cache.Arrays] = [{} for _ in reduced]
    for name in reduced[0]:
        tensors = [each[name] for each in reduced]
        flat = torch.cat([tensor.flatten() for tensor in tensors])
        flat = (flat.half() if name in in_16_bits else flat).cpu()
        parts = flat.split([tensor.numel() for tensor in tensors])
        for own, tensor, part in zip(arrays, tensors, parts, strict=True):
            own[name] = part.numpy().reshape(tensor.shape)
    return arrays
