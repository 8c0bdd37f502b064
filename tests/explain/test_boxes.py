"""Each number in a step's box comes from an earlier box, or from that step's picture."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup

from helpers import EMBEDDED, SAMPLE, collection_of, features, rank
from ukx_core import Choice, Switch
from ukx_core.engine.settings import parameters_of
from ukx_core.evaluation.samples import SHORT, samples
from ukx_core.explain.walkthrough import Walkthrough
from ukx_core.rankers.registry import find_ranker
from ukx_core.views import steps

# S3 is the name of a sentence, and no number.
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e-?\d+)?")
SUM = re.compile(rf"(?:^|[=:] )((?:min|exp|[-\d.,e()²×/+− ])+) = ({NUMBER.pattern})", re.MULTILINE)


def changes(ranker):
    for each in find_ranker(ranker).parameters:
        if isinstance(each, Switch | Choice):
            yield from ({each.name: value} for value in each.grid if value != each.default)


CASES = [(ranker, values) for ranker in ("joint", "agrank") for values in changes(ranker)]
CASES += [(ranker, values) for ranker in ("joint", "agrank") for values in ({}, {"seeds": "water"})]
CASES += [
    ("joint", {"use_global": False, "use_local": False}),
    ("joint", {"alpha": 3, "beta": 0.9, "lambda_": 0}),
    ("agrank", {"p_s": 98, "alpha_d": 0, "edge_percentile": 70}),
    ("agrank", {"k": 2, "delta": 0.5}),
]


def numbers_in_the_picture(walk, step):
    drawn = BeautifulSoup(steps.picture(walk, step, walk.result), "html.parser")
    found = [
        float(n) for text in drawn.select("text, title") for n in NUMBER.findall(text.get_text())
    ]
    for picture in step.picture.values() if isinstance(step.picture, Mapping) else [step.picture]:
        arrays = [getattr(picture, name, ()) for name in ("values", "weights")]
        for array in (*arrays, *getattr(picture, "series", {}).values()):
            found += np.ravel(array).tolist()
    return found


def is_among(spelled, known):
    """A number stands for all that round to it."""
    digits, _, exponent = spelled.partition("e")
    unit = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
    tolerance = 0.51 * unit if "." in digits or float(spelled) > 999 else 0
    return any(abs(float(spelled) - each) <= tolerance for each in known)


def value_of(expression):
    python = expression.translate(str.maketrans({"×": "*", "−": "-", "²": "**2"}))
    return eval(python, {"exp": math.exp})


def unexplained(walk, phrase, change=lambda box: box):
    result, known, faults = walk.result, [], []
    for number in range(len(walk)):
        step = walk.following(phrase).step(number, result)
        box = change(re.sub("“.*?”", "", step.worked(phrase)))
        given = [*known, *numbers_in_the_picture(walk, step)]
        given += [v for n in step.parameters if type(v := result.values.get(n)) in (int, float)]
        constants = " ".join(re.sub(r"\\tag\{.*?\}", "", each) for each in step.equations)
        given += map(float, NUMBER.findall(constants))
        given += [int(name) - 1 for name in re.findall(r"meet in S(\d+)", box)]
        for expression, outcome in SUM.findall(box):
            if value_of(expression) != pytest.approx(float(outcome), rel=0.012, abs=1e-3):
                faults.append((step.title, box))
            given += [float(outcome)] if expression != outcome else []
        if "because" not in box:  # That a phrase has left, and why, is no calculation.
            faults += [(step.title, n, box) for n in NUMBER.findall(box) if not is_among(n, given)]
        known += map(float, NUMBER.findall(box))
    return faults


@pytest.fixture(scope="module", params=[SAMPLE, samples()[SHORT].text], ids=["first", "short"])
def prepared(request):
    return features(request.param)


@pytest.mark.parametrize(("ranker", "values"), CASES, ids=str)
def test_each_number_in_a_box_has_a_source(prepared, ranker, values):
    walk = Walkthrough.of(prepared, rank(prepared, ranker, **values), 10)
    for phrase in (walk.followed, *walk.focus.phrases[::3]):
        assert unexplained(walk, phrase) == []


def test_that_holds_with_a_collection_too(prepared):
    collection = collection_of([document.text for document in EMBEDDED.documents], "agrank")
    walk = Walkthrough.of(prepared, rank(prepared, "agrank", collection, df_theta=2), 10)
    assert [fault for phrase in walk.focus.phrases for fault in unexplained(walk, phrase)] == []


@pytest.mark.parametrize("ranker", ["joint", "agrank"])
def test_the_check_notices_a_stray_number_and_a_wrong_sum(prepared, ranker):
    walk = Walkthrough.of(prepared, rank(prepared, ranker), 10)
    assert unexplained(walk, walk.followed, lambda box: f"{box} and 71.234")
    assert unexplained(walk, walk.followed, lambda box: box.replace("×", "+"))


def told(prepared, ranker, **values):
    result = rank(prepared, ranker, **values)
    walk = Walkthrough.of(prepared, result, 10)
    return walk, [walk.step(number, result) for number in range(len(walk))]


def test_the_words_follow_the_switches_and_choices(sample):
    walk, by_default = told(sample, "joint")
    assert "“coral reefs”, has the lowest relevance of all 38 nodes" in by_default[2].text
    node = NUMBER.findall(by_default[1].worked(walk.followed))[0]
    row = by_default[3].picture.numbers.index(int(node))
    assert by_default[3].picture.labels[row] == walk.result.candidates[walk.followed].text
    for measure in parameters_of("joint")["relevance"].options:
        text = told(sample, "joint", relevance=measure)[1][2].text.lower()
        assert [name for name in ("manhattan", "euclidean", "cosine") if name in text] == [measure]
    assert "local part is switched off" in told(sample, "joint", use_local=False)[1][6].note
    assert "k = " not in told(sample, "agrank", position_boost=False)[1][3].picture.title


def test_the_boost_draws_no_line_thinner(sample):
    walk, (_, _, graph, boost, *_) = told(sample, "agrank")

    def widths(step):
        drawn = steps.picture(walk, replace(step, caption=""), walk.result)
        return np.array(re.findall(r'stroke="#8a8f99" stroke-width="([\d.]+)"', drawn), float)

    assert (widths(boost) >= widths(graph)).all() and (widths(boost) > widths(graph)).any()
