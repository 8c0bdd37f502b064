"""A failed or interrupted write never costs the file that was there."""

import os
import stat
import subprocess
import sys
from contextlib import contextmanager

import pytest

from helpers import FIXTURES
from ukx_core import Profile
from ukx_core.errors import InputError
from ukx_core.files import output
from ukx_core.files.output import open_output
from ukx_core.system.safe_writing import write_file

resource = pytest.importorskip("resource", reason="needs POSIX")


def write_as_a_job(path, content):
    with open_output(path, "job") as results:
        results.finish(content)


either_writer = pytest.mark.parametrize("write", [write_file, write_as_a_job])


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").write_text("old")
    return tmp_path / "out"


@contextmanager
def room_for(size):
    """Stand in for a full disk: no file can grow past `size` bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


@either_writer
@pytest.mark.parametrize("name", ["out", "new"])
def test_a_full_disk_leaves_the_folder_as_it_was(old, write, name):
    with pytest.raises(InputError, match=f"{name} cannot be written"), room_for(500):
        write(old.with_name(name), b"x" * 600)
    assert contents(old.parent) == {"out": "old"}


def test_a_profile_that_cannot_be_saved_leaves_the_old_one(old):
    profile = Profile.load(FIXTURES / "profile-v1.json")
    with pytest.raises(InputError, match="cannot be written"), room_for(100):
        profile.save(old)
    assert contents(old.parent) == {"out": "old"}


@either_writer
def test_a_link_stays_a_link_and_a_private_file_stays_private(old, write):
    old.chmod(0o600)
    link = old.with_name("link")
    link.symlink_to(old)
    write(link, b"new")
    assert link.is_symlink() and contents(old.parent) == {"out": "new", "link": "new"}
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


@either_writer
@pytest.mark.skipif(os.geteuid() == 0, reason="root may write any file")
def test_a_read_only_file_is_not_replaced(old, write):
    old.chmod(0o444)
    with pytest.raises(InputError, match="Permission denied"):
        write(old, b"new")
    assert contents(old.parent) == {"out": "old"}


@either_writer
def test_a_pipe_is_written_to_and_not_replaced(tmp_path, write):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(pipe, b"new")
        assert reader.read() == b"new"
    assert list(tmp_path.iterdir()) == [pipe] and pipe.is_fifo()


def test_standard_output_by_its_name_adds_to_the_file_that_the_shell_opened(old):
    command = ["-m", "ukx_core", "export", "embedded", "--limit", "1", "--output", "/dev/stdout"]
    with old.open("a") as log:
        subprocess.run([sys.executable, *command], stdout=log, check=True)
    assert old.read_text().startswith('old{"id"') and list(old.parent.iterdir()) == [old]


@pytest.fixture
def interrupted(old, monkeypatch):
    monkeypatch.setattr(output, "_CHECKPOINT_SECONDS", 0)
    with open_output(old, "job") as results:
        results.add("one\n", failed=False)
    return old


def test_a_finished_file_stays_until_the_job_that_replaces_it_is_done(interrupted):
    assert interrupted.read_text() == "old"
    with pytest.raises(InputError, match=r"out\.partial holds an unfinished job"):
        open_output(interrupted, "another job")
    with open_output(interrupted, "job") as results:
        assert results.documents == 1
        results.finish("two\n")
    assert contents(interrupted.parent) == {"out": "one\ntwo\n"}


def test_deleting_the_unfinished_file_starts_again_and_spares_the_finished_one(interrupted):
    interrupted.with_name("out.partial").unlink()
    with open_output(interrupted, "job") as results:
        assert results.documents == 0
    assert contents(interrupted.parent) == {"out": "old"}


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_workbook_on_a_full_disk_gets_a_message_and_no_traceback():
    program = """
import resource
from ukx_core.files.xlsx_writer import InputError, new_workbook
resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))
try:
    new_workbook([["tide " * 1000]] * 100)
except InputError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "temporary folder is full" in done.stdout and done.stderr == ""
