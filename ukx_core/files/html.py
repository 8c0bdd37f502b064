"""The visible text of HTML. Each block becomes a paragraph."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

UNSEEN = frozenset(
    "title script style noscript template svg nav iframe textarea select button dialog".split()
)
BLOCKS = frozenset(
    """address article aside blockquote caption dd details div dl dt figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr li main ol p section summary table td th tr ul""".split()
)
_HIDING = r"display\s*:\s*none|visibility\s*:\s*hidden"
_HIDING_CLASSES = {"hidden", "d-none", "sr-only", "visually-hidden", "screen-reader-text"}
_AROUND_ROLES = {"banner", "complementary", "contentinfo", "dialog", "alertdialog", "navigation"}
_AROUND_NAMES = re.compile(
    r"(?<![a-z])(cookies?|consent|gdpr|menu|nav|navbar|navigation|navbox|breadcrumbs?|sidebar"
    r"|footer|newsletter|advert\w*|share|social|related|comments|editsection|skip)(?![a-z])"
)
_CITATION = re.compile(r"\[?\d[\d\s,–-]*\]?")
_CITED_WORD = re.compile(r"(?:[^\W\d_]{3}|[^\W\d_][.,;:)\]”]+|\d[.,])$")
_MENU_LINKS, _MENU_SHARE = 3, 0.85


@dataclass
class _Element:
    """It made the pieces from `start` to `end`. The counts run from the start of the page."""

    tag: str
    attributes: Mapping[str, str]
    start: int
    counts: tuple[int, ...]
    is_in_article: bool
    end: int = 0


class _Reader:
    """Hears lxml's events. It builds no tree, because unclosed tags nest thousands deep."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.elements: list[_Element] = []
        self.styles: list[str] = []
        self.letters = self._linked_letters = self._links = self._landmarks = 0
        self._open: list[_Element] = []
        self._depth = dict.fromkeys(("a", "pre", "unseen"), 0)

    def _counts(self) -> tuple[int, ...]:
        return self.letters, self._linked_letters, self._links, self._landmarks

    def _nest(self, tag: str, step: int) -> None:
        if (kind := "unseen" if tag in UNSEEN else tag) in self._depth:
            self._depth[kind] += step

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        in_article = tag in ("article", "main") or (
            self._open[-1:] and self._open[-1].is_in_article
        )
        counts = self._counts()
        self._open.append(
            _Element(tag, dict(attributes), len(self.pieces), counts, bool(in_article))
        )
        self._nest(tag, 1)
        self._links += tag == "a"
        self._landmarks += tag in ("main", "h1")
        self.pieces.append("\n" if tag == "br" else "\n\n" * (tag in BLOCKS or tag == "pre"))

    def data(self, text: str) -> None:
        if self._open and self._open[-1].tag == "style":
            self.styles.append(text)
        if not self._depth["unseen"]:
            self.pieces.append(text if self._depth["pre"] else re.sub(r"[ \t\r\n]+", " ", text))
            self.letters += len(text.strip())
            self._linked_letters += len(text.strip()) * bool(self._depth["a"])

    def end(self, tag: str) -> None:
        element = self._open.pop()
        self._nest(element.tag, -1)
        element.counts = tuple(
            now - then for now, then in zip(self._counts(), element.counts, strict=True)
        )
        if element.tag == "pre" and not self._depth["pre"]:
            self._keep_lines(element)
        self.pieces.append("\n\n" * (element.tag in BLOCKS or element.tag == "pre"))
        element.end = len(self.pieces)
        self.elements.append(element)

    def _keep_lines(self, block: _Element) -> None:
        """Code gets a fence, so that it is not later taken for prose."""
        last = self.elements[-1] if self.elements else block
        fence = "```" * (last.tag == "code" and last.start > block.start)
        text = "".join(self.pieces[block.start :]).strip()
        self.pieces[block.start :] = [""] * (len(self.pieces) - block.start)
        self.pieces[block.start] = f"\n\n{fence}\n{text}\n{fence}"

    def close(self) -> None:
        while self._open:
            self.end("")


