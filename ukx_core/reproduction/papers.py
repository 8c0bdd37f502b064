"""What each paper's tables and figures hold. The figures here are the authors', not ours."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ukx_core.evaluation.ablations import ABLATIONS, Ablation
from ukx_core.evaluation.case_studies import CASES, Case
from ukx_core.evaluation.published import AGRANK_DATA, LIANG_DATA, PUBLISHED, SIFRANK_PLUS, Triple
from ukx_core.rankers.interface.parameters import Values

SLOW = ("keygames", "attentionrank", "mderank")


@dataclass(frozen=True)
class Entry:
    """A row of a paper's table."""

    label: str
    ranker: str
    published: dict[str, Triple]
    """The paper has no figure for a dataset that is not here."""
    change: Values = field(default_factory=dict)


@dataclass(frozen=True)
class Curve:
    parameter: str
    values: Sequence[float]
    datasets: Sequence[str]


@dataclass(frozen=True)
class Paper:
    ranker: str
    title: str
    datasets: Sequence[str]
    protocol: str
    comparison: tuple[str, Sequence[Entry]]
    """This and the following fields hold the paper's own name for each table or figure."""
    ablations: dict[str, Ablation]
    curves: tuple[str, Sequence[Curve]]
    curve_cutoff: int
    cases: dict[str, Case]
    statistics: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    """Table 1 may give each dataset's documents, and their mean sentences and words."""


def _collected(label: str, ranker: str, datasets: Sequence[str]) -> Entry:
    """Liang et al. set the figures for SemEval2010's full papers beside their abridged ones."""
    known = PUBLISHED[ranker]
    figures = {data: known.get(data) or known[data.removesuffix("-abridged")] for data in datasets}
    return Entry(label, ranker, {data: each.f1 for data, each in figures.items()})


def _classic(datasets: Sequence[str]) -> list[Entry]:
    labels = (
        "TF-IDF", "YAKE", "TextRank", "SingleRank", "TopicRank", "PositionRank", "MultipartiteRank",
    )  # fmt: skip
    rows = [_collected(label, label.lower().replace("-", ""), datasets) for label in labels]
    return [*rows, _collected("EmbedRank d2v", "embedrank", datasets)]


_SENT2VEC = ((27.16, 31.85, 31.52), (29.88, 37.09, 38.40), (5.40, 8.91, 10.06))
_JOINT_IN_AGRANK = (
    (32.61, 40.17, 41.09), (19.17, 29.59, 35.68), (13.02, 19.35, 21.72), (11.52, 15.93, 17.71),
)  # fmt: skip
_ABSTRACTS, _FULL_PAPERS = AGRANK_DATA[:2], AGRANK_DATA[2:]

_LIANG = Paper(
    "joint", "Liang et al. 2021", LIANG_DATA, "repeats",
    comparison=("Table 1", [
        *_classic(LIANG_DATA),
        Entry("EmbedRank s2v", "embedrank", dict(zip(LIANG_DATA, _SENT2VEC, strict=True))),
        _collected("SIFRank", "sifrank", LIANG_DATA[:2]),
        Entry("SIFRank+", "sifrank", {n: f.f1 for n, f in SIFRANK_PLUS.items()}, {"plus": True}),
        _collected("KeyGames", "keygames", LIANG_DATA),
        _collected("Joint", "joint", LIANG_DATA),
    ]),
    ablations={"Table 2": ABLATIONS[0], "Table 3": ABLATIONS[1]},
    curves=("Figure 3", [Curve("beta", (0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3), LIANG_DATA)]),
    curve_cutoff=10,
    cases={"Figure 4": CASES["liang-4"]},
)  # fmt: skip
_AGRANK = Paper(
    "agrank", "Ding and Luo 2022 (AGRank)", AGRANK_DATA, "mean-pr",
    comparison=("Table 2", [
        *_classic(AGRANK_DATA),
        _collected("SIFRank", "sifrank", AGRANK_DATA),
        _collected("KeyGames", "keygames", AGRANK_DATA),
        Entry("Joint", "joint", dict(zip(AGRANK_DATA, _JOINT_IN_AGRANK, strict=True))),
        _collected("AttentionRank", "attentionrank", AGRANK_DATA),
        _collected("MDERank", "mderank", AGRANK_DATA),
        _collected("AGRank", "agrank", AGRANK_DATA),
    ]),
    ablations={"Table 3": ABLATIONS[2]},
    curves=("Figure 4", [
        Curve("k", range(10, 131, 10), _FULL_PAPERS),
        Curve("p_s", range(0, 91, 10), _ABSTRACTS),
        Curve("df_theta", (2, 5, 10, 15, 25, 35, 45, 60), AGRANK_DATA),
    ]),
    curve_cutoff=15,
    cases={
        "Figure 2": CASES["agrank-1-3"], "Figure 5": CASES["agrank-5"],
        "Figure 6": CASES["agrank-6"],
    },
    statistics={
        "inspec": (500, 6, 134), "semeval2017": (493, 7, 168), "semeval2010": (100, 362, 7845),
        "nguyen2007": (209, 235, 5088),
    },
)  # fmt: skip
PAPERS = {paper.ranker: paper for paper in (_LIANG, _AGRANK)}
