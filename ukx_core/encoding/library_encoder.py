"""Run a sentence model of the user's own through sentence-transformers, in fp32."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ukx_core.encoding import hub
from ukx_core.encoding.checkpoint import as_model_error, check_vocabulary, imported, read_json
from ukx_core.encoding.device import choose_device, fallback_notice, lock_for
from ukx_core.encoding.readouts import Readout, is_finite, not_finite_error
from ukx_core.encoding.sentence_model import PLAIN_LENGTH, SentenceWindows
from ukx_core.encoding.windows import Pieces, Window
from ukx_core.errors import ModelError
from ukx_core.system import cache, progress

_TEXTS_TOGETHER, _LONGEST = 32, 8192


class LibraryEncoder:
    precision = "fp32"
    depth = heads = 0
    """It offers no layer and no head to choose."""

    def __init__(self, name: str, device: str) -> None:
        self.name, self.device = name, choose_device(device)
        folder, self.revision = hub.locate(name)
        self.notice, self._lock = fallback_notice(device, self.device), lock_for(self.device)
        if not hub.ensure_sentence_files(name, folder):
            self.revision += "-partial"
            self.notice += (
                f" The cached copy of {name} may not say how it pools. Run ukx once with a "
                "connection to the hub."
            )
        with as_model_error(name):
            check_vocabulary(folder)
            has_modules = (folder / hub.MODULES).is_file()
            for module in read_json(folder, hub.MODULES) if has_modules else ():
                if not module["type"].startswith("sentence_transformers."):
                    raise ValueError(f"it would run the foreign code {module['type']}")
            model = imported("sentence_transformers").SentenceTransformer(
                str(folder), device=str(self.device), local_files_only=True
            )
            self._model: Any = model.float()
            length = min(model.max_seq_length, _LONGEST if has_modules else PLAIN_LENGTH)
            model.max_seq_length, tokenizer = length, model.tokenizer
            tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
            prompt = model.prompts.get(model.default_prompt_name) or ""
            room = length - len(tokenizer.encode(prompt))
        self.sentences = SentenceWindows(
            lru_cache(maxsize=200_000)(self._pieces), room, unknown=0, keeps_text=True
        )

    def _pieces(self, text: str) -> Pieces:
        with self._lock:  # Each call changes the tokenizer's settings.
            return tuple(self._model.tokenizer.encode(text, add_special_tokens=False))

    def check(self, readout: Readout) -> None:
        if readout.layer:
            raise ModelError(
                f"The sentence model {self.name} is run whole, so no layer of it can be chosen."
            )

    def read(self, wanted: Sequence[Window], readout: Readout) -> list[cache.Arrays]:
        """Return the vector of each window's text, from the cache if it is there."""
        self.check(readout)
        keys = {each.text: cache.key(self.revision, "library", each.text) for each in wanted}
        known = cache.load(list(keys.values()))
        missing = sorted((text for text, key in keys.items() if key not in known), key=len)
        for start in range(0, len(missing), _TEXTS_TOGETHER):
            progress.report(f"Reading with {self.name}", start, len(missing))
            texts = missing[start : start + _TEXTS_TOGETHER]
            with self._lock, as_model_error(self.name):
                vectors = self._model.encode(texts, show_progress_bar=False)
            fresh = {keys[text]: {"vector": own} for text, own in zip(texts, vectors, strict=True)}
            if not all(map(is_finite, fresh.values())):
                raise not_finite_error(self.name)
            cache.save(fresh)
            known.update(fresh)
        return [known[keys[each.text]] for each in wanted]

    def read_several(
        self, wanted: Sequence[Window], readouts: Sequence[Readout]
    ) -> list[list[cache.Arrays]]:
        return [self.read(wanted, readout) for readout in readouts]
