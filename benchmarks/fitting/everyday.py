"""The everyday texts: a model-labelled dev set of news, reviews, mails and the like.

Each text lists the ideas that a reader expects, the subject first, and those that they would let
stand. An idea is a list of wordings.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from ukx_core.text.languages.english import ENGLISH

PATH = Path(__file__).parents[3] / "shared" / "benchmarks" / "everyday.dev.jsonl"
MEASURES = ("junk", "key ideas", "subject")
NO_IDEA = -1


@dataclass(frozen=True)
class Labelled:
    id: str
    text: str
    key_ideas: int
    """The ideas with a number below this are expected, and the others acceptable."""
    idea_by_stems: dict[str, int]
    terms: tuple[tuple[str, ...], ...]
    """The key ideas' wordings of two or three words."""

    def idea_of(self, phrase):
        return self.idea_by_stems.get(_stems(phrase), NO_IDEA)


def _stems(phrase):
    return " ".join(map(ENGLISH.stem, re.findall(r"\w+", phrase.lower())))


def load():
    for record in map(json.loads, PATH.read_bytes().splitlines()):
        ideas = list(enumerate(record["keyphrases"] + record["acceptable"]))
        by_stems = {_stems(each): number for number, own in reversed(ideas) for each in own}
        terms = (tuple(w for w in own if len(w.split()) in (2, 3)) for own in record["keyphrases"])
        yield Labelled(
            record["id"], record["text"], len(record["keyphrases"]), by_stems,
            tuple(filter(None, terms)),
        )  # fmt: skip


def measures(ideas, key_ideas):
    """Return the MEASURES, in percent, for the ideas of a top ten."""
    found = set(ideas) - {NO_IDEA}
    return (
        100 * (1 - len(found) / len(ideas)),
        100 * sum(idea < key_ideas for idea in found) / min(key_ideas, 10),
        100.0 * (0 in ideas[:3]),
    )
