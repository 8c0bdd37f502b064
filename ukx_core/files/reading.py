"""Documents from paths, uploads, folders and archives. A bad file never costs the others."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from ukx_core.errors import InputError
from ukx_core.files import archives, formats
from ukx_core.files.options import ColumnQuestion, ReadOptions
from ukx_core.files.records import Record, parse_gold

MAX_DOCUMENTS = 200_000
UPLOAD_SUFFIXES = (*formats.SUFFIXES, ".key", ".zip")

_PLAIN = ReadOptions()
Files = Mapping[str, Callable[[], bytes]]


def read_path(path: str, options: ReadOptions = _PLAIN) -> list[Record]:
    """A file, a folder, or `-` for standard input."""
    if path == "-":
        return _limited(formats.read_file("stdin", sys.stdin.buffer.read(), options))
    if Path(path).is_dir():
        files = sorted(file for file in Path(path).rglob("*") if file.is_file())
        loaders = {file.relative_to(path).as_posix(): partial(_load, file) for file in files}
        return _limited(_read_folder(path, loaders, options))
    return _limited(_read_one(path, _load(Path(path)), options))


def read_paths(paths: Sequence[str], options: ReadOptions = _PLAIN) -> list[Record]:
    if len(paths) == 1:
        return read_path(paths[0], options)
    return _limited([r for p in paths for r in _or_problem(p, partial(read_path, p, options))])


def read_uploads(files: Mapping[str, bytes], options: ReadOptions = _PLAIN) -> list[Record]:
    if len(files) == 1:
        return _limited(_read_one(*next(iter(files.items())), options))
    loaders = {name: partial(bytes, data) for name, data in files.items()}
    return _limited(_read_folder("The upload", loaders, options, open_archives=True))


def _load(file: Path) -> bytes:
    try:
        archives.check_size(str(file), file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error


def _limited(records: list[Record]) -> list[Record]:
    _check_count(len(records))
    return records


def _check_count(count: int) -> None:
    if count > MAX_DOCUMENTS:
        raise InputError(f"There are {count:,} documents; the limit is {MAX_DOCUMENTS:,}.")


def _or_problem(name: str, read: Callable[[], list[Record]]) -> list[Record]:
    try:
        return read()
    except ColumnQuestion:
        raise
    except InputError as error:
        return [Record(name, problem=str(error))]


def _read_one(name: str, data: bytes, options: ReadOptions) -> list[Record]:
    if not name.lower().endswith(".zip"):
        return formats.read_file(name, data, options)
    with archives.open_zip(name, data) as archive:
        members = sorted(
            (m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename
        )
        if len({member.filename for member in members}) < len(members):
            raise InputError(f"{name} holds two files of the same name.")
        loaders = {m.filename: partial(archives.read_member, archive, m) for m in members}
        return _read_folder(name, loaders, options)


def _read_folder(
    name: str, files: Files, options: ReadOptions, *, open_archives: bool = False
) -> list[Record]:
    """NAME.key holds the keyphrases of NAME.txt: beside it, or in a folder of their own."""
    paths = {PurePosixPath(path): load for path, load in files.items() if not _is_hidden(path)}
    keys: dict[str, list[PurePosixPath]] = {}
    for key in (path for path in paths if path.suffix.lower() == ".key"):
        keys.setdefault(key.stem, []).append(key)
    unused = {key for same_stem in keys.values() for key in same_stem}
    documents = [path for path in paths if path not in unused]
    _check_count(len(documents))

    def read(path: PurePosixPath) -> list[Record]:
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

    records = [r for path in documents for r in _or_problem(str(path), partial(read, path))]
    records += [Record(str(key), problem=f"{key} has no text file.") for key in sorted(unused)]
    if not records:
        raise InputError(f"{name} holds no documents.")
    return records


def _is_hidden(path: str) -> bool:
    """What operating systems and editors leave in a folder."""
    return any(
        (part.startswith((".", "~$")) and part != "..")
        or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in PurePosixPath(path).parts
    )
