"""The public `Text`, made of a document and of what the models have read in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ukx_core.encoding.models import PROMPT_ROLE
from ukx_core.encoding.readouts import LayerVectors, PieceMax, WordVectors
from ukx_core.encoding.windows import Window
from ukx_core.errors import PluginError
from ukx_core.rankers.attention.pairs import sentence_request
from ukx_core.rankers.shared import sentence_vectors
from ukx_core.rankers.shared.base import Array, Context, Request
from ukx_core.system.cache import Arrays
from ukx_core.text.tagged_document import Span

ROLE_OF_NEED = {
    "word_vectors": "model",
    "attention": "model",
    "masked_vectors": "model",
    "phrase_vectors": sentence_vectors.ROLE,
    "log_probabilities": PROMPT_ROLE,
}
_TAGS = {
    "N": "noun", "M": "name", "A": "adjective", "C": "adjective", "G": "gerund", "P": "verb",
    "V": "verb", "R": "adverb",
}  # fmt: skip


@dataclass
class Kept:
    """What outlasts a slider's move."""

    readings: dict[str, list[Arrays]] = field(default_factory=dict)
    prepared: Any = None
    notices: dict[str, None] = field(default_factory=dict)


def request(context: Context, need: str, layer: int | None) -> Request | None:
    """None where only the ranker knows what is to be read."""
    words = context.document.words
    if need == "word_vectors":
        readout = LayerVectors(layer) if layer else WordVectors()
        return Request(context.models.encoder("model").split(words), readout)
    if need == "attention":
        return sentence_request(context)
    if need == "masked_vectors":
        return Request(_masked_windows(context), PieceMax())
    if need == "phrase_vectors":
        phrases = sentence_vectors.phrase_request(context, (c.text for c in context.candidates))
        whole = sentence_vectors.passage_request(context, words)
        return Request([*phrases.windows, *whole.windows], whole.readout, whole.role)
    return None


def _first_window(context: Context) -> Window:
    return context.models.encoder("model").split(context.document.words)[0]


def _masked_windows(context: Context) -> list[Window]:
    """The first window, and then once for each phrase that it holds."""
    whole, mask = _first_window(context), context.models.encoder("model").mask
    windows = [whole]
    for candidate in context.candidates:
        if candidate.occurrences[0][1] <= len(whole.words):
            hidden = {word for at in candidate.occurrences for word in range(*at)}
            masked = ((mask,) * len(w) if i in hidden else w for i, w in enumerate(whole.words))
            windows.append(Window(tuple(masked)))
    return windows


class PluginText:
    """Made anew for each call, so that a ranker that changes its arrays harms nothing."""

    def __init__(
        self, context: Context, needs: Sequence[str], layer: int | None, kept: Kept
    ) -> None:
        self._context, self._needs, self._layer, self._kept = context, needs, layer, kept
        document = self._document = context.document
        self.raw, self.language = document.text, document.language.code
        self.words, self.sentences = document.words, document.sentences
        self.phrases = tuple(candidate.text for candidate in context.candidates)
        self.occurrences: tuple[tuple[Span, ...], ...]
        self.occurrences = tuple(candidate.occurrences for candidate in context.candidates)
        self.prepared = kept.prepared

    @property
    def stems(self) -> tuple[str, ...]:
        return self._document.stems

    @cached_property
    def tags(self) -> tuple[str, ...]:
        document = self._document
        return tuple(
            "symbol" if not is_word else "stop" if is_stop else _TAGS.get(kind, "other")
            for is_word, is_stop, kind in zip(
                document.is_word, document.is_stop, document.tag_classes, strict=True
            )
        )

    @cached_property
    def frequencies(self) -> Array:
        zipf = np.array([self._document.language.frequency(word.lower()) for word in self.words])
        return np.where(zipf > 0, 10.0 ** (zipf - 9), 0)

    @cached_property
    def word_vectors(self) -> Array:
        return np.concatenate([w["words"] for w in self._read("word_vectors")], dtype=np.float32)

    @cached_property
    def attention(self) -> sparse.csr_array:
        return sparse.csr_array(
            sparse.block_diag([w["attention"] for w in self._read("attention")])
        )

    @cached_property
    def phrase_vectors(self) -> Array:
        return sentence_vectors.vectors(self._read("phrase_vectors")[: len(self.phrases)])

    @cached_property
    def vector(self) -> Array:
        return sentence_vectors.pooled(self._read("phrase_vectors")[len(self.phrases) :])

    @cached_property
    def unmasked_vector(self) -> Array:
        return np.array(self._read("masked_vectors")[0]["vector"])

    @cached_property
    def masked_vectors(self) -> Array:
        whole, *masked = (window["vector"] for window in self._read("masked_vectors"))
        read = len(_first_window(self._context).words)
        if read < len(self.words):
            self._notice(
                f"Only the first window was read, {read / len(self.words):.0%} of the text."
            )
        vectors = np.full((len(self.phrases), len(whole)), np.nan, np.float32)
        if masked:
            vectors[[found[0][1] <= read for found in self.occurrences]] = masked
        return vectors

    def log_probabilities(self, prompt: str, lead: str, endings: Sequence[str]) -> list[Array]:
        self._check("log_probabilities")
        found, share = self._context.models.prompter().log_probabilities(prompt, lead, endings)
        if share < 1:
            self._notice(f"The model read only the first {share:.0%} of the prompt.")
        return found

    def _notice(self, notice: str) -> None:
        self._kept.notices[notice] = None

    def _check(self, need: str) -> None:
        if need not in self._needs:
            raise PluginError(f'add "{need}" to its needs')

    def _read(self, need: str) -> list[Arrays]:
        """Readings that were let go after `prepare` come back from the cache."""
        self._check(need)
        if need not in self._kept.readings:
            wanted = request(self._context, need, self._layer)
            assert wanted is not None
            encoder = self._context.models.encoder(wanted.role)
            self._kept.readings[need] = encoder.read(wanted.windows, wanted.readout)
        return self._kept.readings[need]
