"""Two systems side by side, through the public API."""

import json
from collections import Counter
from functools import partial

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ukx_core
from helpers import EMBEDDED
from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.error_analysis import annotations
from ukx_core.error_analysis.analysis import ErrorAnalysis
from ukx_core.error_analysis.note_store import NoteKey, NoteStore
from ukx_core.error_analysis.rankings import ranking_of
from ukx_core.errors import InputError
from ukx_core.evaluation import storage
from ukx_core.evaluation.scoring import KINDS, PROTOCOLS

TEXTS = [
    "Solar panels need clean glass. Dust covers solar panels in dry deserts.",
    "Wind turbines make power. Clean glass is rare.",
    "The price of energy is high.",
]
GOLD = [["solar panel", "dust", "climate"], ["wind turbine", "clean glass"], ["energy"]]
TOOLS = {
    "A": [["solar panels", "glass"], ["wind turbines", "clean glass"], ["price"]],
    "B": [["Dust", "solar panel", "dry deserts"], ["wind turbines", "power"], ["price"]],
}


def labelled(**columns):
    return [
        {"id": f"d{n}", "text": text, "keyphrases": gold} | {k: v[n] for k, v in columns.items()}
        for n, (text, gold) in enumerate(zip(TEXTS, GOLD, strict=True))
    ]


@pytest.fixture(scope="module")
def worked():
    return ukx_core.evaluate(labelled(genre=["sun", "wind", "sun"]), predictions=TOOLS)


@pytest.mark.parametrize("protocol", ["standard", "present"])
def test_the_union_with_a_system_that_adds_nothing_scores_as_the_other_alone(protocol):
    tools = {"A": TOOLS["A"], "first": [phrases[:1] for phrases in TOOLS["A"]]}
    report = ukx_core.evaluate(labelled(), predictions=tools, protocol=protocol)
    alone, _, union = report.compare().totals()
    assert union == alone | {"system": "their union"}


def test_a_worked_example_of_documents_gold_and_the_union(worked):
    pair = worked.compare()
    # A: 2/5, 4/4 and 0/2. B: 4/6, 2/4 and 0/2.
    assert [list(row.values()) for row in pair.documents()] == [
        ["d1", 100, 50, -50], ["d0", 40, 66.67, 26.67], ["d2", 0, 0, 0],
    ]  # fmt: skip
    assert [row["documents"] for row in pair.wins()] == [1, 1, 1]
    assert {row["group"]: row["gold phrases"] for row in pair.gold()} == {
        "found by both": 2, "only by A": 1, "only by B": 1, "found by neither": 2,
    }  # fmt: skip
    # The unions have 2 of 4, 2 of 3 and 0 of 1 right, for 3, 2 and 1 gold phrases.
    assert pair.totals()[2] == {
        "system": "their union", "precision": 38.89, "recall": 55.56, "F1": 45.71,
        "phrases returned": 2.67,
    }  # fmt: skip
    assert pair.examples("only by B") == [
        {
            "id": "d0",
            "phrase": "dust",
            "in A": "miss, not in the tool's list",
            "in B": "hit, rank 1",
        }
    ]
    assert [row["phrase"] for row in pair.examples("A: absent from the text")] == ["climate"]


def test_a_worked_example_of_the_slices_fields(worked):
    rows = {(row["system"], row["id"], row["phrase"]): row for row in worked.phrases()}
    fields = ("outcome", "words", "frequency", "first position", "pattern", "document frequency")

    def of(*key):
        return [rows[key][name] for name in fields]

    assert of("A", "d0", "solar panels") == ["hit", 2, 2, 0, "ADJ NOUN", 1]
    assert of("B", "d1", "clean glass") == ["miss", 2, 1, 5 / 10, "ADJ NOUN", 2]
    assert of("A", "d0", "glass") == ["wrong", 1, 1, 4 / 14, "NOUN", 2]
    assert of("A", "d0", "climate") == ["miss", 1, 0, None, None, None]
    first = worked.documents()[0]
    assert [first[n] for n in ("length", "gold phrases", "absent gold", "genre")] == [
        12, 3, 1 / 3, "sun",
    ]  # fmt: skip
    assert "text" not in first


