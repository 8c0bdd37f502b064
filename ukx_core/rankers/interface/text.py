"""A ranker sees a tagged document, its candidates and the models' output as one `Text`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from scipy import sparse

from ukx_core.encoding.catalog import pin_of
from ukx_core.errors import PluginError
from ukx_core.notices import Notice, NoticeCode
from ukx_core.rankers import maths
from ukx_core.rankers.interface.parameters import Values
from ukx_core.rankers.interface.requests import ModelReader, Request, read_together
from ukx_core.rankers.interface.scores import Scores
from ukx_core.rankers.maths import Array
from ukx_core.system.cache import Arrays
from ukx_core.text import pos, signals
from ukx_core.text.collection import CollectionCounts
from ukx_core.text.tagged_document import Span, TaggedDocument

TAG_OF_CLASS = {
    pos.NOUN: "noun", pos.NAME: "name", pos.ADJECTIVE: "adjective", pos.COMPARATIVE: "adjective",
    pos.ING: "gerund", pos.PAST: "verb", pos.VERB: "verb", pos.ADVERB: "adverb",
}  # fmt: skip


class Text:
    """The text that a ranker is given. docs/plugins.md describes every attribute.

    A range is `(start, end)` in `words`, and excludes its end. ukx makes a new `Text` for each
    call, so a ranker that changes its arrays harms nothing.
    """

    def __init__(
        self,
        _document: TaggedDocument,
        _needs: Sequence[str],
        _reader: ModelReader | None = None,
        _collection: CollectionCounts | None = None,
        _excluded: Iterable[int] | None = None,
        _prepared: Any = None,
        _scores_of: Callable[[str, Values], Scores] | None = None,
    ) -> None:
        self._document, self._needs, self._reader = _document, _needs, _reader
        self._collection, self._excluded = _collection, _excluded
        self._candidates = _reader.candidates if _reader else ()
        self.raw, self.language = _document.text, _document.language.code
        self.words, self.sentences = _document.words, _document.sentences
        self.word_count, self.has_spaces = _document.word_count, _document.language.has_spaces
        self.prepared, self._scores_of = _prepared, _scores_of
        self.heads = tuple(_reader.heads) if _reader else ()

    @property
    def stems(self) -> tuple[str, ...]:
        return self._document.stems

    @property
    def sentence_of(self) -> tuple[int, ...]:
        return self._document.sentence_of

    @cached_property
    def tags(self) -> tuple[str, ...]:
        document = self._document
        return tuple(
            "symbol" if not is_word else "stop" if is_stop else TAG_OF_CLASS.get(kind, "other")
            for is_word, is_stop, kind in zip(
                document.is_word, document.is_stop, document.tag_classes, strict=True
            )
        )

    @cached_property
    def is_noun_or_adjective(self) -> tuple[bool, ...]:
        return tuple(kind in pos.NOUN + pos.ADJECTIVE for kind in self._document.papers_classes)

    @cached_property
    def frequencies(self) -> Array:
        zipf = np.array([self._document.language.frequency(word.lower()) for word in self.words])
        return np.where(zipf > 0, 10.0 ** (zipf - 9), 0)

    def rarity(self, word: str) -> float:
        """Return 0 for the language's commonest words, and up to 1 for unknown ones."""
        return self._document.language.rarity(word)

    def wording(self, start: int, end: int) -> str:
        """Return a range of words as one line of text."""
        return self._document.phrase(start, end)

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        return tuple([candidate.text for candidate in self._candidates])

    @cached_property
    def occurrences(self) -> tuple[tuple[Span, ...], ...]:
        return tuple([candidate.occurrences for candidate in self._candidates])

    @cached_property
    def phrase_ranges(self) -> tuple[Span, ...]:
        return tuple([candidate.words for candidate in self._candidates])

    @cached_property
    def terms(self) -> tuple[tuple[str, ...], ...]:
        return tuple([candidate.terms for candidate in self._candidates])

    def mentions(self, phrase: int) -> set[Span]:
        """Return the phrase's occurrences, and those of its stems inside longer phrases."""
        document, candidate = self._document, self._candidates[phrase]
        return {*candidate.occurrences, *document.locate_stems(document.stem_key(*candidate.words))}

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple([self._document.key(*words) for words in self.phrase_ranges])

    @property
    def content_words(self) -> list[tuple[str, str]]:
        document = self._document
        return list(compress(zip(document.keys, document.lower, strict=True), document.is_content))

    @property
    def prose(self) -> list[str]:
        return self._document.prose

    def key_of(self, phrase: str) -> str:
        """Return the key that all inflections and spellings of any phrase share."""
        return self._document.key_of(phrase)

    @property
    def reads_the_default(self) -> bool:
        """Whether vectors and attention come from all heads of the default model's last layer."""
        reader = self._reader
        is_default = reader is None or reader.models is None or pin_of(reader.models.model)
        return bool(is_default) and not (reader and (reader.layer or reader.heads))

    def signal(self, name: str) -> Array:
        """Return one of the signals that each language's rules give a phrase, for every phrase."""
        if name not in signals.SIGNALS:
            raise PluginError(f"there is no signal {name!r}, only {', '.join(signals.SIGNALS)}")
        return np.array([signals.SIGNALS[name](self._document, c) for c in self._candidates])

    def scores_of(self, ranker: str, **values: Any) -> Scores:
        """Return another ranker's scores of these phrases, under the same collection and preset."""
        if self._scores_of is None:
            raise PluginError(
                "call scores_of in score, because its result can change after prepare"
            )
        return self._scores_of(ranker, values)

    @property
    def excluded(self) -> list[int]:
        self._refuse_while_preparing("excluded")
        return list(self._excluded or ())

    @property
    def collection(self) -> CollectionCounts | None:
        self._check("collection")
        self._refuse_while_preparing("the collection")
        return self._collection

    @cached_property
    def document_frequency(self) -> Array:
        if (collection := self.collection) is None:
            return np.zeros(len(self._candidates), np.int64)
        return np.array([collection.frequency[candidate.key] for candidate in self._candidates])

    @cached_property
    def word_vectors(self) -> Array:
        return np.concatenate([w["words"] for w in self.readings("word_vectors")], dtype=np.float32)

    @cached_property
    def attention(self) -> sparse.csr_array:
        blocks = [window["attention"] for window in self.readings("attention")]
        return sparse.csr_array(sparse.block_diag(blocks))

    @cached_property
    def phrase_vectors(self) -> Array:
        return maths.unit_vectors(self.readings("phrase_vectors")[: len(self.phrases)])

    @cached_property
    def vector(self) -> Array:
        return maths.mean_vector(self.readings("phrase_vectors")[len(self.phrases) :])

    @cached_property
    def unmasked_vector(self) -> Array:
        return np.array(self.readings("masked_vectors")[0]["vector"])

    @cached_property
    def words_in_first_window(self) -> int:
        return len(self._reader_for("masked_vectors").windows(Request("word_vectors"))[0].words)

    @cached_property
    def masked_vectors(self) -> Array:
        whole, *masked = (window["vector"] for window in self.readings("masked_vectors"))
        reader, read = self._reader_for("masked_vectors"), self.words_in_first_window
        if read < len(self.words):
            message = f"Only the first window was read, {read / len(self.words):.0%} of the text."
            reader.notices[Notice(NoticeCode.PARTLY_READ, message)] = None
        vectors = np.full((len(self.phrases), len(whole)), np.nan, np.float32)
        if masked:
            vectors[[found[0][1] <= read for found in self.occurrences]] = masked
        return vectors

    def sentence_attention(self, sentence: int) -> tuple[list[list[str]], Array, Array]:
        """Return each word's pieces, the attention between pieces, and that between words.

        It reads the sentence again, because attention between pieces is too large to keep.
        """
        return self._reader_for("attention").sentence_attention(sentence)

    def log_probabilities(self, prompt: str, lead: str, endings: Sequence[str]) -> list[Array]:
        """Return those of each ending's pieces, in T5's answer to `prompt` that opens `lead`."""
        reader = self._reader_for("log_probabilities")
        found, share = reader.models.prompter().log_probabilities(prompt, lead, endings)
        if share < 1:
            message = f"The model read only the first {share:.0%} of the prompt."
            reader.notices[Notice(NoticeCode.PARTLY_READ, message)] = None
        return found

    def readings(self, name: str) -> list[Arrays]:
        """Return the read-only arrays of each window that the request `name` covered."""
        reader = self._reader_for(name)
        if name not in reader.readings:  # They were let go after `prepare`, or never asked for.
            reader.requests[name] = reader.requests.get(name) or Request(name)
            read_together([(reader, name)])
        return list(map(dict, reader.readings[name]))

    def was_cut(self, name: str) -> bool:
        """Say whether `first_window` made the request `name` leave a part unread."""
        reader, read = self._reader_for(name), len(self.readings(name))
        return read < len(reader.windows(replace(reader.requests[name], first_window=False)))

    def _reader_for(self, need_or_request: str) -> ModelReader:
        if self._reader is None:
            raise PluginError("defaults_for cannot read a model")
        if need_or_request not in self._reader.requests:
            self._check(need_or_request)
        return self._reader

    def _refuse_while_preparing(self, what: str) -> None:
        if self._excluded is None:
            raise PluginError(f"read {what} in score, because it can change after prepare")

    def _check(self, need: str) -> None:
        if need not in self._needs:
            raise PluginError(f'add "{need}" to its needs')
