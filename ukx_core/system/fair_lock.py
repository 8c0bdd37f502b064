"""A lock that serves threads in the order in which they asked."""

import threading
from collections import deque


class FairLock:
    """With `threading.Lock`, a thread in a loop can take the lock again before a waiter wakes."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: deque[int] = deque()  # Thread ids. The first one holds the lock.

    def __enter__(self) -> None:
        thread = threading.get_ident()
        with self._changed:
            self._queue.append(thread)
            try:
                self._changed.wait_for(lambda: self._queue[0] == thread)
            except BaseException:  # Ctrl-C must not leave a place that blocks the queue.
                self._leave()
                raise

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._leave()

    def _leave(self) -> None:
        self._queue.remove(threading.get_ident())
        self._changed.notify_all()
