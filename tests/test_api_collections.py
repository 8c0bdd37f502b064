import json
import pickle
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import spacy
from spacy.tokens import DocBin

import ukx_core
from helpers import EMBEDDED, IN_LANGUAGE, SAMPLE, phrases, write_jsonl
from ukx_core import Document, UkxError

TEXTS = [document.text for document in EMBEDDED.documents[:3]]
LABELLED = [
    {"id": "a", "text": "Solar panels need clean glass.", "keyphrases": ["solar panel", "energy"]},
    {"id": "b", "text": "The river floods a village.", "keyphrases": [["stream", "river"]]},
]


def f1(*arguments, **options):
    return [row["F1@10"] for row in ukx_core.evaluate(*arguments, **options).rows()]


def test_read_gives_plain_documents_that_score_as_their_file(tmp_path):
    path = write_jsonl(tmp_path / "mine.jsonl", LABELLED)
    documents = ukx_core.read(path)
    assert documents[1] == Document("b", LABELLED[1]["text"], ["stream"])
    assert f1(documents, "tfidf") == f1(path, "tfidf") == f1(LABELLED, "tfidf") == [58.33]
    assert f1([replace(documents[1], keyphrases=["village"])], "tfidf") == [66.67]


def test_a_document_keeps_its_alternatives_and_columns_wherever_it_goes(tmp_path):
    path = write_jsonl(tmp_path / "mine.jsonl", [row | {"year": 2020} for row in LABELLED])
    documents = pickle.loads(pickle.dumps(ukx_core.read(path)))
    assert (documents[1].columns["year"], documents[1].source) == (2020, str(path))
    assert f1(documents, "tfidf") == f1(pd.DataFrame(documents), "tfidf") == [58.33]
    assert f1([replace(documents[1], text="The river is rising.")], "firstphrases") != [0]
    assert f1([replace(documents[1], text="The village sleeps.")], "firstphrases") == [0]


def test_only_a_benchmarks_unchanged_documents_score_under_its_name():
    documents = ukx_core.load_dataset("embedded")
    edited = [replace(document, text=document.text[:200]) for document in documents[:2]]
    for given, name in (
        (documents[:2], "embedded/test"),
        (documents[2:4], "part of embedded"),
        (edited, "documents"),
    ):
        assert ukx_core.evaluate(given, "tfidf").rows()[0]["data"] == name


def test_read_names_the_argument_that_it_needs_and_a_bad_file_among_others(tmp_path):
    (tmp_path / "table.csv").write_text("first,second\nOne text.,Another text.\n")
    with pytest.raises(UkxError, match="text_column="):
        ukx_core.read(tmp_path / "table.csv")
    assert ukx_core.read(tmp_path / "table.csv", text_column="second")[0].text == "Another text."
    (tmp_path / "good.txt").write_text("Solar panels.")
    with pytest.warns(UserWarning, match="table.csv"):
        assert [bool(document.error) for document in ukx_core.read(tmp_path)] == [False, True]


def test_an_exported_dataset_comes_back_as_predictions(ukx, tmp_path):
    lines = list(map(json.loads, ukx("export", "embedded").out.splitlines()))
    assert lines == [{"id": d.id, "text": d.text} for d in ukx_core.load_dataset("embedded")]
    ukx("export", "embedded", "--gold", "--output", tmp_path / "gold.jsonl")
    report = ukx_core.evaluate("embedded", predictions=tmp_path / "gold.jsonl")
    assert report.rows()[0]["P@10"] == 100


@pytest.mark.parametrize("ranker", [None, "tfidf", "embedrank"])
def test_extract_many_equals_extract(ranker, monkeypatch, tmp_path):
    texts = [*TEXTS, "It is so."] + [IN_LANGUAGE["fr"]] * (ranker != "embedrank")
    expected = [ukx_core.extract(text, ranker) for text in texts]
    monkeypatch.setenv("UKX_CACHE_DIR", str(tmp_path))
    for given in (pd.Series(texts, index=range(50, 50 - len(texts), -1)), iter(texts)):
        assert ukx_core.extract_many(given, ranker) == expected


def test_extract_many_shares_batches_and_takes_a_collection(forward_passes, empty_cache):
    assert ukx_core.extract_many([]) == []
    ukx_core.extract_many(["Solar panels.", "Old bridges.", "Small towns."])
    assert len(forward_passes) == 1
    expected = ukx_core.extract(TEXTS[0], "tfidf", collection=TEXTS)
    assert ukx_core.extract_many(TEXTS, "tfidf", collection=np.array(TEXTS))[0] == expected


def test_an_array_or_a_series_is_as_good_as_a_list():
    listed = ["coral reefs", "storms"]
    expected = ukx_core.extract(SAMPLE, candidate_list=listed)
    for kind in (np.array, pd.Series):
        assert ukx_core.extract(SAMPLE, top=np.int64(5), candidate_list=kind(listed)) == expected


