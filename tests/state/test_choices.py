"""Choices outlast a page, and belong to their data."""

import pytest

from helpers import EMBEDDED, FIXTURES, rank
from tab import Tab
from ukx_core.errors import InputError
from ukx_core.teaching.marks import Marks, to_json_lines
from ukx_core.ui.actions import batch, collection, downloads, files, settings
from ukx_core.ui.hosting.visitors import Visitor
from ukx_core.ui.state import links, tab_format
from ukx_core.ui.state.app_state import BATCH, COLLECTION, MAIN, PINNED
from ukx_core.ui.state.drafts import marked_documents

STORM = "A winter storm closed the harbour. The storm surge flooded the fish market."
TABLE = "abstract,body\nTides rise.,Waves break.\n"


def texts_in(box):
    return [document.text for document in box.upload.documents]


def test_a_question_or_a_refusal_leaves_the_last_good_upload_in_use():
    tab = Tab()
    box = tab.upload("collection", "good.txt", STORM)
    for name, content in (("empty.csv", ""), ("code.tex", r"\documentclass{a}"), ("t.csv", TABLE)):
        tab.upload("collection", name, content)
        assert box.problem and texts_in(box) == [STORM]
    tab.do(files.choose_column("collection", "t.csv", "text", "body"))
    assert (box.problem, texts_in(box)) == (None, ["Waves break."])
    tab.do(files.choose_header_row("collection", "t.csv", 9))
    assert box.problem and texts_in(box) == ["Waves break."]


def test_the_answers_for_one_file_do_not_pass_to_the_next_but_files_can_be_added():
    tab = Tab()
    box = tab.upload("collection", "t.csv", TABLE)
    tab.do(files.choose_column("collection", "t.csv", "text", "body"))
    tab.upload("collection", "u.csv", "text\nSand shifts.\n")
    tab.upload("collection", "v.txt", STORM, adds=True)
    assert texts_in(box) == ["Sand shifts.", STORM]


def test_a_visitor_can_name_no_path_and_fetch_nothing():
    tab = Tab(visitor=Visitor(is_owner=False))
    asked = files.choose_path("collection", str(FIXTURES)), downloads.fetch("inspec")
    assert [error[:24] for error in tab.attempt(*asked)] == ["Only this server's owner"] * 2
    assert files.box_of(tab.session, "collection").upload is None


def test_a_marks_file_opens_on_collection_with_its_marks():
    marks = Marks((("storm surge",),), rejected=("harbour",))
    tab = Tab()
    tab.upload("collection", "marks.jsonl", to_json_lines([marks.as_document("mine", STORM)]))
    assert tab.state.draft_of(STORM).marks == marks
    assert [each.id for each in marked_documents(tab.state.drafts)] == ["mine"]


def test_collections_lists_stay_when_explores_text_changes_and_are_in_its_link():
    tab = Tab()
    tab.type_list("blocklist", "reef")
    tab.do(collection.take_explores_lists())
    tab.type_list("seeds", "fish", COLLECTION)
    tab.paste(STORM)
    expected = {"blocklist": ("reef",), "seeds": ("fish",)}
    assert (tab.state.choices_at(COLLECTION).settings().chosen, tab.state.draft.values) == (
        expected,
        {},
    )
    linked = Tab(links.to_query(tab.state, "token", "Collection"), page="Collection")
    assert (linked.state.collection_values, linked.state.draft.values) == (expected, {})


def test_a_preset_is_one_rankers_but_a_dataset_gives_its_own_to_all():
    tab = Tab({"ranker": "joint"})
    tab.do(settings.choose_preset(MAIN, "semeval2010"), batch.choose_data("inspec"))
    assert [tab.state.choices_at(MAIN).settings(name).preset for name in ("joint", "agrank")] == [
        "semeval2010", None,
    ]  # fmt: skip
    tab.do(settings.choose_ranker(BATCH, "joint"), settings.choose_preset(BATCH, None))
    assert [tab.state.choices_at(BATCH).settings(name).preset for name in ("joint", "agrank")] == [
        None, "inspec",
    ]  # fmt: skip


