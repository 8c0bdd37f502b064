"""One letter a word, for patterns to find phrases in.

N noun, M name, A adjective, C comparative, P past form of a verb, G -ing form, V other verb,
R adverb, D number, T determiner, I preposition, U unit or date, O any other word,
S stop word, X not a word.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import regex

from ukx_core.text.tagged_document import TaggedDocument

_NUMBER = regex.compile(r"[\d.,:/–-]*\d")
_NAME_NUMBER = regex.compile(r"\d{1,4}(?:\.\d{1,2}){0,2}")
_MEASURE = regex.compile(r"[\d.,]+-?(\p{L}+)(?:-\p{L}+)?")
_OPENS_SENTENCE = frozenset('.!?:"(—|')
_AFTER_QUANTITY = frozenset("%-/=×")
# The tagger's chances at which its second guess is taken.
_NOUN_AFTER_ALL, _VERB_AFTER_ALL, _MODIFIER_AFTER_ALL, _ONLY_VERB = 0.3, 0.15, 0.03, 0.01
_IF_NO_VERB_FITS = 0.03
_EVERYDAY_ADJECTIVE, _RARE_WORD = 4.5, 3.0
_LONGEST_LABEL = 4


def tagged_classes(document: TaggedDocument, start: int = 0, end: int | None = None) -> str:
    """The papers' reading, which trusts the tagger: only N, A, S, X and O."""

    def word_class(index: int) -> str:
        kind = document.tag_classes[index]
        if not document.is_word[index]:
            return "X"
        if document.is_stop[index]:
            return "S"
        if kind in "NM":
            return "N"
        return "A" if kind == "A" or "-" in document.words[index][1:-1] else "O"

    return "".join(map(word_class, range(len(document.words))[start:end]))


def mended_classes(document: TaggedDocument) -> str:
    """The tags, corrected by how the text itself uses and capitalises its words."""
    return _Reading(document).classes()


