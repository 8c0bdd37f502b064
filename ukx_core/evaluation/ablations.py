"""The papers' ablation tables: what each row changes, and the figures published for it."""

from dataclasses import dataclass, replace

from ukx_core.engine.settings import Settings
from ukx_core.evaluation.published import PUBLISHED, Published, agrank, liang
from ukx_core.rankers.interface.parameters import Values


@dataclass(frozen=True)
class Variant:
    label: str
    change: Values
    published: dict[str, Published]


@dataclass(frozen=True)
class Ablation:
    title: str
    ranker: str
    rows: tuple[Variant, ...]


_LIANG_FULL = (28.62, 35.52, 36.29, 32.49, 40.04, 41.05, 12.26, 19.22, 21.42)

ABLATIONS = (
    Ablation("Liang Table 2: global and local", "joint", (
        Variant("full model", {}, liang(2, *_LIANG_FULL)),
        Variant("without the global part", {"use_global": False},
            liang(2, 26.22, 33.85, 34.61, 30.75, 38.49, 40.52, 12.00, 18.93, 21.29)),
        Variant("without the local part", {"use_local": False},
            liang(2, 17.45, 18.64, 19.03, 22.51, 27.58, 30.36, 8.81, 10.70, 11.45)),
    )),
    Ablation("Liang Table 3: relevance measures", "joint", (
        Variant("Manhattan", {"relevance": "manhattan"}, liang(3, *_LIANG_FULL)),
        Variant("Euclidean", {"relevance": "euclidean"},
            liang(3, 23.31, 28.04, 30.39, 28.50, 37.01, 29.25, 10.99, 16.37, 18.41)),
        Variant("cosine", {"relevance": "cosine"},
            liang(3, 15.01, 17.96, 19.44, 23.67, 30.26, 33.35, 9.70, 12.22, 13.29)),
    )),
    Ablation("AGRank Table 3: graph parts", "agrank", (
        Variant("full model", {}, PUBLISHED["agrank"]),
        Variant("without stemming", {"stemming": False}, agrank(
            3, 35.32, 40.98, 40.57, 22.84, 32.59, 36.62, 14.79, 19.95, 21.34, 13.76, 16.65, 16.37)),
        Variant("without the document node", {"document_node": False}, agrank(
            3, 33.86, 40.31, 41.08, 23.78, 33.32, 36.85, 15.38, 22.10, 23.38, 19.13, 22.33, 21.66)),
        Variant("without sentence nodes", {"sentence_nodes": False}, agrank(
            3, 34.15, 40.21, 40.78, 23.67, 33.03, 36.83)),
        Variant("without the position boost", {"position_boost": False}, agrank(
            3, 34.13, 40.56, 40.98, 23.96, 33.10, 36.91, 13.74, 17.22, 18.48, 18.37, 20.14, 19.81)),
    )),
)  # fmt: skip


def full_model(settings: Settings) -> Settings:
    """Reset every parameter that one of this ranker's ablation tables switches."""
    rows = (row for table in ABLATIONS if table.ranker == settings.ranker for row in table.rows)
    switched = {name for row in rows for name in row.change}
    return replace(settings, chosen={n: v for n, v in settings.chosen.items() if n not in switched})
