"""Run a BERT-like model over windows of words, in batches, each window once."""

import itertools
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import torch
import transformers

from ukx_core import cache, progress
from ukx_core.encoding import hub, windows
from ukx_core.encoding.device import DTYPES, choose_device, choose_precision, is_out_of_memory
from ukx_core.encoding.networks import Network, network_for
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Pieces, Window
from ukx_core.errors import ModelError

_MAX_WINDOW = 512
_CPU_BATCH_PIECES = 768
_GPU_BATCH_PIECES = 32_768


class Encoder:
    def __init__(self, name: str, device: str, precision: str) -> None:
        self.name = name
        self.device = choose_device(device)
        self.precision = choose_precision(precision, self.device)
        self._folder, self.revision = hub.locate(name)
        self._lock = threading.Lock()
        self._tokenizer_lock = threading.Lock()
        on_cpu = self.device.type == "cpu"
        self._batch_pieces = _CPU_BATCH_PIECES if on_cpu else _GPU_BATCH_PIECES

        config = self._load(transformers.AutoConfig)
        self._tokenizer = self._load(transformers.AutoTokenizer, add_prefix_space=True)
        self._ends = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        if None in self._ends:
            raise ModelError(f"The model {name} is not BERT-like: it has no [CLS] and [SEP].")
        positions = getattr(config, "max_position_embeddings", _MAX_WINDOW)
        self.capacity = min(_MAX_WINDOW, positions, self._tokenizer.model_max_length) - 2
        self._depth = config.num_hidden_layers
        self._unknown = (self._tokenizer.unk_token_id,)
        self._pieces = lru_cache(maxsize=200_000)(self._tokenize)

    def split(
        self, words: Sequence[str], *, equal: bool = False, capacity: int = _MAX_WINDOW
    ) -> list[Window]:
        capacity = min(capacity, self.capacity)
        found = map(self._pieces, words)
        pieces = [own if 0 < len(own) <= capacity else self._unknown for own in found]
        return windows.split(pieces, capacity, equal=equal)

    def read(self, wanted: Sequence[Window], readout: Readout) -> list[cache.Arrays]:
        """The readout of each window, from the cache where it is there."""
        if (readout.last_layer or 0) > self._depth:
            raise ModelError(
                f"The model {self.name} has {self._depth} layers, not {readout.last_layer}."
            )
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

    def _load(self, auto_class: Any, **options: Any) -> Any:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            return auto_class.from_pretrained(self._folder, trust_remote_code=False, **options)
        except Exception as error:
            cause = (str(error).strip() or type(error).__name__).splitlines()[0]
            raise ModelError(f"The model {self.name} could not be loaded: {cause}") from error

    @cached_property
    def _network(self) -> Network:
        # The default attention returns no weights, and says so only in the log.
        model = self._load(
            transformers.AutoModel, attn_implementation="eager", dtype=DTYPES[self.precision]
        )
        return network_for(model.to(self.device).eval())

    def _tokenize(self, word: str) -> Pieces:
        with self._tokenizer_lock:
            encoded = self._tokenizer(word, add_special_tokens=False, split_special_tokens=True)
        return tuple(encoded["input_ids"])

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
        first, last = self._ends
        sequences = [(first, *itertools.chain(*window.words), last) for window in batch]
        with self._lock, torch.inference_mode():
            reduced = [
                readout.reduce(hidden.float(), attention, window)
                for window, (hidden, attention) in zip(
                    batch, self._network(sequences, readout), strict=True
                )
            ]
            return _to_host(reduced)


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
