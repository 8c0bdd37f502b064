"""A static site with both papers' slides, steps, explorer and graph, for some texts."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ukx_core._version import __version__
from ukx_core.document import Gold
from ukx_core.engine.features import Features
from ukx_core.engine.ranked_text import RankedText
from ukx_core.errors import InputError
from ukx_core.explain.gold import match_gold
from ukx_core.explain.walkthrough import LONGEST_LIST, Walkthrough
from ukx_core.rankers.registry import FEATURED, find_ranker
from ukx_core.system import progress
from ukx_core.views import graph
from ukx_core.views.heatmap import heatmap_page
from ukx_core.views.offline import export
from ukx_core.views.offline.explorer import Explorer
from ukx_core.views.offline.lesson import LessonView
from ukx_core.views.offline.pages import explorer_bytes
from ukx_core.views.page import macros, template

PAPERS = [spec for spec in map(find_ranker, FEATURED) if spec.ranker.source_paper]
MOST_TEXTS, MOST_CHARACTERS = 25, 60_000
_LESSON_BYTES, _MOST_FRAMES, _LONGEST_TITLE = 300, 2_400, 70
# The first text is the one to present, so it gets more stops. The others share the rest.
_BYTES_OF_THE_FIRST, _BYTES_OF_THE_REST = 1_200_000, 6_000_000


@dataclass(frozen=True)
class SiteText:
    features: Features
    rankings: Sequence[RankedText]
    """One for each of `PAPERS`."""
    gold: Gold = ()
    stemmed: bool = False

    @property
    def title(self) -> str:
        """Its first words name it, because its id can hold the path of a private folder."""
        line = self.features.text.strip()[:200].partition("\n")[0]
        return line if len(line) <= _LONGEST_TITLE else f"{line[:_LONGEST_TITLE]}…"


def check_length(name: str, text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"A site takes texts of up to {MOST_CHARACTERS:,} characters, and {name} has "
            f"{len(text):,}."
        )


def files(texts: Sequence[SiteText], credit: str = "") -> Iterator[tuple[str, str]]:
    """Yield each file's path and content. All addresses are relative."""
    listed = []
    for number, text in enumerate(texts):
        words = re.findall("[a-z0-9]+", text.title.lower())[:4]
        folder = "-".join([str(number + 1), *words])[:40]
        size = _BYTES_OF_THE_REST // (len(texts) - 1) if number else _BYTES_OF_THE_FIRST
        with progress.portion(number, number + 1, len(texts), "Writing the site"):
            for result in text.rankings:
                name = f"{folder}/{result.settings.ranker}"
                yield f"{name}.html", _page(text, result, min(size, _BYTES_OF_THE_FIRST))
                if result.order:
                    yield f"{name}-graph.html", graph.GraphView(result).page(f"../{graph.LIBRARY}")
        links = {result.settings.ranker: _links(result) for result in text.rankings}
        listed.append({"title": text.title, "folder": folder, "links": links})
    yield "ukx.css", export.style()
    yield "ukx.js", export.script()
    yield graph.LIBRARY, graph.library()
    index = template("site_index.html").render(
        title="Two ways to find keyphrases",
        papers=PAPERS,
        texts=listed,
        lesson=macros("lesson.html"),
        credit=credit,
        version=__version__,
    )
    yield "index.html", index


def zipped(texts: Sequence[SiteText], credit: str = "") -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in files(texts, credit):
            opened.writestr(name, content.encode("utf-8", "replace"))
    return archive.getvalue()


def _links(result: RankedText) -> export.Links:
    name = result.settings.ranker
    if not result.order:
        return [(f"{name}.html", "Nothing to rank")]
    views = {"slide-1": "Slides", "steps": "Steps", "explorer": "Explorer"}
    own = [(f"{name}.html#{view}", label) for view, label in views.items()]
    return [*own, (f"{name}-graph.html", "Graph")]


def _page(text: SiteText, result: RankedText, size: int) -> str:
    if not result.order:
        return heatmap_page(result)
    gold = match_gold(result, text.gold, text.stemmed)
    walk = Walkthrough.of(text.features, result, LONGEST_LIST, gold=gold)
    lesson = LessonView(text.features, walk)
    frame = _LESSON_BYTES + explorer_bytes(result, walk.top)
    lesson.grid.grow(min(size // frame, _MOST_FRAMES))
    return export.export(
        text.features,
        result,
        lesson.grid,
        [lesson, Explorer(result, walk.top, gold)],
        title=f"{result.settings.spec.title}: {text.title}",
        gold=gold,
        top=walk.top,
        links=[*_links(result), ("../index.html", "All texts")],
        shares_files=True,
    )
