"""Plain text from HTML, Markdown and DOCX. Each block becomes a paragraph."""

import io
import re

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from ukx_core.errors import InputError
from ukx_core.text.layout.code import FRONT_MATTER

_UNSEEN = {"head", "script", "style", "noscript", "template", "svg", "nav"}
_BLOCKS = set(
    """address article aside blockquote caption dd div dt figcaption footer form h1 h2 h3 h4 h5 h6
    header hr li main ol option p section table td th tr ul""".split()
)


def html_text(html: str) -> str:
    pieces = []
    # A stack, not recursion: pages with unclosed tags nest thousands deep.
    waiting: list[object] = [BeautifulSoup(html, "html.parser")]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Tag):
            if node.name in _UNSEEN or node.has_attr("hidden"):
                continue
            if node.name == "pre":
                pieces.append(_preformatted(node))
            else:
                edge = "\n\n" if node.name in _BLOCKS else ""
                pieces.append("\n" if node.name == "br" else edge)
                waiting += [edge, *reversed(node.contents)]
        elif type(node) is NavigableString:
            pieces.append(re.sub(r"[ \t\r\n]+", " ", node))
        elif type(node) is str:
            pieces.append(node)
    lines = re.sub(r" *\n *", "\n", re.sub(" +", " ", "".join(pieces)))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def _preformatted(block: Tag) -> str:
    """Its lines stay, and code gets a fence, so that neither is later taken for prose."""
    fence = "```" if block.find("code") else ""
    return f"\n\n{fence}\n{block.get_text().strip()}\n{fence}\n\n"


def markdown_text(markdown: str) -> str:
    from markdown_it import MarkdownIt

    body = FRONT_MATTER.sub("", markdown)
    return html_text(MarkdownIt().enable(["table", "strikethrough"]).render(body))


def docx_text(name: str, data: bytes) -> str:
    import mammoth

    try:
        converted = mammoth.convert_to_html(io.BytesIO(data), convert_image=lambda image: [])
    except Exception as error:
        raise InputError(f"{name} is damaged, or is no DOCX file ({error}).") from error
    return html_text(converted.value)
