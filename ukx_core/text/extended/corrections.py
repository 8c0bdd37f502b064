"""Correct the English tagger's word classes with evidence from the rest of the text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import regex

from ukx_core.text import pos
from ukx_core.text.tagged_document import TaggedDocument

_NUMBER = regex.compile(r"[\d.,:/–-]*\d")
_NAME_NUMBER = regex.compile(r"\d{1,4}(?:\.\d{1,2}){0,2}")
_MEASURE = regex.compile(r"[\d.,]+-?(\p{L}+)(?:-\p{L}+)?")
_OPENS_SENTENCE = frozenset('.!?:"(—|')
_AFTER_QUANTITY = frozenset("%-/=×")
# Above these probabilities, the tagger's second guess replaces its first.
_NOUN_THRESHOLD, _VERB_THRESHOLD, _MODIFIER_THRESHOLD, _SOLE_VERB_THRESHOLD = 0.3, 0.15, 0.03, 0.01
_NON_VERB_THRESHOLD = 0.03
_COMMON_ZIPF, _RARE_ZIPF = 4.5, 3.0
_LONGEST_LABEL = 4


def corrected_classes(document: TaggedDocument) -> str:
    """Return each word's class, corrected by how the text uses and capitalises its words."""
    return _Corrector(document).corrected()