def check_that_all_adds_up(report, protocol):
    phrases, documents = pd.DataFrame(report.phrases()), pd.DataFrame(report.documents())
    for system in report.rows():
        name, counts = system["system"], []
        for document in documents[documents.system == name].to_dict("records"):
            own = phrases[(phrases.system == name) & (phrases.id == document["id"])]
            hits, wrong = (own.outcome == "hit").sum(), (own.outcome == "wrong").sum()
            gold = (own.outcome == "miss").sum() + hits
            if protocol == "repeats":
                gold = document["gold phrases"]
            assert own[own.outcome != "hit"].cause.notna().all()
            assert 200 * hits / (hits + wrong + gold) == pytest.approx(document["F1@10"])
            counts.append((hits, hits + wrong, gold))
        hits, predicted, gold = (pd.Series(each) for each in zip(*counts, strict=True))
        precision, recall = (hits / predicted).fillna(0).mean(), (hits / gold).mean()
        f1 = {
            "micro": 2 * hits.sum() / (predicted.sum() + gold.sum()),
            "mean-pr": 2 * precision * recall / (precision + recall or 1),
        }.get(protocol, (2 * hits / (predicted + gold)).mean())
        assert 100 * f1 == pytest.approx(system["F1@10"], abs=0.0051)

    pair, names = report.compare(), [row["system"] for row in report.rows()]
    both, first, second, neither = (row["gold phrases"] for row in pair.gold())
    for (_, measure), own in pd.DataFrame(pair.slices()).groupby(["field", "measure"]):
        assert own.gold.sum() == both + first + second + neither
        for name, alone in zip(names, (first, second), strict=True):
            assert own[f"hits of {name}"].sum() == both + alone
            wrong = ((phrases.system == name) & (phrases.outcome == "wrong")).sum()
            assert own[f"wrong of {name}"].sum() == wrong
        assert measure != "F1@10" or own.documents.sum() == len(documents) / 2
    for name in names:
        errors = ((phrases.system == name) & (phrases.outcome != "hit")).sum()
        assert sum(row[f"errors of {name}"] for row in pair.causes()) == errors


PHRASES = st.sampled_from(
    "solar panel,Solar panels,glass,dust,power,wind,price,energy,sea,deserts,clean,rare".split(",")
)
ENTRIES = st.lists(st.lists(PHRASES, min_size=1, max_size=2), min_size=1, max_size=4)


@given(
    st.lists(ENTRIES, min_size=3, max_size=3),
    st.lists(st.lists(PHRASES, max_size=16), min_size=6, max_size=6),
    st.sampled_from([name for name in PROTOCOLS if name not in KINDS]),
)
def test_hits_give_back_each_f1_and_slices_add_up(gold, listed, protocol):
    tools = {"A": listed[:3], "B": listed[3:]}
    documents = list(zip(TEXTS, gold, strict=True))
    report = ukx_core.evaluate(documents, predictions=tools, protocol=protocol)
    check_that_all_adds_up(report, protocol)


@pytest.mark.parametrize("protocol", ["standard", "repeats"])
def test_they_add_up_for_real_rankers_with_a_failing_document_and_shared_wordings(protocol):
    text = EMBEDDED.documents[0].text
    documents = [(each.text, each.keyphrases) for each in EMBEDDED.documents[:4]]
    documents += [("\u200b", ["light"]), (text, [["coral reef", "sea"], ["coral reefs"]])]
    with pytest.warns(UserWarning, match="scores zero"):
        report = ukx_core.evaluate(documents, ["joint", "tfidf"], protocol=protocol)
    check_that_all_adds_up(report, protocol)
    assert {row["cause"] for row in report.phrases() if row["id"] == 4} == {"failed"}


