"""Switch off each word list and each special case of the candidates, and print what changes.

    python benchmarks/rules.py [LANGUAGE]

LANGUAGE is en, fr or zh. Each row counts the dev documents whose top ten changes, gives the change
in each measure, and names the cases of tests/fixtures/top_ten.jsonl that then fail.
"""

import dataclasses
import json
import sys
from pathlib import Path
from unittest import mock

import numpy as np

import docs_tables
import ukx_core
from fitting import dev_sets, everyday
from ukx_core.text import layout, variants
from ukx_core.text.extended import by_pattern, edges, links, numbers, subphrases
from ukx_core.text.extended.corrections import _Corrector
from ukx_core.text.languages import LANGUAGES

SETS = {
    "en": (dev_sets.EVERYDAY, "inspec", dev_sets.OPENINGS, "kpcrowd", "papyrus"),
    "fr": ("papyrus-fr",),
    "zh": (dev_sets.CHINESE,),
}
DOCUMENTS = 150
CASES = Path(__file__).parent.parent / "tests" / "fixtures" / "top_ten.jsonl"
# Each special case is a function, which is replaced by one that finds nothing.
ENGLISH_CASES = {
    _Corrector: "_find_names _find_nouns _find_modifiers _is_free_participle _bind_letters "
    "_drop_measures_and_dates _bind_slashes",
    edges: "_starts_with_filler",
    links: "_should_join",
    subphrases: "_independent_keys",
}
OTHER_CASES = {by_pattern: "_is_prefix _stands_for_people _is_english_stop"}
SHARED_CASES = {numbers: "bind", variants: "_defined_acronyms _undefined_acronyms _short_names"}


def switches(language):
    """Yield each rule's name, and a context in which it is off."""
    for rules, nothing in ((language.grammar, frozenset()), (language.cues, "(?!)")):
        for name, value in dataclasses.asdict(rules).items():
            if value and type(value) is type(nothing):
                yield name, mock.patch.dict(vars(rules), {name: nothing})
    own = ENGLISH_CASES if language.is_english else OTHER_CASES
    for owner, names in (own | SHARED_CASES).items():
        for name in names.split():
            yield name, mock.patch.object(owner, name, lambda *_: set())
    for finder in layout._FINDERS:
        others = [each for each in layout._FINDERS if each is not finder]
        yield f"layout: {finder.__name__}", mock.patch.object(layout, "_FINDERS", others)


def outcome(code):
    """Return every top ten, and each set's mean measures."""
    tops, means = [], {}
    for name in SETS[code]:
        examples = dev_sets.examples(name, DOCUMENTS)
        tops += [each.default_top for each in examples]
        measures = [each.measures(list(each.default_top.values())) for each in examples]
        labels = everyday.MEASURES if name == dev_sets.EVERYDAY else [name]
        means.update(zip(labels, np.mean(measures, axis=0), strict=True))
    return tops, means


def failing_cases():
    for case in map(json.loads, CASES.read_bytes().splitlines()):
        found = {each.text.lower() for each in ukx_core.extract(case["text"])}
        is_missing = any(phrase.lower() not in found for phrase in case["must_have"])
        has_junk = any(part.lower() in phrase for part in case["must_not"] for phrase in found)
        if is_missing or has_junk or found & set(map(str.lower, case.get("must_not_equal", ()))):
            yield case["id"]


def rows(code):
    tops, means = outcome(code)
    for name, switched_off in switches(LANGUAGES[code]):
        with switched_off:
            new_tops, new_means = outcome(code)
            failing = ", ".join(failing_cases())
        changed = sum(set(old) != set(new) for old, new in zip(tops, new_tops, strict=False))
        changes = {label: f"{new_means[label] - mean:+.2f}" for label, mean in means.items()}
        yield {"without": name, f"lists of {len(tops)}": changed, **changes, "failing": failing}


if __name__ == "__main__":
    print(docs_tables.markdown(list(rows(sys.argv[1] if sys.argv[1:] else "en"))))
