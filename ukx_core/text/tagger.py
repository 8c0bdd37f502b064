"""Split a text into words and sentences, and tag the parts of speech."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from scipy.special import softmax

from ukx_core.errors import InputError
from ukx_core.system import cache
from ukx_core.system.source_hash import source_hash
from ukx_core.text import capitals, languages, pos, signed_words, spacy_model
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.layout import MARKUP, Layout, mark
from ukx_core.text.normalize import NormalizedText, normalize
from ukx_core.text.rule_types import Language
from ukx_core.text.tagged_document import TaggedDocument
from ukx_core.text.tokens import Tokens, tokenize
from ukx_core.text.turns import Turn

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

MAX_WORDS = 200_000
MAX_CHARACTERS = 2_000_000
MAX_TOKENS = 600_000
_CHUNK_WORDS, _BATCH_WORDS = 400, 2000
_MARGIN = 8  # spaCy's small model looks four words to each side.

_ADDRESS = re.compile(r"://|^www\.|\w@\w|^doi:|\.[a-z]{2,4}/")
_CODED_NAME = re.compile(r"[A-Z].*\d.*|\d{1,3}[A-Z].*|[\w-]{2,}\.[a-z]{2,3}")
_ROUGH_TOKEN = regex.compile(r"\p{Han}|[^\W_\p{Han}]+|\S")
_CHARACTERS_PER_PART = 200
_MOST_CHARACTERS_IN_A_LIGATURE = 18


def tag(text: str, language: Language | None = None, *, prose_only: bool = True) -> TaggedDocument:
    """Tag a text. Without `prose_only`, layout is ignored and all is prose, as in the papers."""
    language = language or languages.for_reading(ENGLISH.code, is_chosen=True)
    return tag_many([text], language, prose_only=prose_only)[0]


def tag_many(
    texts: Sequence[str], language: Language, *, prose_only: bool = True
) -> list[TaggedDocument]:
    """Tag several texts in shared batches, which is faster than one by one."""
    rules = (source_hash("text"), language.code, tagger_name(language), prose_only)
    keys, prepared = [], {}
    for text in texts:
        check(text)
        layout = mark(text, language) if prose_only else Layout()
        keys.append(cache.key("tags", *rules, text, layout.breaks, layout.regions))
        prepared[keys[-1]] = normalize(text, language, markup=prose_only), layout
    stored = cache.load(keys)
    if missing := {key: own for key, own in prepared.items() if key not in stored}:
        found = _run_tagger(list(missing.values()), language, prose_only)
        fresh = dict(zip(missing, found, strict=True))
        cache.save(fresh)
        stored |= fresh
    return [
        _document(text, language, *prepared[key], stored[key])
        for text, key in zip(texts, keys, strict=True)
    ]


def _document(
    text: str, language: Language, clean: NormalizedText, layout: Layout, stored: cache.Arrays
) -> TaggedDocument:
    starts, ends = stored["tokens"].T.tolist()
    between = (clean.text[end:start] for end, start in zip([0, *ends], starts, strict=False))
    original_starts = [clean.starts[start] for start in starts]
    return TaggedDocument(
        text=text,
        language=language,
        words=tuple([clean.text[start:end] for start, end in zip(starts, ends, strict=True)]),
        tags=tuple(stored["tags"].tobytes().decode().split()),
        spans=tuple(zip(original_starts, [clean.ends[end - 1] for end in ends], strict=True)),
        gaps=tuple([min(gap, key="\n\t ".find) if len(gap) > 1 else gap for gap in between]),
        sentences=tuple(itertools.pairwise([*stored["sentence_starts"].tolist(), len(starts)])),
        regions=layout.kinds_at(original_starts),
        was_lowercased=tuple(stored["lowercased"].tolist()),
        noun_probabilities=tuple(stored["probabilities"].tolist()),
    )


def tagger_name(language: Language) -> str:
    if language.folder is None:
        return f"{language.code}_none"
    meta = spacy_model.meta(language.folder)
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"


def preload() -> None:
    if folder := spacy_model.find(ENGLISH):
        with Turn(replace(ENGLISH, folder=folder)):
            pass  # Taking a turn loads the pipeline.
        ENGLISH.frequency("a")


def check(text: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"The text must be a string, not {type(text).__name__}.")
    if not text.strip():
        raise InputError("The text is empty.")
    for count, limit, unit in _sizes(text):
        if count > limit:
            raise InputError(f"The text has {count:,} {unit}; the limit is {limit:,} {unit}.")
    if not any(normalize(part, ENGLISH).text.strip() for part in (text[:10], text[:1000], text)):
        raise InputError("The text is empty: it holds only invisible characters.")


def _sizes(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield each measure of the text with its limit and its unit, the cheapest first."""
    if len(text) * _MOST_CHARACTERS_IN_A_LIGATURE <= min(MAX_WORDS, MAX_TOKENS):
        return
    yield len(text), MAX_CHARACTERS, "characters"
    yield len(text.split()), MAX_WORDS, "words"
    # Short parts keep a long run of marks cheap.
    parts = [
        unicodedata.normalize("NFKC", text[start : start + _CHARACTERS_PER_PART])
        for start in range(0, len(text), _CHARACTERS_PER_PART)
    ]
    yield sum(map(len, parts)), MAX_CHARACTERS, "characters with ligatures written out"
    yield sum(map(count_tokens, parts)), MAX_TOKENS, "words, signs and Chinese characters"


