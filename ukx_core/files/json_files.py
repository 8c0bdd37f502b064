"""Documents from JSON and JSON Lines."""

import io
import itertools
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ukx_core.document import Document, shared_columns
from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.read_options import ReadOptions

_TEXTS = ("texts", "documents", "docs", "data", "abstracts")


def read_json(name: str, content: str, options: ReadOptions) -> list[Document]:
    """Read a list of documents, one document, an object around such a list, or JSON Lines."""
    try:
        whole = parse(content)
    except RecursionError:
        if len(content.strip().splitlines()) > 1 and not name.lower().endswith(".json"):
            return list(read_lines(name, [content], options))
        raise InputError(f"{name} is nested too deeply to be read.") from None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" or not name.lower().endswith(".json"):
            return list(read_lines(name, [content], options))
        raise InputError(f"Line {error.lineno} of {name} is not JSON: {error.msg}.") from error
    if isinstance(whole, dict) and not any(fields.find(r, whole, options) for r in options.needs):
        whole = _documents_in(whole) or whole
    items = enumerate(whole if isinstance(whole, list) else [whole], 1)
    return list(_documents(name, ((f"Item {n} of {name}", item) for n, item in items), options))


def parse(spelled: str) -> Any:
    """Python refuses to convert a number of thousands of digits, and ukx has no use for it."""
    return json.loads(
        spelled, parse_int=lambda digits: int(digits) if len(digits) < 100 else digits
    )


def _documents_in(wrapper: dict[str, Any]) -> list[Any]:
    """Find the object's only list of documents. A list of strings may be tags, so needs a name."""
    lists = [
        value
        for name, value in wrapper.items()
        if isinstance(value, list)
        and (len(wrapper) == 1 or name.lower() in _TEXTS or any(isinstance(v, dict) for v in value))
    ]
    return lists[0] if len(lists) == 1 else []


def read_lines(name: str, blocks: Iterable[str], options: ReadOptions) -> Iterator[Document]:
    """Read JSON Lines from blocks of whole lines."""
    return _documents(name, parsed_lines(name, blocks), options)


def parsed_lines(name: str, blocks: Iterable[str]) -> Iterator[tuple[str, Any]]:
    """Yield each line's place and its value, which is an `InputError` if it cannot be read."""
    lines = (line for block in blocks for line in io.StringIO(block, newline=None))
    for number, line in enumerate(lines, 1):
        place = f"Line {number} of {name}"
        try:
            if line.strip():
                yield place, parse(line.strip("\ufeff\n"))
        except json.JSONDecodeError as error:
            yield place, InputError(f"{place} is not JSON: {error.msg}.")
        except RecursionError:
            yield place, InputError(f"{place} is nested too deeply to be read.")


def _documents(
    name: str, items: Iterator[tuple[str, Any]], options: ReadOptions
) -> Iterator[Document]:
    first = list(itertools.islice(items, fields.ROWS_JUDGED))
    records = [item for _, item in first if isinstance(item, dict)]
    options = fields.settled(records, options)
    table = fields.reading_of(name, shared_columns(records), records, options) if records else None
    for position, (place, item) in enumerate(itertools.chain(first, items), 1):
        document = _document(item, place, position, options)
        yield replace(document, table=table) if position == 1 else document


def _document(item: Any, place: str, position: int, options: ReadOptions) -> Document:
    if isinstance(item, str):
        return Document(position, item)
    if isinstance(item, InputError):
        return Document(position, error=str(item))
    if not isinstance(item, dict):
        return Document(position, error=f'{place} is not an object with "id" and "text".')
    return fields.to_document(item, place, position, options)
