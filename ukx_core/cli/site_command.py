"""Write a static site that teaches both papers."""

import argparse
import itertools
import json
import tempfile
from contextlib import suppress
from pathlib import Path

from ukx_core.cli.console import progress_bars, say, say_how_read
from ukx_core.cli.engine_setup import models_from
from ukx_core.cli.flags import check_output, read_options
from ukx_core.document import Document
from ukx_core.encoding.models import Models
from ukx_core.engine.features import Features
from ukx_core.engine.settings import Settings
from ukx_core.errors import InputError
from ukx_core.evaluation import samples
from ukx_core.files.reading import stream_paths
from ukx_core.system.safe_writing import errors_named, write_file
from ukx_core.views.offline import site

_LISTING = "ukx-site.json"
"""It names the files of a site, so that a later one can take their place."""


def run(options: argparse.Namespace) -> int:
    folder: Path = options.output
    check_output(options.paths, folder)
    documents = _documents(options) if options.paths else samples.in_english()[: options.limit]
    with errors_named(folder):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()  # Fail now, and not after the work.
    earlier = _earlier_files(folder)
    _check_room(folder, ["index.html"], earlier)
    with progress_bars():
        models = models_from(options)
        texts = [_ranked(each, models, options.language) for each in documents]
        files = dict(site.files(texts, "" if options.paths else samples.CREDIT))
    _check_room(folder, list(files), earlier)
    _write(folder, files, earlier)
    say(f"Open {folder / 'index.html'}, or put the folder on any host of plain files.")
    return 0


def _documents(options: argparse.Namespace) -> list[Document]:
    found = stream_paths(options.paths, read_options(options, ("text",)))
    with_text = (each for each in found if not each.is_empty_cell)
    documents = list(itertools.islice(with_text, options.limit or site.MOST_TEXTS + 1))
    if not documents:
        raise InputError("These files hold no text.")
    if len(documents) > site.MOST_TEXTS:
        raise InputError(f"A site holds at most {site.MOST_TEXTS} texts. Choose some with --limit.")
    say_how_read(documents)
    for document in documents:
        if document.error:
            raise InputError(document.error)
        site.check_length(str(document.id), document.text)
        if document.notice:
            say(f"{document.id}: {document.notice}")
    return documents


def _ranked(document: Document, models: Models, language: str) -> site.SiteText:
    features, values = Features(document.text, models), {"language": language} if language else {}
    rankings = [features.rank(Settings.parse(spec.name, None, values)) for spec in site.PAPERS]
    for notice in dict.fromkeys(notice for each in rankings for notice in each.notices):
        say(f"{document.id}: {notice}")
    return site.SiteText(features, rankings, document.gold or (), document.stemmed)


def _earlier_files(folder: Path) -> set[str]:
    try:
        return set(json.loads((folder / _LISTING).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def _check_room(folder: Path, names: list[str], earlier: set[str]) -> None:
    for name in names:
        if name not in earlier and (folder / name).exists():
            raise InputError(f"{folder / name} is not from an earlier site. Write somewhere else.")


def _write(folder: Path, files: dict[str, str], earlier: set[str]) -> None:
    """Pages of an earlier site are removed, or their texts would be published by mistake."""

    def list_files(names: set[str]) -> None:
        write_file(folder / _LISTING, json.dumps({"files": sorted(names)}).encode())

    list_files(earlier.union(files))
    with errors_named(folder):
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            write_file(folder / name, content.encode("utf-8", "replace"))
        for path in folder.glob("*/*.html"):
            if path.relative_to(folder).as_posix() in earlier.difference(files):
                path.unlink()
                with suppress(OSError):  # The folder still holds other files.
                    path.parent.rmdir()
    list_files(set(files))
