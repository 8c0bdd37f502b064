"""Check the arguments of public functions, so that a wrong type is refused and never misread."""

import numbers
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ukx_core.document import Document
from ukx_core.errors import InputError, ParameterError
from ukx_core.files import fields
from ukx_core.files.read_options import ROLE_ARGUMENTS, ColumnQuestion, ReadOptions
from ukx_core.profile import Profile
from ukx_core.text import tagger
from ukx_core.text.labels import is_missing, is_sequence, parse_gold
from ukx_core.text.phrase_lists import check_length

_LABELLED = 'a Document, a (text, keyphrases) pair or a dict with "text" and "keyphrases"'


def kind(value: Any) -> str:
    name = type(value).__name__
    article = "an" if name[0] in "aeiouAEIOU" else "a"
    return "None" if value is None else f"{article} {name}"


def count(name: str, value: Any, least: int = 0) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise ParameterError(
            f"{name} must be a whole number from {least} up, or None, not {value!r}."
        )
    return int(value)


def path(name: str, value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or not os.fspath(value):
        raise InputError(f"{name} must be the path of a file or folder, not {kind(value)}.")
    return os.fsdecode(value)


@contextmanager
def naming_the_argument() -> Iterator[None]:
    """End a question about a table's columns with the argument that answers it."""
    try:
        yield
    except ColumnQuestion as question:
        how = "predictions_column="
        if question.role in ROLE_ARGUMENTS:
            how = f"read's {ROLE_ARGUMENTS[question.role]}=, header_row= or sheet="
        raise InputError(f"{question} Choose with {how}.") from None


def values(params: Mapping[str, Any]) -> dict[str, Any]:
    """Return a ranker's parameters, with a profile's path opened."""
    given = {n: v for n, v in params.items() if v is not None or n not in ("profile", "language")}
    for typed in (value for value in given.values() if isinstance(value, str)):
        check_length(typed)
    if isinstance(given.get("profile"), str | os.PathLike):
        given["profile"] = Profile.load(given["profile"])
    return given


def texts(name: str, given: Any) -> list[Document]:
    """Make a document of each string, or of each document's text."""
    if not is_sequence(given):
        is_frame = hasattr(given, "columns") and not isinstance(given, Document)
        hint = " Pass its column of texts." if is_frame else ""
        raise InputError(f"{name} must be a list of texts, not {kind(given)}.{hint}")
    documents = []
    for position, item in enumerate(given):
        if isinstance(item, Document) and item.is_empty_cell:
            documents.append(item)
            continue
        text = item.text if isinstance(item, Document) else item
        try:
            tagger.check(text)
        except InputError as error:
            cause = item.error if isinstance(item, Document) and item.error else error
            raise InputError(f"{name}[{position}]: {cause}") from None
        documents.append(Document(position, str(text)))
    return documents


def collection(given: Any) -> list[Document]:
    documents = [] if isinstance(given, str) else texts("collection", given)
    if len(documents) < 2:
        raise InputError("A collection is a list of at least two texts.")
    return documents


def items(given: Any) -> list[Any]:
    """List the items of a sequence, or the rows of a DataFrame."""
    if hasattr(given, "columns") and hasattr(given, "notna"):
        rows = given.astype(object).where(given.notna(), None).to_dict("records")
        has_own_index = list(given.index) != list(range(len(rows))) and given.index.is_unique
        if has_own_index and not fields.find("id", given.columns, ReadOptions()):
            return [row | {"id": label} for row, label in zip(rows, given.index, strict=True)]
        return list(rows)
    if not is_sequence(given):
        raise InputError(f"Give a list with {_LABELLED} for each document, not {kind(given)}.")
    return list(given)


def unlabelled(given: Any, text_column: str | None) -> list[Document]:
    """Make documents of texts, dicts or a DataFrame's rows. A missing text is an empty one."""
    if not is_sequence(given) and not hasattr(given, "notna"):
        raise InputError(f"documents must be a list, a DataFrame or a path, not {kind(given)}.")
    listed = items(given)
    options = _options_for(listed, ReadOptions({"text": text_column} if text_column else {}))
    documents = [_unlabelled(item, at, options) for at, item in enumerate(listed)]
    if not documents:
        raise InputError("There are no documents.")
    return documents


def _options_for(listed: list[Any], options: ReadOptions) -> ReadOptions:
    return fields.settled([item for item in listed if isinstance(item, Mapping)], options)


def _unlabelled(item: Any, position: int, options: ReadOptions) -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str) or is_missing(item):
        return Document(position, str(item) if isinstance(item, str) else "")
    if not isinstance(item, Mapping):
        raise InputError(f"Document {position} is {kind(item)}, not a text, a Document or a dict.")
    if not fields.find("text", item, options):
        raise InputError(
            f"Document {position} has no field named {options.columns.get('text', 'text')} among "
            f"{', '.join(map(str, item))}. Choose with text_column=."
        )
    return fields.to_document(item, f"Document {position}", position, options)


def labelled(given: list[Any]) -> list[Document]:
    if not given:
        raise InputError("There are no documents.")
    options = _options_for(given, ReadOptions(needs=("text", "keyphrases")))
    return [_labelled(item, position, options) for position, item in enumerate(given)]


def _labelled(item: Any, position: int, options: ReadOptions) -> Document:
    if isinstance(item, Document):
        if item.source and item.has_source_labels and isinstance(item.text, str):
            return item
        if item.error:
            return Document(item.id, error=item.error)
        item = vars(item)  # The caller made or changed it, so it is checked as a dict is.
    elif is_sequence(item) and len(pair := list(item)) == 2:
        item = {"text": pair[0], "keyphrases": pair[1]}
    if not isinstance(item, Mapping):
        raise InputError(f"Document {position} is {kind(item)}, not {_LABELLED}.")
    document = fields.to_document(item, f"Document {position}", position, options)
    if document.error:
        raise InputError(document.error)
    # A document's own fields, as in a DataFrame of documents, are not its columns.
    if "wordings" in item and isinstance(columns := item.get("columns"), Mapping):
        document = replace(document, columns=columns)
    if isinstance(wordings := item.get("wordings"), tuple):
        kept = replace(document, wordings=parse_gold(wordings))
        return kept if kept.has_source_labels else document
    return document