class _Corrector:
    def __init__(self, document: TaggedDocument) -> None:
        self.document, self.grammar = document, document.language.grammar
        self.words = [*document.words, ""]  # The blank neighbours both the last and the first word.
        self.lower = [word.lower() for word in self.words]
        self.tagged = document.tag_classes + pos.NON_WORD
        self.classes = [*map(self._first_guess, range(len(document.words))), pos.NON_WORD]
        self.sentence_starts = {start for start, _ in document.sentences} | {len(document.words)}
        self.bigrams: dict[tuple[str, str], list[int]] = defaultdict(list)
        for index in range(1, len(document.words)):
            if (
                index not in self.sentence_starts
                and pos.NON_WORD not in self.classes[index - 1 : index + 1]
            ):
                self.bigrams[self._bigram(index)].append(index)
        self._known_openings: dict[int, int] = {}

    def corrected(self) -> str:
        self._find_names()
        self._find_nouns()
        self._find_verbs()
        self._find_modifiers()
        self._drop_measures_and_dates()
        self._bind_numbers_and_letters()
        self._bind_slashes()
        return "".join(self.classes[:-1])

    def _first_guess(self, index: int) -> str:
        document, word, kind = self.document, self.lower[index], self.tagged[index]
        if not document.is_word[index]:
            return (
                pos.NUMBER
                if not document.regions[index] and _NUMBER.fullmatch(word)
                else pos.NON_WORD
            )
        if document.is_stop[index] or word in self.grammar.fillers:
            return pos.STOP
        if kind == pos.ADVERB and not re.fullmatch(self.grammar.modifying_adverb, word):
            kind = pos.OTHER
        if (
            kind in pos.OTHER + pos.NUMBER + pos.PREPOSITION + pos.DETERMINER
            and document.noun_probabilities[index] > _NOUN_THRESHOLD
        ):
            return pos.NOUN
        if kind == pos.COMPARATIVE or (kind not in pos.NOUNS + pos.NUMBER and "-" in word[1:-1]):
            return pos.ADJECTIVE
        return pos.NOUN if kind == pos.NAME else kind

    def _before(self, index: int) -> str:
        return pos.NON_WORD if index in self.sentence_starts else self.classes[index - 1]

    def _after(self, index: int) -> str:
        return pos.NON_WORD if index + 1 in self.sentence_starts else self.classes[index + 1]

    def _tag_before(self, index: int) -> str:
        return pos.NON_WORD if index in self.sentence_starts else self.tagged[index - 1]

    def _tag_after(self, index: int) -> str:
        return pos.NON_WORD if index + 1 in self.sentence_starts else self.tagged[index + 1]

    def _is_plural(self, index: int) -> bool:
        return self.document.tags[index] in self.grammar.plural_tags

    def _indices_of(self, classes: str) -> Iterator[int]:
        return (found.start() for found in re.finditer(f"[{classes}]", "".join(self.classes)))

    def _bigram(self, index: int) -> tuple[str, str]:
        return self.lower[index - 1], self.lower[index]

    def _same_bigram_positions(self, index: int) -> list[int]:
        """List every index at which this word follows the same word as it does here."""
        return self.bigrams.get(self._bigram(index), [index])

    def _find_names(self) -> None:
        document, words, classes = self.document, self.words, self.classes
        capitals = [
            index
            for index, word in enumerate(document.words)
            if word != self.lower[index] and classes[index] != pos.NON_WORD
        ]
        certain = {
            index
            for index in capitals
            if not document.was_lowercased[index]
            and (
                words[index][1:] != self.lower[index][1:]
                or not (index in self.sentence_starts or words[index - 1] in _OPENS_SENTENCE)
            )
        }
        known, written = {words[index] for index in certain}, set(words)
        for index in capitals:
            if classes[index] == pos.STOP:
                # The small words of a title: "My Way", "The Show Must Go On".
                in_title = (
                    self._before(index) == pos.NAME or words[index - 1] in self.grammar.possessives
                )
                # "the WHO said", but not "the ONLY way".
                is_acronym = words[index].isupper() and self._tag_before(index) == pos.DETERMINER
                is_acronym &= self._after(index) not in pos.NOMINAL
                is_name = is_acronym or (in_title and index + 1 in certain)
                if index in certain and is_name and len(words[index]) > 1:
                    classes[index] = pos.NAME
            elif classes[index] != pos.ADJECTIVE or self._before(index) == pos.NAME:
                is_tagged = self.tagged[index] == pos.NAME and (
                    index + 1 in certain or self.lower[index] not in written
                )
                is_known = words[index] in known and self.lower[index] not in written
                if index in certain or is_tagged or is_known:
                    classes[index] = pos.NAME

    def _find_nouns(self) -> None:
        """Find nouns tagged as verbs, by their mean noun probability after the same word."""
        probabilities = self.document.noun_probabilities
        pooled = {
            bigram: sum(probabilities[at] for at in indices) / len(indices)
            for bigram, indices in self.bigrams.items()
        }
        for index in self._indices_of(pos.VERB + pos.ING):
            repeats = self._same_bigram_positions(index)
            after_noun = self._before(index) in pos.NOMINAL
            probability = pooled.get(self._bigram(index), probabilities[index])
            is_pooled = self.classes[index] == pos.ING or (after_noun and len(repeats) > 1)
            if (
                (is_pooled and probability > _NOUN_THRESHOLD)
                or (after_noun and self._ends_label(index))
                or (
                    self.classes[index] == pos.VERB
                    and probability > _NON_VERB_THRESHOLD
                    and self._cannot_be_verb(index)
                )
            ):
                self.classes[index] = pos.NOUN
        # Nouns tagged as adjectives: "our portal became".
        for index in self._indices_of(pos.ADJECTIVE):
            is_alone = (
                self._tag_before(index) == pos.DETERMINER
                and self._tag_after(index) in pos.VERB + pos.PREPOSITION
            )
            if is_alone and self._after(index) in pos.VERB + pos.STOP and self._can_be_head(index):
                self.classes[index] = pos.NOUN

    def _cannot_be_verb(self, index: int) -> bool:
        """A verb does not follow a preposition or an adjective, and does not end a title."""
        if index + 1 in self.sentence_starts:
            return self._before(index) in pos.NOMINAL and not self._is_plural(index - 1)
        is_infinitive = self.lower[index - 1] in self.grammar.infinitive_marks
        return self._before(index) == pos.ADJECTIVE or (
            self._tag_before(index) == pos.PREPOSITION and not is_infinitive
        )

    def _can_be_head(self, index: int) -> bool:
        word, grammar = self.lower[index], self.grammar
        is_empty = word in grammar.empty_adjectives or word in grammar.weak_adjectives
        is_everyday = self.document.language.frequency(word) > _COMMON_ZIPF
        return not (is_empty or is_everyday or self.tagged[index] == pos.COMPARATIVE)

    def _find_verbs(self) -> None:
        """Find verbs tagged as nouns, mostly in sentences that would otherwise have no verb."""
        probabilities, tagged = self.document.verb_probabilities, self.tagged
        found = set()
        for start, end in self.document.sentences:
            has_verb = pos.VERB in tagged[start:end] or pos.PAST in tagged[start:end]
            for index in range(start + 1, end):
                if (
                    self.classes[index] not in pos.NOUN + pos.ADJECTIVE
                    or self.classes[index - 1] not in pos.NOUNS
                ):
                    continue
                has_object = (
                    self._after(index) == pos.NAME or self._tag_after(index) == pos.DETERMINER
                )
                is_between_names = self.classes[index - 1] == self._after(index) == pos.NAME
                follows_term = len(self._same_bigram_positions(index - 1)) > 1 or not has_verb
                is_verb = (follows_term and probabilities[index] > _VERB_THRESHOLD) or (
                    has_object
                    and not has_verb
                    and (probabilities[index] > _SOLE_VERB_THRESHOLD or is_between_names)
                )
                is_last = self._ends_label(index) or index == end - 1
                if is_verb and len(self._same_bigram_positions(index)) == 1 and not is_last:
                    found.add(index)
        # A word that the tagger does not know is misread each time.
        verbs = {self.lower[index] for index in found if self._is_rare(index)}
        for index in self._indices_of(pos.NOUN + pos.ADJECTIVE):
            if index in found or (self.lower[index] in verbs and self._before(index) == pos.NAME):
                self.classes[index] = pos.VERB

    def _is_rare(self, index: int) -> bool:
        return self.document.language.frequency(self.lower[index]) < _RARE_ZIPF

    def _ends_label(self, index: int) -> bool:
        """A list item or a cell of a few words has no verb: "Crane permits"."""
        start, end = self.document.sentences[self.document.sentence_of[index]]
        return index == end - 1 and end - start <= _LONGEST_LABEL

    def _find_modifiers(self) -> None:
        """Find participles that modify a noun: "a damaged reef", "the routing protocol"."""
        nouns = {self.lower[index] for index in self._indices_of(pos.NOUN)}
        for index in self._indices_of(pos.PAST + pos.ING):
            before, is_past = self._tag_before(index), self.classes[index] == pos.PAST
            follows_opener = before in pos.DETERMINER + pos.ADJECTIVE or (
                before == pos.ADVERB and self.tagged[index - 2] == pos.DETERMINER
            )
            threshold = _NOUN_THRESHOLD if is_past else _MODIFIER_THRESHOLD
            is_second_verb = is_past and self.lower[index - 1] in self.grammar.conjunctions
            if self._after(index) in pos.NOMINAL and (
                follows_opener
                or self._is_free_participle(index)
                or (self.document.noun_probabilities[index] > threshold and not is_second_verb)
            ):
                self.classes[index] = pos.ADJECTIVE
            elif not is_past and self._is_noun_of_action(index, follows_opener, nouns):
                self.classes[index] = pos.NOUN
        modified = {
            bigram
            for bigram, indices in self.bigrams.items()
            if any(self.classes[at - 1] in pos.NOUN + pos.ADJECTIVE for at in indices)
        }
        for index in self._indices_of(pos.PAST + pos.ING):
            if self._after(index) in pos.NOUNS and self._bigram(index + 1) in modified:
                self.classes[index] = pos.ADJECTIVE

    def _is_free_participle(self, index: int) -> bool:
        """Accept a participle with no auxiliary, as in "of randomly distributed noise"."""
        if self.document.tags[index] not in self.grammar.participle_tags:
            return False
        opening = self._phrase_opening(index)
        if self._before(index) != pos.NOUN:
            return (
                self._tag_before(opening)
                in pos.PREPOSITION + pos.ING + pos.NON_WORD + pos.DETERMINER
            )
        # After a noun it may be a mistagged past tense, unless the sentence has had its verb.
        has_verb = self._first_verbs[self.document.sentence_of[index]] < opening
        return self._tag_before(opening) in pos.PREPOSITION + pos.DETERMINER and (
            has_verb or len(self._same_bigram_positions(index)) > 1
        )

    def _phrase_opening(self, index: int) -> int:
        """Find where the nouns and modifiers before this word start. Call it in text order."""
        opening, modifiers = index, pos.NOUN + pos.ADJECTIVE + pos.ADVERB
        while self._before(opening) in modifiers and not self._is_plural(opening - 1):
            opening = self._known_openings.get(opening - 1, opening - 1)
        self._known_openings[index] = opening
        return opening

    @cached_property
    def _first_verbs(self) -> list[int]:
        """For each sentence, the place of the first word tagged as a verb, or else its end."""
        return [
            next((at for at in range(start, end) if self.tagged[at] in pos.VERBS), end)
            for start, end in self.document.sentences
        ]

    def _is_noun_of_action(self, index: int, follows_opener: bool, nouns: set[str]) -> bool:
        """Accept an -ing form that takes no object and stands where a noun can."""
        takes_object = (
            self._after(index) in pos.NOMINAL + pos.PAST + pos.NUMBER
            or self._tag_after(index) == pos.DETERMINER
        )
        if takes_object:
            return self._before(index) in pos.NOUNS and self.lower[index] in nouns
        is_compound = self._before(index) in pos.NOUNS and not self._is_plural(index - 1)
        ends_clause = (
            self._after(index) in pos.VERBS + pos.NON_WORD or self._tag_after(index) in pos.VERBS
        )
        return follows_opener or (
            (is_compound or self.lower[index - 1] in self.grammar.links)
            and (ends_clause or self.lower[index] in nouns)
        )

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

    def _bind_numbers_and_letters(self) -> None:
        for index in self._indices_of(pos.NUMBER + pos.STOP + pos.OTHER + pos.VERB + pos.UNIT):
            word, before = self.words[index], self._before(index)
            is_classified = self.document.keys[index - 1] in self.grammar.classifiers
            if (
                is_classified
                and before in pos.VERBS
                and word.isdigit()
                and self._after(index) == pos.NOUN
            ):
                # "has stage 4 cancer"
                before = pos.NOUN if not self._is_plural(index + 1) else before
            if before not in pos.NOUNS:
                continue
            recurs = len(self._same_bigram_positions(index)) > 1
            if word == "A":
                is_bound = (
                    is_classified
                    or recurs
                    or self._after(index) in pos.NON_WORD + pos.VERB + pos.STOP
                )
            elif word == "I":
                is_pronoun = self.tagged[index + 1] in pos.VERBS + pos.ADVERB
                is_bound = (is_classified or before == pos.NAME) and not is_pronoun
            elif len(word) == 1 and word.isupper():
                is_bound = is_classified
            elif _NAME_NUMBER.fullmatch(word):
                is_bound = self._is_version_number(index, is_classified, recurs)
            else:
                continue
            if is_bound:
                self.classes[index - 1 : index + 1] = before * 2

    def _is_version_number(self, index: int, is_classified: bool, recurs: bool) -> bool:
        """Accept "Windows 11" and "type 2", but not "in London 20 people" or "Labour 35%"."""
        after = self.words[index + 1]
        is_date = after.lower() in self.grammar.calendar
        has_unit = self._after(index) == pos.UNIT and not (is_date and recurs)
        if has_unit or after in _AFTER_QUANTITY or self.lower[index - 1] in self.grammar.calendar:
            return False
        if is_classified:
            return True
        is_quantity = self._after(index) == pos.ADJECTIVE or (
            self._after(index) == pos.NOUN and self._is_plural(index + 1)
        )
        is_name = self._before(index) == pos.NAME or (recurs and self.words[index - 1].istitle())
        return is_name and (recurs or not is_quantity)

    def _bind_slashes(self) -> None:
        """Join "TCP/IP", "A/B" and "input/output ratio", but not the choice "tea/coffee"."""
        document, words, classes = self.document, self.words, self.classes
        for index in range(1, len(document.words) - 1):
            if words[index] != "/" or document.gaps[index] or document.gaps[index + 1]:
                continue
            sides = (index - 1, index + 1)
            if all(
                words[at].isupper() and classes[at] not in pos.NON_WORD + pos.UNIT for at in sides
            ):
                classes[index - 1 : index + 2] = pos.NAME * 3
            elif (
                all(classes[at] in pos.NOMINAL for at in sides)
                and self._after(index + 1) == pos.NOUN
            ):
                classes[index] = pos.NOUN
