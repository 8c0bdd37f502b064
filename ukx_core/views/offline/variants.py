"""Store many variants of one piece of HTML compactly.

They differ mostly in their numbers, and in the order of their rows.
"""

import re

from ukx_core.saved_format import Json

_NUMBER = re.compile(r"(\d+(?:\.\d+)?)")
_START_OF_A_ROW = re.compile(r'(?=<tr |<g transform|<p class="worked)')


class Variants:
    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        self._variants: list[list[int]] = []
        self._shapes: dict[tuple[str, ...], tuple[int, list[list[str]]]] = {}

    def add(self, html: str) -> int:
        """Return its place among the `variants` of `packed`."""
        if html not in self._places:
            self._places[html] = len(self._variants)
            self._variants.append(list(map(self._add_row, _START_OF_A_ROW.split(html))))
        return self._places[html]

    def _add_row(self, html: str) -> int:
        pieces = _NUMBER.split(html)
        shape, uses = self._shapes.setdefault(tuple(pieces[::2]), (len(self._shapes), []))
        uses.append(pieces[1::2])
        return shape

    def packed(self) -> Json:
        """A variant lists the shapes of its rows. A shape has fixed `texts`, and for each gap
        between them a column with the number of each use, in the order of the variants.
        """
        shapes = []
        for between, (_, uses) in self._shapes.items():
            texts, columns = [[between[0]]], []
            for column, following in zip(zip(*uses, strict=True), between[1:], strict=True):
                if len(set(column)) == 1:
                    texts[-1] += [column[0], following]
                else:
                    columns.append(" ".join(column))
                    texts.append([following])
            shapes.append({"texts": list(map("".join, texts)), "columns": columns})
        return {"shapes": shapes, "variants": self._variants}
