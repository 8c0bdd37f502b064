"""Fit the weights of `fusion` for other languages than English, on dev splits alone.

    python benchmarks/fit_languages.py [--write]

No set of news in another language has a dev split, so English news stands in, read by the
generic rules. `--write` stores the weights in assets/fusion_weights_other.json.
"""

import json
import sys
from dataclasses import replace
from unittest import mock

import numpy as np

from fit_fusion import SIGNALS, examples, fit
from ukx_core.system.paths import ASSETS
from ukx_core.text import languages
from ukx_core.text.languages import universal
from ukx_core.text.rule_types import Language

# Each set with how often it counts. The stand-in has 49 labels a text, mostly single words.
SETS = {"spaced": {"papyrus-fr": 3, "kpcrowd": 1}, "unspaced": {"csl-zh": 1}}
# Chosen by reading lists, as for English: gold often holds a phrase beside its part.
REDUNDANCY = 0.5


class AsAnotherLanguage(Language):
    is_english = False


def _examples(name):
    if name != "kpcrowd":
        return list(examples(name))
    english = languages.for_reading("en", is_chosen=True)
    grammar = replace(
        english.grammar, classes=universal.CLASSES, phrase=universal.ADJECTIVE_FIRST[0]
    )
    fields = {name: getattr(english, name) for name in Language.__dataclass_fields__}
    generic = AsAnotherLanguage(**fields | {"grammar": grammar})
    with mock.patch.object(languages, "for_reading", return_value=generic):
        return list(examples(name))


def weights(shares):
    """One for all lengths, because these texts are all a few hundred words long."""
    level = np.array([0, 1, 0])
    sets = []
    for name, times in shares.items():
        sets += [[replace(each, length_shares=level) for each in _examples(name)]] * times
    fitted = fit(sets, SIGNALS, added={})[1]
    return dict(zip(SIGNALS, fitted.round(2).tolist(), strict=True)) | {"redundancy": REDUNDANCY}


if __name__ == "__main__":
    fitted = json.dumps({kind: weights(sets) for kind, sets in SETS.items()}, indent=2)
    print(fitted)
    if "--write" in sys.argv:
        (ASSETS / "fusion_weights_other.json").write_text(fitted + "\n")
