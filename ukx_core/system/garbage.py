"""Keep Python's collector of cycles from running all the time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

RARELY = 100_000
"""The collector runs after this many new objects. Python's own default is 2,000 at most."""


@contextmanager
def collected_rarely() -> Iterator[None]:
    """Objects that last a while set off full collections, which visit all the libraries' too."""
    before = gc.get_threshold()
    if before[0] in (0, RARELY):  # It is switched off, or another thread will restore it.
        yield
        return
    gc.set_threshold(RARELY)
    try:
        yield
    finally:
        gc.set_threshold(*before)