def count_tokens(text: str) -> int:
    """Count words, signs and Chinese characters, which is about what the tokenizer will find."""
    return sum(1 for _ in _ROUGH_TOKEN.finditer(text))


class _Chunk(NamedTuple):
    """Part of a block. The tagger sees margins around the core, so the cuts change no tag."""

    text: "_TextInWork"
    tokens: list[int]
    core: slice


_Tagged = tuple[Any, list[str], NDArray[Any]]
"""A spaCy document, its tags, and each word's probability of being a noun or an adjective."""


class _TextInWork:
    """A text's tokens, and the tags that they have been given so far."""

    def __init__(
        self,
        clean: NormalizedText,
        layout: Layout,
        tokens: Tokens,
        language: Language,
        headlines: bool,
    ) -> None:
        self._language = language
        self._tokens, blocks = tokens
        self._words = [clean.text[start:end] for start, end in self._tokens]
        kinds = layout.kinds_at([clean.starts[start] for start, _ in self._tokens])
        self._blocks = [[at for at in block if kinds[at] != MARKUP] for block in blocks]
        self._recased = capitals.lowercase_false_names(
            self._words, self._blocks, language, headlines=headlines
        )
        self._has_space = [clean.text[end : end + 1].isspace() for _, end in self._tokens]
        self._tags = ["XX"] * len(self._words)
        self._probabilities = np.zeros(len(self._words), np.float16)
        self._sentence_starts = {block[0] for block in blocks}

    def chunks(self) -> Iterator[_Chunk]:
        for block in self._blocks:
            for start in range(0, len(block), _CHUNK_WORDS):
                margin = min(start, _MARGIN)
                tokens = block[start - margin : start + _CHUNK_WORDS + _MARGIN]
                yield _Chunk(self, tokens, slice(margin, margin + _CHUNK_WORDS))

    def untagged(self, chunk: _Chunk) -> tuple[list[str], list[bool]]:
        """Return the words as the tagger should see them, and whether a space follows each."""
        words = [signed_words.plain(self._recased[at], self._language) for at in chunk.tokens]
        return words, [self._has_space[at] for at in chunk.tokens]

    def add(self, chunk: _Chunk, tagged: _Tagged) -> None:
        (_, tokens, core), (doc, tags, probabilities) = chunk, tagged
        # A block's first sentence opens with the block, and so with any markup before it.
        openings = (sentence.start for sentence in doc.sents)
        self._sentence_starts.update(
            tokens[at] for at in openings if at and core.start <= at < core.stop
        )
        self._probabilities[tokens[core]] = probabilities[core]
        for index, best in zip(tokens[core], tags[core], strict=True):
            self._tags[index] = _corrected(self._recased[index], best, self._language)

    def arrays(self) -> cache.Arrays:
        is_lowercased = [a != b for a, b in zip(self._words, self._recased, strict=True)]
        return {
            "tokens": np.array(self._tokens, np.int32).reshape(-1, 2),
            "tags": np.frombuffer(" ".join(self._tags).encode(), np.uint8),
            "sentence_starts": np.array(sorted(self._sentence_starts), np.int32),
            "lowercased": np.array(is_lowercased, bool),
            "probabilities": self._probabilities,
        }


