"""Documents from paths, uploads, folders and archives. A bad file does not stop the others."""

import itertools
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files import archives, formats
from ukx_core.files.decoding import decode
from ukx_core.files.key_files import pair_with_labels
from ukx_core.files.read_options import ColumnQuestion, ReadOptions, names_file
from ukx_core.system import access
from ukx_core.text.labels import parse_gold

MAX_DOCUMENTS = 200_000

_BLOCK_BYTES = 2**24
_LABEL_SUFFIXES = """
    .ann .a1 .a2 .con .conll .bio .iob .contr .uncontr .keys .kp .kw .kwd .keyphrases .keywords
    .phrases .label .labels .tags .gold
""".split()
_BRAT_SETTINGS = ("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf")
_PLAIN = ReadOptions()
Files = Mapping[str, Callable[[], bytes]]


def read_path(path: str, options: ReadOptions = _PLAIN) -> list[Document]:
    """Read a file, a folder, or standard input for `-`."""
    return read_paths([path], options)


def read_paths(paths: Sequence[str], options: ReadOptions = _PLAIN) -> list[Document]:
    return _limited(stream_paths(paths, options))


def stream_paths(paths: Sequence[str], options: ReadOptions = _PLAIN) -> Iterator[Document]:
    """Yield documents, with only one file or one block of JSON Lines in memory at a time."""
    labels = _other_label_files(list(map(PurePosixPath, paths)))
    paths = [path for path in paths if PurePosixPath(path) not in labels]
    documents = _together({path: partial(_one_of_several, path, options) for path in paths})
    unused = set(options.by_file)
    for document in _stream_path(paths[0], options) if len(paths) == 1 else documents:
        if document.table or document.error:
            file = document.table.file if document.table else str(document.id)
            unused -= {each for each in unused if names_file(each.removesuffix(".gz"), file)}
        yield document
    if unused:
        raise InputError(f"There are choices for {min(unused)}, but no table has that name.")


def _one_of_several(path: str, options: ReadOptions) -> Iterator[Document]:
    """A source names its folder or archive, or the documents of two could not be told apart."""
    holds_files = Path(path).is_dir() or path.lower().endswith(".zip")
    for document in _stream_path(path, options):
        source = (Path(path) / document.source).as_posix() if holds_files else document.source
        yield replace(document, source=source)


def read_uploads(files: Mapping[str, bytes], options: ReadOptions = _PLAIN) -> list[Document]:
    if len(files) == 1:
        return _limited(_read_one(*next(iter(files.items())), options))
    loaders = {name: partial(bytes, data) for name, data in files.items()}
    return _limited(_within_upload_limit(_read_folder("The upload", loaders, options)))


def _within_upload_limit(documents: Iterable[Document]) -> Iterator[Document]:
    """Several packed files, each within the limit, could still pass it together."""
    limit, size = access.current().upload_bytes, 0
    for document in documents:
        if (size := size + len(document.text)) > limit:
            raise InputError(f"The upload holds more text than the limit of {limit // 2**20:,} MB.")
        yield document


def _stream_path(path: str, options: ReadOptions) -> Iterator[Document]:
    if path == "-":
        yield from _read_stream("stdin", sys.stdin.buffer, options)
    elif Path(path).is_dir():
        files = sorted(file for file in Path(path).rglob("*") if file.is_file())
        loaders = {file.relative_to(path).as_posix(): partial(load, file) for file in files}
        yield from _read_folder(path, loaders, options)
    elif path.lower().endswith(formats.LINE_SUFFIXES):
        with _opened(Path(path)) as stream:
            yield from _read_stream(path, stream, options)
    else:
        yield from _read_one(path, load(Path(path)), options)


def _read_stream(name: str, stream: BinaryIO, options: ReadOptions) -> Iterable[Document]:
    blocks = iter(lambda: b"".join(stream.readlines(_BLOCK_BYTES)), b"")
    first = next(blocks, b"")
    if len(first) >= _BLOCK_BYTES and formats.is_json_lines(name, first):
        return formats.read_line_blocks(name, itertools.chain([first], blocks), options)
    data = first + archives.read_at_most(stream, archives.MAX_BYTES)
    archives.check_size(name, len(data))
    return formats.read_file(name, data, options)