class _Reading:
    def __init__(self, document: TaggedDocument) -> None:
        self.document, self.grammar = document, document.language.grammar
        self.words = [*document.words, ""]  # The blank is every sentence's neighbour at -1 too.
        self.lower = [word.lower() for word in self.words]
        self.tagged = document.tag_classes + "X"
        self.kinds = [*map(self._first_guess, range(len(document.words))), "X"]
        self.firsts = {start for start, _ in document.sentences} | {len(document.words)}
        self.pairs: dict[tuple[str, str], list[int]] = defaultdict(list)
        for place in range(1, len(document.words)):
            if place not in self.firsts and "X" not in self.kinds[place - 1 : place + 1]:
                self.pairs[self._pair(place)].append(place)
        self._known_openings: dict[int, int] = {}

    def classes(self) -> str:
        self._find_names()
        self._find_nouns()
        self._find_verbs()
        self._find_modifiers()
        self._drop_measures_and_dates()
        self._bind_numbers_and_letters()
        self._bind_slashes()
        return "".join(self.kinds[:-1])

    def _first_guess(self, place: int) -> str:
        document, word, kind = self.document, self.lower[place], self.tagged[place]
        if not document.is_word[place]:
            return "D" if not document.regions[place] and _NUMBER.fullmatch(word) else "X"
        if document.is_stop[place] or word in self.grammar.fillers:
            return "S"
        if kind == "R" and not re.fullmatch(self.grammar.modifying_adverb, word):
            kind = "O"
        if kind in "ODIT" and document.noun_chances[place] > _NOUN_AFTER_ALL:
            return "N"
        if kind == "C" or (kind not in "NMD" and "-" in word[1:-1]):
            return "A"
        return "N" if kind == "M" else kind

    def _before(self, place: int) -> str:
        return "X" if place in self.firsts else self.kinds[place - 1]

    def _after(self, place: int) -> str:
        return "X" if place + 1 in self.firsts else self.kinds[place + 1]

    def _tag_before(self, place: int) -> str:
        return "X" if place in self.firsts else self.tagged[place - 1]

    def _tag_after(self, place: int) -> str:
        return "X" if place + 1 in self.firsts else self.tagged[place + 1]

    def _is_plural(self, place: int) -> bool:
        return self.document.tags[place] in self.grammar.plural_tags

    def _places(self, kinds: str) -> Iterator[int]:
        return (found.start() for found in re.finditer(f"[{kinds}]", "".join(self.kinds)))

    def _pair(self, place: int) -> tuple[str, str]:
        return self.lower[place - 1], self.lower[place]

    def _twins(self, place: int) -> list[int]:
        """Where this word follows the same word as it does here."""
        return self.pairs.get(self._pair(place), [place])

    def _find_names(self) -> None:
        document, words, kinds = self.document, self.words, self.kinds
        capitals = [
            place
            for place, word in enumerate(document.words)
            if word != self.lower[place] and kinds[place] != "X"
        ]
        sure = {
            place
            for place in capitals
            if not document.is_calmed[place]
            and (
                words[place][1:] != self.lower[place][1:]
                or not (place in self.firsts or words[place - 1] in _OPENS_SENTENCE)
            )
        }
        known, written = {words[place] for place in sure}, set(words)
        for place in capitals:
            if kinds[place] == "S":
                # The small words of a title: "My Way", "The Show Must Go On".
                in_title = (
                    self._before(place) == "M" or words[place - 1] in self.grammar.possessives
                )
                # "the WHO said", but not "the ONLY way".
                is_acronym = words[place].isupper() and self._tag_before(place) == "T"
                is_acronym &= self._after(place) not in "NMA"
                is_name = is_acronym or (in_title and place + 1 in sure)
                if place in sure and is_name and len(words[place]) > 1:
                    kinds[place] = "M"
            elif kinds[place] != "A" or self._before(place) == "M":
                is_tagged = self.tagged[place] == "M" and (
                    place + 1 in sure or self.lower[place] not in written
                )
                is_known = words[place] in known and self.lower[place] not in written
                if place in sure or is_tagged or is_known:
                    kinds[place] = "M"

    def _find_nouns(self) -> None:
        """The tagger's doubts about a word, pooled over all that follow the same word."""
        chances = self.document.noun_chances
        pooled = {
            pair: sum(chances[at] for at in places) / len(places)
            for pair, places in self.pairs.items()
        }
        for place in self._places("VG"):
            twins, after_noun = self._twins(place), self._before(place) in "NMA"
            chance = pooled.get(self._pair(place), chances[place])
            is_pooled = self.kinds[place] == "G" or (after_noun and len(twins) > 1)
            if (
                (is_pooled and chance > _NOUN_AFTER_ALL)
                or (after_noun and self._ends_label(place))
                or (
                    self.kinds[place] == "V"
                    and chance > _IF_NO_VERB_FITS
                    and self._bars_verb(place)
                )
            ):
                self.kinds[place] = "N"
        for place in self._places("A"):  # "our portal became"
            is_alone = self._tag_before(place) == "T" and self._tag_after(place) in "VI"
            if is_alone and self._after(place) in "VS" and self._can_be_head(place):
                self.kinds[place] = "N"

    def _bars_verb(self, place: int) -> bool:
        """After a preposition or an adjective, or as the last word of a title."""
        if place + 1 in self.firsts:
            return self._before(place) in "NMA" and not self._is_plural(place - 1)
        is_infinitive = self.lower[place - 1] in self.grammar.infinitive_marks
        return self._before(place) == "A" or (self._tag_before(place) == "I" and not is_infinitive)

    def _can_be_head(self, place: int) -> bool:
        word, grammar = self.lower[place], self.grammar
        is_empty = word in grammar.empty_adjectives or word in grammar.weak_adjectives
        is_everyday = self.document.language.frequency(word) > _EVERYDAY_ADJECTIVE
        return not (is_empty or is_everyday or self.tagged[place] == "C")

    def _find_verbs(self) -> None:
        """A word after a noun that the tagger doubts, in a sentence that otherwise has no verb."""
        chances, tagged = self.document.verb_chances, self.tagged
        found = set()
        for start, end in self.document.sentences:
            has_verb = "V" in tagged[start:end] or "P" in tagged[start:end]
            for place in range(start + 1, end):
                if self.kinds[place] not in "NA" or self.kinds[place - 1] not in "NM":
                    continue
                has_object = self._after(place) == "M" or self._tag_after(place) == "T"
                is_between_names = self.kinds[place - 1] == self._after(place) == "M"
                follows_term = len(self._twins(place - 1)) > 1 or not has_verb
                is_verb = (follows_term and chances[place] > _VERB_AFTER_ALL) or (
                    has_object
                    and not has_verb
                    and (chances[place] > _ONLY_VERB or is_between_names)
                )
                is_last = self._ends_label(place) or place == end - 1
                if is_verb and len(self._twins(place)) == 1 and not is_last:
                    found.add(place)
        # A word that the tagger does not know is misread each time.
        verbs = {self.lower[place] for place in found if self._is_rare(place)}
        for place in self._places("NA"):
            if place in found or (self.lower[place] in verbs and self._before(place) == "M"):
                self.kinds[place] = "V"

    def _is_rare(self, place: int) -> bool:
        return self.document.language.frequency(self.lower[place]) < _RARE_WORD

    def _ends_label(self, place: int) -> bool:
        """A list item or a cell of a few words has no verb: "Crane permits"."""
        start, end = self.document.sentences[self.document.sentence_of[place]]
        return place == end - 1 and end - start <= _LONGEST_LABEL

    def _find_modifiers(self) -> None:
        """Participles that are not the verb: "a damaged reef", "the routing protocol"."""
        nouns = {self.lower[place] for place in self._places("N")}
        for place in self._places("PG"):
            before, is_past = self._tag_before(place), self.kinds[place] == "P"
            follows_opener = before in "TA" or (before == "R" and self.tagged[place - 2] == "T")
            doubt = _NOUN_AFTER_ALL if is_past else _MODIFIER_AFTER_ALL
            is_second_verb = is_past and self.lower[place - 1] in self.grammar.conjunctions
            if self._after(place) in "NMA" and (
                follows_opener
                or self._is_free_participle(place)
                or (self.document.noun_chances[place] > doubt and not is_second_verb)
            ):
                self.kinds[place] = "A"
            elif not is_past and self._is_noun_of_action(place, follows_opener, nouns):
                self.kinds[place] = "N"
        modified = {
            pair
            for pair, places in self.pairs.items()
            if any(self.kinds[at - 1] in "NA" for at in places)
        }
        for place in self._places("PG"):
            if self._after(place) in "NM" and self._pair(place + 1) in modified:
                self.kinds[place] = "A"

    def _is_free_participle(self, place: int) -> bool:
        """No auxiliary makes it a verb: "of randomly distributed noise", "a gain scheduled law"."""
        if self.document.tags[place] not in self.grammar.participle_tags:
            return False
        opening = self._phrase_opening(place)
        if self._before(place) != "N":
            return self._tag_before(opening) in "IGXT"
        # After a noun it may be a mistagged past tense, unless the sentence has had its verb.
        has_verb = self._first_verbs[self.document.sentence_of[place]] < opening
        return self._tag_before(opening) in "IT" and (has_verb or len(self._twins(place)) > 1)

    def _phrase_opening(self, place: int) -> int:
        """Find where the nouns and modifiers before this word start. Ask in text order."""
        opening = place
        while self._before(opening) in "NAR" and not self._is_plural(opening - 1):
            opening = self._known_openings.get(opening - 1, opening - 1)
        self._known_openings[place] = opening
        return opening

    @cached_property
    def _first_verbs(self) -> list[int]:
        """For each sentence, the place of the first word tagged as a verb, or else its end."""
        return [
            next((at for at in range(start, end) if self.tagged[at] in "VP"), end)
            for start, end in self.document.sentences
        ]

    def _is_noun_of_action(self, place: int, follows_opener: bool, nouns: set[str]) -> bool:
        """An -ing form that takes no object, after a word that a noun can follow."""
        takes_object = self._after(place) in "NMAPD" or self._tag_after(place) == "T"
        if takes_object:
            return self._before(place) in "NM" and self.lower[place] in nouns
        is_compound = self._before(place) in "NM" and not self._is_plural(place - 1)
        ends_clause = self._after(place) in "XVP" or self._tag_after(place) in "VP"
        return follows_opener or (
            (is_compound or self.lower[place - 1] in self.grammar.links)
            and (ends_clause or self.lower[place] in nouns)
        )

    def _drop_measures_and_dates(self) -> None:
        grammar, keys, kinds = self.grammar, self.document.keys, self.kinds
        for place in self._places("NMA"):
            word = self.lower[place].rstrip(".")
            is_unit = word in grammar.units or keys[place] in grammar.units
            per = self.words[place - 1] == "/" and kinds[place - 2] == "U"
            measure = word[:1].isdigit() and _MEASURE.fullmatch(self.words[place])
            if ((self._before(place) in "DU" or per) and is_unit) or (
                measure and measure[1].lower() in grammar.units and measure[1] not in "GKC"
            ):
                kinds[place] = "U"
            elif word in grammar.calendar and kinds[place - 1 : place + 1] != ["M", "M"]:
                kinds[place] = "U"  # But "Black Friday" is a name.

    def _bind_numbers_and_letters(self) -> None:
        for place in self._places("DSOVU"):
            word, before = self.words[place], self._before(place)
            is_classified = self.document.keys[place - 1] in self.grammar.classifiers
            if is_classified and before in "VP" and word.isdigit() and self._after(place) == "N":
                before = "N" if not self._is_plural(place + 1) else before  # "has stage 4 cancer"
            if before not in "NM":
                continue
            recurs = len(self._twins(place)) > 1
            if word == "A":
                is_bound = is_classified or recurs or self._after(place) in "XVS"
            elif word == "I":
                is_bound = (is_classified or before == "M") and self.tagged[place + 1] not in "VPR"
            elif len(word) == 1 and word.isupper():
                is_bound = is_classified
            elif _NAME_NUMBER.fullmatch(word):
                is_bound = self._names_version(place, is_classified, recurs)
            else:
                continue
            if is_bound:
                self.kinds[place - 1 : place + 1] = before * 2

    def _names_version(self, place: int, is_classified: bool, recurs: bool) -> bool:
        """As in "Windows 11" and "type 2", but not "in London 20 people" or "Labour 35%"."""
        after = self.words[place + 1]
        is_date = after.lower() in self.grammar.calendar
        has_unit = self._after(place) == "U" and not (is_date and recurs)
        if has_unit or after in _AFTER_QUANTITY or self.lower[place - 1] in self.grammar.calendar:
            return False
        if is_classified:
            return True
        counts = self._after(place) == "A" or (
            self._after(place) == "N" and self._is_plural(place + 1)
        )
        is_name = self._before(place) == "M" or (recurs and self.words[place - 1].istitle())
        return is_name and (recurs or not counts)

    def _bind_slashes(self) -> None:
        """As in "TCP/IP", "A/B" and "input/output ratio", but not alternatives: "tea/coffee"."""
        document, words, kinds = self.document, self.words, self.kinds
        for place in range(1, len(document.words) - 1):
            if words[place] != "/" or document.gaps[place] or document.gaps[place + 1]:
                continue
            sides = (place - 1, place + 1)
            if all(words[at].isupper() and kinds[at] not in "XU" for at in sides):
                kinds[place - 1 : place + 2] = "MMM"
            elif all(kinds[at] in "NMA" for at in sides) and self._after(place + 1) == "N":
                kinds[place] = "N"