def _run_tagger(
    texts: Sequence[tuple[NormalizedText, Layout]], language: Language, prose_only: bool
) -> list[cache.Arrays]:
    # A thread that imports a submodule can deadlock with one that is importing its package.
    import spacy

    headlines = prose_only and language.is_english
    tag_batch = _english_tags if language.is_english else _universal_tags
    with Turn(language) as turn:
        tokens = [tokenize(turn, *text, language) for text in texts]
    in_work = [
        _TextInWork(*text, own, language, headlines)
        for text, own in zip(texts, tokens, strict=True)
    ]
    with Turn(language) as turn:
        for chunks in _batches(chunk for text in in_work for chunk in text.chunks()):
            turn.give_way()
            docs = [spacy.tokens.Doc(turn.nlp.vocab, *each.text.untagged(each)) for each in chunks]
            for chunk, tagged in zip(chunks, tag_batch(turn.nlp, docs), strict=True):
                chunk.text.add(chunk, tagged)
    return [text.arrays() for text in in_work]


def _batches(chunks: Iterable[_Chunk]) -> Iterator[list[_Chunk]]:
    """Group the chunks, so that memory stays bounded."""
    batch: list[_Chunk] = []
    words = 0
    for chunk in chunks:
        batch.append(chunk)
        words += len(chunk.tokens)
        if words >= _BATCH_WORDS:
            yield batch
            batch, words = [], 0
    if batch:
        yield batch


def _english_tags(nlp: "Pipeline", untagged: list[Any]) -> Iterator[_Tagged]:
    tagger = nlp.get_pipe("tagger")
    labels = tagger.labels
    classes = [ENGLISH.grammar.classes.get(label, pos.OTHER) for label in labels]
    is_nominal = np.array([kind in pos.NOMINAL + pos.COMPARATIVE for kind in classes], np.float32)
    docs = list(nlp.pipe(untagged, disable=["tagger"], batch_size=len(untagged)))
    for doc, scores in zip(docs, tagger.model.predict(docs), strict=True):
        tags = [labels[label] for label in scores.argmax(axis=1)]
        yield doc, tags, softmax(scores, axis=1) @ is_nominal


def _universal_tags(nlp: "Pipeline", untagged: list[Any]) -> Iterator[_Tagged]:
    """Without a tagger, every word counts as a noun, or as a name if it has a capital."""
    for doc in nlp.pipe(untagged, batch_size=len(untagged)):
        tags = [
            word.pos_ or ("PROPN" if word.is_title and not word.is_sent_start else "NOUN")
            for word in doc
        ]
        yield doc, tags, np.zeros(len(doc))


def _corrected(word: str, tag: str, language: Language) -> str:
    """Overrule the tagger on words such as "H5N1" and "C++", which its training data lacks."""
    tag = "XX" if tag == "ADD" else tag  # Only our own pattern decides what is an address.
    if word.isalpha() or len(word) == 1:
        return tag
    is_signed = signed_words.is_signed(word, language)
    if _ADDRESS.search(word) and not is_signed:
        return "ADD"
    is_coded = _CODED_NAME.fullmatch(word) is not None
    if (is_signed or is_coded) and language.grammar.classes.get(tag, pos.OTHER) not in pos.NOMINAL:
        return language.grammar.tag_of(pos.NOUN if word.islower() else pos.NAME)
    return tag
