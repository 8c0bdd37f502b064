"""Why a phrase ranks where it does, as a plain value."""

import html
from dataclasses import dataclass


@dataclass(frozen=True)
class Explanation:
    """A phrase's rank and the parts of its score. `Ranking.explain` returns it."""

    phrase: str
    """As the ranking words it, or as it was asked for if it is no candidate."""
    rank: int | None
    """Ranks count from 1. A phrase that is missing has neither a rank nor a score."""
    score: float | None
    parts: dict[str, float]
    combine: str
    """How the parts give the score: "sum" or "product"."""
    reason: str
    """A sentence on its rank, or on why it is missing."""

    def __str__(self) -> str:
        sign = "+" if self.combine == "sum" else "×"
        lines = [f"{self.phrase}: {self.reason}"]
        for place, (name, value) in enumerate(self.parts.items()):
            lines.append(f"{sign if place else ' '} {value:>10.5g}  {name}")
        return "\n".join(lines + ([] if self.score is None else [f"= {self.score:>10.5g}"]))

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"