@pytest.mark.parametrize("ranker", ["agrank", "fusion", "joint"])
def test_every_slider_has_a_stop_where_it_starts_also_after_it_has_moved(ranker):
    for text in (STORM, EMBEDDED.documents[0].text, " ".join([STORM] * 6), " ".join([STORM] * 41)):
        start = rank(text, ranker)
        for slider in start.main_sliders:
            moved = rank(text, ranker, **{slider.name: slider.low})
            assert start.values[slider.name] in moved.parameters[slider.name].stops


def opened(version):
    return tab_format.from_json((FIXTURES / f"tab-v{version}.json").read_text("utf-8"))


@pytest.mark.parametrize(("version", "steps"), [(1, 1), (2, 1), (3, 8), (4, 6)])
def test_every_version_of_a_tab_opens_and_is_saved_again_whole(version, steps):
    tab = opened(version)
    state = tab.history.present
    assert (state.text, state.marks.gold) == (STORM, (("storm surge",),))
    assert len(tab.history.past) == steps
    assert tab_format.from_json(tab_format.to_json(tab.token, tab.history)).history == tab.history


def test_what_each_version_of_a_tab_held_is_there():
    first, second, third, fourth = (opened(version).history for version in (1, 2, 3, 4))
    assert first.present.choices_at(PINNED).ranker == "tfidf"
    assert first.present.settings.chosen == {"blocklist": ("harbour",)}
    assert first.undone().present.text == "An earlier text."

    assert [(draft.text, draft.marks) for draft in second.present.texts] == [
        ("Tidal turbines hum.", Marks((("tidal turbines",),), is_complete=True)),
        (STORM, Marks((("storm surge",),), rejected=("harbour",))),
    ]
    assert second.present.settings.profile == second.present.profiles[0]

    assert third.present.settings.chosen == {"alpha": 2.0, "blocklist": ("harbour",)}
    assert third.present.collection_values == {"blocklist": ("harbour",)}
    assert (third.present.batch.limit, third.present.picks["depth"]) == (3, "Gold")
    assert third.present.choices_at(PINNED).profile == third.present.profiles[0]

    assert [draft.text for draft in fourth.present.texts] == ["Bees visit orchards.", STORM]
    assert fourth.present.settings.preset == "duc2001"
    assert fourth.present.collection_values == {"blocklist": ("harbour",)}


def test_the_one_preset_of_version_3_still_holds_for_every_ranker():
    saved = (FIXTURES / "tab-v3.json").read_text("utf-8")
    saved = saved.replace('"main":{"ranker"', '"main":{"preset":"inspec","ranker"', 1)
    choices = tab_format.from_json(saved).history.present.choices_at(MAIN)
    assert {choices.settings(name).preset for name in ("joint", "agrank")} == {"inspec"}


def test_the_one_model_of_version_3_becomes_a_parameter_of_the_rankers_that_read_it():
    saved = (FIXTURES / "tab-v3.json").read_text("utf-8")
    saved = saved.replace('"present":{', '"present":{"models":{"model":"a/b","device":"cpu"},', 1)
    state = tab_format.from_json(saved).history.present
    rankers = ("joint", "agrank", "fusion")
    models = [state.choices_at(MAIN).settings(name).chosen.get("model") for name in rankers]
    assert (models, state.device) == (["a/b", "a/b", None], "cpu")
    assert state.choices_at(MAIN).settings("joint").chosen["alpha"] == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"version":4', '"version":5', "Update ukx"), ('"shown":"', '"shown":"x', "is damaged")],
)
def test_a_tab_that_cannot_be_read_says_why(old, new, message):
    with pytest.raises(InputError, match=message):
        tab_format.from_json((FIXTURES / "tab-v4.json").read_text("utf-8").replace(old, new))
