"""Results that take long to make. They stay on the server, so they outlast a reload."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from ukx_core.evaluation.jobs import Job
from ukx_core.ui.hosting.memory import Account

Value = TypeVar("Value")
Inputs = Mapping[str, object]
"""All that a result depends on, each under a name for the visitor, such as "the settings"."""


@dataclass(frozen=True)
class Result(Generic[Value]):
    value: Value
    inputs: Inputs

    def changed_inputs(self, present: Inputs) -> list[str]:
        """Name the inputs that differ now. If there are any, the result is out of date."""
        return [name for name, value in present.items() if self.inputs.get(name) != value]


class PageWork:
    """What a page keeps on the server for one visitor. It runs one job at a time."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.job: Job | None = None

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job.running

    def start(self, work: Callable[[], None]) -> None:
        if not self.busy:
            self.job = Job(work)
            self.job.wait(0.3)  # Quick work is then done before the page redraws.


class Downloading(PageWork):
    """The model or dataset that the owner has asked for."""

    name = ""


class Asking(PageWork):
    """The question that the visitor has sent to a language model."""

    name = ""
