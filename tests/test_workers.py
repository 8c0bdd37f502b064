"""A large job on a GPU uses worker processes. Here the processor plays the GPU."""

import os
import subprocess
import sys
from functools import partial

import pytest

import ukx_core
from helpers import EMBEDDED
from ukx_core.corpus import local, workers
from ukx_core.corpus.local import Corpus
from ukx_core.document import Document
from ukx_core.encoding.catalog import DEFAULT_SENTENCE_MODEL
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.models import ModelFacts, Models
from ukx_core.engine.settings import Settings
from ukx_core.errors import ModelError
from ukx_core.system import cache
from ukx_core.text import tagger

pytestmark = [pytest.mark.not_quick, pytest.mark.usefixtures("empty_cache")]
TEXTS = [" ".join(document.text.split()[:30]) for document in EMBEDDED.documents[:8]]
DOCUMENTS = [Document(number, text) for number, text in enumerate([*TEXTS, " "])]
MODELS = Models.choose(model=DEFAULT_SENTENCE_MODEL, device="cpu")


@pytest.fixture
def large_job_on_a_gpu(monkeypatch):
    monkeypatch.setattr(ModelFacts, "on_gpu", True)
    monkeypatch.setattr(local, "_WORDS_FOR_WORKERS", 100)
    monkeypatch.setattr(local, "_WORDS_FOR_A_WORKER", 50)
    monkeypatch.setattr(workers, "count", lambda: 2)


def described(dies_at, parent, document, result):
    if document.id == dies_at and os.getpid() != parent:
        os._exit(1)
    has_weights = os.getpid() == parent or result.context.models.encoder("model")._network
    return os.getpid(), bool(has_weights), result.top(5)


def mapped(settings, dies_at=None):
    task = partial(described, dies_at, os.getpid())
    return list(zip(*Corpus(DOCUMENTS[:-1], MODELS).map(task, settings), strict=True))


def test_workers_tag_and_score_with_this_process_s_model(request, forward_passes, monkeypatch):
    *_, expected = mapped(Settings("agrank"))
    cache.clear()
    forward_passes.clear()
    request.getfixturevalue("large_job_on_a_gpu")
    monkeypatch.setattr(tagger, "_run_tagger", lambda *_: pytest.fail("tagged here"))
    processes, has_weights, found = mapped(Settings("agrank"))
    assert found == expected
    assert os.getpid() not in processes
    assert not any(has_weights)
    assert forward_passes


@pytest.mark.usefixtures("large_job_on_a_gpu")
def test_a_corpus_that_is_kept_is_tagged_by_workers_and_stays_prepared(monkeypatch):
    monkeypatch.setattr(tagger, "_run_tagger", lambda *_: pytest.fail("tagged here"))
    corpus, settings = Corpus(DOCUMENTS, MODELS, keep=True), Settings("fusion")
    *ranked, failure = corpus.rank(settings)
    assert all(result.top(3) for result in ranked)
    assert "empty" in failure.message
    assert corpus.is_prepared(settings)


@pytest.mark.usefixtures("large_job_on_a_gpu")
def test_a_lost_worker_costs_no_document():
    processes, _, found = mapped(Settings("joint"), dies_at=7)
    assert processes[-1] == os.getpid()
    assert list(found) == [ukx_core.extract(t, "joint", 5, model=MODELS.model) for t in TEXTS]


@pytest.mark.usefixtures("large_job_on_a_gpu")
def test_the_model_s_error_reaches_the_caller(monkeypatch):
    def fail(*arguments):
        raise ModelError("The device has too little free memory.")

    monkeypatch.setattr(Encoder, "_forward", fail)
    with pytest.raises(ModelError, match="too little free memory"):
        ukx_core.extract_many(TEXTS)


@pytest.mark.usefixtures("large_job_on_a_gpu", "nothing_is_fetched")
def test_a_visitor_gets_no_workers():
    assert set(mapped(Settings("joint"))[0]) == {os.getpid()}


SCRIPT = """
import ukx_core
from ukx_core.corpus import local, workers
from ukx_core.encoding.models import ModelFacts
ModelFacts.on_gpu, local._WORDS_FOR_WORKERS, workers.count = True, 1, lambda: 2
print("begun")
print([found[0].text for found in ukx_core.extract_many(["Solar panels work.", "The reef."])])
print(len(ukx_core.overview(["Solar panels work.", "Reefs fade."]).themes))
"""


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert done.stdout == "begun\n['Solar panels', 'reef']\n1\n"
    assert "worker" not in done.stderr
