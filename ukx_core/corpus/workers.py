"""Run a job on this machine's other cores, in processes that last only as long as the job.

They are loky's, because Python's own would run the user's script again in each of them.
"""

import itertools
import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

from ukx_core.system import access

Part = TypeVar("Part")
Output = TypeVar("Output")

_MOST_WORKERS = 8  # Each holds a tagger and its libraries, about 0.6 GB.
_PARTS_A_WORKER = 3
_IDLE_SECONDS = 600  # This also ends the workers of a job that was killed.
_ENVIRONMENT = {
    "CUDA_VISIBLE_DEVICES": "-1",
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "MKL", "OPENBLAS")},
}

_job: Callable[[Any], Any]


def count() -> int:
    """Say how many workers to start. One core is left to the process that feeds the GPU."""
    import loky

    return int(min(loky.cpu_count() - 1, _MOST_WORKERS))


def in_order(job: Callable[[Part], Output], parts: Iterable[Part]) -> Generator[Output, None, None]:
    """Yield the job's result for each part. Raise `BrokenExecutor` if a worker is lost."""
    import loky

    pool = loky.ProcessPoolExecutor(
        count(),
        timeout=_IDLE_SECONDS,
        initializer=_start,
        initargs=(job, access.current()),
        env=_ENVIRONMENT,
    )
    try:
        futures = (pool.submit(_work_on, part) for part in parts)
        under_way = deque(itertools.islice(futures, _PARTS_A_WORKER * count()))
        while under_way:
            under_way.extend(itertools.islice(futures, 1))
            yield under_way.popleft().result()
    except BrokenExecutor:
        logging.getLogger(__name__).warning("A worker was lost, so one process does the rest.")
        raise
    finally:
        pool.shutdown(kill_workers=True)


def _start(job: Callable[[Any], Any], allowed: access.Access) -> None:
    """Each worker gets the job once, because it can hold the counts of a large collection."""
    global _job
    _job = job
    access.look_up_with(lambda: allowed)


def _work_on(part: Any) -> Any:
    return _job(part)
