import json
import os
import subprocess
import sys
import zipfile

import pytest

from browser.driver import Server
from helpers import ROOT


@pytest.mark.not_quick
def test_the_wheel_extracts_and_serves_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    site = tmp_path / "installed" / "ukx_core" / "_site"
    for needed in (
        "app.py",
        "pages/0_Explore.py",
        "assets/templates/graph.html",
        ".streamlit/config.toml",
    ):
        assert (site / needed).is_file()

    path = {"PYTHONPATH": str(tmp_path / "installed")}
    done = subprocess.run(
        [sys.executable, "-m", "ukx_core", "extract", "--ranker", "tfidf", "--format", "jsonl"],
        input=b"Solar panels", cwd=tmp_path, env=os.environ | path, capture_output=True,
    )  # fmt: skip
    assert json.loads(done.stdout)["keyphrases"][0]["text"] == "Solar panels"
    with Server(tmp_path, **path) as server:
        assert server.process.poll() is None
