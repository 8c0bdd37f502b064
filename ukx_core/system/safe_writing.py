"""Write files so that a finished one is only ever replaced by a finished one."""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ukx_core.errors import InputError

_OPEN_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")


def write_file(path: Path, content: bytes, draft: Path | None = None) -> None:
    """Write a draft beside `path` and rename it, so that a failure leaves the old file whole.

    A caller that holds a lock can name the draft. Killed runs then leave one at most.
    """
    with errors_named(path):
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
            return
        target = target_of(path)
        draft = draft or target.with_name(f".ukx-{secrets.token_hex(8)}.partial")
        try:
            with open_draft(draft, target) as file:
                file.truncate(0)
                file.write(content)
                publish(file, target)
        finally:
            draft.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """Tell whether the path is a device, a pipe or standard output, which cannot be replaced."""
    is_special = path.exists() and not (path.is_file() or path.is_dir())
    return is_special or bool(_OPEN_DESCRIPTOR.fullmatch(str(path)))


def target_of(path: Path) -> Path:
    """Return the file to replace. A symbolic link stays, and leads to the new content."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    # Renaming needs only the folder's permission, and would replace a read-only file.
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return target


def open_draft(draft: Path, target: Path) -> BinaryIO:
    """Open `draft` for appending, with the owner and permissions of the file that it replaces."""
    file = draft.open("ab")
    with suppress(OSError):  # There may be no old file, and some file systems have no permissions.
        shutil.copymode(target, draft)
        if os.name == "posix":
            os.chown(draft, -1, target.stat().st_gid)
            os.chown(draft, target.stat().st_uid, -1)
    return file


def publish(draft: BinaryIO, target: Path) -> None:
    """Close a finished draft and put it in the place of `target`."""
    draft.flush()
    os.fsync(draft.fileno())
    draft.close()
    Path(draft.name).replace(target)


@contextmanager
def errors_named(path: Path) -> Iterator[None]:
    """Turn the system's error into a message about `path`."""
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has left, as `head` does. That needs no message.
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
