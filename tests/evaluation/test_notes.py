"""Notes belong to the data, and outlast every copy, repeat and upgrade of a run."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest

import ukx_core
from helpers import FIXTURES, write_jsonl
from tab import Tab
from ukx_core.error_analysis import annotations
from ukx_core.error_analysis.note_store import NoteKey, NoteStore, StoreError
from ukx_core.evaluation import score_tables, storage
from ukx_core.evaluation.run import Annotation
from ukx_core.ui.actions import batch, examples
from ukx_core.ui.hosting.visitors import Visitor
from ukx_core.ui.state.batch_work import BatchWork
from ukx_core.ui.state.error_work import ErrorWork
from ukx_core.ui.state.examples import ExamplePlace

pytestmark = pytest.mark.usefixtures("own_runs")

DOCUMENTS = [
    {
        "id": "a",
        "text": "Solar panels need clean glass. Dust covers them.",
        "keyphrases": ["climate"],
    },
    {"id": 2, "text": "Wind turbines work.", "keyphrases": ["wind turbine"]},
]
IN_THE_FIXTURE = [
    ("climate", "too general; absent", "Not in the text."),
    (None, "", "A short one."),
]


def old_run():
    return storage.open_run(FIXTURES / "run-v3.json")


def said_on(data, rankers="firstphrases", **options):
    report = ukx_core.evaluate(data, rankers, **options)
    rows = [*report.phrases(), *report.documents()]
    return [(r.get("phrase"), r["tags"], r["note"]) for r in rows if r["tags"] or r["note"]]


def add_tag(store, tag, is_on=True):
    change = partial(annotations.with_tag, tag=tag, is_on=is_on)
    store.change(NoteKey.of(old_run(), 0, "Climates"), change)


def test_the_notes_in_a_saved_file_show_for_other_systems_and_other_subsets(own_runs):
    shutil.copy(FIXTURES / "run-v3.json", own_runs)
    assert said_on(DOCUMENTS) == IN_THE_FIXTURE
    assert said_on(DOCUMENTS, limit=1) == IN_THE_FIXTURE[:1]
    assert said_on([each | {"text": "Another text."} for each in DOCUMENTS]) == []


def test_two_copies_of_a_run_are_joined_and_a_deleted_note_stays_deleted(own_runs):
    stored = json.loads((FIXTURES / "run-v3.json").read_bytes())
    (own_runs / "first.json").write_text(json.dumps(stored))
    stored["annotations"] = [{"id": "a", "phrase": "climate", "tags": ["late"], "note": "Why?"}]
    (own_runs / "second.json").write_text(json.dumps(stored, indent=2))
    (_, tags, note), _ = said_on(DOCUMENTS)
    assert set(tags.split("; ")) == {"too general", "absent", "late"}
    assert set(note.split(" · ")) == {"Not in the text.", "Why?"}
    add_tag(NoteStore.on_disk(), "late", is_on=False)
    shutil.copy(own_runs / "second.json", own_runs / "third.json")
    assert said_on(DOCUMENTS)[0][1] == "too general; absent"


def test_a_run_from_elsewhere_shows_its_notes_and_writes_nothing(own_runs):
    run = old_run()
    assert said_on(list(run.data.documents), [FIXTURES / "run-v3.json"]) == IN_THE_FIXTURE
    assert list(own_runs.iterdir()) == []


def test_an_export_holds_the_notes_and_gives_them_to_another_machine(own_runs):
    add_tag(here := NoteStore(None), "mine")
    exported = annotations.with_notes(replace(old_run(), annotations=()), here)
    (own_runs / "sent.json").write_text(storage.run_to_json(exported))
    assert said_on(DOCUMENTS) == [("climate", "mine", "")]


def test_writers_do_not_overwrite_each_other():
    tags = [f"tag {number}" for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda tag: add_tag(NoteStore.on_disk(), tag), tags))
    assert set(said_on(DOCUMENTS)[0][1].split("; ")) == set(tags)


def test_version_1_of_the_store_opens_and_a_later_one_is_refused(own_runs):
    with sqlite3.connect(own_runs / "notes.sqlite") as database:
        database.executescript((FIXTURES / "notes-v1.sql").read_text("utf-8"))
    assert said_on(DOCUMENTS) == IN_THE_FIXTURE
    database.execute("PRAGMA user_version = 2")
    with pytest.raises(StoreError, match="update ukx"):
        said_on(DOCUMENTS)


def test_running_the_same_thing_again_makes_no_duplicate_and_keeps_a_new_name(ukx, own_runs):
    data = write_jsonl(own_runs.parent / "mine.jsonl", DOCUMENTS)
    ukx("evaluate", data, "--ranker=tfidf", "--save")
    (path,) = storage.saved_runs()
    storage.rename_run(path, "my best")
    storage.save_run(replace(storage.open_run(path), created="2031-01-01T00:00:00+00:00", name=""))
    ukx("evaluate", data, "--ranker=tfidf", "--save")
    assert [storage.open_run(each).name for each in storage.saved_runs()] == ["my best"]
    ukx("evaluate", data, "--ranker=tfidf", "--set=max_words=1", "--save")
    assert len(storage.saved_runs()) == 2


def test_names_show_what_differs_the_encoder_included():
    run = replace(old_run(), name="")
    runs = [replace(run, models={"model": name, "precision": "fp32"}) for name in ("bert", "mini")]
    runs[1] = replace(runs[1], settings=run.settings.changed({"max_words": 3}))
    assert score_tables.names(runs) == ["tfidf max_words=2, bert", "tfidf max_words=3, mini"]


def after_a_run(visitor):
    tab = Tab(visitor=visitor, page="Batch")
    rankers = [batch.include_ranker(name, False) for name in tab.state.batch.rankers]
    tab.do(*rankers, batch.include_ranker("tfidf", True), batch.limit_documents(3))
    run(tab)
    return tab


def run(tab):
    tab.do(batch.run())
    tab.session.visitor.work(BatchWork).job.wait()


def on_screen(tab):
    place = ExamplePlace.of(tab.session, "documents")
    return examples.on_screen(tab.session, "documents", place.note_key(place.example))


def notes_of(tab):
    place = ExamplePlace.of(tab.session, "documents")
    return [(note.tags, note.note) for note in map(place.notes().on, place.examples)]


@pytest.mark.parametrize("is_owner", [True, False])
def test_a_tag_outlasts_keeping_reopening_running_renaming_and_deleting(is_owner):
    tab = after_a_run(Visitor(is_owner=is_owner))
    saved = tab.session.visitor.work(BatchWork).saved
    (key,), _ = saved.listed()
    tab.do(batch.keep_sliders(), batch.pick_saved_run(key), batch.reopen())
    tab.do(examples.tag(on_screen(tab), "late", True), batch.save_runs())
    tab.do(batch.rename_run(key, "mine"))
    run(tab)
    assert [each.outline.name for each in saved.listed()[0].values()] == ["mine"]
    tab.do(batch.delete_runs([key]))
    assert saved.listed() == ({}, [])
    assert notes_of(tab)[0] == (("late",), "")


def test_a_note_that_is_typed_right_after_next_goes_to_the_next_example():
    tab = after_a_run(Visitor(is_owner=True))
    stale, step = on_screen(tab), examples.step("documents", 1)
    tab.do(examples.type_note(stale, "", "first"), step, step)
    tab.do(examples.type_note(stale, "first", "firstthird"))
    assert [note for _, note in notes_of(tab)] == ["first", "", "third"]


def test_a_note_that_cannot_be_saved_waits_for_another_try(own_runs):
    tab = after_a_run(Visitor(is_owner=True))
    shown, work = on_screen(tab), tab.session.visitor.work(ErrorWork)
    (own_runs / "notes.sqlite").mkdir()
    tab.do(examples.type_note(shown, "", "kept"), examples.tag(shown, "late", True))
    assert "cannot be used" in work.problem
    waiting = work.with_unsaved(NoteKey(*shown[2]), Annotation("any", None))
    assert (waiting.tags, waiting.note) == (("late",), "kept")
    (own_runs / "notes.sqlite").rmdir()
    tab.do(examples.save_notes())
    assert (work.unsaved, notes_of(tab)[0]) == ([], (("late",), "kept"))
