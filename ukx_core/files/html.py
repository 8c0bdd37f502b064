"""The visible text of HTML. Each block becomes a paragraph."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from lxml import etree

from ukx_core.errors import InputError

MAX_OPEN_TAGS = 5000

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
_CONSENT_WORDS = {"cookie", "cookies", "consent", "gdpr"}
_AROUND_WORDS = _CONSENT_WORDS.union(
    """menu nav navbar navigation navbox breadcrumb breadcrumbs sidebar footer newsletter advert
    adverts advertisement advertising share social related comments editsection skip""".split()
)
# Beside one of those, these words say where or what a widget is. Any other word names a topic.
_LAYOUT_WORDS = frozenset(
    """area article articles banner bar block bottom box buttons col container content entry
    global header icons inner item items js left link links list main mobile modal mw notice page
    panel popup post posts primary right secondary section signup site stories text title top
    widget wrap wrapper""".split()
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_CONTROLS = ("button", "input", "select", "textarea")
_PRONUNCIATION_TAGS = ("rt", "rp", "rtc")
_CITATION = re.compile(r"\[?\d[\d\s,–-]*\]?")
_CITED_WORD = re.compile(r"(?:[^\W\d_]{3}|[^\W\d_][.,;:)\]”]+|\d[.,])$")
_CHUNK_LENGTH = 2**16
_LONGEST_CITATION = 40
_MENU_LINKS, _MENU_SHARE = 3, 0.85
_MOST_LINKED_IN_PROSE = 0.4


class _Counts(NamedTuple):
    letters: int = 0
    linked_letters: int = 0
    links: int = 0
    landmarks: int = 0
    """The `main` and `h1` elements."""
    headings: int = 0
    controls: int = 0


@dataclass
class _Element:
    """An element made the pieces from `start` to `end`."""

    tag: str
    attributes: Mapping[str, str]
    start: int
    counts: _Counts
    """What the page held before it while it is open, and then what it holds itself."""
    is_in_article: bool = False
    is_pronunciation: bool = False
    end: int = 0


class _Reader:
    """Hears lxml's events. It builds no tree, because unclosed tags nest thousands deep."""

    def __init__(self, end_tags: int) -> None:
        self._end_tags = end_tags
        self.pieces: list[str] = []
        self.elements: list[_Element] = []
        self.styles: list[str] = []
        self.totals = dict.fromkeys(_Counts._fields, 0)
        self._open: list[_Element] = []
        self._depth = dict.fromkeys(("a", "pre", "unseen"), 0)

    def _nest(self, tag: str, step: int) -> None:
        if (kind := "unseen" if tag in UNSEEN else tag) in self._depth:
            self._depth[kind] += step

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        # lxml searches all the open elements for each end tag that closes none of them.
        if min(len(self._open), self._end_tags) > MAX_OPEN_TAGS:
            raise InputError(f"A page has more than the limit of {MAX_OPEN_TAGS:,} unclosed tags.")
        element = _Element(tag, dict(attributes), len(self.pieces), _Counts(**self.totals))
        parent = self._open[-1] if self._open else element
        element.is_in_article = parent.is_in_article or tag == "article" or _is_main(element)
        # An <rt> needs no end tag, and lxml then puts the next <rb> inside it.
        element.is_pronunciation = tag in _PRONUNCIATION_TAGS or (
            parent.is_pronunciation and tag not in ("rb", "ruby")
        )
        self._open.append(element)
        self._nest(tag, 1)
        self.totals["links"] += tag == "a"
        self.totals["landmarks"] += tag in ("main", "h1")
        self.totals["headings"] += tag in _HEADINGS
        self.totals["controls"] += tag in _CONTROLS
        self.pieces.append("\n" if tag == "br" else _break_at(tag))

    def data(self, text: str) -> None:
        if self._open and self._open[-1].tag == "style":
            self.styles.append(text)
        if self._depth["unseen"] or (self._open and self._open[-1].is_pronunciation):
            return
        self.pieces.append(text if self._depth["pre"] else re.sub(r"[ \t\r\n]+", " ", text))
        self.totals["letters"] += len(text.strip())
        if self._depth["a"]:
            self.totals["linked_letters"] += len(text.strip())

    def end(self, tag: str) -> None:
        element = self._open.pop()
        self._nest(element.tag, -1)
        since_start = zip(self.totals.values(), element.counts, strict=True)
        element.counts = _Counts(*(now - then for now, then in since_start))
        if element.tag == "pre" and not self._depth["pre"]:
            self._keep_lines(element)
        self.pieces.append(_break_at(element.tag))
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


def _break_at(tag: str) -> str:
    return "\n\n" if tag in BLOCKS or tag == "pre" else ""


def _is_main(element: _Element) -> bool:
    return element.tag == "main" or element.attributes.get("role") == "main"


def declared_charset(data: bytes) -> str | None:
    """Return the encoding that a page names where a browser looks for it."""
    found = re.search(rb"""<meta\s[^>]*charset=["']?([\w-]+)""", data[:1024], re.IGNORECASE)
    return found[1].decode() if found else None


