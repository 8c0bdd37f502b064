import gc
import os
from types import SimpleNamespace

# Before the libraries read them: tests that run side by side would fight over the cores.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import pytest
from hypothesis import HealthCheck, settings

from helpers import SAMPLE, SMALL_T5, features
from mock_chat import MockChat
from ukx_core.cli import main
from ukx_core.encoding import models
from ukx_core.rankers import registry
from ukx_core.system import access, endpoint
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


def pytest_configure():
    gc.set_threshold(100_000)  # As the command does: it shortens the imports.


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out what needs a browser or a transformer"
    )


def pytest_ignore_collect(collection_path, config):
    is_slow = collection_path.name in ("browser", "encoding")
    return True if config.getoption("quick") and is_slow else None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        items[:] = [item for item in items if not item.get_closest_marker("not_quick")]


def pytest_collection_finish():
    gc.freeze()  # The imported libraries would otherwise be searched at every collection.


@pytest.fixture(scope="session", autouse=True)
def _no_transformer_if_quick(request):
    """A test is skipped when it first asks for a model, so no list of them can go out of date.

    Only one that loads it by itself, or in another process, needs the mark `not_quick`.
    """
    with pytest.MonkeyPatch.context() as patch:
        if request.config.getoption("quick"):
            for loader in ("_encoder", "_prompter"):
                patch.setattr(models, loader, lambda *_: pytest.skip("needs a transformer"))
        yield


@pytest.fixture(scope="session", autouse=True)
def _own_folders(request, tmp_path_factory):
    """Downloaded models are shared with the user's; results, runs and datasets are not."""
    tags = not all(item.get_closest_marker("no_tagger") for item in request.session.items)
    codes = ("en", "fr", "de", "zh") if tags else ()
    taggers = [str(spacy_model.locate(LANGUAGES[code])) for code in codes]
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
def _no_tagger_if_marked(request, monkeypatch):
    if request.node.get_closest_marker("no_tagger"):
        monkeypatch.setattr(spacy_model, "find", lambda _: pytest.fail("it asks for a tagger"))


@pytest.fixture
def own_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("UKX_RUNS_DIR", str(tmp_path / "runs"))
    (tmp_path / "runs").mkdir()
    return tmp_path / "runs"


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
    from ukx_core.encoding.encoder import Encoder  # The quick tests do without torch.

    batches, forward = [], Encoder._forward

    def counted(self, batch, *arguments):
        batches.append(batch)
        return forward(self, batch, *arguments)

    monkeypatch.setattr(Encoder, "_forward", counted)
    return batches


@pytest.fixture
def chat(monkeypatch, empty_cache):
    """A mock endpoint that `llm` is set up for."""
    with MockChat() as mock:
        for name, value in mock.variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(endpoint, "_chosen", {})
        yield mock


@pytest.fixture
def ukx(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return SimpleNamespace(status=status, out=captured.out, err=captured.err)

    return run
