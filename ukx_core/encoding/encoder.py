"""Run an encoder or a decoder over windows of words, in batches, each window once."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from ukx_core.encoding import hub, tokenizer, transfers, windows
from ukx_core.encoding.batch import ON_CPU, ON_GPU, lay_out
from ukx_core.encoding.catalog import pin_of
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
from ukx_core.encoding.readouts import (
    IN_16_BITS,
    Readout,
    Several,
    Tensors,
    is_finite,
    not_finite_error,
    plain_name,
    without_padding,
)
from ukx_core.encoding.sentence_model import PLAIN_LENGTH, SentenceWindows
from ukx_core.encoding.windows import Window
from ukx_core.errors import ModelError
from ukx_core.system import cache, progress

# Attention weights take memory by the square of a window's length.
_MAX_WINDOW, _MAX_ATTENTION_WINDOW = 8192, 1024
# After memory has run out, each batch that fits is followed by one that is this much larger.
_REGROWTH = 1.25
_IS_FINITE = "is finite"
# cuDNN's kernel is left out: it builds a plan for each shape, and most windows differ in shape.
_CUDA_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]

Readings = dict[Window, cache.Arrays]
_Pending = Iterable[tuple[Window, cache.Arrays | None]]
"""A batch's readings, for which iterating waits. A window that has overflowed has None."""


