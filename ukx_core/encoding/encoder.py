"""Run a BERT-like model over windows of words, in batches, each window once."""

import itertools
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from ukx_core.encoding import hub, windows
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
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Window
from ukx_core.errors import ModelError
from ukx_core.system import cache, progress

_MAX_WINDOW = 512
_CPU_BATCH_PIECES = 768
_GPU_BATCH_PIECES = 32_768
# Not cuDNN's, which builds a plan for each shape, and nearly every window has its own.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Encoder:
    def __init__(self, name: str, device: str, precision: str) -> None:
        self.name = name
        self.device = choose_device(device)
        self.precision = choose_precision(precision, self.device)
        folder, self.revision = hub.locate(name)
        self.notice = fallback_notice(device, self.device)
        self._lock = lock_for(self.device)
        on_cpu = self.device.type == "cpu"
        self._batch_pieces = _CPU_BATCH_PIECES if on_cpu else _GPU_BATCH_PIECES
        self._checkpoint = Checkpoint(name, folder)
        self._network: Network | None = None
        self.capacity = min(_MAX_WINDOW, self._checkpoint.positions) - 2
        self._pieces = lru_cache(maxsize=200_000)(self._checkpoint.pieces)

    @property
    def mask(self) -> int:
        if self._checkpoint.mask is None:
            raise ModelError(f"The model {self.name} has no [MASK] piece.")
        return int(self._checkpoint.mask)

    def split(
        self, words: Sequence[str], *, equal: bool = False, capacity: int = _MAX_WINDOW
    ) -> list[Window]:
        capacity = min(capacity, self.capacity)
        found, unknown = map(self._pieces, words), (self._checkpoint.unknown,)
        pieces = [own if 0 < len(own) <= capacity else unknown for own in found]
        return windows.split(pieces, capacity, equal=equal)

    def read(self, wanted: Sequence[Window], readout: Readout) -> list[cache.Arrays]:
        """The readout of each window, from the cache where it is there."""
        if (readout.last_layer or 0) > (depth := self._checkpoint.depth):
            raise ModelError(f"The model {self.name} has {depth} layers, not {readout.last_layer}.")
        identity = (self.revision, self.precision, repr(readout))
        keys = {window: cache.key(*identity, window.words) for window in wanted}
        known = cache.load(list(keys.values()))
        missing = (window for window, key in keys.items() if key not in known)
        waiting = deque(sorted(missing, key=lambda window: window.size))
        done, total = 0, sum(window.size for window in waiting)
        while waiting:
            progress.report(f"Reading with {self.name}", done, total)
            results = {waiting.popleft(): each for each in self._read_some(waiting, readout)}
            fresh = {keys[window]: result for window, result in results.items()}
            cache.save(fresh)
            known.update(fresh)
            done += sum(window.size for window in results)
        return [known[keys[window]] for window in wanted]

    def network(self) -> Network:
        """The weights load on first use: a cached text needs none."""
        with self._lock:
            if self._network is None:
                self._network = self._checkpoint.network(self.device, DTYPES[self.precision])
            return self._network

    def _read_some(self, waiting: Iterable[Window], readout: Readout) -> list[cache.Arrays]:
        """Read as many of the first windows as fit in memory."""
        batch = _first_batch(waiting, self._batch_pieces)
        while True:
            try:
                return self._forward(batch, readout)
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

    def _forward(self, batch: list[Window], readout: Readout) -> list[cache.Arrays]:
        (first, last), network = self._checkpoint.ends, self.network()
        sequences = [(first, *itertools.chain(*window.words), last) for window in batch]
        with self._lock, torch.inference_mode(), self._attention_kernels():
            reduced = [
                readout.reduce(hidden.float(), attention, window)
                for window, (hidden, attention) in zip(
                    batch, network(sequences, readout), strict=True
                )
            ]
            arrays = _to_host(reduced)
            if self.device.type == "mps":  # It keeps memory for every shape that it has met.
                torch.mps.empty_cache()
            return arrays

    def _attention_kernels(self) -> Any:
        return sdpa_kernel(_ATTENTION) if self.device.type == "cuda" else nullcontext()


def _first_batch(waiting: Iterable[Window], pieces: int) -> list[Window]:
    batch: list[Window] = []
    for window in waiting:
        pieces -= window.size + 2
        if batch and pieces < 0:
            break
        batch.append(window)
    return batch


def _to_host(reduced: list[dict[str, Any]]) -> list[cache.Arrays]:
    """One copy for each name, because a GPU stops and waits for every copy."""
    arrays: list[cache.Arrays] = [{} for _ in reduced]
    for name in reduced[0]:
        tensors = [each[name] for each in reduced]
        flat = torch.cat([tensor.flatten() for tensor in tensors]).cpu()
        parts = flat.split([tensor.numel() for tensor in tensors])
        for own, tensor, part in zip(arrays, tensors, parts, strict=True):
            own[name] = part.numpy().reshape(tensor.shape)
    return arrays
