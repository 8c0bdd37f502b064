"""Plain text from Markdown and DOCX, by way of HTML."""

import html
import io
import re
import zipfile
from typing import Any

from ukx_core.errors import InputError
from ukx_core.files.html import BLOCKS, UNSEEN, html_text
from ukx_core.text.layout.code import FRONT_MATTER

_MOST_NESTING = 150
_INLINE_TAGS = set(
    "a b br code del em font i img kbd mark pre s small span strong sub sup u".split()
)
_TABLE_TAGS = {"thead", "tbody", "center", "picture", "source"}
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def markdown_text(name: str, markdown: str) -> str:
    from markdown_it import MarkdownIt

    # As a block, a <script> that a line only mentions would take the rest of the file with it.
    reader = MarkdownIt(options_update={"maxNesting": _MOST_NESTING}).disable("html_block")
    reader.enable(["table", "strikethrough"]).add_render_rule("html_inline", _tag_or_text)
    tokens = reader.parse(_without_comments(FRONT_MATTER.sub("", markdown)))
    if any(token.level >= _MOST_NESTING - 1 for token in tokens):
        raise InputError(f"{name} has lists or quotations nested too deeply to be read.")
    return html_text(reader.renderer.render(tokens, reader.options, {}))


def _without_comments(markdown: str) -> str:
    """Those that open a line, since they may hold blank lines."""
    return re.sub(r"(?ms)^<!--.{0,5000}?-->", "", markdown)


def _tag_or_text(renderer: Any, tokens: list[Any], place: int, *_: Any) -> str:
    """A tag that would hide what follows it, or that is no HTML (List<T>), is shown as written."""
    written: str = tokens[place].content
    tag = re.match(r"</?([\w-]*)", written.lower())[1]  # type: ignore[index]
    is_closed = tag in UNSEEN and any(t.content.lower() == f"</{tag}>" for t in tokens[place:])
    is_harmless = not tag or tag in BLOCKS or tag in _INLINE_TAGS or tag in _TABLE_TAGS
    return written if is_closed or is_harmless else html.escape(written)


def docx_text(name: str, archive: zipfile.ZipFile) -> str:
    import mammoth

    try:
        visible = _without_hidden_runs(archive)
        converted = mammoth.convert_to_html(visible, convert_image=lambda image: [])
    except Exception as error:
        raise InputError(f"{name} is damaged, or is no DOCX file ({error}).") from error
    return html_text(converted.value)


def _without_hidden_runs(archive: zipfile.ZipFile) -> io.BytesIO:
    from lxml import etree

    def parsed(part: str) -> Any:
        return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))

    def vanishes(element: Any) -> bool:
        switch = element.find(f"{_WORD}rPr/{_WORD}vanish")
        return switch is not None and switch.get(f"{_WORD}val") not in ("0", "false", "off")

    parts, copy = archive.namelist(), io.BytesIO()
    styles = parsed("word/styles.xml") if "word/styles.xml" in parts else ()
    hiding = {style.get(f"{_WORD}styleId") for style in styles if vanishes(style)}
    with zipfile.ZipFile(copy, "w") as visible:
        for part in parts:
            if re.fullmatch(r"word/(document\d?|footnotes|endnotes)\.xml", part):
                tree = parsed(part)
                for run in list(tree.iter(f"{_WORD}r")):
                    if vanishes(run) or any(each in hiding for each in _own_styles(run)):
                        run.clear()
                visible.writestr(part, etree.tostring(tree))
            else:
                visible.writestr(part, b"" if "/media/" in part else archive.read(part))
    return copy


def _own_styles(run: Any) -> list[str]:
    paragraph = run.getparent()
    named = run.find(f"{_WORD}rPr/{_WORD}rStyle"), paragraph.find(f"{_WORD}pPr/{_WORD}pStyle")
    return [each.get(f"{_WORD}val") for each in named if each is not None]
