"""Correct the English tagger's word classes with evidence from the rest of the text."""

import re
from collections import defaultdict
from collections.abc import Iterator

import regex

from ukx_core.text import pos
from ukx_core.text.extended import numbers
from ukx_core.text.extended.usage import Usage

_NUMBER = regex.compile(r"[\d.,:/–-]*\d")
_MEASURE = regex.compile(r"[\d.,]+-?(\p{L}+)(?:-\p{L}+)?")
_OPENS_SENTENCE = frozenset('.!?:"(—|')
# Above these probabilities of a noun, the tagger's second guess replaces its first.
_LIKELY, _POSSIBLE = 0.3, 0.03
_MOST_MODIFIERS = 10


def corrected_classes(usage: Usage) -> str:
    """Return each word's class, corrected by how the text uses and capitalises its words."""
    return _Corrector(usage).corrected()


class _Corrector:
    def __init__(self, usage: Usage) -> None:
        self.usage, self.document, self.grammar = usage, usage.document, usage.grammar
        # The blank neighbours both the last and the first word.
        self.words, self.lower = (*usage.document.words, ""), (*usage.lower, "")
        self.tagged = usage.document.tag_classes + pos.NON_WORD
        self.classes = [*map(self._first_guess, range(len(usage.lower))), pos.NON_WORD]
        self.sentence_starts = {start for start, _ in usage.document.sentences} | {len(usage.lower)}

    def corrected(self) -> str:
        self._find_names()
        self._find_nouns()
        self._find_modifiers()
        self._drop_measures_and_dates()
        numbers.bind(self.usage, self.classes)
        self._bind_letters()
        self._bind_slashes()
        return "".join(self.classes[:-1])

    def _first_guess(self, index: int) -> str:
        document, word, kind = self.document, self.lower[index], self.tagged[index]
        if not document.is_word[index]:
            is_number = not document.regions[index] and _NUMBER.fullmatch(word)
            return pos.NUMBER if is_number else pos.NON_WORD
        if document.is_stop[index] or word in self.grammar.fillers:
            # "the WHO said", but not "the ONLY way".
            is_acronym = self.words[index].isupper() and self.words[index - 1].islower()
            stands_alone = re.fullmatch("T.[^NMA]", self.tagged[index - 1 : index + 2])
            return pos.NAME if is_acronym and stands_alone and len(word) > 1 else pos.STOP
        if kind == pos.ADVERB and not re.fullmatch(self.grammar.modifying_adverb, word):
            kind = pos.OTHER
        is_minor = kind in pos.OTHER + pos.NUMBER + pos.PREPOSITION + pos.DETERMINER
        if is_minor and document.noun_probabilities[index] > _LIKELY:
            return pos.NOUN
        if word in self.grammar.empty_adjectives and self.tagged[index - 1] == pos.NOUN:
            return pos.OTHER  # "fees last year"
        if kind == pos.COMPARATIVE or (kind not in pos.NOUNS + pos.NUMBER and "-" in word[1:-1]):
            return pos.ADJECTIVE
        return pos.NOUN if kind == pos.NAME else kind

    def _before(self, index: int) -> str:
        return pos.NON_WORD if index in self.sentence_starts else self.classes[index - 1]

    def _after(self, index: int) -> str:
        return pos.NON_WORD if index + 1 in self.sentence_starts else self.classes[index + 1]

    def _tag_before(self, index: int) -> str:
        return pos.NON_WORD if index in self.sentence_starts else self.tagged[index - 1]

    def _indices_of(self, classes: str) -> Iterator[int]:
        return (found.start() for found in re.finditer(f"[{classes}]", "".join(self.classes)))

    def _find_names(self) -> None:
        words, classes = self.words, self.classes
        capitals = [
            index
            for index, word in enumerate(words)
            if word != self.lower[index] and classes[index] not in pos.NON_WORD + pos.STOP
        ]
        certain = {
            index
            for index in capitals
            if not self.document.was_lowercased[index]
            and (
                words[index][1:] != self.lower[index][1:]
                or not (index in self.sentence_starts or words[index - 1] in _OPENS_SENTENCE)
            )
        }
        known, written = {words[index] for index in certain}, set(words)
        for index in capitals:
            if classes[index] == pos.ADJECTIVE and self._before(index) != pos.NAME:
                continue
            is_tagged = self.tagged[index] == pos.NAME
            has_capital_always = self.lower[index] not in written
            if (
                index in certain
                or (is_tagged and index + 1 in certain)
                or (has_capital_always and (is_tagged or words[index] in known))
            ):
                classes[index] = pos.NAME

    def _find_nouns(self) -> None:
        """Find nouns tagged as verbs, by their mean noun probability after the same word."""
        uses = defaultdict(list)
        for index in self._indices_of(pos.NOMINAL + pos.VERB + pos.ING):
            uses[self.lower[index - 1], self.lower[index]].append(index)
        for indices in uses.values():
            probability = sum(self.document.noun_probabilities[at] for at in indices) / len(indices)
            for index in indices:
                is_term = self._before(index) in pos.NOMINAL and len(indices) > 1
                if self.classes[index] == pos.ING or (self.classes[index] == pos.VERB and is_term):
                    if probability > _LIKELY:
                        self.classes[index] = pos.NOUN
                elif self.classes[index] == pos.VERB and probability > _POSSIBLE:
                    self.classes[index] = pos.VERB if self._can_be_verb(index) else pos.NOUN

    def _can_be_verb(self, index: int) -> bool:
        """A verb does not follow a preposition or an adjective, and does not end a title."""
        if index + 1 in self.sentence_starts:
            return self._before(index) not in pos.NOMINAL or self.usage.is_plural(index - 1)
        is_infinitive = self.lower[index - 1] in self.grammar.infinitive_marks
        follows_preposition = self._tag_before(index) == pos.PREPOSITION and not is_infinitive
        return self._before(index) != pos.ADJECTIVE and not follows_preposition

    def _find_modifiers(self) -> None:
        """Find participles that modify a noun: "a damaged reef", "the routing protocol"."""
        for index in self._indices_of(pos.PAST + pos.ING):
            before, is_past = self._tag_before(index), self.classes[index] == pos.PAST
            follows_opener = before in pos.DETERMINER + pos.ADJECTIVE or (
                before == pos.ADVERB and self.tagged[index - 2] == pos.DETERMINER
            )
            is_second_verb = is_past and self.lower[index - 1] in self.grammar.conjunctions
            threshold = _LIKELY if is_past else _POSSIBLE
            is_likely = self.document.noun_probabilities[index] > threshold and not is_second_verb
            is_modifier = follows_opener or is_likely or self._is_free_participle(index)
            if is_modifier and self._after(index) in pos.NOMINAL:
                self.classes[index] = pos.ADJECTIVE

    def _is_free_participle(self, index: int) -> bool:
        """Accept a participle with no auxiliary, as in "of randomly distributed noise"."""
        if self.document.tags[index] not in self.grammar.participle_tags:
            return False
        opening = index
        while (
            self._before(opening) in pos.NOUN + pos.ADJECTIVE + pos.ADVERB
            and not self.usage.is_plural(opening - 1)
            and index - opening < _MOST_MODIFIERS
        ):
            opening -= 1
        openers = pos.PREPOSITION + pos.DETERMINER
        if self._before(index) != pos.NOUN:
            return self._tag_before(opening) in openers + pos.ING + pos.NON_WORD
        # After a noun it may be a mistagged past tense, unless the sentence has had its verb.
        start, _ = self.document.sentences[self.document.sentence_of[index]]
        has_verb = not set(self.tagged[max(start, opening - 100) : opening]).isdisjoint(pos.VERBS)
        is_term = self.usage.count(index - 1, 2) > 1
        return self._tag_before(opening) in openers and (has_verb or is_term)

    def _drop_measures_and_dates(self) -> None:
        grammar, keys, classes = self.grammar, self.document.keys, self.classes
        for index in self._indices_of(pos.NOMINAL):
            word = self.lower[index].rstrip(".")
            is_unit = word in grammar.units or keys[index] in grammar.units
            per = self.words[index - 1] == "/" and classes[index - 2] == pos.UNIT
            measure = word[:1].isdigit() and _MEASURE.fullmatch(self.words[index])
            if ((self._before(index) in pos.NUMBER + pos.UNIT or per) and is_unit) or (
                measure and measure[1].lower() in grammar.units and measure[1] not in "GKC"
            ):
                classes[index] = pos.UNIT
            elif word in grammar.calendar and classes[index - 1 : index + 1] != [pos.NAME] * 2:
                classes[index] = pos.UNIT  # But "Black Friday" is a name.

    def _bind_letters(self) -> None:
        """Keep the letter of "vitamin A" and "type I error", which passes for a stop word."""
        for index in self._indices_of(pos.STOP):
            word, before, after = self.words[index], self._before(index), self.tagged[index + 1]
            is_label = word == "A" and not self.words[index + 1].istitle()
            is_numeral = word == "I" and (
                after in pos.NOUNS or (before == pos.NAME and after not in pos.VERBS + pos.ADVERB)
            )
            if before in pos.NOUNS and (is_label or is_numeral):
                self.classes[index] = before

    def _bind_slashes(self) -> None:
        """Join "TCP/IP", "A/B" and "input/output ratio", but not the choice "tea/coffee"."""
        classes = self.classes
        for index in self.document.inner_slashes:
            sides = {classes[index - 1], classes[index + 1]}
            are_capitals = self.words[index - 1].isupper() and self.words[index + 1].isupper()
            if are_capitals and sides.isdisjoint(pos.NON_WORD + pos.UNIT):
                classes[index - 1 : index + 2] = pos.NAME * 3
            elif sides.issubset(pos.NOMINAL) and self._after(index + 1) == pos.NOUN:
                classes[index] = pos.NOUN
