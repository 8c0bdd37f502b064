"""Turn text into a model's piece ids, exactly as transformers' AutoTokenizer does."""

import itertools
import sys
from abc import ABC, abstractmethod
from functools import lru_cache
from pathlib import Path

import tokenizers

from ukx_core.encoding.catalog import pin_of
from ukx_core.encoding.checkpoint import as_model_error, pretrained
from ukx_core.encoding.windows import Ends, Pieces, Unspaced
from ukx_core.system.fair_lock import FairLock


class Tokenizer(ABC):
    ends: Ends
    unknown: int
    mask: int | None
    max_length: int
    """The most pieces that the tokenizer allows in a text, with the two ends."""

    def __init__(self) -> None:
        self.word = lru_cache(maxsize=200_000, typed=True)(self._word)

    @abstractmethod
    def text(self, text: str) -> Pieces:
        """Encode a whole text, without the ends. A "[SEP]" in the text is ordinary text."""

    @abstractmethod
    def name(self, piece: int) -> str:
        """Return a piece as the vocabulary writes it, such as "##ing"."""

    @abstractmethod
    def _word(self, word: str) -> Pieces:
        """Encode a word as it stands after a space, unless it is `Unspaced`."""


def load(name: str, folder: Path) -> Tokenizer:
    with as_model_error(name):
        if pin_of(name) and (folder / "tokenizer.json").is_file():
            return _FileTokenizer(folder / "tokenizer.json")
        return _LibraryTokenizer(folder)


class _FileTokenizer(Tokenizer):
    """Reads tokenizer.json alone, because transformers takes seconds to import.

    This is right only for the pinned models: in general, other files override that one.
    """

    max_length = sys.maxsize

    def __init__(self, file: Path) -> None:
        super().__init__()
        self._tokenizer = tokenizers.Tokenizer.from_file(str(file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True
        first, last = self._tokenizer.encode("").ids
        self.ends = (first, last)
        self.unknown = self._id_of("[UNK]", "<unk>") or 0
        self.mask = self._id_of("[MASK]", "<mask>")

    def text(self, text: str) -> Pieces:
        """These tokenizers split at spaces first, so a text can use the cache of words."""
        return tuple(itertools.chain.from_iterable(map(self.word, text.split(" "))))

    def name(self, piece: int) -> str:
        return str(self._tokenizer.id_to_token(piece))

    def _word(self, word: str) -> Pieces:
        return tuple(self._tokenizer.encode(word, add_special_tokens=False).ids)

    def _id_of(self, *spellings: str) -> int | None:
        found = map(self._tokenizer.token_to_id, spellings)
        return next((piece for piece in found if piece is not None), None)


class _LibraryTokenizer(Tokenizer):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._tokenizer = pretrained("AutoTokenizer", folder)
        self._lock = FairLock()  # Each call changes the tokenizer's settings.
        self._full_stop = self.text(".")
        framed = self._tokenizer.encode(".")
        start = framed.index(self._full_stop[0])
        before, after = framed[:start], framed[start + len(self._full_stop) :]
        if len(before) > 1 or len(after) > 1:
            raise ValueError("it puts several special pieces before or after a text")
        self.ends = (before[0] if before else None, after[0] if after else None)
        self.unknown = self._tokenizer.unk_token_id or 0
        self.mask = self._tokenizer.mask_token_id
        self.max_length = int(self._tokenizer.model_max_length)

    def text(self, text: str) -> Pieces:
        with self._lock:
            ids = self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
        return tuple(ids)

    def name(self, piece: int) -> str:
        with self._lock:
            return str(self._tokenizer.convert_ids_to_tokens(piece))

    def _word(self, word: str) -> Pieces:
        if isinstance(word, Unspaced):
            return self.text(word)
        return self.text(f". {word}")[len(self._full_stop) :]
