"""Split a text into words and sentences, and tag the parts of speech."""

import itertools
import json
import re
import threading
from collections.abc import Iterator
from functools import cache as once
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import ThreadpoolController

from ukx_core import cache
from ukx_core.errors import InputError
from ukx_core.text import spacy_model
from ukx_core.text.document import Document, Span
from ukx_core.text.normalize import PARAGRAPH, normalize
from ukx_core.text.words import STOP_WORDS

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    _Stretch = tuple[Doc, tuple[list[str], int]]
    """What the tagger sees, the words to be tagged, and where these start in it."""

MAX_WORDS = 200_000
MAX_CHARACTERS = 2_000_000
_RULES_VERSION = 1  # Raise it with any change to the tokenizer or the tag corrections.
_STRETCH, _BATCH = 400, 8
_MARGIN = 8  # spaCy's small model looks four words to each side.

_ADDRESS = re.compile(
    r"://|^www\.|\w@\w|^doi:|\.[a-z]{2,4}/|^[a-z0-9.-]+\.(com|org|net|edu|gov|io)$"
)
_SYMBOL_NAME = r"[A-Za-z]+\+\+\d*|[A-Z]#"
_lock = threading.Lock()
_thread_pools = once(ThreadpoolController)


def tag(text: str) -> Document:
    _check(text)
    clean = normalize(text)
    key = cache.key("tags", _RULES_VERSION, tagger_name(), clean.text)
    stored = cache.load([key]).get(key)
    if stored is None:
        stored = _run_tagger(clean.text)
        cache.save({key: stored})
    tokens: list[Span] = [(start, end) for start, end in stored["tokens"].tolist()]
    if not tokens:
        raise InputError("The text is empty: it holds only invisible characters.")
    ends_before = [0, *(end for _, end in tokens[:-1])]
    return Document(
        text=text,
        words=tuple(clean.text[start:end] for start, end in tokens),
        tags=tuple(stored["tags"].tobytes().decode().split()),
        spans=tuple((clean.starts[start], clean.ends[end - 1]) for start, end in tokens),
        gaps=tuple(
            min(clean.text[before:start], key="\n\t ".find, default="")
            for before, (start, _) in zip(ends_before, tokens, strict=True)
        ),
        sentences=tuple(itertools.pairwise([*stored["sentence_starts"].tolist(), len(tokens)])),
    )


@once
def tagger_name() -> str:
    meta = json.loads((spacy_model.locate() / "meta.json").read_bytes())
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"


def _check(text: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"The text must be a string, not {type(text).__name__}.")
    if not text.strip():
        raise InputError("The text is empty.")
    for count, limit, unit in (
        (len(text), MAX_CHARACTERS, "characters"),
        (len(text.split()), MAX_WORDS, "words"),
    ):
        if count > limit:
            raise InputError(f"The text has {count:,} {unit}; the limit is {limit:,} {unit}.")


@once
def _pipeline() -> "Language":
    import spacy
    from spacy.util import compile_infix_regex
    from thinc.api import NumpyOps

    unused = ["parser", "ner", "lemmatizer", "attribute_ruler"]
    nlp = spacy.load(spacy_model.locate(), exclude=unused)
    # NumPy's matrix product is about three times as fast as the one that spaCy brings.
    for _, component in nlp.components:
        for node in component.model.walk():
            node.ops = NumpyOps(use_blis=False)
    if "senter" in nlp.disabled:
        nlp.enable_pipe("senter")
    # spaCy's own infixes, less the one that splits hyphenated words and the one for "CoV-2".
    infixes = [
        pattern
        for pattern in nlp.Defaults.infixes or ()
        if "-|–|—" not in pattern and r"[+\-\*^]" not in pattern
    ]
    infixes += [r"--+|—", r"[\[\](){}<>\";]", r"(?<=[a-z]{2})[!?](?=\w)"]
    tokenizer = nlp.tokenizer
    assert isinstance(tokenizer, spacy.tokenizer.Tokenizer)
    tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
    # An endless run of characters stays whole, because splitting it takes quadratic time.
    tokenizer.token_match = re.compile(rf"({_SYMBOL_NAME}|\S{{300,}})$").match
    return nlp


def _run_tagger(text: str) -> cache.Arrays:
    tokens: list[Span] = []
    tags: list[str] = []
    sentence_starts: list[int] = []
    # NumPy's idle threads would go on spinning, on the cores that the encoder needs next.
    with _lock, _thread_pools().limit(limits=1, user_api="blas"):
        nlp = _pipeline()
        with nlp.memory_zone():
            stretches: list[_Stretch] = []
            for paragraph in re.finditer(f"[^{PARAGRAPH}]+", text):
                # Arrays, because an object for each token is slow on a long text.
                found = nlp.tokenizer(paragraph[0]).to_array(["IDX", "LENGTH", "IS_SPACE"]).tolist()
                at = paragraph.start()
                own = [(at + idx, at + idx + size) for idx, size, blank in found if not blank]
                tokens += own
                words = _without_shouting([text[start:end] for start, end in own])
                stretches += _stretches(nlp, words, [text[e : e + 1].isspace() for _, e in own])
            for tagged, (words, first) in nlp.pipe(stretches, as_tuples=True, batch_size=_BATCH):
                starts = (sentence.start - first for sentence in tagged.sents)
                sentence_starts += [len(tags) + at for at in starts if 0 <= at < len(words)]
                codes = tagged.to_array("TAG")[first:].tolist()
                tags += map(_corrected, words, map(nlp.vocab.strings.__getitem__, codes))
    return {
        "tokens": np.array(tokens, np.int32).reshape(-1, 2),
        "tags": np.frombuffer(" ".join(tags).encode(), np.uint8),
        "sentence_starts": np.array(sentence_starts, np.int32),
    }


def _stretches(nlp: "Language", words: list[str], spaces: list[bool]) -> Iterator["_Stretch"]:
    """A paragraph in parts that keep memory level. Their margins keep the tags as they were."""
    from spacy.tokens import Doc

    for start in range(0, len(words), _STRETCH):
        seen = slice(max(start - _MARGIN, 0), start + _STRETCH + _MARGIN)
        own = words[start : start + _STRETCH]
        yield Doc(nlp.vocab, words=words[seen], spaces=spaces[seen]), (own, start - seen.start)


def _without_shouting(words: list[str]) -> list[str]:
    """Lower-case prose in capitals, which the tagger would take for one long name."""
    calm: list[str] = []
    for shouted, group in itertools.groupby(words, key=lambda word: word == word.upper()):
        run = list(group)
        lettered = [word.lower() for word in run if len(word) > 1 and word.isupper()]
        is_prose = shouted and len(lettered) >= 3 and not STOP_WORDS.isdisjoint(lettered)
        calm += [word.lower() for word in run] if is_prose else run
    return calm


def _corrected(word: str, tag: str) -> str:
    """Overrule the tagger on kinds of word that its training data hardly holds."""
    if _ADDRESS.search(word):
        return "ADD"
    is_coded_name = word[0].isupper() and any(character.isdigit() for character in word)
    if (is_coded_name and not tag.startswith(("NN", "JJ"))) or re.fullmatch(_SYMBOL_NAME, word):
        return "NNP"
    return "XX" if tag in ("", "ADD") else tag
