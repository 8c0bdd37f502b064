"""The types in which a language's rules are written. `languages/` fills them in."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import log10
from pathlib import Path

from ukx_core.system.downloads import Download

_MAX_CACHED_WORDS = 200_000
_LONGEST_PHRASE = 1000
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼ´", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐‑–", "-")
    | dict.fromkeys("\xad\u200b\ufeff") | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)  # fmt: skip
LONGEST_REAL_WORD = 100
"""A longer word has no stem, inflection or frequency, because their rules are slow or fail."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def typed_plainly(phrase: str) -> str:
    """Write apostrophes, quotation marks, hyphens, ligatures and accents as a keyboard does."""
    if phrase.isascii() or len(phrase) > _LONGEST_PHRASE:
        return phrase
    return unicodedata.normalize("NFC", phrase).translate(_TYPOGRAPHY)


def one_of(phrases: str) -> str:
    """Join comma-separated patterns into one. The comma of a count such as {1,9} is kept."""
    patterns = (" ".join(phrase.split()) for phrase in re.split(r",(?!\d+\})", phrases))
    return f"(?:{'|'.join(patterns)})"


@dataclass(frozen=True)
class Spelling:
    """The rules that map the forms of one word to each other. All are in lower case."""

    endings: tuple[tuple[str, str], ...] = ()
    """Each pair is an inflected ending, and the ending of the base form."""
    irregular: Mapping[str, str] = field(default_factory=dict)
    invariant: str = "(?!)"
    """A pattern for words that only look inflected."""
    respellings: tuple[tuple[str, str], ...] = ()
    """Each pair is a pattern in one accepted spelling, and its replacement in the other."""
    clitics: str = "(?!)"
    """A pattern for additions that leave a word the same, such as the possessive 's."""
    inclusive_ending: str = "(?!)"
    """A pattern for a second gender's ending, with its sign: the ":innen" of "Pfleger:innen"."""
    by_stem: bool = False
    """Whether words are compared by their stems, in place of all the rules above."""


@dataclass(frozen=True)
class Grammar:
    """The rules of the `extended` scheme. Words are in lower case, and nouns in the singular."""

    classes: Mapping[str, str]
    """The word class, a letter of `pos`, for each of the tagger's tags."""
    phrase: str
    """A pattern over those letters."""
    noun_phrase: str = "[AN]{0,40}N"
    """The papers' pattern. Its length is bounded, so that an endless list costs linear time."""
    plural_tags: frozenset[str] = frozenset()
    participle_tags: frozenset[str] = frozenset()
    """The tags of the past participle, which `classes` does not tell from the past tense."""
    modifying_adverb: str = "(?!)"
    """A pattern for the adverbs that can be part of a phrase."""
    links: frozenset[str] = frozenset()
    """Words that join two phrases into a term: cost of living."""
    articles: frozenset[str] = frozenset()
    """Articles that may follow a link: droit de la mer."""
    name_links: frozenset[str] = frozenset()
    """Words that can join two names into one: Centre for Policy Studies."""
    topic_marks: frozenset[str] = frozenset()
    """The prepositions that introduce a topic. Without a list, all of them do."""
    conjunctions: frozenset[str] = frozenset()
    infinitive_marks: frozenset[str] = frozenset()
    possessives: frozenset[str] = frozenset()
    fillers: frozenset[str] = frozenset()
    """Function words that the stop words lack."""
    titles: frozenset[str] = frozenset()
    place_qualifiers: frozenset[str] = frozenset()
    """Words that turn a place's name into another place's: New Mexico."""
    calendar: frozenset[str] = frozenset()
    units: frozenset[str] = frozenset()
    eponyms: frozenset[str] = frozenset()
    """Nouns that are named after people: Moore's law."""
    empty_adjectives: frozenset[str] = frozenset()
    """Adjectives that praise, count or point, and say nothing about the subject."""
    light_nouns: frozenset[str] = frozenset()
    """Nouns that mean little without other words: thing, way."""
    speech_verbs: frozenset[str] = frozenset()

    def tag_of(self, word_class: str) -> str:
        return next(tag for tag, own in self.classes.items() if own == word_class)


@dataclass(frozen=True)
class Cues:
    """Patterns for the words by which `layout/` recognises non-prose. Case is ignored."""

    section_labels: str = "(?!)"
    abstract: str = "(?!)"
    references: str = "(?!)"
    appendix: str = "(?!)"
    cross_references: str = "(?!)"
    institutions: str = "(?!)"
    bylines: str = "(?!)"
    rights: str = "(?!)"
    stamps: str = "(?!)"
    """What a database of abstracts adds to them in brackets."""
    mail_headers: str = "(?!)"
    subject: str = "(?!)"
    greetings: str = "(?!)"
    audiences: str = "(?!)"
    sign_offs: str = "(?!)"
    small_print: str = "(?!)"
    notices: str = "(?!)"
    """What a chat program writes in place of a message."""
    speech: str = "(?!)"
    """Words that people use when they talk to each other."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    tagger: Download | None
    """The spaCy pipeline that ukx fetches for it."""
    stop_words: frozenset[str]
    stemmer: Callable[[], Callable[[str], str]]
    """A function that loads the stemmer on first use, because stemmers are slow to import."""
    spelling: Spelling
    grammar: Grammar
    cues: Cues
    standard_script: Callable[[str], str] = str
    """Writes a text, character for character, in the script of the tagger and the word lists."""
    has_spaces: bool = True
    has_compounds: bool = False
    """Whether it writes several words as one."""
    packages: tuple[str, ...] = ()
    """The packages that its tagger imports. The extra with the language's name installs them."""
    folder: Path | None = None
    """The spaCy pipeline's folder. Only `languages.for_reading` sets this and the next two."""
    missing_tagger_reason: str = ""
    download: Download | None = None
    """The missing tagger, if the user can agree to download it."""

    @property
    def is_english(self) -> bool:
        return self.code == "en"

    @cached_property
    def stem(self) -> Callable[[str], str]:
        stem = self.stemmer()

        @lru_cache(_MAX_CACHED_WORDS)
        def stem_of(word: str) -> str:
            return stem(word.lower()) if len(word) <= LONGEST_REAL_WORD else word.lower()

        return stem_of

    def stem_phrase(self, phrase: str) -> str:
        """Return the form in which the papers and the scoring protocols compare phrases."""
        words = typed_plainly(phrase).split()
        return (" " * self.has_spaces).join(filter(None, map(self.stem, words)))

    @cached_property
    def frequency(self) -> Callable[[str], float]:
        """A word's Zipf frequency: 0 if unknown, 3 for once in a million, 7 for the commonest."""
        import wordfreq

        if self.code not in wordfreq.available_languages():
            return lambda word: 0.0
        if self.code in ("zh", "ja", "ko"):  # wordfreq would need packages to split their words.
            shares = wordfreq.get_frequency_dict(self.code)
            return lambda word: log10(shares.get(self.standard_script(word), 1e-9)) + 9

        @lru_cache(_MAX_CACHED_WORDS)
        def frequency_of(word: str) -> float:
            return wordfreq.zipf_frequency(word, self.code) if len(word) <= LONGEST_REAL_WORD else 0

        return frequency_of

    def rarity(self, word: str) -> float:
        """Return a value from 0 for the commonest words to 1 for unknown ones."""
        return 1 - self.frequency(word) / 8
