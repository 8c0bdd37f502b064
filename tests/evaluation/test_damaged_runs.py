"""A damaged run or plan gets one message. Whatever does open can be shown and run again."""

import json
from contextlib import suppress

import pytest

from helpers import FIXTURES
from ukx_core.encoding.models import Models
from ukx_core.error_analysis.analysis import ErrorAnalysis
from ukx_core.error_analysis.note_store import NoteStore
from ukx_core.error_analysis.rows import phrase_rows
from ukx_core.errors import InputError, ModelError
from ukx_core.evaluation import paper_table, score_tables, storage
from ukx_core.ui.hosting.memory import Account
from ukx_core.ui.state.saved_runs import SavedRuns

MISSING = object()
WRONG = (MISSING, None, [], {}, "", "x", -1, 10**400, 0.5, True, [None], [[]], {"device": "x"})


def fixture(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


def damaged(value):
    """Yield each copy of `value` in which one part, at any depth, is missing or wrong."""
    if not isinstance(value, dict | list):
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        is_unread = key in ("summary", "weights", "default_weights", "accepted")
        for wrong in (*WRONG, *(() if is_unread else damaged(value[key]))):
            copy = value.copy()
            if wrong is MISSING:
                del copy[key]
            else:
                copy[key] = wrong
            yield copy


def those_that_open(name, open_file, path):
    for stored in damaged(fixture(name)):
        path.write_text(json.dumps(stored))
        try:
            yield open_file(path)
        except InputError as error:
            assert path.name in str(error) and "\n" not in str(error)


def test_a_saved_run_and_a_saved_plan_are_written_back_as_they_were(tmp_path, monkeypatch):
    monkeypatch.setenv("UKX_RUNS_DIR", str(tmp_path))
    run = storage.save_run(storage.open_run(FIXTURES / "run-v4.json"))
    plan = storage.save_plan(storage.open_plan(FIXTURES / "plan-v4.json"))
    recomputed = {"summary": None}
    assert json.loads(run.read_bytes()) | recomputed == fixture("run-v4") | recomputed
    assert json.loads(plan.read_bytes()) == fixture("plan-v4")


@pytest.mark.parametrize("name", ["run-v1", "run-v2", "run-v3", "run-v4"])
def test_a_damaged_run_is_refused_or_can_be_shown(name, tmp_path):
    whole = storage.open_run(FIXTURES / f"{name}.json")
    for run in those_that_open(name, storage.open_run, tmp_path / "run.json"):
        assert "F1@10" in score_tables.plain([whole, run])
        assert len(run.outcomes) == len(run.data.open().documents) == 2
        json.dumps(score_tables.objects([run]), allow_nan=False)
        paper_table.markdown([run])
        with suppress(ModelError):  # The damage may name a language that has no tagger here.
            assert list(phrase_rows(ErrorAnalysis([run]), NoteStore(None)))
        Models.choose(**run.models, device="cpu")


@pytest.mark.parametrize("name", ["plan-v1", "plan-v2"])
def test_a_damaged_plan_is_refused_or_can_be_resumed(name, tmp_path):
    for plan in those_that_open(name, storage.open_plan, tmp_path / "plan.json"):
        assert plan.settings[0].describe().startswith(plan.settings[0].ranker)
        assert len(plan.data.open().documents) == plan.data.size
        assert plan.protocol == "standard"
        Models.choose(**plan.models)


def test_each_damaged_run_gets_one_message_and_the_others_are_listed(tmp_path, monkeypatch):
    monkeypatch.setenv("UKX_RUNS_DIR", str(tmp_path))
    for name, change in {"a": {"models": None}, "b": {"outcomes": []}, "c": {}}.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(fixture("run-v2") | change))
    listed, (without_outcomes, without_models) = SavedRuns(Account(is_limited=False)).listed()
    assert "b.json is damaged. It has 0 outcomes for 2 documents." in without_outcomes
    assert "a.json is damaged at models." in without_models
    assert list(listed) == ["c.json"]
