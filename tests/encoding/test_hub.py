import hashlib
import http.server
import json
import shutil
import threading
from urllib.parse import unquote

import pytest
from huggingface_hub import constants, hf_api
from tqdm import tqdm

from ukx_core.encoding import catalog, hub
from ukx_core.encoding.catalog import DEFAULT_MODEL, DEFAULT_SENTENCE_MODEL, OPTIONAL
from ukx_core.encoding.encoder import Encoder
from ukx_core.encoding.library_encoder import LibraryEncoder
from ukx_core.encoding.readouts import WordVectors
from ukx_core.errors import ModelError

NAME, OLD, NEW = "some/model", "a" * 40, "b" * 40
MODULES = [
    {"name": "0", "path": "", "type": "sentence_transformers.models.Transformer"},
    {"name": "1", "path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
    {"name": "2", "path": "2_Normalize", "type": "sentence_transformers.models.Normalize"},
]
SENTENCE_FILES = {
    "modules.json": json.dumps(MODULES).encode(),
    "1_Pooling/config.json": b'{"word_embedding_dimension": 16, "pooling_mode_cls_token": true}',
    "sentence_bert_config.json": b'{"max_seq_length": 12}',
}


class Mirror(http.server.BaseHTTPRequestHandler):
    """Serves `server.files` at any commit. It lists a branch's files, but not a commit's."""

    def do_GET(self):
        path, files = unquote(self.path.partition("?")[0]), self.server.files
        self.server.asked.append(path)
        revision, _, file = path.partition("/resolve/")[2].partition("/")
        body = files.get(file)
        if path.endswith("/tree/main"):
            entries = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in files]
            body = json.dumps(entries).encode()
        is_found = body is not None and self.server.is_up
        body = body if is_found else b""
        self.send_response(200 if is_found else 404)
        self.send_header("X-Repo-Commit", NEW if revision == "main" else revision)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", len(body))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET


@pytest.fixture
def mirror(tiny_bert, tmp_path, monkeypatch):
    """A hub on loopback that holds a tiny BERT, and an empty cache of models."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.files = {file.name: file.read_bytes() for file in tiny_bert().iterdir()}
        server.asked, server.is_up = [], True
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(hf_api.api, "endpoint", url)
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def cached(tiny_bert, tmp_path):
    """Return a function that caches a model's config, weights and vocab.txt, and no more."""

    def store(name, commit):
        repository = tmp_path / "hub" / f"models--{name.replace('/', '--')}"
        (repository / "refs").mkdir(parents=True)
        (repository / "refs" / "main").write_text(commit)
        return shutil.copytree(tiny_bert(), repository / "snapshots" / commit)

    return store


def load(name=NAME):
    return Encoder(name, "cpu", "fp32")


def test_every_default_model_is_pinned():
    defaults = {DEFAULT_MODEL, DEFAULT_SENTENCE_MODEL, *(each.name for each in OPTIONAL)}
    assert set(catalog.PINS) == defaults


@pytest.mark.parametrize("extra", [{}, SENTENCE_FILES])
def test_a_named_model_comes_from_main_once_and_without_spare_files(mirror, extra):
    needed = {*mirror.files, *extra}
    mirror.files |= extra | dict.fromkeys(["pytorch_model.bin", "onnx/config.json"], b"spare")
    folder, revision = hub.locate(NAME)
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    assert (files, revision) == (needed, NEW[:12])
    mirror.asked.clear()
    assert hub.ensure_sentence_files(NAME, hub.locate(NAME)[0])
    assert mirror.asked == []


def test_a_default_model_comes_from_its_pinned_commit_wherever_main_is(mirror, cached):
    cached(DEFAULT_MODEL, OLD)
    assert not hub.is_on_disk(DEFAULT_MODEL)
    assert hub.locate(DEFAULT_MODEL)[0].name == catalog.PINS[DEFAULT_MODEL].commit
    assert not any("/resolve/main/" in path for path in mirror.asked)


def test_a_cached_default_model_needs_no_network_and_no_sentence_files(mirror, cached):
    name = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    folder = cached(name, catalog.PINS[name].commit)
    (folder / "added_tokens.json").write_text("{}")
    assert (load(name).sentences.window("solar " * 200).size, mirror.asked) == (126, [])


def test_a_cached_model_with_only_vocab_txt_needs_no_network(mirror, cached):
    with (cached(NAME, OLD) / "vocab.txt").open("a") as vocabulary:
        vocabulary.write("two\nmore\n")  # Now every embedding has its piece.
    encoder = load()
    assert encoder.read(encoder.split(["solar"]), WordVectors())[0]["words"].shape == (1, 16)
    assert (encoder.revision, mirror.asked) == (OLD[:12], [])


def test_a_cached_model_gets_the_added_tokens_that_it_lacks(mirror, cached):
    count = len((cached(NAME, OLD) / "vocab.txt").read_bytes().splitlines())
    mirror.files["added_tokens.json"] = json.dumps({"covid": count}).encode()
    mirror.is_up = False
    assert load().revision == f"{OLD[:12]}-partial"
    mirror.is_up = True
    assert load().split(["covid"])[0].words == ((count,),)


def test_a_cached_model_is_averaged_with_a_notice_until_its_pooling_can_be_fetched(mirror, cached):
    (cached(NAME, OLD) / "added_tokens.json").write_text("{}")
    mirror.files |= SENTENCE_FILES
    mirror.is_up = False
    offline = LibraryEncoder(NAME, "cpu")
    assert offline._model[1].pooling_mode == "mean" and offline.revision.endswith("-partial")
    assert "may not say how it pools" in offline.notice
    mirror.is_up = True
    online = LibraryEncoder(NAME, "cpu")
    assert (online._model[1].pooling_mode, online.notice, online.revision) == ("cls", "", OLD[:12])
    assert not any(path.endswith("model.safetensors") for path in mirror.asked)


def test_a_model_whose_known_modules_are_missing_is_refused_offline(mirror, cached):
    (cached(NAME, OLD) / "modules.json").write_bytes(SENTENCE_FILES["modules.json"])
    mirror.is_up = False
    with pytest.raises(ModelError, match="could not be loaded"):
        LibraryEncoder(NAME, "cpu")


def test_a_download_reports_progress_in_small_steps(mirror, monkeypatch):
    """It counts as stalled after 90 seconds without a step, so large steps fail on a slow line."""
    steps, update = [], tqdm.update
    monkeypatch.setattr(tqdm, "update", lambda bar, n=1: (steps.append(n), update(bar, n))[1])
    mirror.files["model.safetensors"] = bytes(2**20)
    hub._download(NAME, "main", with_weights=True)
    assert max(steps) <= 2**16 and sum(steps) >= 2**20
