"""Streamlit's server, with the default models loading while the browser opens the first page."""

import gc
import threading
from contextlib import suppress

from streamlit.web import cli

from ukx_core import engine
from ukx_core.encoding.models import Models
from ukx_core.errors import UkxError


def _preload() -> None:
    with suppress(UkxError):  # The first page meets the same error, and shows it.
        engine.preload(Models.choose())


if __name__ == "__main__":
    gc.set_threshold(100_000)  # As the command does: it shortens the imports.
    threading.Thread(target=_preload, daemon=True).start()
    cli.main(prog_name="streamlit")
