import subprocess
import sys

import pytest

import ukx_core
from helpers import EMBEDDED, SAMPLE
from ukx_core.engine.settings import Settings
from ukx_core.text.tagger import tag


@pytest.mark.parametrize("ranker", [None, "joint", "agrank"])
def test_extract_finds_the_subject_with_spans_into_the_original(ranker):
    text = "😀 " + SAMPLE
    found = ukx_core.extract(text, ranker=ranker)
    assert len(found) == 10
    assert [k.score for k in found] == sorted((k.score for k in found), reverse=True)
    reefs = next(k for k in found if k.text == "coral reefs")
    assert {text[start:end] for start, end in reefs.spans} == {"coral reefs"}


def test_an_analysis_ranks_again_without_the_model(monkeypatch):
    analysis = ukx_core.analyze(SAMPLE)
    first = analysis.rank("joint").top(10)
    monkeypatch.setattr("ukx_core.encoding.encoder.Encoder.read", None)
    assert analysis.rank("joint", alpha=0.8, lambda_=0.1).top(10) != first


def test_asking_for_more_than_exist_returns_those_that_do():
    assert len(ukx_core.extract("Solar panels need light.", top=99)) == 2


def test_a_text_without_noun_phrases_says_so():
    ranking = ukx_core.analyze("It is so, and it was.").rank()
    assert ranking.top() == []
    assert "no noun phrase" in ranking.notices[0]


def test_a_collection_switches_the_frequency_filter_on():
    options = {"ranker": "agrank", "top": None, "df_theta": 2}
    alone = ukx_core.extract(SAMPLE, **options)
    among = ukx_core.extract(SAMPLE, collection=[r.text for r in EMBEDDED.documents], **options)
    assert "year" in {k.text for k in alone} - {k.text for k in among}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ranker": "magic"}, "Unknown ranker 'magic'.*agrank"),
        ({"preset": "magic"}, "Unknown preset"),
        ({"ranker": "joint", "beta": 2}, "beta must be a number from 0 to 1, not 2"),
        ({"ranker": "joint", "beta": float("nan")}, "beta must be"),
        ({"ranker": "joint", "variant": "x"}, "one of released, equations"),
        ({"ranker": "agrank", "k": 1.5}, "whole number"),
        ({"ranker": "agrank", "beta": 0.1}, "agrank has no parameter 'beta'"),
        ({"seeds": [1]}, "list of phrases"),
        ({"top": -1}, "top must be"),
        ({"collection": "one text"}, "at least two texts"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(ukx_core.UkxError, match=message):
        ukx_core.extract(SAMPLE, **options)


def test_defaults_follow_the_length_and_presets_say_when_they_are_borrowed():
    short, long = tag(SAMPLE), tag("It is so. " * 700)
    assert [Settings("joint").values_for(d)["alpha"] for d in (short, long)] == [0.5, 1.5]
    assert [Settings("agrank").values_for(d)["k"] for d in (short, long)] == [10, 20]
    assert Settings("agrank", "nguyen2007").values_for(short)["k"] == 90
    assert "SemEval2010's" in Settings("joint", "nguyen2007").preset_used.note


def test_import_and_help_load_no_heavy_library():
    code = (
        "import sys, contextlib, ukx_core.cli\n"
        "with contextlib.suppress(SystemExit): ukx_core.cli.main(['--help'])\n"
        "assert not {'torch', 'spacy', 'streamlit', 'transformers'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
