"""The ranker `llm` against a real server with a small real model."""

import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from helpers import features, rank, texts
from ukx_core.encoding import hub

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TEXT = "Solar panels lose power when dust covers the glass. Rain washes the dust away."

pytestmark = pytest.mark.not_quick


@pytest.fixture
def served(monkeypatch, empty_cache):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folder, _ = hub.locate(MODEL)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    program = Path(sys.executable).with_name("transformers")
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    with subprocess.Popen([program, "serve", folder, *options]) as server:
        try:
            for _ in range(1800):
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
                    break
                assert server.poll() is None, "the server has stopped"
                time.sleep(0.1)
            monkeypatch.setenv("UKX_LLM_URL", f"http://127.0.0.1:{port}/v1")
            monkeypatch.setenv("UKX_LLM_MODEL", str(folder))
            yield server
        finally:
            server.kill()


def test_both_modes_rank_what_the_model_says_and_need_the_server_only_once(served):
    prepared = features(TEXT)
    generated = rank(prepared, "llm", reply_tokens=200)
    reply = generated.scores.transcript["Reply"]
    assert texts(generated) and all(phrase in reply for phrase in texts(generated))
    assert any(keyphrase.spans for keyphrase in generated.top(None))

    chosen = rank(prepared, "llm", mode="choose", base="tfidf", reply_tokens=200)
    assert sorted(texts(chosen)) == sorted(texts(rank(prepared, "tfidf", candidates="extended")))
    assert texts(chosen)[0].lower() in chosen.scores.transcript["Reply"].lower()

    served.kill()
    served.wait()
    assert texts(rank(TEXT, "llm", reply_tokens=200)) == texts(generated)
