"""The visible text of a DOCX file, by way of HTML."""

import io
import re
import zipfile
from typing import Any

from lxml import etree

from ukx_core.errors import InputError
from ukx_core.files.html import html_text

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT_PART = re.compile(r"word/(document\d?|footnotes|endnotes)\.xml")
# mammoth drops these elements together with the text in them.
_WRAPPERS = ("fldSimple", "ruby", "rubyBase", "dir", "bdo")
_UNSEEN = ("rt", "rubyPr", "fldChar", "instrText")
# Word also saves a Phonetic Guide as an equation field: EQ \* jc2 \o\ad(\s\up 9(guide),word)
_GUIDED_WORD = re.compile(r"\\o(?:\\a[cdlr])?\(\\s\\(?:up|do) ?\d+\([^()]*\)[,;]([^()]*)\)")


def docx_text(name: str, archive: zipfile.ZipFile) -> str:
    import mammoth

    try:
        converted = mammoth.convert_to_html(_as_shown(archive), convert_image=lambda image: [])
    except Exception as error:
        raise InputError(f"{name} is damaged, or is no DOCX file ({error}).") from error
    return html_text(converted.value)


def _as_shown(archive: zipfile.ZipFile) -> io.BytesIO:
    """Copy the file so that mammoth finds all the text that Word shows, and no other."""

    def parsed(part: str) -> Any:
        return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))

    parts, copy = archive.namelist(), io.BytesIO()
    styles = parsed("word/styles.xml") if "word/styles.xml" in parts else ()
    hiding = {style.get(f"{_W}styleId") for style in styles if _vanishes(style)}
    with zipfile.ZipFile(copy, "w") as shown:
        for part in parts:
            if _TEXT_PART.fullmatch(part):
                tree = parsed(part)
                _show_field_results(tree)
                _empty_hidden_runs(tree, hiding)
                _unwrap(tree)
                shown.writestr(part, etree.tostring(tree))
            else:
                shown.writestr(part, b"" if "/media/" in part else archive.read(part))
    return copy


def _vanishes(element: Any) -> bool:
    switch = element.find(f"{_W}rPr/{_W}vanish")
    return switch is not None and switch.get(f"{_W}val") not in ("0", "false", "off")


def _empty_hidden_runs(tree: Any, hiding: set[str]) -> None:
    def has_hiding_style(element: Any, path: str) -> bool:
        style = element.find(path)
        return style is not None and style.get(f"{_W}val") in hiding

    hidden = [
        run
        for run in tree.iter(f"{_W}r")
        if _vanishes(run) or has_hiding_style(run, f"{_W}rPr/{_W}rStyle")
    ]
    hidden += [
        paragraph
        for paragraph in tree.iter(f"{_W}p")
        if has_hiding_style(paragraph, f"{_W}pPr/{_W}pStyle")
    ]
    for element in hidden:
        element.clear()


def _show_field_results(tree: Any) -> None:
    """Keep a complex field's result, and not the results of fields inside its instruction."""
    instructions: list[list[str]] = []
    is_in_instruction: list[bool] = []
    for element in list(tree.iter(f"{_W}fldChar", f"{_W}instrText", f"{_W}t")):
        mark = element.get(f"{_W}fldCharType")
        if mark == "begin":
            instructions.append([])
            is_in_instruction.append(True)
        elif mark and is_in_instruction:
            if is_in_instruction[-1]:
                guided = _GUIDED_WORD.search("".join(instructions.pop()))
                if guided and mark == "end":
                    etree.SubElement(element.getparent(), f"{_W}t").text = guided[1]
            is_in_instruction[-1] = False
            if mark == "end":
                is_in_instruction.pop()
        elif instructions:
            instructions[-1].append(element.text or "")
            element.text = ""


def _unwrap(tree: Any) -> None:
    etree.strip_elements(tree, *(_W + unseen for unseen in _UNSEEN))
    etree.strip_tags(tree, *(_W + wrapper for wrapper in _WRAPPERS))
    for element in tree.iter(f"{_W}cr", f"{_W}ptab"):  # Without them two words would be one.
        element.tag = f"{_W}br" if element.tag == f"{_W}cr" else f"{_W}tab"
