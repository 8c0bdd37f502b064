"""A tagged text. Everything in it points into the original, which is never altered."""

import bisect
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from ukx_core.text import pos, signed_words
from ukx_core.text.normalize import PARAGRAPH
from ukx_core.text.phrase_index import PhraseIndex
from ukx_core.text.phrase_keys import keyed, phrase_key, word_key
from ukx_core.text.rule_types import Language

Span = tuple[int, int]
"""A half-open range: of characters where it is called a span, of words elsewhere."""

_MAX_TOKENS_PER_WORD = 12
_LONGEST_WORD = 400
# "Garten-" in "Garten- und Landschaftsbau" is only half a word.
_WORD = regex.compile(r"(?=.*\p{L})[\p{L}\p{N}.][\p{L}\p{M}\p{N}\-–.+#&'/_]*(?<!-)")


def in_text_order(ranges: Iterable[Span]) -> Iterator[Span]:
    """Yield each range once. Sorting a book's ranges in one call would hold the GIL too long."""
    ends = defaultdict(list)
    for start, end in ranges:
        ends[start].append(end)
    for start in sorted(ends):
        yield from ((start, end) for end in sorted(set(ends[start])))


def outermost(ranges: Iterable[Span]) -> list[Span]:
    """Return the ranges that lie inside no other, in text order."""
    found: list[Span] = []
    for start, end in dict(in_text_order(ranges)).items():  # The dict keeps each start's last end.
        if not found or end > found[-1][1]:
            found.append((start, end))
    return found