def html_text(html: str, *, is_web_page: bool = False) -> str:
    """Of a web page, what surrounds its content is left out too: menus, banners and footers."""
    reader = _Reader()
    parser = etree.HTMLParser(target=reader, huge_tree=True)
    parser.feed(html or " ")
    parser.close()
    hiding = _HIDING_CLASSES | _hidden_by("".join(reader.styles))
    dropped = [
        each
        for each in reader.elements
        if _is_hidden(each, hiding) or _is_citation(each, reader.pieces)
    ]
    text = _joined(reader.pieces, dropped)
    if is_web_page:
        around = [each for each in reader.elements if _is_around(each, reader.letters)]
        return _joined(reader.pieces, dropped + around, _content(reader)) or text
    return text


def _hidden_by(css: str) -> set[str]:
    """The classes and ids that a plain rule hides. One inside @media is for another screen."""
    rules = re.finditer(
        r"([^{}]{1,300})\{([^{}]*)\}", re.sub(r"@[^{};]*\{(?:[^{}]*\{[^{}]*\})*", "", css)
    )
    selectors = (
        s.strip() for rule in rules if re.search(_HIDING, rule[2]) for s in rule[1].split(",")
    )
    return {each.lstrip(".") for each in selectors if re.fullmatch(r"[.#][\w-]+", each)}


def _is_hidden(element: _Element, hiding: set[str]) -> bool:
    attributes = element.attributes
    if element.tag in ("html", "body") or element.counts[3]:  # A script would show these.
        return False
    return bool(
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or re.search(_HIDING, attributes.get("style", "").lower())
        or not hiding.isdisjoint([*attributes.get("class", "").split(), f"#{attributes.get('id')}"])
    )


def _is_citation(element: _Element, pieces: list[str]) -> bool:
    """A raised number after a word, but not the power in m² or 10³."""
    if element.tag != "sup" or element.counts[0] > 30:
        return False
    raised = "".join(pieces[element.start : element.end]).strip()
    before = "".join(pieces[max(element.start - 8, 0) : element.start])[-8:]
    return bool(_CITATION.fullmatch(raised) and ("[" in raised or _CITED_WORD.search(before)))


def _is_around(element: _Element, page_letters: int) -> bool:
    letters, linked, links, landmarks = element.counts
    attributes, tag = element.attributes, element.tag
    if tag in ("html", "body", "main", "article") or (landmarks and tag != "header"):
        return False
    if attributes.get("role") in _AROUND_ROLES or tag in ("aside", "footer"):
        return True
    if tag == "header":
        return not (element.is_in_article or landmarks)
    if tag in ("ul", "div") and links >= _MENU_LINKS and linked > letters * _MENU_SHARE:
        return True
    # An id can be made from a heading's words, and a wrapper can be named after what it holds.
    is_heading = tag == "section" or re.fullmatch(r"h\d", tag)
    names = f"{attributes.get('class', '')} {'' if is_heading else attributes.get('id', '')}"
    found = _AROUND_NAMES.search(names.lower())
    is_banner = found and found[0].startswith(("cookie", "consent", "gdpr"))
    return bool(found) and letters < page_letters * (0.9 if is_banner else 0.5)


def _content(reader: _Reader) -> _Element | None:
    mains = [e for e in reader.elements if e.tag == "main" or e.attributes.get("role") == "main"]
    articles = [each for each in reader.elements if each.tag == "article"]
    if len(articles) == 1 and articles[0].counts[3] and not mains:
        return articles[0]
    return max(mains, key=lambda each: each.counts[0], default=None)


def _joined(pieces: list[str], dropped: list[_Element], only: _Element | None = None) -> str:
    position, end = (only.start, only.end) if only else (0, len(pieces))
    kept: list[str] = []
    for each in sorted(dropped, key=lambda each: each.start):
        if position <= each.start < end:
            kept += [*pieces[position : each.start], "\n\n" * (each.tag in BLOCKS)]
            position = each.end
    text = re.sub(" +", " ", "".join([*kept, *pieces[position:end]]))
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" ?\n ?", "\n", text)).strip()
