"""Split a text into words and sentences, and tag the parts of speech."""

import bisect
import itertools
import re
import unicodedata
from collections.abc import Iterator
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
from ukx_core.text.normalize import PARAGRAPH, NormalizedText, normalize
from ukx_core.text.rule_types import Language
from ukx_core.text.tagged_document import Span, TaggedDocument
from ukx_core.text.turns import Turn

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

MAX_WORDS = 200_000
MAX_CHARACTERS = 2_000_000
MAX_TOKENS = 600_000
_CHUNK_WORDS, _BATCH_WORDS = 400, 3000
_MARGIN = 8  # spaCy's small model looks four words to each side.

_ADDRESS = re.compile(r"://|^www\.|\w@\w|^doi:|\.[a-z]{2,4}/")
_CODED_NAME = re.compile(r"[A-Z].*\d.*|\d{1,3}[A-Z].*|[\w-]{2,}\.[a-z]{2,3}")
_ROUGH_TOKEN = regex.compile(r"\p{Han}|[^\W_\p{Han}]+|\S")
_CHARACTERS_PER_PART = 200
# A tokenizer holds the GIL and can take quadratic time, so it gets a paragraph in short parts.
_TOKENIZER_PART = re.compile(
    r"""
      .{1,2000}\Z
    | .{1,2000}(?<=\w\s)  # The best cut is after a word, since "EE. UU." is one Spanish token.
    | .{1,2000}(?<=[\s。])
    | .{2000}
    """,
    re.DOTALL | re.VERBOSE,
)