@dataclass(frozen=True, eq=False)
class TaggedDocument:
    text: str
    language: Language
    words: tuple[str, ...]
    """Normalised tokens, punctuation included."""
    tags: tuple[str, ...]
    """The tagger's tags, with ADD for a web or mail address."""
    spans: tuple[Span, ...]
    gaps: tuple[str, ...]
    """The white space before each word: none, a space, or `normalize`'s LINE or PARAGRAPH."""
    sentences: tuple[Span, ...]
    regions: tuple[str, ...]
    """For each word, the kind of non-prose region that it stands in, or "" for prose."""
    was_lowercased: tuple[bool, ...]
    """Whether the tagger saw a word in lower case, as part of a headline or of all-caps text."""
    noun_probabilities: tuple[float, ...]
    """The tagger's probability that a word is a noun or an adjective, whatever its tag."""

    @cached_property
    def sentence_of(self) -> tuple[int, ...]:
        """The sentence number of each word."""
        return tuple(
            number for number, (start, end) in enumerate(self.sentences) for _ in range(start, end)
        )

    @cached_property
    def word_count(self) -> int:
        return max(len(self.text.split()), 0 if self.language.has_spaces else sum(self.is_word))

    @cached_property
    def is_word(self) -> tuple[bool, ...]:
        """False for numbers, symbols, addresses, endless words and all that is not prose."""
        return tuple(
            tag != "ADD"
            and not region
            and len(word) <= _LONGEST_WORD
            and (
                word.isalpha()
                or _WORD.fullmatch(word) is not None
                or signed_words.is_signed(word, self.language)
            )
            for word, tag, region in zip(self.words, self.tags, self.regions, strict=True)
        )

    @cached_property
    def lower(self) -> tuple[str, ...]:
        """The words as the language's word lists have them."""
        return tuple(self.language.standard_script(word.lower()) for word in self.words)

    @cached_property
    def tag_classes(self) -> str:
        """Each word's tag as a word class, which is one letter of `pos`."""
        return "".join(self.language.grammar.classes.get(tag, pos.OTHER) for tag in self.tags)

    @cached_property
    def is_stop(self) -> tuple[bool, ...]:
        """Whether each word is a stop word. An acronym such as IT or WHO is not."""
        return tuple(
            lower in self.language.stop_words
            and not (len(word) > 1 and word.isupper() and kind in pos.NOUNS)
            for word, lower, kind in zip(self.words, self.lower, self.tag_classes, strict=True)
        )

    @cached_property
    def papers_classes(self) -> str:
        """The coarser word classes that both papers use, in which a name is a noun."""

        def word_class(index: int) -> str:
            kind = self.tag_classes[index]
            if not self.is_word[index]:
                return pos.NON_WORD
            if self.is_stop[index]:
                return pos.STOP
            if kind in pos.NOUNS:
                return pos.NOUN
            is_adjective = kind == pos.ADJECTIVE or "-" in self.words[index][1:-1]
            return pos.ADJECTIVE if is_adjective else pos.OTHER

        classes = list(map(word_class, range(len(self.words))))
        for at in self.inner_slashes:  # "input/output" is one word to the papers' tagger.
            if classes[at - 1] in pos.NOMINAL and classes[at + 1] in pos.NOMINAL:
                classes[at] = pos.ADJECTIVE
        return "".join(classes)

    @cached_property
    def inner_slashes(self) -> tuple[int, ...]:
        """The places of the slashes that have no space on either side."""
        inner = (at for at, word in enumerate(self.words[1:-1], 1) if word == "/")
        return tuple(at for at in inner if not (self.gaps[at] or self.gaps[at + 1]))

    @cached_property
    def is_content(self) -> tuple[bool, ...]:
        return tuple(
            word and not stop for word, stop in zip(self.is_word, self.is_stop, strict=True)
        )

    def phrase(self, start: int, end: int) -> str:
        """Return the words from `start` to `end` as one line of clean text."""
        rest = (" " * bool(self.gaps[i]) + self.words[i] for i in range(start + 1, end))
        return self.words[start] + "".join(rest)

    def span(self, start: int, end: int) -> Span:
        """Return the range of original characters that these words cover."""
        return self.spans[start][0], self.spans[end - 1][1]

    # Keys: `phrase_keys.py` defines when two wordings are the same phrase.

    @cached_property
    def _acronyms(self) -> frozenset[str]:
        """Words such as AIDS and HTTPS, which this text writes only in capitals."""
        neighbours = zip(self.words, (*self.words[1:], ""), ("", *self.words), strict=False)
        found = {
            word.lower()
            for word, after, before in neighbours
            if word.isupper() and word.isalpha() and (after.islower() or before.islower())
        }
        return frozenset(found - {word.lower() for word in self.words if not word.isupper()})

    @cached_property
    def keys(self) -> tuple[str, ...]:
        known = {
            word: word_key(word, self.language, word.lower() not in self._acronyms)
            for word in set(self.words)
        }
        return tuple(known[word] for word in self.words)

    @cached_property
    def content_counts(self) -> Counter[str]:
        """How often the prose has each word, by its key. Stop words are left out."""
        return Counter(itertools.compress(self.keys, self.is_content))

    @property
    def prose(self) -> list[str]:
        """The words outside code, markup and the like, or all words if there are no others."""
        pairs = zip(self.words, self.regions, strict=True)
        return [word for word, region in pairs if not region] or list(self.words)

    def key(self, start: int, end: int) -> str:
        return "".join(self.keys[start:end])

    def key_of(self, phrase: str) -> str:
        """Return the key of a phrase that someone has typed."""
        return phrase_key(phrase, self.language, self._acronyms)

    def is_among(self, phrases: tuple[str, ...]) -> Callable[[str], bool]:
        """Return a test of whether a key is that of one of these typed phrases."""
        return keyed(phrases, self.language).has(self._acronyms)

    @cached_property
    def _key_index(self) -> PhraseIndex:
        return _index_of(self.keys)

    def locate(self, phrase: str) -> list[Span]:
        """Return the word range of every occurrence of a typed phrase, candidate or not."""
        return self._occurrences(phrase, self._key_index.find(self.key_of(phrase)))

    def locate_inside(self, phrase: str) -> list[Span]:
        """Return the whole words around a phrase that may begin or end inside a longer word.

        "neural network-based" holds "neural network", and "Energiewende" holds "Energie".
        """
        key, (index, word_of) = self.key_of(phrase), self._parts_index
        around = ((word_of[start], word_of[end - 1] + 1) for start, end in index.find(key))
        found = self._occurrences(phrase, dict.fromkeys(around))
        shortest_part = 3 if self.language.has_spaces else 1
        if not found and self.language.has_compounds and len(key) >= shortest_part:
            return [(at, at + 1) for at, own in enumerate(self.keys) if key in own]
        return found

    @cached_property
    def _parts_index(self) -> tuple[PhraseIndex, list[int]]:
        """An index of the keys between hyphens, and the word that each of those belongs to."""
        keys, word_of = list[str](), list[int]()
        for at, (word, key) in enumerate(zip(self.words, self.keys, strict=True)):
            parts = [self.key_of(part) for part in word.split("-")] if "-" in word else [key]
            keys += parts
            word_of += [at] * len(parts)
        return _index_of(keys), word_of

    def _occurrences(self, phrase: str, found: Iterable[Span]) -> list[Span]:
        """Keep the word ranges that do more than spell the phrase's key."""
        typed_keys = {self.key_of(word) for word in regex.split(r"[\s/–-]|(?<=')", phrase)}
        has_full_stop = "." in phrase.rstrip(".")

        def is_occurrence(start: int, end: int) -> bool:
            is_interrupted = any(
                self.gaps[at] == PARAGRAPH or (self.words[at][0] == "." and not has_full_stop)
                for at in range(start + 1, end)
            )
            # "the rapist" is not "therapist".
            is_accident = self.is_stop[start] and self.keys[start] not in typed_keys
            is_accident = is_accident and end - start > 1 and self.language.has_spaces
            return not (is_interrupted or is_accident)

        return [words for words in found if is_occurrence(*words)]

    # Stems: the papers and the scoring protocols compare phrases by them.

    @cached_property
    def stems(self) -> tuple[str, ...]:
        return tuple(map(self.language.stem, self.words))

    def stem_key(self, start: int, end: int) -> str:
        return " ".join(self.stems[start:end])

    def locate_stems(self, stems: str) -> list[Span]:
        """Return the word range of every occurrence of these space-separated stems."""
        if self.language.is_english:
            return self._spaced_stems.find("".join(f"{stem} " for stem in stems.split()))
        # Other languages' stems cut words where the tokenizer does not.
        return self._unspaced_stems.find(stems.replace(" ", ""))

    @cached_property
    def _spaced_stems(self) -> PhraseIndex:
        """An index of stems that end in a space. It rejoins words that the tokenizer split."""
        words, gaps, stem = self.words, self.gaps, self.language.stem_phrase

        def steps(start: int) -> dict[str, int]:
            is_alone = start + 1 < len(words) and gaps[start + 1]
            if is_alone and words[start].isascii():  # Most words are, and their stems are known.
                return {f"{self.stems[start]} ": start + 1}
            found, word = {}, ""
            for last in range(start, min(start + _MAX_TOKENS_PER_WORD, len(words))):
                if last > start and gaps[last]:
                    break
                word += words[last]
                found[f"{stem(word)} "] = last + 1
            return found

        return PhraseIndex(range(len(words)), steps)

    @cached_property
    def _unspaced_stems(self) -> PhraseIndex:
        """An index of stems without spaces. It skips punctuation, which has no stem."""
        bare = [stem.replace(" ", "") for stem in self.stems]
        indices = [index for index, stem in enumerate(bare) if stem]

        def steps(start: int) -> dict[str, int]:
            following = bisect.bisect_left(indices, start)
            return {bare[index]: index + 1 for index in indices[following : following + 1]}

        return PhraseIndex(indices, steps)


def _index_of(keys: Sequence[str]) -> PhraseIndex:
    starts = (at for at, key in enumerate(keys) if 0 < len(key) <= _LONGEST_WORD)
    return PhraseIndex(starts, lambda at: {keys[at]: at + 1} if at < len(keys) else {})
