"""Share the spaCy pipelines between threads, so that a long text keeps no short one waiting."""

import time
from contextlib import ExitStack
from functools import cache

from threadpoolctl import ThreadpoolController

from ukx_core.system.fair_lock import FairLock
from ukx_core.text import pipeline
from ukx_core.text.rule_types import Language

_TURN_SECONDS = 0.25

_in_use = FairLock()
_thread_pools = cache(ThreadpoolController)


class Turn:
    """One thread's sole use of a language's pipeline, `nlp`, as a context manager."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._held = ExitStack()

    def __enter__(self) -> "Turn":
        language = self._language
        with ExitStack() as held:
            held.enter_context(_in_use)
            # NumPy's idle threads would go on spinning, on the cores that the encoder needs next.
            held.enter_context(_thread_pools().limit(limits=1, user_api="blas"))
            self.nlp = pipeline.load(language.code, language.folder, not language.is_english)
            held.enter_context(self.nlp.memory_zone())
            self._held = held.pop_all()
        self._deadline = time.monotonic() + _TURN_SECONDS
        return self

    def __exit__(self, *error: object) -> None:
        self._held.close()

    def give_way(self) -> None:
        """Let a waiting thread go first, if this turn is over.

        spaCy then forgets the words that it has met, so no `Doc` from before may be read again.
        """
        if time.monotonic() >= self._deadline:
            self.__exit__()
            self.__enter__()
