"""Documents from JSON and JSON Lines."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import Any

from ukx_core.document import Document
from ukx_core.errors import InputError
from ukx_core.files import fields
from ukx_core.files.read_options import ReadOptions

_TEXTS = ("texts", "documents", "docs", "data", "abstracts")


def read_json(name: str, content: str, options: ReadOptions) -> list[Document]:
    """Read a list of documents, one document, an object around such a list, or JSON Lines."""
    try:
        whole = _parse(content)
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
    items = whole if isinstance(whole, list) else [whole]
    return [_document(item, f"Item {n} of {name}", n, options) for n, item in enumerate(items, 1)]


def _parse(spelled: str) -> Any:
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
    lines = (line for block in blocks for line in io.StringIO(block, newline=None))
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for position, (number, line) in enumerate(filled, 1):
        place = f"Line {number} of {name}"
        try:
            yield _document(_parse(line.strip("\ufeff\n")), place, position, options)
        except json.JSONDecodeError as error:
            yield Document(position, error=f"{place} is not JSON: {error.msg}.")
        except RecursionError:
            yield Document(position, error=f"{place} is nested too deeply to be read.")


def _document(item: Any, place: str, position: int, options: ReadOptions) -> Document:
    if isinstance(item, str):
        return Document(position, item)
    if not isinstance(item, dict):
        return Document(position, error=f'{place} is not an object with "id" and "text".')
    return fields.to_document(item, place, position, options)
