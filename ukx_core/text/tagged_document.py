"""A tagged text. Everything in it points into the original, which is never altered."""

import bisect
from dataclasses import dataclass
from functools import cached_property

import regex

from ukx_core.text.language import Language
from ukx_core.text.normalize import PARAGRAPH
from ukx_core.text.sameness import phrase_key, word_key
from ukx_core.text.stem_index import LONGEST_PHRASE, StemIndex

Span = tuple[int, int]
"""A half-open range: of characters where it is called a span, of words elsewhere."""

_MAX_GLUED = 12
_LONGEST_WORD = 400
_WORD = regex.compile(r"(?=.*\p{L})[\p{L}\p{N}.][\p{L}\p{M}\p{N}\-–.+#&'/_]*")


@dataclass(frozen=True, eq=False)
class TaggedDocument:
    text: str
    language: Language
    words: tuple[str, ...]
    """Normalised tokens, punctuation included."""
    tags: tuple[str, ...]
    """The tagger's, and ADD for a web or mail address."""
    spans: tuple[Span, ...]
    gaps: tuple[str, ...]
    """The white space before each word: none, a space, or `normalize`'s LINE or PARAGRAPH."""
    sentences: tuple[Span, ...]
    regions: tuple[str, ...]
    """For each word, the kind of region that it stands in. Empty for prose."""
    is_calmed: tuple[bool, ...]
    """Whether a word's capitals are only those of a headline or of shouting."""
    noun_chances: tuple[float, ...]
    """How likely the tagger thinks it that a word is a noun or an adjective, whatever its tag."""
    verb_chances: tuple[float, ...]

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
            and _WORD.fullmatch(word) is not None
            for word, tag, region in zip(self.words, self.tags, self.regions, strict=True)
        )

    @cached_property
    def tag_classes(self) -> str:
        """Each tag as one of the letters of `word_classes.py`."""
        return "".join(self.language.grammar.classes.get(tag, "O") for tag in self.tags)

    @cached_property
    def is_stop(self) -> tuple[bool, ...]:
        """An acronym such as IT or WHO is no stop word."""
        return tuple(
            word.lower() in self.language.stop_words
            and not (len(word) > 1 and word.isupper() and kind in "NM")
            for word, kind in zip(self.words, self.tag_classes, strict=True)
        )

    @cached_property
    def is_content(self) -> tuple[bool, ...]:
        return tuple(
            word and not stop for word, stop in zip(self.is_word, self.is_stop, strict=True)
        )

    def phrase(self, start: int, end: int) -> str:
        """The words from `start` to `end` as one line of clean text."""
        rest = (" " * bool(self.gaps[i]) + self.words[i] for i in range(start + 1, end))
        return self.words[start] + "".join(rest)

    def span(self, start: int, end: int) -> Span:
        """The characters of the original text that the words from `start` to `end` cover."""
        return self.spans[start][0], self.spans[end - 1][1]

    # The same phrase, as `sameness.py` defines it.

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

    def key(self, start: int, end: int) -> str:
        return "".join(self.keys[start:end])

    def key_of(self, phrase: str) -> str:
        """The key of a phrase that someone has typed."""
        return phrase_key(phrase, self.language, self._acronyms)

    @cached_property
    def _places_by_key(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, key in enumerate(self.keys):
            places.setdefault(key, []).append(place)
        return places

    def locate(self, phrase: str) -> list[Span]:
        """The word ranges of every occurrence of a typed phrase, candidate or not."""
        wanted, found = self.key_of(phrase), []
        own = {self.key_of(word) for word in regex.split(r"[\s/–-]|(?<=')", phrase)}
        for size in range(1, min(len(wanted), _LONGEST_WORD) + 1):
            for start in self._places_by_key.get(wanted[:size], ()):
                end, matched = start + 1, size
                while (
                    matched < len(wanted)
                    and end - start < LONGEST_PHRASE
                    and self._goes_on(end, wanted, matched, phrase)
                ):
                    end, matched = end + 1, matched + len(self.keys[end])
                # "the rapist" is not "therapist".
                is_accident = (
                    self.is_stop[start] and size < len(wanted) and wanted[:size] not in own
                )
                if matched == len(wanted) and not (is_accident and self.language.has_spaces):
                    found.append((start, end))
        return sorted(found)

    def _goes_on(self, word: int, key: str, matched: int, phrase: str) -> bool:
        return (
            word < len(self.words)
            and key.startswith(self.keys[word], matched)
            and self.gaps[word] != PARAGRAPH
            and (self.words[word][0] != "." or "." in phrase.rstrip("."))
        )

    # The same stems, as the papers and the scoring protocols compare phrases.

    @cached_property
    def stems(self) -> tuple[str, ...]:
        return tuple(map(self.language.stem, self.words))

    def stem_key(self, start: int, end: int) -> str:
        return " ".join(self.stems[start:end])

    def locate_stems(self, stems: str) -> list[Span]:
        """The word ranges of every occurrence of these stems, which spaces separate."""
        if self.language.is_english:
            return self._spaced_stems.find("".join(f"{stem} " for stem in stems.split()))
        # Other languages' stems cut words where the tokenizer does not.
        return self._unspaced_stems.find(stems.replace(" ", ""))

    @cached_property
    def _spaced_stems(self) -> StemIndex:
        """Each stem with a space after it, also those of words that the tokenizer split."""
        words, gaps, stem = self.words, self.gaps, self.language.stem

        def steps(start: int) -> dict[str, int]:
            found, word = {}, ""
            for last in range(start, min(start + _MAX_GLUED, len(words))):
                if last > start and gaps[last]:
                    break
                word += words[last]
                found[f"{stem(word)} "] = last + 1
            return found

        return StemIndex(range(len(words)), steps)

    @cached_property
    def _unspaced_stems(self) -> StemIndex:
        """The stems without spaces. Punctuation has no stem, and is passed over."""
        bare = [stem.replace(" ", "") for stem in self.stems]
        places = [place for place, stem in enumerate(bare) if stem]

        def steps(start: int) -> dict[str, int]:
            following = bisect.bisect_left(places, start)
            return {bare[place]: place + 1 for place in places[following : following + 1]}

        return StemIndex(places, steps)