def test_they_add_up_if_the_systems_stem_in_different_languages():
    report = ukx_core.evaluate(labelled(), "tfidf", predictions={"B": TOOLS["B"]}, language="de")
    check_that_all_adds_up(report, "standard")


def test_systems_keep_their_order_names_settings_and_scores():
    systems = [{"ranker": "joint", "beta": 0.4}, "tfidf", {"ranker": "joint", "name": "mine"}]
    report = ukx_core.evaluate("embedded", systems, limit=2, beta=0.1)
    for rows in (report.rows(), report.documents(), report.phrases()):
        assert list(dict.fromkeys(r["system"] for r in rows)) == ["joint beta=0.4", "tfidf", "mine"]
    ranked = ukx_core.extract(EMBEDDED.documents[0].text, "joint", beta=0.1, top=None)
    own = [r for r in report.phrases() if r["system"] == "mine" and r["rank"]]
    first = [row for row in own if row["id"] == EMBEDDED.documents[0].id]
    assert Counter(row["outcome"] for row in first)["miss"] > 0
    for row in first:
        assert row["score"] == pytest.approx(ranked[row["rank"] - 1].score)
    twice = ukx_core.evaluate("embedded", ["tfidf", "tfidf"], limit=1)
    assert len({row["system"] for row in twice.documents()}) == 2


def test_a_planted_difference_is_found_and_a_tiny_slice_is_not():
    gold = ["solar panel", "dust", "clean glass"]
    desks = ["rare"] * 2 + ["science"] * 30 + ["sport"] * 30
    documents = [
        {"text": TEXTS[0], "keyphrases": gold, "desk": desk, "year": 1990 + n, "url": f"u{n}"}
        for n, desk in enumerate(desks)
    ]
    tools = {
        "A": [[] if desk == "rare" else gold[:1] for desk in desks],
        "B": [gold if desk == "rare" else gold[: 1 + (desk == "science")] for desk in desks],
    }
    pair = ukx_core.evaluate(documents, predictions=tools).compare()
    by_desk = {row["slice"]: row for row in pair.slices() if row["field"] == "desk"}
    assert [by_desk["rare"][n] for n in ("difference", "low", "high")] == [100, None, None]
    assert [by_desk["science"][n] for n in ("difference", "low", "high")] == [30, 30, 30]
    found = [(row["field"], row["slice"]) for row in pair.findings()]
    assert [band for field, band in found if field == "desk"] == ["science"]
    sizes = [abs(row["difference"]) for row in pair.findings()]
    assert sizes == sorted(sizes, reverse=True)
    years = [row["slice"] for row in pair.slices() if row["field"] == "year"]
    assert years == ["1990 to 2005", "2006 to 2020", "2021 to 2035", "2036 to 2051"]
    assert "url" not in {row["field"] for row in pair.slices()}


def test_a_column_with_one_of_our_names_replaces_nothing():
    report = ukx_core.evaluate(labelled(system="xyz", length=[1, None, 3]), predictions=TOOLS)
    first = report.documents()[0]
    assert [first[n] for n in ("system", "your system", "length", "your length")] == [
        "A", "x", 12, 1,
    ]  # fmt: skip
    bands = [row["slice"] for row in report.compare().slices() if row["field"] == "your length"]
    assert bands == ["1", "3", "(empty)"]


def test_a_documents_columns_are_sliced_also_through_a_data_frame():
    documents = [
        ukx_core.Document(n, text, gold, columns={"odd": n % 2, "same": "x"})
        for n, (text, gold) in enumerate(zip(TEXTS, GOLD, strict=True))
    ]
    for data in (documents, pd.DataFrame(documents)):
        slices = ukx_core.evaluate(data, predictions=TOOLS).compare().slices()
        assert list(dict.fromkeys(row["field"] for row in slices))[-2:] == ["absent gold", "odd"]


