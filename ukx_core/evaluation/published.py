"""F1@5, F1@10 and F1@15 as their authors printed them. None of these figures is ours."""

from dataclasses import dataclass
from math import isnan, nan

from ukx_core.engine.settings import Settings

Triple = tuple[float, float, float]

LIANG_DATA = ("duc2001", "inspec", "semeval2010-abridged")
AGRANK_DATA = ("inspec", "semeval2017", "semeval2010", "nguyen2007")
TEST_DOCUMENTS = {
    "inspec": 500, "semeval2017": 493, "duc2001": 308, "semeval2010": 100,
    "semeval2010-abridged": 100, "nguyen2007": 209,
}  # fmt: skip
"""The whole test splits, on which the published figures stand."""


@dataclass(frozen=True)
class Published:
    f1: Triple
    """A figure that could not be checked against its source is NaN."""
    protocol: str
    source: str

    @property
    def known(self) -> list[float | None]:
        return [None if isnan(each) else each for each in self.f1]


def _row(datasets: tuple[str, ...], protocol: str, source: str, *f1: float) -> dict[str, Published]:
    return {
        name: Published((f1[3 * i], f1[3 * i + 1], f1[3 * i + 2]), protocol, source)
        for i, name in enumerate(datasets)
    }


def liang(table: int, *f1: float) -> dict[str, Published]:
    return _row(LIANG_DATA, "repeats", f"Liang et al. 2021, Table {table}", *f1)


def agrank(table: int, *f1: float) -> dict[str, Published]:
    datasets = AGRANK_DATA[: len(f1) // 3]
    return _row(datasets, "mean-pr", f"Ding and Luo 2022, Table {table}", *f1)


def _baseline(
    collected: tuple[float, ...], duc2001: tuple[float, ...] = (), protocol: str = "not stated"
) -> dict[str, Published]:
    """The two papers collect these from other papers, and do not say how each was scored.

    Where `protocol` is given, it is that of the system's own released code.
    """
    news = _row(LIANG_DATA[: len(duc2001) // 3], protocol, "Liang et al. 2021, Table 1", *duc2001)
    return _row(AGRANK_DATA, protocol, "Ding and Luo 2022, Table 2", *collected) | news


# Those of embedrank, sifrank and keygames come from doc2vec, ELMo and fastText.
PUBLISHED = {
    "joint": liang(1, 28.62, 35.52, 36.29, 32.61, 40.17, 41.09, 13.02, 19.35, 21.72),
    "agrank": agrank(
        2, 34.59, 40.70, 41.15, 24.13, 33.46, 37.21, 15.37, 21.22, 23.72, 18.76, 22.16, 21.74
    ),
    "tfidf": _baseline(
        (11.28, 13.88, 13.83, 12.70, 16.26, 16.73, 2.81, 3.48, 3.91, 8.66, 11.03, 12.42),
        (9.21, 10.63, 11.06),
    ),
    "textrank": _baseline(
        (27.04, 25.08, 36.65, 16.43, 25.83, 30.50, 3.80, 5.38, 7.65, 1.07, 2.35, 2.95),
        (11.80, 18.28, 20.22),
    ),
    "singlerank": _baseline(
        (27.79, 34.46, 36.05, 18.23, 27.73, 31.73, 5.90, 9.02, 10.58, 1.86, 3.55, 4.56),
        (20.43, 25.59, 25.70),
    ),
    "topicrank": _baseline(
        (25.38, 28.46, 29.49, 17.10, 22.62, 24.87, 12.12, 12.90, 13.54, 11.23, 13.36, 13.18),
        (21.56, 23.12, 20.87),
    ),
    "positionrank": _baseline(
        (28.12, 32.87, 33.32, 18.23, 26.30, 30.55, 9.84, 13.34, 14.33, 6.35, 9.89, 10.25),
        (23.35, 28.57, 28.60),
    ),
    "multipartiterank": _baseline(
        (25.96, 29.57, 30.85, 17.39, 23.73, 26.87, 12.13, 13.79, 14.92, 13.49, 15.63, 16.50),
        (23.20, 25.00, 25.24),
    ),
    "embedrank": _baseline(
        (31.51, 37.94, 37.96, 20.21, 29.59, 33.94, 3.02, 5.08, 7.23, 4.47, 6.39, 7.18),
        (24.02, 28.12, 28.82),
    ),
    "attentionrank": _baseline(
        (31.55, 39.16, 40.65, 24.45, 35.24, 39.06, 12.72, 17.21, 19.15, 17.22, 20.63, 22.01),
    ),
    "yake": _baseline(
        (18.08, 19.62, 20.11, 11.84, 18.14, 20.55, 11.76, 14.40, 15.19, 15.63, 17.46, 17.63),
        (12.27, 14.37, 14.76),
    ),
    "sifrank": _baseline(
        (29.11, 38.80, 39.59, 22.59, 32.85, 38.10, 8.32, 8.69, 8.78, 9.40, 9.55, 8.88),
        (24.27, 27.43, 27.86), "micro",
    ),
    "keygames": _baseline(
        (32.12, 40.48, 40.94, 16.04, 24.86, 29.48, 11.93, 14.35, 14.62, 15.02, 15.68, 14.30),
        (24.42, 28.28, 29.77), "micro",
    ),
    "mderank": _baseline(
        (26.17, 33.81, 36.17, 22.81, 32.51, 37.18, 12.95, 17.07, 20.09, 14.47, 17.45, 17.44),
        protocol="micro",
    ),
    "promptrank": {
        data: Published((nan, f1, nan), "micro", "Kong et al. 2023")
        for data, f1 in zip(
            (*AGRANK_DATA, "duc2001"), (37.88, 37.76, 20.66, 20.13, 31.59), strict=True
        )
    },
}  # fmt: skip
SIFRANK_PLUS = _row(
    LIANG_DATA[:2], "micro", "Liang et al. 2021, Table 1, SIFRank+",
    30.88, 33.37, 32.24, 28.49, 36.77, 38.82,
)  # fmt: skip
_WITH_SWITCH = {("sifrank", "plus"): SIFRANK_PLUS}


def published(settings: Settings, dataset: str, split: str | None) -> Published | None:
    ranker = settings.ranker
    switched = (
        own for (name, switch), own in _WITH_SWITCH.items()
        if name == ranker and settings.chosen.get(switch)
    )  # fmt: skip
    return next(switched, PUBLISHED.get(ranker, {})).get(dataset) if split == "test" else None
