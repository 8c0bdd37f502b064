"""A ranking's steps: the candidates, then the ranker's own, and last the list."""

import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import PluginError
from ukx_core.explain.fate import fate
from ukx_core.explain.what_if import with_default_sliders
from ukx_core.rankers.interface import Bars, Focus, Step
from ukx_core.rankers.interface.pictures import TaggedWords
from ukx_core.rankers.interface.steps import COLLECTION, MAX_ROWS, spell
from ukx_core.text.candidates import EXTENDED, NGRAMS, PAPERS

_LEADERS_OF_A_LONG_TEXT, _MAX_WORDS_SHOWN = 30, 180
_OPENING_PHRASES = 5
_CANDIDATE_RULES = {
    PAPERS: "A candidate is a run of nouns and adjectives that ends in a noun, taken as long as "
    "it goes.",
    EXTENDED: "The candidates are the noun phrases, and those of their parts that the text uses as "
    "terms.",
    NGRAMS: "A candidate is any run of up to three words that neither starts nor ends with a stop "
    "word.",
}


@dataclass(frozen=True)
class Walkthrough:
    """What stays the same while a slider is held. Each step can then be told for any stop."""

    result: RankedText
    focus: Focus
    followed: int
    top: int

    @classmethod
    def of(
        cls, features: Features, result: RankedText, top: int, selected: str | None = None
    ) -> "Walkthrough":
        """Follow the selected phrase, or else one that does not change when a slider moves."""
        followed = result.find(selected) if selected else None
        if followed is None:
            leaders = (with_default_sliders(features, result).order or result.order)[:top]
            # The text's very first phrases make many terms zero, and so are poor examples.
            followed = next((each for each in leaders if each >= _OPENING_PHRASES), leaders[0])
        phrases = list(range(len(result.candidates)))
        if len(phrases) > MAX_ROWS:
            phrases = sorted({*result.order[:_LEADERS_OF_A_LONG_TEXT], followed})
        labels = [result.candidates[phrase].text for phrase in phrases]
        focus = Focus(phrases, labels, _richest_sentence(result, followed))
        return cls(result, focus, followed, top)

    @property
    def remark(self) -> str:
        """Say so if the pictures leave phrases out."""
        shown, count = len(self.focus.phrases), len(self.result.candidates)
        said = f"The pictures show {shown} leading phrases of this text's {count:,}."
        return said if shown < count else ""

    def __len__(self) -> int:
        return len(self._steps(self.result))

    def step(self, number: int, at: RankedText) -> Step:
        """Tell one step for a ranking of the same candidates, such as that at another stop."""
        steps = self._steps(at)
        if len(steps) != len(self):
            raise PluginError(f"{at.settings.ranker} must have the same steps at every stop.")
        return at.settings.spec.call(_checked, steps[number], self.focus, at)

    def _steps(self, at: RankedText) -> list[Callable[[Focus], Step]]:
        own = at.scores.steps or [partial(_parts, at)]
        return [partial(_candidates, at), *own, partial(_list, at, self.top)]


def _checked(tell: Callable[[Focus], Step], focus: Focus, at: RankedText) -> Step:
    step = tell(focus)
    if not isinstance(step, Step):
        raise PluginError(f"each of its steps must return a Step, not a {type(step).__name__}")
    if unknown := set(step.parameters) - {*at.parameters, COLLECTION}:
        raise PluginError(f"the step “{step.title}” names {min(unknown)!r}, which is no parameter")
    return step


def _richest_sentence(result: RankedText, phrase: int) -> int:
    """Return the first of the phrase's sentences that holds other phrases too, if any does."""
    document = result.document
    starts = sorted(start for start, _ in result.candidate_at)

    def phrases_in(sentence: int) -> int:
        first, last = document.sentences[sentence]
        return bisect.bisect_left(starts, last) - bisect.bisect_left(starts, first)

    own = [document.sentence_of[start] for start, _ in result.candidates[phrase].occurrences]
    return max(own, key=lambda sentence: min(phrases_in(sentence), 3))


def _candidates(result: RankedText, focus: Focus) -> Step:
    document, candidates = result.document, result.candidates
    count = min(len(document.words), _MAX_WORDS_SHOWN)
    covering = (result.occurrences_at.get(word) for word in range(count))
    longest = [max(found, key=lambda at: at[1] - at[0]) if found else None for found in covering]
    phrases = [candidates[result.candidate_at[at]].text if at else "" for at in longest]
    rule = _CANDIDATE_RULES[result.values["candidates"]]
    if result.values["candidate_list"]:
        rule = "Here the candidates are those that you have listed."

    def worked(phrase: int) -> str:
        found = candidates[phrase].occurrences
        sentences = list(dict.fromkeys(document.sentence_of[start] + 1 for start, _ in found))
        listed = ", ".join(map(str, sentences[:8])) + (", …" if len(sentences) > 8 else "")
        return (
            f"Its tags are {' '.join(document.tags[slice(*candidates[phrase].words)])}. It is a "
            f"candidate {'once' if len(found) == 1 else f'{len(found):,} times'}, in "
            f"sentence{'s' if len(sentences) > 1 else ''} {listed}."
        )

    is_english, is_whole = document.language.is_english, count == len(document.words)
    key = " NN is a noun, NNS its plural, NNP a name and JJ an adjective." if is_english else ""
    return Step(
        "From words and tags to candidates",
        f"A tagger gives each word its part of speech. {rule} This text has {len(candidates):,} "
        "different ones, and only they can become keyphrases.",
        TaggedWords(document.words[:count], document.tags[:count], phrases),
        caption=f"{'The text' if is_whole else 'The opening of the text'}, with its candidates "
        f"shaded.{key}",
        equations=[r"(\text{adjective or noun})^*\ \text{noun}"]
        if rule == _CANDIDATE_RULES[PAPERS] and is_english
        else [],
        worked=worked,
    )


def _parts(result: RankedText, focus: Focus) -> Step:
    """This stands in for the steps of a ranker that declares none."""
    scores, spec = result.scores, result.settings.spec

    def worked(phrase: int) -> str:
        terms = (f"{name} {spell(part[phrase])}" for name, part in scores.parts.items())
        return f"{(' × ' if scores.product else ' + ').join(terms)} = " + spell(
            result.total[phrase], 3
        )

    return Step(
        "The parts of the score",
        spec.summary,
        Bars(
            focus.labels,
            {name: part[focus.phrases] for name, part in scores.parts.items()},
            "" if scores.product else "Score", side_by_side=scores.product,
        ),
        caption="The phrases stand in the order of the text.",
        equations=spec.equations,
        worked=worked,
        parameters=[each.name for each in spec.parameters if each.basic],
    )  # fmt: skip


def _list(result: RankedText, top: int, focus: Focus) -> Step:
    leaders = result.order[:top]

    def worked(phrase: int) -> str:
        found = fate(result, result.candidates[phrase].text).message
        is_ranked = phrase in result.rank_of
        return f"{found} Its score is {spell(result.total[phrase], 3)}." if is_ranked else found

    steering = [
        "Your seed phrases have added to the scores." if result.values["seeds"] else "",
        "Diversity has changed the order." if result.values["diversity"] else "",
    ]
    return Step(
        "The list",
        "The phrases are sorted by their scores, and the best are the keyphrases. A score only "
        "compares phrases within one text and one setting.",
        Bars(
            [result.candidates[phrase].text for phrase in leaders],
            {"score": result.total[leaders]},
            "Score",
        ),
        worked=worked,
        note=" ".join(filter(None, steering)),
    )