@contextmanager
def _opened(file: Path) -> Iterator[BinaryIO]:
    try:
        with file.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error


def load(file: Path) -> bytes:
    with _opened(file) as stream:
        archives.check_size(str(file), file.stat().st_size)
        return stream.read()


def _limited(documents: Iterable[Document]) -> list[Document]:
    taken = list(itertools.islice(documents, MAX_DOCUMENTS + 1))
    if len(taken) > MAX_DOCUMENTS:
        raise InputError(f"There are too many documents; the limit is {MAX_DOCUMENTS:,}.")
    return taken


def _together(readers: Mapping[str, Callable[[], Iterable[Document]]]) -> Iterator[Document]:
    """Read several files. An id that an earlier file has used gets its file's name as a prefix.

    A question about columns is asked only if no file can be read without its answer.
    """
    owners: dict[str, str] = {}
    question, held, is_any_read = None, [], False
    for name, read in readers.items():
        try:
            for document in read():
                if owners.setdefault(str(document.id), name) != name:
                    document = replace(document, id=f"{name}:{document.id}")
                held.append(replace(document, source=document.source or name))
                is_any_read |= not document.error
                if is_any_read:
                    yield from held
                    held = []
        except InputError as error:
            table = None
            if isinstance(error, ColumnQuestion):
                question, table = question or error, error.table
            held.append(Document(name, error=str(error), table=table))
    if question and not is_any_read:
        question.others = [document.table for document in held if document.table]
        raise question
    yield from held


def _read_one(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    if not name.lower().endswith(".zip") or options.allowance:
        yield from formats.read_file(name, data, options)
        return
    allowance = archives.Allowance(name, len(data))
    with archives.open_zip(name, data, allowance) as archive:
        members = sorted(
            (m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename
        )
        if len({member.filename for member in members}) < len(members):
            raise InputError(f"{name} holds two files of the same name.")
        loaders = {m.filename: partial(archives.read_member, archive, m) for m in members}
        yield from _read_folder(name, loaders, replace(options, allowance=allowance))


def _read_folder(name: str, files: Files, options: ReadOptions) -> Iterator[Document]:
    paths = {PurePosixPath(path): read for path, read in files.items() if not _is_hidden(path)}
    if not paths:
        raise InputError(f"{name} holds no documents.")
    keys = [path for path in paths if path.suffix.lower() == ".key"]
    labels = _other_label_files(list(paths))
    texts = [path for path in paths if path.suffix.lower() != ".key" and path not in labels]
    key_of = pair_with_labels(texts, keys)

    def read(path: PurePosixPath) -> Iterable[Document]:
        documents = list(_read_one(str(path), paths[path](), options))
        if (key := key_of.get(path)) and len(documents) == 1:
            try:
                gold = parse_gold(decode(str(key), paths[key]()))
            except ValueError as error:
                raise InputError(f"{key}: {error}") from error
            return [replace(documents[0], id=str(path.with_suffix(""))).with_gold(gold)]
        return documents

    documents = _together({str(path): partial(read, path) for path in texts})
    if labels:
        notice = f"Label files such as {min(labels)} are no documents. ukx reads only .key labels."
        first = next(documents)
        yield replace(first, notice=f"{first.notice or ''} {notice}".strip())
    yield from documents
    for key in sorted(set(keys) - set(key_of.values())):
        yield Document(str(key), error=f"{key} has no text file, or it is not clear which.")


def _other_label_files(paths: list[PurePosixPath]) -> set[PurePosixPath]:
    """Find the labels that annotation tools and datasets keep beside a text of the same name."""
    labels = {path for path in paths if path.suffix.lower() in _LABEL_SUFFIXES}
    stems = {path.stem for path in paths if path not in labels and path.suffix.lower() != ".key"}
    beside = {path for path in labels if path.stem in stems}
    return beside | {path for path in paths if beside and path.name in _BRAT_SETTINGS}


def _is_hidden(path: str) -> bool:
    """Recognise the files that operating systems and editors leave in a folder."""
    return any(
        (part.startswith((".", "~$")) and part != "..")
        or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in PurePosixPath(path).parts
    )
