"""What the default shows for ordinary texts. All expectations are model-labelled."""

import json

import pytest

from helpers import EMBEDDED, FIXTURES, phrases
from ukx_core.encoding.models import Models
from ukx_core.engine.settings import Settings
from ukx_core.evaluation.evaluator import Evaluator
from ukx_core.text.detection import detect

CASES = [json.loads(line) for line in (FIXTURES / "top_ten.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_first_ten(case):
    language = detect(case["text"])
    if "language" in case:
        assert language == case["language"]
    if language in ("es", "it", "ja"):
        pytest.skip("The tests fetch no tagger for this language, so only detection is checked.")
    found = {phrase.lower() for phrase in phrases(case["text"])}
    assert {phrase.lower() for phrase in case["must_have"]} <= found
    assert not [phrase for phrase in found for part in case["must_not"] if part.lower() in phrase]
    assert not found & {phrase.lower() for phrase in case.get("must_not_equal", ())}


def test_the_default_stays_accurate_on_the_embedded_samples():
    evaluator = Evaluator(EMBEDDED, Models.choose())
    default, baseline = (
        evaluator.run(Settings(ranker)).metrics.f1[10] for ranker in ("fusion", "tfidf")
    )
    assert default > 52
    assert default > baseline + 15
