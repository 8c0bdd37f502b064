"""Word classes. Each is one letter, so that a regular expression can find phrases in a text's.

A string of several letters is a set of classes: `kind in pos.NOUN + pos.ADJECTIVE`.
"""

NOUN = "N"
NAME = "M"
ADJECTIVE = "A"
COMPARATIVE = "C"
PAST = "P"  # A past tense or a past participle.
ING = "G"  # A verb's -ing form.
VERB = "V"  # Any other form of a verb.
ADVERB = "R"
NUMBER = "D"
DETERMINER = "T"
PREPOSITION = "I"
LINK = "L"  # A word such as the French "de", which can join two phrases into one.
UNIT = "U"  # A unit or a date.
STOP = "S"
OTHER = "O"
NON_WORD = "X"  # Punctuation, an address, or anything that is not prose.

NOUNS = NOUN + NAME
NOMINAL = NOUNS + ADJECTIVE
VERBS = VERB + PAST
