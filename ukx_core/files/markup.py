"""The visible text of Markdown, alone or in a notebook's cells, by way of HTML."""

import json
import re
from typing import Any

from ukx_core.errors import InputError
from ukx_core.files.html import BLOCKS, UNSEEN, html_text
from ukx_core.text.layout.code import FRONT_MATTER

_MOST_NESTING = 150
_INLINE_TAGS = "a b br code del em font i img kbd mark pre s small span strong sub sup u".split()
_OTHER_TAGS = "thead tbody center picture source ruby rb rp rt".split()
_HARMLESS_TAGS = BLOCKS.union(_INLINE_TAGS, _OTHER_TAGS)


def markdown_text(name: str, markdown: str) -> str:
    from markdown_it import MarkdownIt

    # As a block, a <script> that a line only mentions would take the rest of the file with it.
    reader = MarkdownIt(options_update={"maxNesting": _MOST_NESTING}).disable("html_block")
    reader.enable(["table", "strikethrough"])
    tokens = reader.parse(_without_comments(FRONT_MATTER.sub("", markdown)))
    if any(token.level >= _MOST_NESTING - 1 for token in tokens):
        raise InputError(f"{name} has lists or quotations nested too deeply to be read.")
    for token in tokens:
        _show_mentioned_tags(token.children or [])
    return html_text(reader.renderer.render(tokens, reader.options, {}))


def notebook_text(name: str, content: str) -> str:
    """Read a Jupyter notebook's Markdown cells, and neither its code nor its outputs."""
    try:
        cells = json.loads(content)["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(
            f"{name} is damaged, or is a notebook of a version that ukx does not read."
        ) from error
    return "\n\n".join(filter(None, (markdown_text(name, source) for source in sources)))


def _without_comments(markdown: str) -> str:
    """Remove the comments that open a line, since they may hold blank lines."""
    return re.sub(r"(?ms)^<!--(?:(?!^<!--).)*?-->", "", markdown)


def _show_mentioned_tags(tokens: list[Any]) -> None:
    """Turn a tag into text if it would hide all that follows it, or is no HTML, like List<T>."""
    closed_later = set()
    for token in reversed(tokens):
        written = re.match(r"<(/?)([\w-]+)", token.content.lower())
        if token.type != "html_inline" or written is None:
            continue
        slash, tag = written.groups()
        if slash and tag in UNSEEN:
            closed_later.add(tag)
        if tag not in closed_later and tag not in _HARMLESS_TAGS:
            token.type = "text"
