"""A ranking's steps: the candidates, then the ranker's own, and last the list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import PluginError
from ukx_core.explain.fate import fate
from ukx_core.explain.gold import NO_GOLD, GoldMatch
from ukx_core.explain.what_if import with_default_sliders
from ukx_core.rankers.interface import Bars, Focus, Step
from ukx_core.rankers.interface.pictures import TaggedWords
from ukx_core.rankers.interface.steps import COLLECTION, MAX_ROWS, spell
from ukx_core.text.candidates import EXTENDED, NGRAMS, PAPERS

PHRASES, ROWS, LONGEST_LIST = 14, 18, 10
"""A slide has room for this many phrases or occurrences in a picture, and rows in a list."""
_WORDS_ON_A_SLIDE, _MOST_WORDS, _OPENING_PHRASES, _SHORT_TOP = 56, 180, 5, 5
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
    gold: GoldMatch

    @classmethod
    def of(
        cls,
        features: Features,
        result: RankedText,
        top: int,
        selected: str | None = None,
        gold: GoldMatch = NO_GOLD,
        *,
        is_large: bool = False,
    ) -> "Walkthrough":
        """Follow the selected phrase, or else one that does not change when a slider moves.

        The pictures fit on a slide, unless they are to be large.
        """
        # A top ten would hold nearly all of a short text's candidates.
        if len(result.candidates) <= 3 * _SHORT_TOP and not result.has_own_phrases:
            top = min(top, _SHORT_TOP)
        order = with_default_sliders(features, result).order or result.order
        followed = result.find(selected) if selected else None
        if followed is None:
            # The text's very first phrases make many terms zero, and so are poor examples.
            followed = next((each for each in order[:top] if each >= _OPENING_PHRASES), order[0])
        neighbours = _phrases_in(result, _richest_sentence(result, followed))[:3]
        wanted = [followed, *neighbours, *order[:top], *sorted(gold.correct), *order]
        wanted += range(len(result.candidates))
        size, rows = (MAX_ROWS, MAX_ROWS) if is_large else (PHRASES, ROWS)
        return cls(result, focus_on(result, wanted, size, rows), followed, top, gold)

    def following(self, phrase: int) -> "Walkthrough":
        """Follow another of the pictured phrases."""
        focus = replace(self.focus, sentence=self.focus.sentences[phrase])
        return replace(self, focus=focus, followed=phrase)

    @property
    def remark(self) -> str:
        """Say so if the pictures leave phrases out."""
        shown, count = len(self.focus.phrases), len(self.result.candidates)
        return (
            f"The pictures show {shown} of this text's {count:,} phrases." if shown < count else ""
        )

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


def focus_on(result: RankedText, wanted: Iterable[int], size: int, rows: int) -> Focus:
    """Picture as many of the wanted phrases as `size` allows. The first is followed."""
    chosen = list(dict.fromkeys(wanted))[:size]
    phrases, sentences = sorted(chosen), {each: _richest_sentence(result, each) for each in chosen}
    labels = [result.candidates[phrase].text for phrase in phrases]
    return Focus(phrases, labels, sentences[chosen[0]], rows=rows, sentences=sentences)


def _phrases_in(result: RankedText, sentence: int) -> list[int]:
    words = range(*result.document.sentences[sentence])
    places = (at for word in words for at in result.occurrences_at.get(word, ()))
    return list(dict.fromkeys(result.candidate_at[at] for at in places))


def _richest_sentence(result: RankedText, phrase: int) -> int:
    """Return the first of the phrase's sentences that holds other phrases too, if any does."""
    occurrences = result.candidates[phrase].occurrences[:10]
    own = [result.document.sentence_of[start] for start, _ in occurrences]
    return max(own, key=lambda sentence: min(len(_phrases_in(result, sentence)), 3), default=0)


def _candidates(result: RankedText, focus: Focus) -> Step:
    document, candidates = result.document, result.candidates
    count = min(len(document.words), _WORDS_ON_A_SLIDE if focus.rows <= ROWS else _MOST_WORDS)
    covering = (result.occurrences_at.get(word) for word in range(count))
    longest = [max(found, key=lambda at: at[1] - at[0]) if found else None for found in covering]
    phrases = [candidates[result.candidate_at[at]].text if at else "" for at in longest]
    rule = _CANDIDATE_RULES[result.values["candidates"]]
    if result.values["candidate_list"]:
        rule = "Here the candidates are those that you have listed."
    if result.has_own_phrases:
        rule = "This ranker writes its own phrases, which are then looked for in the text."

    def worked(phrase: int) -> str:
        found, tags = (
            candidates[phrase].occurrences,
            document.tags[slice(*candidates[phrase].words)],
        )
        if not found:
            return "It is not in the text."
        sentences = list(dict.fromkeys(f"S{document.sentence_of[start] + 1}" for start, _ in found))
        listed = ", ".join(sentences[:8]) + (", …" if len(sentences) > 8 else "")
        plural = "s" if len(sentences) > 1 else ""
        return f"Its tags are {' '.join(tags)}. It is a candidate in sentence{plural} {listed}."

    is_english, is_whole = document.language.is_english, count == len(document.words)
    key = " NN is a noun, NNS its plural, NNP a name and JJ an adjective." if is_english else ""
    return Step(
        "From words and tags to candidates",
        f"A tagger gives each word its part of speech. {rule}\nThis text has {len(candidates):,} "
        "different ones, and only they can become keyphrases.",
        TaggedWords(document.words[:count], document.tags[:count], phrases),
        caption=f"{'The text' if is_whole else 'The opening of the text'}, with its candidates "
        f"shaded.{key}",
        equations=[r"(\text{adjective or noun})^*\ \text{noun}"]
        if rule == _CANDIDATE_RULES[PAPERS] and is_english
        else [],
        worked=worked,
        short_title="Candidates",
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
        short_title="Score",
    )  # fmt: skip


def _list(result: RankedText, top: int, focus: Focus) -> Step:
    leaders, has_seeds = result.order[:top], bool(result.values["seeds"])
    pull = result.scores.parts["seeds"] if has_seeds else np.zeros(len(result.total))
    own = result.total - pull
    risen = [phrase for phrase in leaders if phrase not in focus.phrases][: ROWS - PHRASES]
    shown = [phrase for phrase in result.order if phrase in focus.phrases or phrase in risen]

    def worked(phrase: int) -> str:
        if phrase not in result.rank_of:
            return fate(result, result.candidates[phrase].text).message
        score = spell(result.total[phrase], 3)
        if has_seeds:
            terms = f"{spell(own[phrase], 3)} + {spell(pull[phrase], 3)}"
            score = f"its own and the seeds' pull: {terms} = {score}"
        return f"It ranks {result.spelled_rank(phrase)}. Its score is {score}."

    series = {"score": own[shown]} | ({"the seeds' pull": pull[shown]} if has_seeds else {})
    return Step(
        "The list",
        "The phrases are sorted by their scores, and the best are the keyphrases. A score only "
        "compares phrases within one text and one setting.",
        Bars(
            [result.candidates[phrase].text for phrase in shown], series, "Score and rank",
            notes=[f"{spell(result.total[p], 3)} · {result.spelled_rank(p)}" for p in shown],
        ),
        worked=worked,
        note="Diversity has changed the order." if result.values["diversity"] else "",
        short_title="The list",
    )  # fmt: skip
