"""The dev sets, as the arrays that a fit needs. No test split is read here."""

from dataclasses import dataclass, replace
from functools import cache
from unittest import mock

import numpy as np

from fitting import everyday
from fitting.everyday import NO_IDEA
from speed.common import empty_cache
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.engine.ranked_text import RankedText
from ukx_core.engine.settings import Settings
from ukx_core.evaluation import datasets, scoring
from ukx_core.rankers.fusion.redundancy import Overlaps
from ukx_core.rankers.fusion.weights import LENGTHS, length_shares
from ukx_core.text import languages
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language
from ukx_core.text.tagger import tag

EVERYDAY = "everyday"
EVERYDAY_TERMS = "everyday terms"
"""No set of terms has news, so the everyday texts' key ideas of several words stand in."""
OPENINGS = "openings"
"""The first pages of SemEval2010's papers, with the gold that they hold, stand in for articles."""
GENERIC = ", by the generic rules"
"""No set of news in another language has a dev split, so English news is read as if it were one."""
CHINESE = "csl-zh"
"""It has only abstracts, so they stand in for texts of every length."""
DOCUMENTS, _OPENING_CHARACTERS, TOP = 500, 5000, 10


@dataclass(frozen=True, eq=False)
class Example:
    """One document's shortlist."""

    length_shares: np.ndarray
    signals: dict
    overlaps: Overlaps
    ideas: np.ndarray
    """For each phrase, the number of the gold phrase or the idea that it is, or NO_IDEA."""
    expected: int
    """How many gold phrases or key ideas there are. Higher numbers are only acceptable."""
    is_for_readers: bool
    default_top: dict[str, int]
    """The top ten under the weights that ukx ships, each phrase with its idea."""

    def measures(self, ideas):
        """Return the everyday measures for the ideas of a top ten, or else its F1."""
        if self.is_for_readers:
            return everyday.measures(ideas, self.expected)
        return (200 * len(set(ideas) - {NO_IDEA}) / (len(ideas) + self.expected),)


class _AsAnotherLanguage(Language):
    is_english = False


def examples(name, limit=DOCUMENTS, signals_of=lambda result: result.scores.intermediate):
    """`signals_of` can replace a ranking's signals, to try another design."""
    if name.endswith(GENERIC):
        english = languages.for_reading("en", is_chosen=True)
        grammar = replace(
            english.grammar, classes=universal.CLASSES, phrase=universal.ADJECTIVE_FIRST[0],
            light_nouns=frozenset(), topic_marks=frozenset(),
        )  # fmt: skip
        fields = {field: getattr(english, field) for field in Language.__dataclass_fields__}
        generic = _AsAnotherLanguage(**fields | {"grammar": grammar})
        # The cache would return the text's English tags.
        with empty_cache(), mock.patch.object(languages, "for_reading", return_value=generic):
            return examples(name.removesuffix(GENERIC), limit, signals_of)
    if name == EVERYDAY:
        texts = list(everyday.load())
        ranked = _ranked([Document(each.id, each.text) for each in texts], "en")
        return [
            _example(result, signals_of(result), texts[at].idea_of, texts[at].key_ideas, True)
            for at, result in ranked
        ]
    documents, language = labelled(name)
    found = [
        _gold_example(documents[at], result, signals_of(result))
        for at, result in _ranked(documents[:limit], language)
    ]
    evenly = np.full(len(LENGTHS), 1 / len(LENGTHS))
    return [replace(each, length_shares=evenly) for each in found] if name == CHINESE else found


@cache
def labelled(name):
    if name == OPENINGS:
        return list(map(_opening, labelled("semeval2010")[0])), "en"
    if name == EVERYDAY_TERMS:
        found = (Document(each.id, each.text).with_gold(each.terms) for each in everyday.load())
        return list(found), "en"
    return datasets.load(name, "dev").documents, datasets.BENCHMARKS[name].language


def _opening(paper):
    text = paper.text[:_OPENING_CHARACTERS].rsplit(". ", 1)[0]
    locate = tag(text).locate_stems
    return replace(paper, text=text).with_gold(tuple(e for e in paper.gold if any(map(locate, e))))


def _ranked(documents, language):
    """Yield each document's place and its ranking, unless it has no candidates."""
    settings = Settings("fusion", None, {"language": language})
    for at, result in enumerate(Corpus(documents, Models.choose()).rank(settings)):
        if isinstance(result, RankedText) and result.candidates:
            yield at, result


def _gold_example(document, result, detail):
    language = result.document.language
    gold = scoring.gold_keys(document.gold, document.stemmed, language)
    numbers = {key: number for number, keys in enumerate(gold) for key in keys}
    return _example(
        result, detail, lambda text: numbers.get(language.stem_phrase(text), NO_IDEA), len(gold)
    )


def _example(result, detail, idea_of, expected, is_for_readers=False):
    return Example(
        length_shares(result.document.word_count),
        {name: values[detail.shortlist] for name, values in detail.values.items()},
        detail.overlaps.of_shortlist(),
        np.array([idea_of(result.candidates[index].text) for index in detail.shortlist]),
        expected,
        is_for_readers,
        {keyphrase.text: idea_of(keyphrase.text) for keyphrase in result.top(TOP)},
    )