def tag(text: str, language: Language | None = None, *, prose_only: bool = True) -> TaggedDocument:
    """Tag a text. Without `prose_only`, layout is ignored and all is prose, as in the papers."""
    check(text)
    language = language or languages.for_reading(ENGLISH.code, is_chosen=True)
    layout = mark(text, language) if prose_only else Layout()
    clean = normalize(text, language, markup=prose_only)
    rules = (source_hash("text"), language.code, tagger_name(language), prose_only)
    key = cache.key("tags", *rules, text, layout.breaks, layout.regions)
    stored = cache.load([key]).get(key)
    if stored is None:
        stored = _run_tagger(clean, layout, language, prose_only)
        cache.save({key: stored})
    tokens: list[Span] = [(start, end) for start, end in stored["tokens"].tolist()]
    ends_before = [0, *(end for _, end in tokens[:-1])]
    return TaggedDocument(
        text=text,
        language=language,
        words=tuple(clean.text[start:end] for start, end in tokens),
        tags=tuple(stored["tags"].tobytes().decode().split()),
        spans=tuple((clean.starts[start], clean.ends[end - 1]) for start, end in tokens),
        gaps=tuple(
            min(clean.text[before:start], key="\n\t ".find, default="")
            for before, (start, _) in zip(ends_before, tokens, strict=True)
        ),
        sentences=tuple(itertools.pairwise([*stored["sentence_starts"].tolist(), len(tokens)])),
        regions=layout.kinds_at([clean.starts[start] for start, _ in tokens]),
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
    if not any(normalize(part, ENGLISH).text.strip() for part in (text[:1000], text)):
        raise InputError("The text is empty: it holds only invisible characters.")


def _sizes(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield each measure of the text with its limit and its unit, the cheapest first."""
    yield len(text), MAX_CHARACTERS, "characters"
    yield len(text.split()), MAX_WORDS, "words"
    # One ligature can stand for 18 characters. Short parts keep a long run of marks cheap.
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

    tokens: list[int]
    core: slice


_Tagged = tuple[Any, list[str], NDArray[Any]]
"""A spaCy document, its tags, and each word's probability of being a noun or an adjective."""


def _run_tagger(
    clean: NormalizedText, layout: Layout, language: Language, prose_only: bool
) -> cache.Arrays:
    # A thread that imports a submodule can deadlock with one that is importing its package.
    import spacy

    with Turn(language) as turn:
        tokens, blocks = _tokenize(turn, clean, layout, language)
    words = [clean.text[start:end] for start, end in tokens]
    kinds = layout.kinds_at([clean.starts[start] for start, _ in tokens])
    visible = [[at for at in block if kinds[at] != MARKUP] for block in blocks]
    recased = capitals.lowercase_false_names(
        words, visible, language, headlines=prose_only and language.is_english
    )
    seen = [signed_words.plain(word, language) for word in recased]
    spaces = [clean.text[end : end + 1].isspace() for _, end in tokens]
    tags, probabilities = ["XX"] * len(words), np.zeros(len(words), np.float16)
    starts = {block[0] for block in blocks}
    tag_batch = _english_tags if language.is_english else _universal_tags
    with Turn(language) as turn:
        for chunks in _batches(visible):
            turn.give_way()
            docs = [
                spacy.tokens.Doc(
                    turn.nlp.vocab, [seen[at] for at in indices], [spaces[at] for at in indices]
                )
                for indices, _ in chunks
            ]
            tagged = tag_batch(turn.nlp, docs)
            for (indices, core), (doc, found, scores) in zip(chunks, tagged, strict=True):
                # A block's first sentence opens with the block, and so with any markup before it.
                openings = (sentence.start for sentence in doc.sents)
                starts.update(indices[at] for at in openings if at and core.start <= at < core.stop)
                probabilities[indices[core]] = scores[core]
                for index, best in zip(indices[core], found[core], strict=True):
                    tags[index] = _corrected(recased[index], best, language)
    return {
        "tokens": np.array(tokens, np.int32).reshape(-1, 2),
        "tags": np.frombuffer(" ".join(tags).encode(), np.uint8),
        "sentence_starts": np.array(sorted(starts), np.int32),
        "lowercased": np.array([a != b for a, b in zip(words, recased, strict=True)], bool),
        "probabilities": probabilities,
    }


def _tokenize(
    turn: Turn, clean: NormalizedText, layout: Layout, language: Language
) -> tuple[list[Span], list[range]]:
    """Return the tokens, and their ranges for each block: a paragraph, list item or cell."""
    paragraphs = (match.end() for match in re.finditer(PARAGRAPH, clean.text))
    openings = {*paragraphs, *(bisect.bisect_left(clean.starts, at) for at in layout.breaks)}
    edges = (bisect.bisect_left(clean.starts, at) for region in layout.regions for at in region[:2])
    tokens: list[Span] = []
    block_starts = {0}
    for start, end in itertools.pairwise(sorted({0, *openings, *edges, len(clean.text)})):
        if start in openings:
            block_starts.add(len(tokens))
        for part in _TOKENIZER_PART.finditer(clean.text, start, end):
            turn.give_way()
            found = _part_tokens(turn.nlp, part[0], language)
            tokens += [(part.start() + first, part.start() + last) for first, last in found]
    return tokens, [
        range(*pair) for pair in itertools.pairwise(sorted({*block_starts, len(tokens)}))
    ]


def _part_tokens(nlp: "Pipeline", text: str, language: Language) -> Iterator[Span]:
    """Keep each word that holds a sign, and leave the text between them to the tokenizer."""
    start, text = 0, language.standard_script(text)
    for word_start, word_end in (*signed_words.find(text, language), (len(text), len(text))):
        # Arrays, because an object for each token is slow on a long text.
        found = nlp.tokenizer(text[start:word_start]).to_array(["IDX", "LENGTH", "IS_SPACE"])
        yield from (
            (start + at, start + at + size) for at, size, blank in found.tolist() if not blank
        )
        if word_start < word_end:
            yield word_start, word_end
        start = word_end


def _batches(blocks: list[list[int]]) -> Iterator[list[_Chunk]]:
    """Cut the blocks into chunks and group those into batches, so that memory stays bounded."""
    chunks = [
        _Chunk(
            block[max(start - _MARGIN, 0) : start + _CHUNK_WORDS + _MARGIN],
            slice(min(start, _MARGIN), min(start, _MARGIN) + _CHUNK_WORDS),
        )
        for block in blocks
        for start in range(0, len(block), _CHUNK_WORDS)
    ]
    for _, batch in itertools.groupby(chunks, lambda chunk: chunk.tokens[0] // _BATCH_WORDS):
        yield list(batch)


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
