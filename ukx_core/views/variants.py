"""Store many variants of one piece of HTML compactly. They differ mostly in their numbers."""

import re

from ukx_core.saved_format import Json

_NUMBER = re.compile(r"(\d+(?:\.\d+)?)")


class Variants:
    def __init__(self) -> None:
        self._places: dict[str, tuple[int, int]] = {}
        self._shapes: dict[tuple[str, ...], tuple[int, list[list[str]]]] = {}

    def add(self, html: str) -> tuple[int, int]:
        """Return where it is in `packed`: its shape, and its row of numbers there."""
        if html not in self._places:
            pieces = _NUMBER.split(html)
            shape, rows = self._shapes.setdefault(tuple(pieces[::2]), (len(self._shapes), []))
            self._places[html] = shape, len(rows)
            rows.append(pieces[1::2])
        return self._places[html]

    def packed(self) -> list[Json]:
        """Give each shape its fixed `texts`, and for each gap between them a column of numbers."""
        shapes = []
        for between, (_, rows) in self._shapes.items():
            texts, columns = [[between[0]]], []
            for column, following in zip(zip(*rows, strict=True), between[1:], strict=True):
                if len(set(column)) == 1:
                    texts[-1] += [column[0], following]
                else:
                    columns.append(" ".join(column))
                    texts.append([following])
            shapes.append({"texts": list(map("".join, texts)), "columns": columns})
        return shapes
