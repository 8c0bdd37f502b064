import json
import math
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import FIXTURES, LOCAL_RANKERS, rank, small, visible_text
from ukx_core.errors import InputError
from ukx_core.text.languages.english import ENGLISH
from ukx_core.text.normalize import normalize
from ukx_core.views.heatmap import heatmap

CASES = [json.loads(line) for line in (FIXTURES / "awkward_texts.jsonl").read_bytes().splitlines()]
NOUN_PHRASES = {"yake": {"candidates": "papers"}, "keygames": {"single_words": True}}


def folded(text):
    return unicodedata.normalize("NFKC", text).casefold()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_awkward_text_under_every_ranker(case):
    text, prepared = case["text"], small(case["text"])
    for ranker in LOCAL_RANKERS:
        result = rank(prepared, ranker, **NOUN_PHRASES.get(ranker, {}))
        found = [folded(keyphrase.text) for keyphrase in result.top(None)]
        assert [found.count(folded(phrase)) for phrase in case["expect"]] == [1] * len(
            case["expect"]
        ), ranker
        assert not set(map(folded, case["never"])) & set(found), ranker
        for keyphrase in result.top(None):
            forms = {ENGLISH.stem_phrase(form) for form in (keyphrase.text, *keyphrase.variants)}
            for start, end in keyphrase.spans:
                assert ENGLISH.stem_phrase(normalize(text[start:end], ENGLISH).text) in forms
        assert visible_text(heatmap(result)) == text


WORDS = st.sampled_from(
    ["solar ", "panel", "The ", "market", " is ", ". ", "-\n", "\r\n\r\n", "½", "ﬁ"]
)


@given(st.lists(WORDS | st.text(st.characters(), max_size=4), max_size=12).map("".join))
def test_arbitrary_unicode_gives_a_sound_and_repeatable_ranking(text):
    try:
        prepared, again = small(text), small(text)
    except InputError:
        assert not normalize(text, ENGLISH).text.strip()
        return
    for ranker in LOCAL_RANKERS:
        result = rank(prepared, ranker)
        assert result.top(None) == rank(again, ranker).top(None)
        for keyphrase in result.top(None):
            assert math.isfinite(keyphrase.score)
            assert all(0 <= start < end <= len(text) for start, end in keyphrase.spans)
        assert visible_text(heatmap(result)) == text
