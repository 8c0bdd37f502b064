"""Why one document of many has no result. Programs test the code, and people read the message."""

from dataclasses import dataclass
from enum import Enum, auto


class FailureCode(Enum):
    BAD_INPUT = auto()
    """The document could not be read, or lacks what the task needs."""
    CRASH = auto()
    """The ranker raised an exception or broke the interface, which is no fault of the document."""
    NO_REPLY = auto()
    """A language model gave no usable reply."""
    NOT_PREDICTED = auto()
    """Another tool's predictions leave the document out."""
    UNKNOWN = auto()
    """It was read from a saved run, which keeps only the message."""


RANKERS_FAULTS = (FailureCode.CRASH, FailureCode.NO_REPLY)


@dataclass(frozen=True)
class Failure:
    code: FailureCode
    message: str

    def __str__(self) -> str:
        return self.message
