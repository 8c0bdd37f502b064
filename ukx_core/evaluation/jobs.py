"""Work that goes on in a thread, whatever happens to the page that started it."""

import logging
import threading
import time
from collections.abc import Callable

from ukx_core.errors import UkxError
from ukx_core.system import access, progress


class _Cancelled(BaseException):
    """It is no Exception, so that no handler for a failed document catches it."""


class Job:
    def __init__(self, work: Callable[[], object]) -> None:
        self.error: str | None = None
        self.cancelled = False
        self.step = "Starting"
        self.fraction = 0.0
        self._step_began = (time.monotonic(), 0.0)
        self._thread = threading.Thread(target=access.carried(self._run), args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def seconds_left(self) -> float | None:
        """Estimate the time left in the present step, from its pace so far."""
        began, fraction = self._step_began
        gained = self.fraction - fraction
        return (time.monotonic() - began) * (1 - self.fraction) / gained if gained > 0 else None

    def cancel(self) -> None:
        self.cancelled = True

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _listen(self, step: progress.Progress) -> None:
        if self.cancelled:
            raise _Cancelled
        if step.name != self.step or step.fraction < self.fraction:
            self._step_began = (time.monotonic(), step.fraction)
        self.step, self.fraction = step.name, step.fraction

    def _run(self, work: Callable[[], object]) -> None:
        try:
            with progress.listening(self._listen):
                work()
        except _Cancelled:
            pass
        except UkxError as error:
            self.error = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = f"{type(error).__name__}: {error}"
