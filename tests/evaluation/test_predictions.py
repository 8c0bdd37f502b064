"""Another tool's predictions, as programs and language models really write them."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import ukx_core
from helpers import write_jsonl
from ukx_core import UkxError
from ukx_core.text.listed_phrases import phrases_in

pytestmark = pytest.mark.no_tagger

DATA = [
    {"id": "b", "text": "Rye flour feeds wild yeast.", "keywords": ["rye flour", "wild yeast"]},
    {"id": "a", "text": "Road grit wears chain oil away.", "keywords": ["road grit", "chain oil"]},
]
PREDICTED = {"a": ["road grit", "winter rides"], "b": ["rye flour", "warm kitchen"]}
FRAME = pd.DataFrame({"id": list(PREDICTED), "phrases": list(PREDICTED.values())})
PHRASES = ["rye flour", "yeast", "warm kitchen"]


def f1(predictions, data=DATA, **options):
    return ukx_core.evaluate(data, predictions=predictions, **options).rows()[0]["F1@10"]


@pytest.mark.parametrize(
    "cell",
    [
        "rye flour; yeast; warm kitchen",
        repr([(phrase, np.float64(0.1)) for phrase in PHRASES]),
        repr([(np.str_(phrase), np.float32(1e-7)) for phrase in PHRASES]),
        str(np.array(PHRASES)),
        np.array([(phrase, 0.25) for phrase in PHRASES]),
        repr(dict(zip(PHRASES, (0.9, 0.5, 0.1), strict=True))),
        [{"keyword": phrase, "score": 1} for phrase in PHRASES],
        [phrase.split() for phrase in PHRASES],
        [["rye flour", "rye"], ["yeast"], ["warm kitchen"]],
        repr(Counter(dict(zip(PHRASES, (3, 2, 1), strict=True)))),
        [[(phrase, 0.5) for phrase in PHRASES]],
        "rye flour: 0.9; yeast: 0.5; warm kitchen: 0.1",
        "The main keywords are rye flour, yeast, warm kitchen.",
        "[rye flour, yeast, warm kitchen]",
        "rye flour <sep> yeast <sep> warm kitchen </s>",
        "1. rye flour\n2. yeast\n3) warm kitchen",
        "1. rye flour 2. yeast 3. warm kitchen",
        ["- rye flour", "- yeast", "- warm kitchen"],
        "Keywords: rye flour, yeast, and warm kitchen.",
        '**Key phrases:** "rye flour", "yeast", "warm kitchen".',
        "Sure! Here:\n\n* **rye flour**: a food\n* yeast - a fungus\n* warm kitchen\n\nMore?",
        "Here are the keyphrases:\n\nrye flour, yeast, warm kitchen\n\nI hope that helps.",
        f"<think>Hm, [a], b.</think>```json\n{json.dumps({'keyphrases': PHRASES})}\n```",
    ],
)
def test_a_cell_gives_its_phrases_in_order(cell):
    assert phrases_in(cell) == PHRASES


@pytest.mark.parametrize(
    "phrases", [["3D printing", "2.5 mm", "U.S."], ["long-term care", "Acme Inc."]]
)
def test_what_only_looks_like_a_marker_or_a_full_stop_stays(phrases):
    assert phrases_in("; ".join(phrases)) == phrases_in("\n".join(phrases)) == phrases


WRITERS = {
    "records.json": lambda path: FRAME.to_json(path, orient="records"),
    "columns.json": FRAME.to_json,
    "indexed.json": FRAME.set_index("id").to_json,
    "index.json": lambda path: FRAME.set_index("id").to_json(path, orient="index"),
    "split.json": lambda path: FRAME.to_json(path, orient="split"),
    "lines.jsonl.gz": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "by-id.json": lambda path: path.write_text(json.dumps(PREDICTED, indent=1)),
    "wrapped.json": lambda path: path.write_text(json.dumps({"predictions": PREDICTED})),
    "frame.csv": FRAME.to_csv,
    "frame.xlsx": FRAME.to_excel,
    "series.csv": pd.Series(PREDICTED).to_csv,
    "no-header.tsv": lambda path: FRAME.to_csv(path, sep="\t", header=False, index=False),
    "other-id.csv": FRAME.rename(columns={"id": "paper", "phrases": "yake"}).to_csv,
    "a-row-a-phrase.csv": FRAME.explode("phrases").rename(columns={"phrases": "phrase"}).to_csv,
    "in-order.txt": lambda path: path.write_text("rye flour; kitchen\r\nroad grit; winter\r\n"),
    "with-ids.txt": lambda path: path.write_text("a: road grit, winter\nb: rye flour, kitchen"),
    "with-texts.csv": pd.DataFrame(DATA[::-1]).assign(mine=FRAME.phrases)[["text", "mine"]].to_csv,
}


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_is_matched_by_id_wherever_it_has_one(name, tmp_path):
    WRITERS[name](tmp_path / name)
    assert f1(tmp_path / name) == 50


def test_pandas_is_matched_by_its_index_and_an_unclear_one_is_refused():
    assert f1(FRAME) == f1(FRAME.set_index("id").phrases) == f1(pd.Series(PREDICTED)) == 50
    pairs = [(each["text"], each["keywords"]) for each in DATA]
    shuffled = pd.Series(list(PREDICTED.values()), [1, 0])
    assert f1(shuffled.rename_axis("id"), pairs) == 50
    with pytest.raises(UkxError, match="may hold ids, or the rows' former places"):
        f1(shuffled, pairs)


@pytest.mark.parametrize("field", ["predictions", "yake", "keyphrases"])
def test_the_golds_field_is_never_taken(field, tmp_path):
    rows = [each | {field: PREDICTED[each["id"]]} for each in DATA]
    assert f1(write_jsonl(tmp_path / "both.jsonl", rows)) == 50


def test_the_gold_alone_is_refused_and_several_fields_are_a_question(tmp_path, ukx):
    gold = write_jsonl(tmp_path / "gold.jsonl", DATA)
    empty = write_jsonl(tmp_path / "empty.jsonl", [each | {"mine": None} for each in DATA])
    for path in (gold, empty):
        with pytest.raises(UkxError, match="no phrases but the gold"):
            f1(path, gold)
    two = write_jsonl(
        tmp_path / "two.jsonl", [{"id": k, "x": v, "y": v[::-1]} for k, v in PREDICTED.items()]
    )
    with pytest.raises(UkxError, match=r"x, y. Choose with predictions_column="):
        f1(two)
    assert f1(two, predictions_column="y") == 50
    command = "evaluate", gold, "--predictions", two, "--format=csv"
    assert "Choose with --predictions-column." in ukx(*command).err
    assert ",50.0," in ukx(*command, "--predictions-column=y").out


@pytest.mark.parametrize(
    ("cell", "problem"),
    [
        ("['rye flour', 'wild ye", "cut off"),
        ({"rye": 0.2, "flour": 0.9, "yeast": 0.5}, "not sorted by score"),
        ("{'rye', 'yeast'}", "must be a list, best first"),
        ("[Keyword(text='rye', score=1)]", "objects that Python has printed"),
        ([0.1, 0.2], "is not a string"),
        (
            "I am sorry but I am not able to find any of these in the text that you gave me",
            "sentences",
        ),
    ],
)
def test_the_rest_is_refused_with_an_example(cell, problem):
    with pytest.raises(UkxError, match=f'{problem}.*"keyphrases": '):
        f1([{"id": each, "keyphrases": cell} for each in "ab"])


@pytest.mark.parametrize("is_gold_stemmed", [False, True])
def test_stems_are_not_stemmed_again(is_gold_stemmed):
    stems = ["intrus detect", "databas design", "nois"]
    gold = stems if is_gold_stemmed else ["intrusion detection", "database design", "noise"]
    data = [{"text": "Intrusion detection.", "keyphrases": gold, "stemmed": is_gold_stemmed}]
    assert f1([{"keyphrases": stems, "stemmed": True}], data) == 100


def test_typography_does_not_make_another_phrase():
    data = [("The baker’s yeast.", ["baker's yeast", "café", "north-south flow"])]
    assert f1([["baker’s yeast", "cafe\u0301", "north–south ﬂow"]], data) == 100
