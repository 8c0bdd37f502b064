import functools
import hashlib
import http.server
import io
import tarfile
import threading
import zipfile

import pytest

from helpers import EMBEDDED, ROOT
from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.evaluation import dataset_files, dataset_parsers, datasets
from ukx_core.files.reading import read_path
from ukx_core.system import access, downloads
from ukx_core.system.downloads import NotFetched

SHARED = ROOT.parent / "shared" / "benchmarks"
PUBLIC = [(n, s) for n, b in datasets.BENCHMARKS.items() for s in b.splits if n != "embedded"]


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the public datasets")
@pytest.mark.parametrize(("name", "split"), PUBLIC)
def test_each_loader_yields_the_expected_documents(name, split, monkeypatch):
    monkeypatch.setenv("UKX_DATA_DIR", str(SHARED / "sources"))
    expected = read_path(str(SHARED / "expected" / f"{name}.{split}.jsonl.gz"))
    assert list(datasets.load(name, split).documents) == expected


def test_inspec_joins_continued_lines_and_takes_the_uncontrolled_keys():
    inner, outer = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(inner, "w") as files:
        files.writestr("7.abstr", "A long\n\ttitle\r\nThe\n\tbody\r\n")
        files.writestr("7.uncontr", "long\n\ttitle; body\r\n")
        files.writestr("7.contr", "other")
    with tarfile.open(fileobj=outer, mode="w:gz") as archive:
        member = tarfile.TarInfo("Hulth2003/Test.zip")
        member.size = len(inner.getvalue())
        archive.addfile(member, io.BytesIO(inner.getvalue()))
    assert dataset_parsers.inspec(outer.getvalue(), part="Test") == [
        Document("7", "A long title\n\nThe body", ["long title", "body"])
    ]


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A pinned file on a local server."""
    (tmp_path / "data.zip").write_bytes(b"data")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/data.zip"
        pin = {"url": url, "sha256": hashlib.sha256(b"data").hexdigest()}
        monkeypatch.setitem(dataset_files.SOURCES, "data.zip", pin)
        monkeypatch.setenv("UKX_DATA_DIR", str(tmp_path / "downloads"))
        yield tmp_path / "data.zip"
        server.shutdown()


def test_a_file_is_downloaded_once(served):
    assert dataset_files.fetch("data.zip") == b"data"
    served.unlink()
    assert dataset_files.fetch("data.zip") == b"data"


@pytest.mark.parametrize("fault", [lambda f: f.unlink(), lambda f: f.write_bytes(b"other")])
def test_a_failed_download_names_the_file_its_address_and_its_place(served, fault):
    fault(served)
    with pytest.raises(InputError, match=r"data.zip could not.*http://127.*downloads.data.zip"):
        dataset_files.fetch("data.zip")


def test_a_users_file_with_another_hash_is_refused_and_left_alone(served, monkeypatch):
    monkeypatch.setenv("UKX_DATA_DIR", str(served.parent))
    served.write_bytes(b"mine")
    with pytest.raises(InputError, match="wrong SHA-256"):
        dataset_files.fetch("data.zip")
    assert served.read_bytes() == b"mine"


@pytest.fixture
def fetched(monkeypatch):
    """The files that would have been downloaded."""
    files = []
    monkeypatch.setattr(dataset_files, "fetch", files.append)
    monkeypatch.setattr(downloads, "_agreed", set())
    return files


def test_a_program_is_shown_the_terms_before_the_first_download(fetched, caplog):
    datasets.fetch("inspec")
    assert "for research use" in caplog.text
    assert fetched == ["Hulth2003.tar.gz"]


def test_duc2001_is_not_fetched_until_its_terms_are_accepted(fetched, ukx, monkeypatch):
    done = ukx("evaluate", "duc2001")
    assert (done.status, fetched) == (2, [])
    assert "NIST" in done.err
    assert "UKX_ACCEPT_TERMS=duc2001" in done.err
    monkeypatch.setenv("UKX_ACCEPT_TERMS", "duc2001")
    datasets.fetch("duc2001")
    assert len(fetched) == 2


def test_the_app_fetches_only_for_an_owner_who_has_agreed(fetched, monkeypatch):
    monkeypatch.setattr(access, "_look_up", lambda: access.OWNER)
    with pytest.raises(NotFetched, match="for research use"):
        datasets.load("inspec")
    downloads.agree("inspec")
    monkeypatch.setattr(access, "_look_up", lambda: access.VISITOR)
    with pytest.raises(NotFetched, match="Only this server's owner"):
        datasets.load("inspec")
    assert fetched == []
    monkeypatch.setattr(access, "_look_up", lambda: access.OWNER)
    datasets.fetch("inspec")
    assert fetched == ["Hulth2003.tar.gz"]


def test_the_embedded_collection_is_marked_model_labelled():
    assert len(EMBEDDED.documents) == 20
    assert "model-labelled" in EMBEDDED.benchmark.credit


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ([Document("a", "x")], "no gold"),
        ([Document("a", "x", ["x"])] * 2, "2 documents with the id a"),
    ],
)
def test_an_unusable_collection_is_refused(documents, message):
    with pytest.raises(InputError, match=message):
        datasets.own("mine", documents)
