"""What the form on the Batch page says."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import AfterValidator, PositiveInt

from ukx_core.evaluation.datasets import BENCHMARKS, EMBEDDED
from ukx_core.evaluation.scoring import PROTOCOLS
from ukx_core.rankers.registry import DEFAULT_RANKER, all_rankers

OWN_FILES = "your own files"


def _known_rankers(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in names if name in all_rankers())


@dataclass(frozen=True)
class BatchForm:
    data: str = EMBEDDED
    """A benchmark's name, or `OWN_FILES`."""
    split: str = "test"
    limit: PositiveInt | None = None
    rankers: Annotated[tuple[str, ...], AfterValidator(_known_rankers)] = (
        DEFAULT_RANKER,
        "agrank",
        "joint",
    )
    protocol: str = "standard"
    semantic: bool = False

    def __post_init__(self) -> None:
        # The form is read back from the browser, and any other name would be opened as a path.
        if self.split not in splits_of(self.data) or self.protocol not in PROTOCOLS:
            raise ValueError(f"Batch has no {self.data}/{self.split} under {self.protocol}.")

    def with_data(self, data: str) -> Self:
        return replace(
            self, data=data, split=self.split if self.split in splits_of(data) else "test"
        )


def splits_of(data: str) -> list[str]:
    if data in BENCHMARKS:
        return list(BENCHMARKS[data].splits)
    return ["test"] if data == OWN_FILES else []
