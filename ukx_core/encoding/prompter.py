"""Ask an encoder-decoder model such as T5 how likely it finds each ending of an answer."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ukx_core.encoding import checkpoint, hub
from ukx_core.encoding.device import choose_device, fallback_notice, lock_for
from ukx_core.encoding.readouts import is_finite, not_finite_error
from ukx_core.system import cache, progress
from ukx_core.system.fair_lock import FairLock

_MAX_PROMPT_PIECES = 512
# Each ending in a batch gets its own copy of what the decoder knows about the prompt.
_ENDINGS_PER_BATCH = 16


class Prompter:
    precision = "fp32"  # T5 overflows in fp16.

    def __init__(self, name: str, device: str) -> None:
        self.name, self.device = name, choose_device(device)
        self._folder, self.revision = hub.locate(name)
        self.notice = fallback_notice(device, self.device)
        self._lock, self._tokenizer_lock = lock_for(self.device), FairLock()
        self._model: Any = None
        with checkpoint.as_model_error(name):
            checkpoint.check_vocabulary(self._folder)
            if not checkpoint.pretrained("AutoConfig", self._folder).is_encoder_decoder:
                raise ValueError("it is no encoder-decoder model, such as T5")
            self._tokenizer = checkpoint.pretrained("AutoTokenizer", self._folder)

    def log_probabilities(
        self, prompt: str, lead: str, endings: Sequence[str]
    ) -> tuple[list[NDArray[Any]], float]:
        """Score each ending of an answer to `prompt` that starts with `lead`.

        Return the log probabilities of each ending's pieces, and the share of the prompt read.
        """
        whole, opening, *pieces = map(self._pieces, (prompt, lead, *endings))
        read = whole[: _MAX_PROMPT_PIECES - 1]
        key = cache.key(self.revision, "log probabilities", read, opening, pieces)
        stored = cache.load([key]).get(key)
        if not stored or not is_finite(stored):
            found = self._forward([*read, self._tokenizer.eos_token_id], opening, pieces)
            stored = {"all": np.concatenate([np.zeros(0, np.float32), *found])}
            if not is_finite(stored):
                raise not_finite_error(self.name)
            cache.save({key: stored})
        ends = np.cumsum([len(own) for own in pieces], dtype=int)
        return np.split(stored["all"].copy(), ends)[:-1], len(read) / len(whole) if whole else 1

    def _pieces(self, text: str) -> list[int]:
        with self._tokenizer_lock:
            options = {"add_special_tokens": False, "split_special_tokens": True}
            return list(self._tokenizer.encode(text, **options))

    def _forward(
        self, prompt: list[int], lead: list[int], endings: list[list[int]]
    ) -> list[NDArray[Any]]:
        found: list[NDArray[Any]] = []
        with self._lock, torch.inference_mode():
            if self._model is None:
                with checkpoint.as_model_error(self.name):
                    loaded = checkpoint.load_weights(
                        "AutoModelForSeq2SeqLM", self._folder, dtype=torch.float32
                    )
                    self._model = loaded.to(self.device).eval()
            opening = [self._model.config.decoder_start_token_id, *lead]
            after_lead = self._model(
                input_ids=self._tensor([prompt]), decoder_input_ids=self._tensor([opening]),
                use_cache=True,
            )  # fmt: skip
        for start in range(0, len(endings), _ENDINGS_PER_BATCH):
            progress.report(f"Reading with {self.name}", start, len(endings))
            with self._lock, torch.inference_mode():  # Other texts get a turn between batches.
                found += self._continue(after_lead, endings[start : start + _ENDINGS_PER_BATCH])
        return found

    def _continue(self, after_lead: Any, endings: list[list[int]]) -> Iterator[NDArray[Any]]:
        """Score a batch of endings. Their padding changes nothing, as a decoder looks back."""
        count, longest = len(endings), max(2, *map(len, endings))
        ids = self._tensor([[*own, *[0] * (longest - len(own))] for own in endings])
        known = copy.deepcopy(after_lead.cache)
        known.batch_repeat_interleave(count)
        later = self._model(
            encoder_outputs=(after_lead.encoder_last_hidden_state.expand(count, -1, -1),),
            decoder_input_ids=ids[:, :-1], cache=known, use_cache=True,
        ).logits  # fmt: skip
        logits = torch.cat([after_lead.logits[:, -1:].expand(count, -1, -1), later], dim=1)
        chosen = logits.log_softmax(dim=-1).gather(2, ids[:, :, None])[:, :, 0].cpu().numpy()
        return (row[: len(own)] for row, own in zip(chosen, endings, strict=True))

    def _tensor(self, ids: list[list[int]]) -> torch.Tensor:
        return torch.tensor(ids, device=self.device)
