"""Documents from paths, uploads, folders and archives. A bad file never costs the others."""

import itertools
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from ukx_core.errors import InputError
from ukx_core.files import archives, formats
from ukx_core.files.options import ColumnQuestion, ReadOptions
from ukx_core.files.records import Record, parse_gold

MAX_DOCUMENTS = 200_000
UPLOAD_SUFFIXES = (*formats.SUFFIXES, ".key", ".zip")

_BLOCK_BYTES = 2**24
_PLAIN = ReadOptions()
Files = Mapping[str, Callable[[], bytes]]


def read_path(path: str, options: ReadOptions = _PLAIN) -> list[Record]:
    """A file, a folder, or `-` for standard input."""
    return _limited(_stream_path(path, options))


def stream_paths(paths: Sequence[str], options: ReadOptions = _PLAIN) -> Iterator[Record]:
    """Any number of documents, with one file, or one block of JSON Lines, in memory at a time."""
    for path in paths:
        read = partial(_stream_path, path, options)
        yield from read() if len(paths) == 1 else _or_problem(path, read)


def read_uploads(files: Mapping[str, bytes], options: ReadOptions = _PLAIN) -> list[Record]:
    if len(files) == 1:
        return _limited(_read_one(*next(iter(files.items())), options))
    loaders = {name: partial(bytes, data) for name, data in files.items()}
    return _limited(_read_folder("The upload", loaders, options, open_archives=True))


def _stream_path(path: str, options: ReadOptions) -> Iterator[Record]:
    if path == "-":
        yield from _read_stream("stdin", sys.stdin.buffer, options)
    elif Path(path).is_dir():
        files = sorted(file for file in Path(path).rglob("*") if file.is_file())
        loaders = {file.relative_to(path).as_posix(): partial(_load, file) for file in files}
        yield from _read_folder(path, loaders, options)
    elif path.lower().endswith(formats.LINE_SUFFIXES):
        with _opened(Path(path)) as stream:
            yield from _read_stream(path, stream, options)
    else:
        yield from _read_one(path, _load(Path(path)), options)


def _read_stream(name: str, stream: BinaryIO, options: ReadOptions) -> Iterable[Record]:
    blocks = iter(lambda: b"".join(stream.readlines(_BLOCK_BYTES)), b"")
    first = next(blocks, b"")
    if len(first) >= _BLOCK_BYTES and formats.is_json_lines(name, first):
        return formats.read_line_blocks(name, itertools.chain([first], blocks), options)
    data = first + stream.read(archives.MAX_BYTES)
    archives.check_size(name, len(data))
    return formats.read_file(name, data, options)


@contextmanager
def _opened(file: Path) -> Iterator[BinaryIO]:
    try:
        with file.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error


def _load(file: Path) -> bytes:
    with _opened(file) as stream:
        archives.check_size(str(file), file.stat().st_size)
        return stream.read()


def _limited(records: Iterable[Record]) -> list[Record]:
    taken = list(itertools.islice(records, MAX_DOCUMENTS + 1))
    if len(taken) > MAX_DOCUMENTS:
        raise InputError(f"There are too many documents; the limit is {MAX_DOCUMENTS:,}.")
    return taken


def _or_problem(name: str, read: Callable[[], Iterable[Record]]) -> Iterator[Record]:
    try:
        yield from read()
    except ColumnQuestion:
        raise
    except InputError as error:
        yield Record(name, problem=str(error))


def _read_one(name: str, data: bytes, options: ReadOptions) -> Iterator[Record]:
    if not name.lower().endswith(".zip"):
        yield from formats.read_file(name, data, options)
        return
    with archives.open_zip(name, data) as archive:
        members = sorted(
            (m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename
        )
        if len({member.filename for member in members}) < len(members):
            raise InputError(f"{name} holds two files of the same name.")
        loaders = {m.filename: partial(archives.read_member, archive, m) for m in members}
        yield from _read_folder(name, loaders, options)


def _read_folder(
    name: str, files: Files, options: ReadOptions, *, open_archives: bool = False
) -> Iterator[Record]:
    """NAME.key holds the keyphrases of NAME.txt: beside it, or in a folder of their own."""
    paths = {PurePosixPath(path): load for path, load in files.items() if not _is_hidden(path)}
    keys: dict[str, list[PurePosixPath]] = {}
    for key in (path for path in paths if path.suffix.lower() == ".key"):
        keys.setdefault(key.stem, []).append(key)
    unused = {key for same_stem in keys.values() for key in same_stem}
    documents = [path for path in paths if path not in unused]
    if not paths:
        raise InputError(f"{name} holds no documents.")

    def read(path: PurePosixPath) -> Iterable[Record]:
        suffix, named = path.suffix.lower(), keys.get(path.stem, [])
        if suffix == ".zip" and open_archives:
            return _read_one(str(path), paths[path](), options)
        if suffix not in ("", *formats.SUFFIXES):
            raise InputError(f"{path} is not a kind of file that ukx reads inside a folder.")
        own = [key for key in named if key.parent == path.parent] or named
        unused.difference_update(own)
        records = formats.read_file(str(path), paths[path](), options)
        if len(own) == len(records) == 1:
            gold = parse_gold(formats.decode(str(own[0]), paths[own[0]]()))
            return [replace(records[0], id=str(path.with_suffix("")), gold=gold)]
        return records

    for path in documents:
        yield from _or_problem(str(path), partial(read, path))
    yield from (Record(str(key), problem=f"{key} has no text file.") for key in sorted(unused))


def _is_hidden(path: str) -> bool:
    """What operating systems and editors leave in a folder."""
    return any(
        (part.startswith((".", "~$")) and part != "..")
        or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in PurePosixPath(path).parts
    )