def test_tags_show_with_each_system_that_errs_and_columns_stay_with_a_saved_run(worked, own_runs):
    paths, store = worked.save(), NoteStore.on_disk()
    analysis = ErrorAnalysis([storage.open_run(path) for path in paths])

    def tag(position, phrase, name, is_on=True):
        key = NoteKey.of(analysis.runs[0], position, phrase)
        store.change(key, lambda note: annotations.with_tag(note, name, is_on))

    tag(0, "Dust", " one  word ")
    tag(0, "Dust", "one word")
    tag(2, "price", "one word")
    tag(2, "price", "general")
    tag(1, "power", "gone")
    tag(1, "power", "gone", is_on=False)
    for position, phrase, text in ((0, "dust", "=1+1"), (1, None, "short")):
        key = NoteKey.of(analysis.runs[1], position, phrase)
        store.change(key, partial(annotations.with_note, note=text))
    counts = annotations.Notes(analysis, store).tag_counts()
    assert counts == {"one word": [2, 1], "general": [1, 1]}
    with pytest.raises(InputError, match="60 characters"):
        tag(0, "dust", "x" * 61)
    assert [storage.save_run(run) for run in analysis.runs] == paths

    again = ukx_core.evaluate(labelled(), paths)
    said = [(r["system"], r["phrase"], r["tags"], r["note"]) for r in again.phrases() if r["tags"]]
    assert said == [
        ("A", "dust", "one word", "=1+1"),
        ("A", "price", "one word; general", ""),
        ("B", "price", "one word; general", ""),
    ]
    assert ",'=1+1" in again.phrases().csv()
    assert [(r["genre"], r["note"]) for r in again.documents()[:2]] == [
        ("sun", ""), ("wind", "short"),
    ]  # fmt: skip


def test_an_example_is_ranked_as_in_its_run_or_follows_the_list():
    tool = {"T": [["the moon", "dust", "solar panel"], [], []]}
    paths = ukx_core.evaluate(labelled(), "tfidf", predictions=tool).save()
    ours, theirs = map(storage.open_run, paths)
    corpus = Corpus(ours.data.open().documents, Models.choose())
    assert ranking_of(ours, corpus, 0).stand_in == ""
    listed = ranking_of(theirs, corpus, 0).result
    assert [listed.rank_of_phrase(each) for each in ("dust", "solar panels")] == [2, 3]
    assert ranking_of(theirs, corpus, 1).result.order == []

    stored = json.loads(paths[0].read_bytes())
    stored["outcomes"][0]["predictions"].reverse()
    paths[0].write_text(json.dumps(stored))
    shown = ranking_of(storage.open_run(paths[0]), corpus, 0)
    assert "ranks the document otherwise" in shown.stand_in
    assert shown.result.top(1)[0].text == stored["outcomes"][0]["predictions"][0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rankers": ["joint", {"ranker": "agrank", "beta": 1}]}, "agrank has no parameter 'beta'"),
        ({"rankers": ["joint", {"beta": 1}]}, "needs a ranker"),
        ({"rankers": [{"ranker": r, "name": "x"} for r in ("joint", "yake")]}, "the name 'x'"),
        ({"rankers": "joint", "predictions": {"T": {"nope": ["a"]}}}, "has the id nope"),
        ({"rankers": ["joint", "SAVED"]}, "different documents"),
    ],
)
def test_bad_input_is_named_before_any_work(arguments, message, worked, monkeypatch):
    saved = worked.save()[0]
    monkeypatch.setattr(Corpus, "map_all", None)
    if "SAVED" in arguments["rankers"]:
        arguments = {"rankers": ["joint", saved]}
    with pytest.raises(ukx_core.UkxError, match=message):
        ukx_core.evaluate("embedded", **arguments)


def test_an_unknown_system_group_or_figure_lists_the_known_ones(worked):
    with pytest.raises(ukx_core.ParameterError, match=r"\['A', 'B'\]"):
        worked.compare("A", "C")
    with pytest.raises(ukx_core.ParameterError, match="genre: sun"):
        worked.compare().examples("nothing")
    with pytest.raises(ukx_core.ParameterError, match="'frequency'"):
        worked.compare("B").figure("findings")
