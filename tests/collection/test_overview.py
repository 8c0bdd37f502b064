import csv
import io
import json
import random

import openpyxl
import pandas as pd
import pytest

import ukx_core
from collection_texts import FRENCH, TOPICS, answers, survey, write_csv
from helpers import IN_LANGUAGE
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL


@pytest.fixture(scope="module")
def by_topic():
    return ukx_core.overview(answers(), by="topic", themes=3)


def members(found):
    return {frozenset(theme.documents) for theme in found.themes}


def test_each_document_is_in_the_theme_of_its_topic(by_topic):
    topics = {frozenset(row["id"] for row in answers() if row["topic"] == t) for t in TOPICS}
    assert members(by_topic) == topics
    texts = {row["id"]: row["text"].lower() for row in answers()}
    for theme in by_topic.themes:
        assert 3 <= len(theme.phrases) <= 5 and "remark" not in theme.phrases
        words = " ".join(theme.phrases).lower().split()
        assert len(words) == len(set(words))
        for phrase in theme.phrases:
            assert sum(phrase.lower() in texts[each] for each in theme.documents) >= 3


def test_neither_the_groups_nor_the_order_of_the_rows_change_the_themes(by_topic):
    shuffled = random.Random(1).sample(answers(), 36)
    assert ukx_core.overview(shuffled, themes=3).themes == by_topic.themes


def test_another_number_of_themes_runs_no_model(by_topic, empty_cache, forward_passes):
    assert [len(by_topic.with_themes(n).themes) for n in (1, 2, 7, None)] == [1, 2, 7, 5]
    assert not forward_passes


def test_the_overview_reads_nothing_that_extraction_has_not_read(empty_cache, forward_passes):
    texts = [row["text"] for row in answers()[::4]]
    ukx_core.extract_many(texts)
    forward_passes.clear()
    ukx_core.overview(texts)
    assert not forward_passes


def test_each_themes_share_follows_the_years(by_topic):
    trends = by_topic.trends
    assert trends.periods == ["2018", "2019", "2020", "2021", "2022", "2023"]
    shares = {
        t.documents[0].split("-")[0]: s for t, s in zip(by_topic.themes, trends.shares, strict=True)
    }
    assert shares["delivery"] == [1, 1, 0, 0, 0, 0] and shares["food"] == [0, 0, 0, 0, 1, 1]


def test_real_differences_are_found_with_their_counts_and_no_others():
    rows = survey()
    found = ukx_core.overview(rows, by="Region")
    north, south = found.groups
    refunds = sum("refund" in row["text"] for row in rows)
    assert (north.value, north.size) == ("north", 54)
    assert (north.phrases[0], north.counts[0], north.counts_elsewhere[0]) == (
        "full refund",
        refunds,
        0,
    )
    assert south.phrases == []
    assert (found.trends.rising.value, found.trends.rising.phrases) == (
        "2021 to 2023",
        ["mobile app"],
    )
    assert found.trends.falling.phrases == []
    by_chance = ukx_core.overview(rows, by="coin")
    assert [group.phrases for group in by_chance.groups] == [[], []]
    assert "by more than chance" in by_chance.notices[0]


def test_longer_documents_alone_make_no_difference():
    texts, chance = [row["text"] for row in answers()], random.Random(0)
    short = chance.choices(texts, k=40)
    long = [" ".join(chance.sample(texts, 8)) for _ in range(40)]
    found = ukx_core.overview(short + long, by=["short"] * 40 + ["long"] * 40)
    assert {group.value: group.phrases for group in found.groups} == {"short": [], "long": []}


def test_a_phrase_counts_in_any_form_but_not_as_a_stop_word():
    texts = [
        "Solar panels from the US.",
        "A new solar-panel tariff hit us.",
        "The US buys one solar panel.",
    ]
    table = ukx_core.overview(texts)._analysis.phrases
    having = {
        w.text.lower(): table.documents_with(n).tolist() for n, w in enumerate(table.wordings)
    }
    assert having["us"] == [0, 2]
    assert [own for text, own in having.items() if text.rstrip("s") == "solar panel"] == [[0, 1, 2]]


@pytest.mark.parametrize(
    ("by", "message"),
    [
        (["A ", "a", "a.", "ａ", "a", "a"] * 6, "has only one value, “a”"),
        ("id", "has a different value for every document"),
        ([0, *range(35)], "has a different value for nearly every document"),
        ([None] * 36, "is empty, so there are no groups"),
    ],
)
def test_a_column_without_groups_is_explained_and_the_rest_stays(by, message):
    found = ukx_core.overview(answers(), by=by)
    assert (found.groups, len(found.themes)) == ([], 5)
    assert message in found.notices[0] and found.trends


