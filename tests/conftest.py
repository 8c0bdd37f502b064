import os
import sys
from types import SimpleNamespace

# Before the libraries read them: tests that run side by side would fight over the cores.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import pytest
from hypothesis import HealthCheck, settings

from helpers import SAMPLE, SMALL_T5, features
from ukx_core.cli import main
from ukx_core.encoding.encoder import Encoder
from ukx_core.rankers import registry
from ukx_core.system import access
from ukx_core.text import spacy_model
from ukx_core.text.languages import LANGUAGES

settings.register_profile(
    "ukx",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("ukx")


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    """Downloaded models are shared with the user's; results, runs and datasets are not."""
    taggers = [str(spacy_model.locate(LANGUAGES[code])) for code in ("en", "fr", "de", "zh")]
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("UKX_")]:
            if name != "UKX_CHROMIUM":
                patch.delenv(name)
        patch.setenv("UKX_SPACY_MODEL", os.pathsep.join(taggers))
        patch.setenv("UKX_PROMPT_MODEL", SMALL_T5)
        for name in ("CACHE", "RUNS", "DATA"):
            patch.setenv(f"UKX_{name}_DIR", str(tmp_path_factory.mktemp(name.lower())))
        yield


@pytest.fixture(autouse=True)
def _own_main_module(monkeypatch):
    """Streamlit's AppTest replaces `__main__`, which a later test's worker processes would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def sample():
    return features(SAMPLE)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("UKX_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def nothing_is_fetched(monkeypatch):
    monkeypatch.setattr(access, "_look_up", lambda: access.VISITOR)


@pytest.fixture
def plugins(monkeypatch):
    """What the test registers is forgotten after it."""
    monkeypatch.setattr(registry, "plugins", registry.Plugins())


@pytest.fixture
def forward_passes(monkeypatch):
    """Every batch that a model really reads."""
    batches, forward = [], Encoder._forward

    def counted(self, batch, *arguments):
        batches.append(batch)
        return forward(self, batch, *arguments)

    monkeypatch.setattr(Encoder, "_forward", counted)
    return batches


@pytest.fixture
def ukx(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return SimpleNamespace(status=status, out=captured.out, err=captured.err)

    return run