FRAME = pd.DataFrame({"text": TEXTS, "other": TEXTS})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: phrases(SAMPLE, collection=FRAME), "Pass its column"),
        (lambda: phrases(SAMPLE, collection={"a": SAMPLE, "b": SAMPLE}), "not a dict"),
        (lambda: phrases(SAMPLE, collection=5), "not an int"),
        (lambda: phrases(SAMPLE, candidate_list={"reef": 1}), "list of phrases"),
        (lambda: phrases(SAMPLE, blocklist=FRAME), "not a DataFrame"),
        (lambda: phrases(SAMPLE, top=True), "top must be"),
        (lambda: phrases(SAMPLE, ranker=["fusion"]), "Unknown ranker"),
        (lambda: phrases(SAMPLE, model=object()), "model must be a name"),
        (lambda: phrases(SAMPLE, device=0), "device must be a name"),
        (lambda: ukx_core.extract_many(SAMPLE), "not a str"),
        (lambda: ukx_core.extract_many(FRAME), "not a DataFrame"),
        (lambda: ukx_core.extract_many(pd.Series([SAMPLE, None])), r"texts\[1\]"),
        (lambda: ukx_core.read(5), "path of a file"),
        (lambda: ukx_core.load_dataset("magic"), "Unknown dataset"),
        (lambda: ukx_core.evaluate(TEXTS), "labelled documents"),
        (lambda: ukx_core.evaluate(FRAME), "no gold"),
        (lambda: ukx_core.evaluate(LABELLED, predictions=[["a"]]), "1 lists of phrases for 2"),
        (lambda: ukx_core.evaluate(LABELLED, predictions=["a", "b"]), "must be a list"),
        (lambda: ukx_core.evaluate(LABELLED, predictions={"z": ["a", "b"]}), "has the id z"),
        (lambda: ukx_core.analyze(SAMPLE).rank().explain(3), "one phrase"),
    ],
)
def test_a_wrong_kind_of_argument_is_named(call, message):
    with pytest.raises(UkxError, match=message):
        call()


def test_explain_gives_the_parts_or_the_cause():
    ranking = ukx_core.analyze(SAMPLE).rank(blocklist=["storms"])
    second = ranking.top(2)[1]
    found = ranking.explain(second.text.upper())
    assert (found.phrase, found.rank, found.score) == (second.text, 2, second.score)
    assert found.parts["similarity"] > 0 and "similarity" in str(found)
    for phrase, reason in (("storm", "block list"), ("volcano", "Not in the text")):
        assert ranking.explain(phrase).rank is None
        assert reason in ranking.explain(phrase).reason


@pytest.mark.parametrize(
    "predictions",
    [
        [["solar panels"], ["village", "river"]],
        [[("solar panels", 0.1)], [("village", np.float32(0.2)), ("river", 0.9)]],
        pd.Series([np.array(["solar panels"]), [(0.2, "village"), [0.9, "river"]]], [7, 3]),
        {"b": ["village", "river"], "a": [ukx_core.Keyphrase("solar panels", 1, ())]},
        {"tool": {"b": ["village", "river"], "a": ["solar panels"]}},
    ],
)
def test_predictions_in_any_usual_shape(predictions):
    (row,) = ukx_core.evaluate(pd.DataFrame(LABELLED), predictions=predictions).rows()
    assert (row["P@10"], row["R@10"], row["MAP"]) == (75, 75, 50)


def test_the_api_and_the_command_give_one_table(ukx, tmp_path):
    path = write_jsonl(tmp_path / "50%_mine.jsonl", LABELLED)
    report = ukx_core.evaluate(["embedded", path], ["tfidf", "yake"], limit=2, max_words=2)
    flags = ("--ranker=tfidf", "--ranker=yake", "--limit=2", "--set=max_words=2")
    for style, table in (("latex", report.latex()), ("markdown", report.markdown())):
        assert ukx("evaluate", "embedded", path, *flags, "--format", style).out == table
    (line,) = (line for line in report.latex().splitlines() if line.startswith("tfidf"))
    expected = [row[f"F1@{k}"] for row in report.rows()[::2] for k in (5, 10, 15)]
    assert list(map(float, re.findall(r"\d+\.\d\d", line))) == expected
    assert r"50\%\_mine" in report.latex()
    assert list(pd.DataFrame(report.rows())["p"].notna()) == [False, True, False, True]


def test_spacy_docs_carry_their_keyphrases_through_a_docbin():
    nlp = spacy.blank("en")
    nlp.add_pipe("ukx", config={"top": 3, "params": {"specificity": 1}})
    packed = DocBin(docs=nlp.pipe([SAMPLE, " ", TEXTS[1]]), store_user_data=True).to_bytes()
    found = [doc._.keyphrases for doc in DocBin().from_bytes(packed).get_docs(nlp.vocab)]
    first, second = (ukx_core.extract(text, top=3, specificity=1) for text in TEXTS[:2])
    assert found == [first, [], second] and nlp(SAMPLE)._.keyphrases == first
    with pytest.raises(UkxError, match="Unknown ranker"):
        nlp.add_pipe("ukx", name="other", config={"ranker": "magic"})