def test_empty_answers_are_named_and_left_out():
    frame = pd.DataFrame({"answer": [row["text"] for row in answers()] + [None, " ", "n/a", "-"]})
    found = ukx_core.overview(frame, text_column="answer")
    assert sum(theme.size for theme in found.themes) == 36
    assert found.to_dict()["left_out"] == [36, 37, 38, 39]
    assert found.notices == [
        "The overview leaves out 4 of the 40 documents, which are empty or say nothing: "
        "36, 37, 38, 39."
    ]


@pytest.mark.parametrize(
    "texts",
    [["Too expensive"], ["Solar panels need light."] * 9, ["Slow wifi", "Cold soup"], ["", "-"]],
)
def test_too_few_documents_still_give_every_output(texts):
    found = ukx_core.overview(texts, by=["a", "b", "a"] * 3 if len(texts) == 9 else None)
    assert len(found.themes) == (1 if texts[0] else 0)
    assert all(theme.phrases for theme in found.themes)
    assert ("too few documents" if texts[0] else "say nothing") in found.notices[0]
    assert found.notices[0] in found.html() and found.notices[0] in repr(found)


def test_a_mix_of_languages_is_announced():
    texts = [row["text"] for row in answers()[:6]] + list(FRENCH["school"]) + [IN_LANGUAGE["zh"]]
    found = ukx_core.overview(texts, model=DEFAULT_SENTENCE_MODEL)
    assert "mixes languages: English (6), French (4), Chinese (1)" in found.notices[0]
    assert sum(theme.size for theme in found.themes) == 11


def test_many_long_french_documents_need_no_model(empty_cache, forward_passes):
    chance = random.Random(0)
    texts = [" ".join(chance.choices(own, k=8)) for own in FRENCH.values() for _ in range(51)]
    found = ukx_core.overview(texts, themes=2)
    assert members(found) == {frozenset(range(51)), frozenset(range(51, 102))}
    assert not forward_passes and not found.notices


def test_without_its_model_the_overview_says_so_and_goes_by_words(tmp_path):
    texts = [text for own in FRENCH.values() for text in own]
    found = ukx_core.overview(texts, themes=2, model=tmp_path)
    assert found.notices[0].startswith("The themes follow only shared words")
    assert len(found.themes) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"by": "colour"}, "no column named “colour”. The columns are id, text, topic, year"),
        ({"by": ["a", "b"]}, "by has 2 values for 36 documents"),
        ({"themes": 0}, "themes must be a whole number from 1"),
        ({"themes": 51}, "at most 50 themes"),
        ({"text_column": "answer"}, "no field named answer"),
    ],
)
def test_a_wrong_argument_is_refused(arguments, message):
    with pytest.raises(ukx_core.UkxError, match=message):
        ukx_core.overview(answers(), **arguments)


def test_figures_save_with_their_numbers(by_topic, tmp_path):
    figures = by_topic.figures()
    assert len(figures["map"].rows()) == 36 and len(figures["themes over time"].rows()) == 18
    assert figures["map"].save(tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_the_command_prints_what_python_gives(ukx, by_topic, tmp_path):
    table = write_csv(tmp_path / "answers.csv", answers())
    printed = ukx("overview", table, "--by", "topic", "--themes", 3, "--format", "json")
    assert (printed.status, json.loads(printed.out)) == (0, by_topic.to_dict())
    assert "; ".join(by_topic.themes[0].phrases) in ukx("overview", table, "--themes", 3).out
    assert ukx("overview", table, "--by", "colour").status == 2


def test_the_own_table_comes_back_with_a_theme(ukx, by_topic, tmp_path):
    rows = [*answers(), {"id": "blank", "text": "", "topic": "", "year": 2020}]
    table = write_csv(tmp_path / "answers.csv", rows)
    expected = [row["theme"] for row in by_topic.documents()] + [""]
    written = ukx("overview", table, "--themes", 3, "--format", "csv").out.removeprefix("\ufeff")
    assert [row["theme"] for row in csv.DictReader(io.StringIO(written))] == expected
    ukx("overview", table, "--themes", 3, "--output", tmp_path / "themes.xlsx")
    header, *cells = openpyxl.load_workbook(tmp_path / "themes.xlsx").active.values
    assert [row[header.index("theme")] or "" for row in cells] == expected


@pytest.mark.parametrize("is_one_path", [True, False])
def test_folders_are_groups(ukx, tmp_path, is_one_path):
    for row in answers():
        (tmp_path / row["topic"]).mkdir(exist_ok=True)
        (tmp_path / row["topic"] / f"{row['id'].split('-')[1]}.txt").write_text(row["text"])
    paths = [tmp_path] if is_one_path else [tmp_path / topic for topic in TOPICS]
    found = json.loads(ukx("overview", *paths, "--by", "folder", "--format", "json").out)
    sizes = {group["value"].split("/")[-1]: group["size"] for group in found["groups"]}
    assert sizes == dict.fromkeys(TOPICS, 12)
    assert len({each for theme in found["themes"] for each in theme["documents"]}) == 36
