"""Whether the server is its owner's alone. That is settled once, before anything is read."""

import logging
import os
from functools import cache as once

from ukx_core.rankers import registry
from ukx_core.system import cache, downloads


@once
def is_shared() -> bool:
    """Whether people other than the machine's owner can open the app. `ukx app` says if not."""
    return os.environ.get("UKX_SHARED") != "0"


@once
def start() -> None:
    """For the whole process, so that no caller can forget to keep a visitor's text off the disk."""
    downloads.set_policy("never" if is_shared() else "ask")
    if is_shared():
        cache.keep_off_disk()
        registry.all_rankers()
        for problem in registry.problems():  # The pages show these only to an owner.
            logging.getLogger(__name__).warning(problem)
