"""Prepare an encoder's inputs and readout as the library sentence-transformers would."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from ukx_core.encoding import hub, sentence_config, windows
from ukx_core.encoding.catalog import pin_of
from ukx_core.encoding.checkpoint import as_model_error
from ukx_core.encoding.pooling import SentenceVector
from ukx_core.encoding.sentence_config import SentenceConfig
from ukx_core.encoding.tokenizer import Tokenizer
from ukx_core.encoding.windows import Window

# For an encoder that states no length: the mean over a longer window loses quality.
_DEFAULT_LENGTH = 256


class SentenceModel:
    def __init__(self, name: str, folder: Path, tokenizer: Tokenizer, positions: int) -> None:
        """`positions` is the most pieces that the network can read at once."""
        self._tokenizer = tokenizer
        self.notice = ""
        pin = pin_of(name)
        with as_model_error(name):
            is_complete = pin is not None or hub.ensure_sentence_files(name, folder)
            if pin is None and (folder / hub.MODULES).is_file():
                config = sentence_config.read(folder, tokenizer.max_length)
            else:
                config = SentenceConfig(max_length=pin.sentence_length if pin else None)
                if not is_complete:
                    self.notice = (
                        f"The cached copy of {name} does not say how it pools, so the mean is "
                        "used. Run ukx once with a connection to the hub."
                    )
            self._config = config
            length = config.max_length or min(_DEFAULT_LENGTH, tokenizer.max_length)
            self._capacity = min(length, positions) - 2
            self._prompt_size = len(tokenizer.text(self._cased(config.prompt)))
            if self._capacity <= self._prompt_size:
                raise ValueError(f"its length of {length} pieces leaves no room for a text")
        skipped = 1 + self._prompt_size if config.prompt and not config.pools_prompt else 0
        self.readout = SentenceVector(config.modes, skipped, config.layers, config.dimensions)
        self.fingerprint = "" if pin else hashlib.sha256(repr(config).encode()).hexdigest()[:6]
        """A hash of the settings, which can change while the model's revision stays the same."""

    def window(self, text: str) -> Window:
        """Encode the prompt and the text together, cut to the model's length."""
        text = " ".join(text.split())  # A phrase may span a line break.
        pieces = self._tokenizer.text(self._cased(self._config.prompt + text))
        return Window((pieces[: self._capacity] or (self._tokenizer.unknown,),))

    def windows(self, words: Sequence[str], *, equal: bool = False) -> list[Window]:
        """Cut a long text between words. `equal` evens out the windows' sizes."""
        room = self._capacity - self._prompt_size
        pieces = [self._tokenizer.word(self._cased(word))[:room] for word in words]
        found, start = [], 0
        for part in windows.split(pieces, room, equal=equal):
            end = start + len(part.words)
            found.append(self.window(" ".join(words[start:end])))
            start = end
        return found or [self.window("")]

    def _cased(self, text: str) -> str:
        return text.lower() if self._config.lower_case else text