class Encoder:
    def __init__(self, name: str, device: str, precision: str) -> None:
        self.name = name
        self.device = choose_device(device)
        self.precision = choose_precision(precision, self.device)
        self._folder, self.revision = hub.locate(name)
        self.notice = fallback_notice(device, self.device)
        self._lock = lock_for(self.device)
        self.batching = ON_CPU if self.device.type == "cpu" else ON_GPU
        self._checkpoint = Checkpoint(name, self._folder)
        self._tokenizer = tokenizer.load(name, self._folder)
        self._network: Network | None = None
        self._fp32_network: Network | None = None
        self.depth, self.heads = self._checkpoint.depth, self._checkpoint.heads
        first, last = self._tokenizer.ends
        self._ends = int(first is not None), int(last is not None)
        length = min(_MAX_WINDOW, self._checkpoint.positions, self._tokenizer.max_length)
        self.capacity = length - sum(self._ends)

    @property
    def mask(self) -> int:
        if self._tokenizer.mask is None:
            raise ModelError(f"The model {self.name} has no [MASK] piece.")
        return self._tokenizer.mask

    @cached_property
    def sentences(self) -> SentenceWindows:
        """How a default model reads whole texts. Any other does that as a `LibraryEncoder`."""
        pin, tokenizer = pin_of(self.name), self._tokenizer
        length = (pin and pin.sentence_length) or PLAIN_LENGTH
        return SentenceWindows(tokenizer.text, length - 2, tokenizer.unknown)

    def split(
        self, words: Sequence[str], *, equal: bool = False, for_attention: bool = False
    ) -> list[Window]:
        capacity = min(self.capacity, _MAX_ATTENTION_WINDOW) if for_attention else self.capacity
        found, unknown = map(self._tokenizer.word, words), (self._tokenizer.unknown,)
        pieces = [own if 0 < len(own) <= capacity else unknown for own in found]
        return windows.split(pieces, capacity, equal=equal)

    def piece_names(self, window: Window) -> list[list[str]]:
        return [list(map(self._tokenizer.name, word)) for word in window.words]

    def check(self, readout: Readout) -> None:
        """Refuse what this model cannot give."""
        if (readout.layer or 0) > self.depth:
            raise ModelError(f"The model {self.name} has {self.depth} layers, not {readout.layer}.")
        if readout.needs_attention and not self.heads:
            raise ModelError(f"The model {self.name} has no attention to read.")

    def read(self, wanted: Sequence[Window], readout: Readout) -> list[cache.Arrays]:
        """Return each window's readout, from the cache if it is there. Every value is finite."""
        return self.read_several(wanted, [readout])[0]

    def read_several(
        self, wanted: Sequence[Window], readouts: Sequence[Readout]
    ) -> list[list[cache.Arrays]]:
        """Do as `read` does for each readout, with one pass of the model for all of them."""
        keys = [self._keys(wanted, readout) for readout in readouts]
        cached = cache.load([key for own in keys for key in own.values()])
        known = {key: arrays for key, arrays in cached.items() if is_finite(arrays)}
        missing = [window for window in keys[0] if any(own[window] not in known for own in keys)]
        several = Several(readouts=tuple(readouts))
        for readings in self.run(missing, several if len(readouts) > 1 else readouts[0]):
            fresh: dict[bytes, cache.Arrays] = {}
            for window, arrays in readings.items():
                parts = several.split(arrays) if len(readouts) > 1 else [arrays]
                fresh |= {own[window]: part for own, part in zip(keys, parts, strict=True)}
            cache.save(fresh)
            known.update(fresh)
        return [[known[own[window]] for window in wanted] for own in keys]

    def _keys(self, wanted: Sequence[Window], readout: Readout) -> dict[Window, bytes]:
        self.check(readout)
        readout = replace(readout, layer=readout.layer or self.depth)
        identity = (self.revision, self.precision, self._tokenizer.ends, repr(readout))
        return {window: cache.key(*identity, window.words) for window in wanted}

    def run(
        self, wanted: Sequence[Window], readout: Readout, in_fp32: bool = False
    ) -> Iterator[Readings]:
        """Yield the readings of one batch after the other, without the cache."""
        under_way: deque[_Pending] = deque()
        for pending in self._started_batches(wanted, readout, in_fp32):
            under_way.append(pending)
            if len(under_way) > self.batching.ahead:
                yield self._finished(under_way.popleft(), readout, in_fp32)
        for pending in under_way:
            yield self._finished(pending, readout, in_fp32)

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

    def _started_batches(
        self, wanted: Sequence[Window], readout: Readout, in_fp32: bool
    ) -> Iterator[_Pending]:
        """Start one batch after the other. They are halved while memory runs out."""
        waiting = deque(sorted(wanted, key=lambda window: window.size))
        done, total = 0, sum(window.size for window in waiting)
        pieces: float = self.batching.pieces
        while waiting:
            progress.report(f"Reading with {self.name}", done, total)
            batch = _take_batch(waiting, pieces)
            try:
                pending = self._forward(batch, readout, in_fp32)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if len(batch) == 1:
                    raise ModelError(
                        f"The device {self.device} has too little free memory for {self.name}. "
                        "Free some, or use the device cpu."
                    ) from error
                pieces = sum(window.size + 2 for window in batch) / 2
                waiting.extendleft(reversed(batch))
            else:
                pieces = min(pieces * _REGROWTH, self.batching.pieces)
                done += sum(window.size for window in batch)
                yield pending

    def _finished(self, pending: _Pending, readout: Readout, in_fp32: bool) -> Readings:
        """Reread only the windows that overflow, so that no result depends on its batch."""
        readings = dict(pending)
        finite = {window: arrays for window, arrays in readings.items() if arrays is not None}
        if overflowed := [window for window in readings if window not in finite]:
            if in_fp32:
                raise not_finite_error(self.name)
            with progress.listening(lambda step: None):  # The count would start again.
                for again in self.run(overflowed, readout, in_fp32=True):
                    finite |= again
        return finite

    def _forward(self, batch: list[Window], readout: Readout, in_fp32: bool = False) -> _Pending:
        """Start one batch. With `in_fp32` the arrays keep 32 bits too, as 16 may not fit them."""
        layout = lay_out(batch, self._tokenizer.ends, self.batching.groups)
        if layout.ids.max() >= self._checkpoint.vocabulary_size:
            raise ModelError(f"The tokenizer of {self.name} has pieces that its weights lack.")
        in_16_bits = () if in_fp32 else IN_16_BITS
        kernels = sdpa_kernel(_CUDA_KERNELS) if self.device.type == "cuda" else nullcontext()
        with self._lock, torch.inference_mode(), kernels:
            network = self._loaded_network(in_fp32=in_fp32)
            outputs = network(transfers.to_device(layout, self.device), readout)
            framed = ([replace(each, ends=self._ends) for each in own] for own in outputs)
            reduced = [_as_stored(readout.reduce_parts(own), in_16_bits) for own in framed]
            arrival = transfers.to_host(reduced, self.device)
            if self.device.type == "mps":  # It keeps memory for every shape that it has met.
                torch.mps.empty_cache()
        return _by_window(batch, arrival)


def _take_batch(waiting: deque[Window], pieces: float) -> list[Window]:
    batch: list[Window] = []
    while waiting and (not batch or waiting[0].size + 2 <= pieces):
        batch.append(waiting.popleft())
        pieces -= batch[-1].size + 2
    return batch


def _as_stored(tensors: Tensors, in_16_bits: tuple[str, ...]) -> Tensors:
    """Round the tensors, and add which windows are finite, which the device finds out sooner."""
    stored = {
        name: own.half() if plain_name(name) in in_16_bits else own for name, own in tensors.items()
    }
    # A maximum is NaN or infinite if any of the values is.
    largest = [own.flatten(1).abs().amax(dim=1).float() for own in stored.values()]
    return stored | {_IS_FINITE: torch.stack(largest).isfinite().all(dim=0)}


def _by_window(batch: list[Window], arrival: Callable[[], list[cache.Arrays]]) -> _Pending:
    remaining = iter(batch)
    for arrays in arrival():
        for row, is_whole in enumerate(arrays.pop(_IS_FINITE).tolist()):
            window = next(remaining)
            own = {name: without_padding(name, each[row], window) for name, each in arrays.items()}
            yield window, own if is_whole else None
