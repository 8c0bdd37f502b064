"""Find which NAME.key of a folder labels which NAME.txt."""

from collections import defaultdict
from pathlib import PurePosixPath
from typing import TypeVar

Folder = tuple[str, ...]
Item = TypeVar("Item")

# A folder name that more namesakes share says too little, and comparing them all takes long.
_MOST_NAMESAKES = 50


def pair_with_labels(
    documents: list[PurePosixPath], keys: list[PurePosixPath]
) -> dict[PurePosixPath, PurePosixPath]:
    """Map each document to its key: the one beside it, or else the one whose path is most alike.

    Where two are equally alike, neither counts.
    """
    folders = _folders_by_name(documents)
    places = {(document.stem, document.parts[:-1]) for document in documents}
    claims: dict[tuple[str, Folder], dict[PurePosixPath, int]] = defaultdict(dict)
    beside = {}
    for key in keys:
        own = key.parts[:-1]
        if (key.stem, own) in places:
            beside[key.stem, own] = key
            continue
        groups = (folders.get((key.stem, name), ()) for name in {None, *own})
        near = {folder for group in groups if len(group) <= _MOST_NAMESAKES for folder in group}
        likeness = {folder: len({*folder} & {*own}) for folder in near}
        if (folder := _sole_best(likeness)) is not None:
            claims[key.stem, folder][key] = likeness[folder]
    chosen = {place: _sole_best(likeness) for place, likeness in claims.items()} | beside
    pairs = ((each, chosen.get((each.stem, each.parts[:-1]))) for each in documents)
    return {document: key for document, key in pairs if key is not None}


def _folders_by_name(documents: list[PurePosixPath]) -> dict[tuple[str, str | None], set[Folder]]:
    """Index the folders of each stem by every name on their path, and all of them under None."""
    folders = defaultdict(set)
    for document in documents:
        folder = document.parts[:-1]
        for name in (None, *folder):
            folders[document.stem, name].add(folder)
    return folders


def _sole_best(scores: dict[Item, int]) -> Item | None:
    highest = max(scores.values(), default=0)
    best = [item for item, score in scores.items() if score == highest]
    return best[0] if len(best) == 1 else None
