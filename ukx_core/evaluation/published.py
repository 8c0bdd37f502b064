"""F1@5, F1@10 and F1@15 as their authors printed them. None of these figures is ours."""

from dataclasses import dataclass

Triple = tuple[float, float, float]

LIANG_DATA = ("duc2001", "inspec", "semeval2010-abridged")
AGRANK_DATA = ("inspec", "semeval2017", "semeval2010", "nguyen2007")


@dataclass(frozen=True)
class Published:
    f1: Triple
    protocol: str
    source: str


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


# fmt: off
PUBLISHED = {
    "joint": liang(1, 28.62, 35.52, 36.29, 32.61, 40.17, 41.09, 13.02, 19.35, 21.72),
    "agrank": agrank(2, 34.59, 40.70, 41.15, 24.13, 33.46, 37.21, 15.37, 21.22, 23.72, 18.76, 22.16, 21.74),  # noqa: E501
}
# fmt: on


def published(ranker: str, dataset: str, split: str | None) -> Published | None:
    return PUBLISHED.get(ranker, {}).get(dataset) if split == "test" else None
