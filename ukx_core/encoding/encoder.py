"""Run a BERT-like model over windows of words, in batches, each window once."""

import itertools
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import torch
import transformers

from ukx_core import cache, progress
from ukx_core.encoding import hub, windows
from ukx_core.encoding.device import DTYPES, choose_device, choose_precision, is_out_of_memory
from ukx_core.encoding.readouts import Readout
from ukx_core.encoding.windows import Pieces, Window
from ukx_core.errors import ModelError

_MAX_WINDOW = 512
_CPU_BATCH_PIECES = 1024
_GPU_BATCH_PIECES = 32_768
_GPU_LENGTH_STEP = 16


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
        # A window's padding depends on its own length alone, never on its neighbours in a batch.
        self._length_step = 1 if on_cpu else _GPU_LENGTH_STEP

        config = self._load(transformers.AutoConfig)
        self._tokenizer = self._load(transformers.AutoTokenizer, add_prefix_space=True)
        if self._tokenizer.cls_token_id is None or self._tokenizer.sep_token_id is None:
            raise ModelError(f"The model {name} is not BERT-like: it has no [CLS] and [SEP].")
        positions = getattr(config, "max_position_embeddings", _MAX_WINDOW)
        self._longest = min(_MAX_WINDOW, positions, self._tokenizer.model_max_length)
        self.capacity = self._longest - 2
        self._pieces = lru_cache(maxsize=200_000)(self._tokenize)

    @property
    def signature(self) -> str:
        return f"{self.name}@{self.revision}:{self.precision}"

    @property
    def description(self) -> str:
        return f"{self.name} on {self.device} ({self.precision})"

    def split(
        self, words: Sequence[str], *, equal: bool = False, capacity: int = _MAX_WINDOW
    ) -> list[Window]:
        capacity = min(capacity, self.capacity)
        unknown = (self._tokenizer.unk_token_id,)
        pieces = [
            found if 0 < len(found) <= capacity else unknown for found in map(self._pieces, words)
        ]
        return windows.split(pieces, capacity, equal=equal)

    def read(self, wanted: Sequence[Window], readout: Readout) -> list[cache.Arrays]:
        """The readout of each window, from the cache where it is there."""
        identity = (self.revision, self.precision, repr(readout))
        keys = {window: cache.key(*identity, window.words) for window in wanted}
        known = cache.load(list(keys.values()))
        missing = sorted((w for w, key in keys.items() if key not in known), key=lambda w: w.size)
        done, total = 0, sum(window.size for window in missing)
        for length, same_length in itertools.groupby(missing, key=self._padded_length):
            waiting = list(same_length)
            while waiting:
                progress.report(f"Reading with {self.name}", done, total)
                results = self._read_some(waiting, length, readout)
                batch, waiting = waiting[: len(results)], waiting[len(results) :]
                fresh = {keys[w]: result for w, result in zip(batch, results, strict=True)}
                cache.save(fresh)
                known.update(fresh)
                done += sum(window.size for window in batch)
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
    def _model(self) -> Any:
        # The default attention returns no weights, and says so only in the log.
        model = self._load(
            transformers.AutoModel, attn_implementation="eager", dtype=DTYPES[self.precision]
        )
        model = model.to(self.device).eval()
        # The first call hooks the layers that it finds, so it must come before `_up_to` hides any.
        with torch.inference_mode():
            ids = [[self._tokenizer.cls_token_id, self._tokenizer.sep_token_id]]
            model(input_ids=torch.tensor(ids, device=self.device), output_attentions=True)
        return model

    @contextmanager
    def _up_to(self, layer: int | None) -> Iterator[None]:
        """Take off the layers above `layer` for one forward pass."""
        if layer is None:
            yield
            return
        depth = self._model.config.num_hidden_layers
        lists = (m for m in self._model.modules() if isinstance(m, torch.nn.ModuleList))
        layers: Any = next((found for found in lists if len(found) == depth), [])
        if layer > len(layers):
            raise ModelError(
                f"The model {self.name} has {len(layers)} separate layers, not {layer}."
            )
        above = layers[layer:]
        del layers[layer:]
        try:
            yield
        finally:
            layers.extend(above)

    def _tokenize(self, word: str) -> Pieces:
        with self._tokenizer_lock:
            encoded = self._tokenizer(word, add_special_tokens=False, split_special_tokens=True)
        return tuple(encoded["input_ids"])

    def _padded_length(self, window: Window) -> int:
        steps = -(-(window.size + 2) // self._length_step)
        return min(steps * self._length_step, self._longest)

    def _read_some(
        self, waiting: list[Window], length: int, readout: Readout
    ) -> list[cache.Arrays]:
        """Read as many of the first windows as fit in memory."""
        while True:
            batch = waiting[: max(1, self._batch_pieces // length)]
            try:
                return self._forward(batch, length, readout)
            except RuntimeError as error:
                if not is_out_of_memory(error):
                    raise
                if len(batch) == 1:
                    raise ModelError(
                        f"The device {self.device} has too little free memory for {self.name}. "
                        "Free some, or use the device cpu."
                    ) from error
                self._batch_pieces = len(batch) // 2 * length

    def _forward(self, batch: list[Window], length: int, readout: Readout) -> list[cache.Arrays]:
        tokenizer = self._tokenizer
        ids = np.full((len(batch), length), tokenizer.pad_token_id or 0)
        sizes = np.array([window.size + 2 for window in batch])
        for row, window, size in zip(ids, batch, sizes, strict=True):
            pieces = itertools.chain(*window.words)
            row[:size] = [tokenizer.cls_token_id, *pieces, tokenizer.sep_token_id]
        mask = np.arange(length) < sizes[:, None]
        with self._lock, torch.inference_mode(), self._up_to(readout.last_layer):
            output = self._model(
                input_ids=torch.as_tensor(ids, device=self.device),
                attention_mask=torch.as_tensor(mask, device=self.device).long(),
                output_attentions=readout.needs_attention,
            )
            hidden = output.last_hidden_state.float().cpu().numpy()
            attention = np.empty((len(batch), 0, 0, 0), np.float32)
            if readout.needs_attention:
                attention = output.attentions[-1].float().cpu().numpy()
        return [
            readout.reduce(
                hidden[row, :size],
                attention[row, :, :size, :size],
                np.array([len(word) for word in window.words]),
            )
            for row, (window, size) in enumerate(zip(batch, sizes, strict=True))
        ]