def html_text(html: str, *, is_web_page: bool = False) -> str:
    """Of a web page, what surrounds its content is left out too: menus, banners and footers."""
    reader = _Reader(end_tags=html.count("</"))
    parser = etree.HTMLParser(target=reader, huge_tree=True)
    for start in range(0, len(html) + 1, _CHUNK_LENGTH):  # lxml stops only between two chunks.
        parser.feed(html[start : start + _CHUNK_LENGTH] or " ")
    parser.close()
    hiding = _HIDING_CLASSES | _hidden_by("".join(reader.styles))
    dropped = [
        each
        for each in reader.elements
        if _is_hidden(each, hiding) or _is_citation(each, reader.pieces)
    ]
    text = _joined(reader.pieces, dropped)
    if is_web_page:
        letters = reader.totals["letters"]
        around = [each for each in reader.elements if _is_around(each, letters)]
        return _joined(reader.pieces, dropped + around, _content(reader)) or text
    return text


def _hidden_by(css: str) -> set[str]:
    """Find the classes and ids that a plain rule hides. One in @media is for another screen."""
    selectors: list[str] = []
    depth, prelude = 0, ""
    parts = re.split(r"([{}])", re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->", "", css))
    for before, brace in zip(parts[::2], parts[1::2], strict=False):
        if brace == "{" and depth == 0:
            prelude = before.rpartition(";")[2]  # An @import or @charset may come first.
        elif brace == "}" and depth == 1 and re.search(_HIDING, before):
            selectors += map(str.strip, prelude.split(","))
        depth = depth + 1 if brace == "{" else max(depth - 1, 0)
    return {each.lstrip(".") for each in selectors if re.fullmatch(r"[.#][\w-]+", each)}


def _is_hidden(element: _Element, hiding: set[str]) -> bool:
    attributes = element.attributes
    if element.tag in ("html", "body") or element.counts.landmarks:  # A script would show these.
        return False
    return bool(
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or re.search(_HIDING, attributes.get("style", "").lower())
        or not hiding.isdisjoint([*attributes.get("class", "").split(), f"#{attributes.get('id')}"])
    )


def _is_citation(element: _Element, pieces: list[str]) -> bool:
    """A raised number after a word, but not the power in m² or 10³."""
    if element.tag != "sup" or element.end - element.start > _LONGEST_CITATION:
        return False
    if element.counts.letters > _LONGEST_CITATION:
        return False
    raised = "".join(pieces[element.start : element.end]).strip()
    before = "".join(pieces[max(element.start - 8, 0) : element.start])[-8:]
    return bool(_CITATION.fullmatch(raised) and ("[" in raised or _CITED_WORD.search(before)))


def _is_around(element: _Element, page_letters: int) -> bool:
    """Tell whether an element surrounds the page's content, as a menu or a banner does."""
    counts, tag = element.counts, element.tag
    if tag in ("html", "body", "main", "article") or (counts.landmarks and tag != "header"):
        return False
    if element.attributes.get("role") in _AROUND_ROLES or tag in ("aside", "footer"):
        return True
    if tag == "header":
        return not (element.is_in_article or counts.landmarks)
    is_all_links = counts.linked_letters > counts.letters * _MENU_SHARE
    if tag in ("ul", "div") and counts.links >= _MENU_LINKS and is_all_links:
        return True
    names = element.attributes.get("class", "").split()
    if tag != "section" and tag not in _HEADINGS:  # Their ids are made from a heading's words.
        names.append(element.attributes.get("id", ""))
    return any(_is_named_as_around(element, name, page_letters) for name in names)


def _is_named_as_around(element: _Element, name: str, page_letters: int) -> bool:
    """Tell "related-posts" from "related-work", by the name's words and by what it holds."""
    words, counts = set(re.findall("[a-z]+", name.lower())), element.counts
    if words.isdisjoint(_AROUND_WORDS):
        return False
    is_about_consent = not words.isdisjoint(_CONSENT_WORDS)
    # A wrapper of most of the page can be named after what it holds, as in "has-sidebar".
    if counts.letters >= page_letters * (0.9 if is_about_consent else 0.5):
        return False
    if counts.controls or counts.linked_letters > counts.letters * _MOST_LINKED_IN_PROSE:
        return True
    if words - _AROUND_WORDS - _LAYOUT_WORDS:
        return is_about_consent and not (element.is_in_article or counts.headings)
    is_section = element.is_in_article and counts.headings > 0
    return not is_section or "comments" in words


def _content(reader: _Reader) -> _Element | None:
    mains = [each for each in reader.elements if _is_main(each)]
    articles = [each for each in reader.elements if each.tag == "article"]
    if len(articles) == 1 and articles[0].counts.landmarks and not mains:
        return articles[0]
    return max(mains, key=lambda each: each.counts.letters, default=None)


def _joined(pieces: list[str], dropped: list[_Element], only: _Element | None = None) -> str:
    position, end = (only.start, only.end) if only else (0, len(pieces))
    kept: list[str] = []
    for each in sorted(dropped, key=lambda each: each.start):
        if position <= each.start < end:
            kept += [*pieces[position : each.start], "\n\n" * (each.tag in BLOCKS)]
            position = each.end
    text = re.sub(" +", " ", "".join([*kept, *pieces[position:end]]))
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" ?\n ?", "\n", text)).strip()
