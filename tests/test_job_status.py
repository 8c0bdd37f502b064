import threading
from types import SimpleNamespace

import pytest
from streamlit.runtime.scriptrunner import RerunException

from ukx_core.evaluation.jobs import Job
from ukx_core.system import progress
from ukx_core.ui.widgets import job_status, messages


def test_a_job_that_ends_while_the_page_is_drawn_frees_its_button(monkeypatch):
    end, reruns = threading.Event(), []
    job = Job(end.wait)
    was_running = job.running
    end.set()
    job.wait()

    def rerun():
        reruns.append(job.running)
        raise RerunException(None)

    monkeypatch.setattr(job_status, "st", SimpleNamespace(rerun=rerun))
    monkeypatch.setattr(job_status, "_follow", job_status._follow.__wrapped__)
    with pytest.raises(RerunException):
        job_status.job_status("batch", job, was_running)
    assert reruns == [False]


def test_an_action_that_shows_progress_is_finished_before_its_run_is_stopped():
    def stopping(step):
        raise RerunException(None)

    done = []
    with pytest.raises(RerunException), progress.listening(stopping), messages.interrupting_later():
        for page in range(3):
            progress.report("Reading", page, 3)
            done.append(page)
    assert done == [0, 1, 2]
