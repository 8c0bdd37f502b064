"""The parameters that several rankers or all of them have."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ukx_core.profile import Profile
from ukx_core.rankers.interface import Choice, Slider, Switch, Text
from ukx_core.rankers.interface.parameters import Parameter
from ukx_core.system.source_hash import digest
from ukx_core.text import languages, phrase_lists
from ukx_core.text.candidates import PAPERS, SCHEMES

LONGEST_PROMPT = 10_000


@dataclass(frozen=True, eq=False)
class LanguageName(Parameter):
    """A language or a spaCy pipeline. The empty string means that it is detected."""

    help: str = ""

    @property
    def allowed(self) -> str:
        codes = ", ".join(languages.LANGUAGES)
        return f"auto, {codes}, another language's code, or a spaCy pipeline's name or folder"

    def spell(self, value: Any) -> str:
        return str(value or "auto")

    def _convert(self, value: Any) -> str:
        name = os.fspath("" if value is None else value).strip()
        return "" if name.lower() in ("", "auto") else languages.parse_name(name)


@dataclass(frozen=True, eq=False)
class ProfileParameter(Parameter):
    """A taught profile. It takes no path, so that a link cannot make a server open a file."""

    help: str = ""

    @property
    def allowed(self) -> str:
        return "a profile, given by --profile or profile="

    def spell(self, value: Any) -> str:
        return repr(value) if value else "none"

    def _convert(self, value: Any) -> Profile | None:
        if isinstance(value, Profile):
            return value
        if value not in (None, "none"):
            raise TypeError
        return None


@dataclass(frozen=True, eq=False)
class Phrases(Parameter):
    """A list of phrases. A typed one stays a string while only a text can say where it splits."""

    help: str = ""

    @property
    def allowed(self) -> str:
        return "a list of phrases, or one string with commas or semicolons between them"

    def spell(self, value: Any) -> str:
        return value if isinstance(value, str) else phrase_lists.join_phrases(value)

    def for_text(self, value: str | tuple[str, ...], text: str) -> tuple[str, ...]:
        """Return the phrases that a parsed value stands for when `text` is ranked."""
        return _split(value, text) if isinstance(value, str) else value

    def _convert(self, value: Any) -> str | tuple[str, ...]:
        if isinstance(value, Mapping) or getattr(value, "ndim", 0) > 1:
            raise TypeError  # Going through it would give its keys or its columns' names.
        if not isinstance(value, str):
            return _distinct(() if value is None else value)
        if phrase_lists.depends_on_text(value):
            return phrase_lists.on_one_line(value)
        return self.for_text(value, "")


@dataclass(frozen=True, eq=False)
class Prompt(Parameter):
    """What a language model is told. Without `{text}` in it, the text follows it."""

    help: str = ""

    @property
    def allowed(self) -> str:
        return f"an instruction of at most {LONGEST_PROMPT:,} characters, with {{text}} once"

    def spell(self, value: Any) -> str:
        return str(value)

    def spell_briefly(self, value: Any) -> str:
        return f"#{digest(ascii(value).encode())}"

    def _convert(self, value: Any) -> str:
        prompt = str.strip(value) or self.default
        prompt += "" if "{text}" in prompt else "\n\n{text}"
        if len(prompt) > LONGEST_PROMPT or prompt.count("{text}") > 1:
            raise ValueError
        return prompt


@lru_cache(maxsize=16)
def _split(typed: str, text: str) -> tuple[str, ...]:
    """Every stop of a slider asks for the same list, so the text is searched only once."""
    return phrase_lists.split_phrases(typed, text)


def _distinct(phrases: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(str.split(each)) for each in phrases))))


LANGUAGE = LanguageName(
    "language", "", label="Language", structural=True,
    help="Detected for each text unless you name it. A short or doubtful text counts as English.",
)  # fmt: skip
SEEDS = Phrases(
    "seeds", (), label="Seed phrases", structural=True,
    help="Phrases that are close to these in meaning move up.",
)  # fmt: skip
COMMON = (
    LANGUAGE,
    Slider(
        "diversity", 0.0, low=0, high=1, step=0.05,
        help="The higher it is, the further a phrase moves down for resembling one above it (MMR).",
    ),
    SEEDS,
    Slider(
        "seed_weight", 0.5, low=0, high=2, step=0.05,
        help="What the seeds can add, as a share of the gap between the best and the worst score.",
    ),
    Phrases(
        "blocklist", (), label="Block list",
        help="These phrases never appear, in any inflection or spelling.",
    ),
    Slider(
        "min_words", 1, low=1, high=10, label="Fewest words", sweep=(1, 2, 3),
        help="Shorter phrases leave the ranking.",
    ),
    Slider(
        "max_words", 0, low=0, high=20, label="Most words", sweep=range(6),
        help="Longer phrases leave the ranking; 0 sets no limit.",
    ),
    Choice(
        "candidates", PAPERS, SCHEMES, label="Candidate scheme", structural=True,
        help="The papers' noun phrases, whole terms and names with one row for each idea, or any "
        "run of up to three words.",
    ),
    Switch(
        "prose_only", True, structural=True,
        help="Leave out code, markup, citations and the like, and end phrases at list items, "
        "cells and headings.",
    ),
    Phrases(
        "candidate_list", (), label="Your own candidates", structural=True,
        help="Rank only these phrases, wherever the text has them.",
    ),
)  # fmt: skip

DAMPING = Slider(
    "delta", 0.85, low=0.05, high=0.99, step=0.01, symbol="δ", label="Damping", basic=True,
    sweep=(0.3, 0.5, 0.7, 0.85, 0.95),
    help="The chance that PageRank's walker follows a link instead of jumping anywhere.",
)  # fmt: skip

NO_COLLECTION = "a lone text has no collection in its language to count document frequency in"
DF_THETA = Slider(
    "df_theta", 5, low=2, high=500, step=1, symbol="df_θ", label="Document frequency limit",
    widening=True, sweep=(2, 3, 5, 10, 15, 25, 35, 45, 60, 100, 500),
    help="A phrase found in this many of the collection's documents leaves the ranking.",
)  # fmt: skip


def too_common(text: Text, df_theta: int) -> dict[int, str]:
    """Return the phrases that `DF_THETA` removes, each with the reason."""
    found = text.document_frequency
    common = np.flatnonzero(found >= df_theta).tolist()
    return {index: f"it is in {found[index]} documents (df_θ is {df_theta})" for index in common}


def df_range(text: Text) -> dict[str, float]:
    """Past the collection's size, `DF_THETA` removes nothing."""
    return {DF_THETA.name: text.collection.size + 1} if text.collection else {}


def dataset_like(text: Text) -> str:
    """Name the dataset whose texts are most like this one in length."""
    if text.word_count < 350:
        return "inspec"
    return "duc2001" if text.word_count < 2000 else "semeval2010"
