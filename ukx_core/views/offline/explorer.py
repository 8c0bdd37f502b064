"""The explorer: a text with its list, its heatmap and each phrase's parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ukx_core.corpus.extraction import extracted_from
from ukx_core.engine.ranked_text import RankedText
from ukx_core.explain.gold import GoldMatch
from ukx_core.explain.grid import Grid
from ukx_core.rankers.maths import Array
from ukx_core.saved_format import Json
from ukx_core.teaching.marks import ADDED, Marks, corrected
from ukx_core.views.heatmap import Shading, heatmap
from ukx_core.views.page import Trusted, paragraphs
from ukx_core.views.precomputed import Board, heat, standings
from ukx_core.views.ranking_table import gold_table, ranked_table
from ukx_core.views.why import part_scales, parts_table


@dataclass
class Explorer:
    start: RankedText
    top: int
    gold: GoldMatch
    notices: Sequence[str] = ()
    marks: Marks | None = None
    """These correct its list."""
    name: str = "explorer"
    _arrays: dict[tuple[float, ...], int] = field(default_factory=dict)
    _tables: dict[tuple[str, ...], str] = field(default_factory=dict)

    def parts(self, at: RankedText) -> dict[str, str]:
        return {
            "notices": paragraphs((*self.notices, *at.notices)),
            "ranking": self._table(at),
            "scores": gold_table({at.settings.ranker: (at, self.gold)}, self.top),
        }

    def frame(self, at: RankedText) -> Json:
        if (names := tuple(at.scores.parts)) not in self._tables:
            self._tables[names] = parts_table(at, 0)
        return standings(at) | {
            "heat": heat(at),
            "totals": self._stored(at.total),
            "parts": list(map(self._stored, at.scores.parts.values())),
            "scales": _rounded(np.array(part_scales(at)), 2),
            "table": list(self._tables).index(names),
        }

    def finish(self, settings: Grid) -> tuple[dict[str, Any], Json]:
        shading = Shading(self.gold.words)
        layout = Board(self.start, self.top, self.gold, heatmaps={"heatmap": shading}).layout()
        text = Trusted(heatmap(self.start, self.top, shading))
        stored = {"arrays": list(self._arrays), "tables": list(self._tables.values())}
        return {"about": self._about(settings), "heatmap": text}, layout | stored

    def _stored(self, values: Array) -> int:
        """Many frames share a part, such as one that no slider changes."""
        return self._arrays.setdefault(_rounded(values, 4), len(self._arrays))

    def _table(self, at: RankedText) -> str:
        top, correct = self.top, self.gold.correct
        if not self.marks:
            return ranked_table(at, top, correct=correct)
        listed = corrected(extracted_from("", at, top), at.document.text, self.marks)
        added = [phrase for phrase, mark in listed.marks.items() if mark == ADDED]
        kept = {each.text for each in listed.keyphrases}.difference(added)
        crossed = [index for index in at.order[:top] if at.candidates[index].text not in kept]
        table = ranked_table(at, top, correct=correct, hidden=crossed)
        return table + paragraphs([f"Added by hand: {'; '.join(added)}"] if added else [])

    def _about(self, settings: Grid) -> str:
        exported = self.start.settings
        said = [exported.spec.summary]
        if exported.chosen or exported.preset:
            said.append(f"Exported with {exported.describe()}.")
        if not settings.sliders:
            return " ".join([*said, "It has no slider to move here."])
        if any(len(settings.values[each]) < len(each.stops) for each in settings.sliders):
            said.append(
                "This page holds its rankings ready-made, so its sliders have fewer stops than the "
                "app's."
            )
        said.append("An orange mark shows where a phrase enters the list, a grey one a new order.")
        return " ".join(said)


def _rounded(values: Array, digits: int) -> tuple[float, ...]:
    return tuple(float(f"{value:.{digits}g}") for value in values.tolist())
