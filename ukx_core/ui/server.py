"""What the server does beside running the pages."""

import asyncio
import gc
import logging
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from starlette.middleware import Middleware

from ukx_core.encoding.models import Models
from ukx_core.engine import features
from ukx_core.errors import UkxError
from ukx_core.rankers import registry
from ukx_core.system import access
from ukx_core.ui.hosting import gate, visitors
from ukx_core.ui.routes import routes

_TIDY_SECONDS = 60


def parts(*, has_owner: bool = True) -> dict[str, Any]:
    """The arguments of `st.App` that follow its page."""
    if has_owner and os.environ.get("UKX_SHARED", "") == "":
        gate.owner_secrets = gate.OwnerSecrets()
    return {
        "routes": routes(_base_path()),
        "middleware": [Middleware(gate.Gate)],
        "lifespan": _lifespan,
    }


def _base_path() -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/" if base else "/"


@asynccontextmanager
async def _lifespan(app: object) -> AsyncIterator[None]:
    """The default models load while the browser opens the first page."""
    access.look_up_with(visitors.current_access)
    gc.set_threshold(100_000)  # As the command does: it shortens the imports.
    # A page waits this long for the GIL, many times a redraw, while a long text is being read.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_preload, daemon=True).start()
    tidying = asyncio.create_task(_keep_tidy())
    _announce()
    yield
    tidying.cancel()


def _announce() -> None:
    """Print the link, and open it. Streamlit's own would lack the owner's secret."""
    host = st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::", "::1") else host
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    link = f"{scheme}://{host}:{st.get_option('server.port')}{_base_path()}"
    if owner := gate.owner_secrets:
        print(
            f"\nOpen ukx with this link, and keep it to yourself:\n\n"
            f"  {link}?{urlencode({gate.TOKEN: owner.printed})}\n\n"
            "It makes a browser the owner's, which can read your files. Others are visitors.\n",
            flush=True,
        )
        link += f"?{gate.TOKEN}={owner.opened}"
    else:
        role = "its owner" if gate.is_open_to_all() else "a visitor"
        print(f"\nukx is at {link}\nEveryone who opens it is {role}.\n", flush=True)
    if not st.get_option("server.headless"):
        threading.Timer(0.2, webbrowser.open, [link]).start()


def _preload() -> None:
    registry.all_rankers()
    for problem in registry.problems():  # The pages show these only to the owner.
        logging.getLogger(__name__).warning(problem)
    with suppress(UkxError):  # The first page meets the same error, and shows it.
        features.preload(Models.choose())


async def _keep_tidy() -> None:
    runtime = st.runtime.get_instance()
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        visitors.forget_absent(runtime.is_active_session, runtime.close_session)
