"""What the server does beside running the pages."""

import gc
import json
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from ukx_core.encoding.models import Models
from ukx_core.engine import features
from ukx_core.errors import UkxError
from ukx_core.ui import mode, stops


def routes() -> list[Route]:
    base = st.get_option("server.baseUrlPath").strip("/")
    return [Route(f"{'/' * bool(base)}{base}/{stops.ROUTE}/{{offer}}", _stops)]


def _stops(request: Request) -> PlainTextResponse:
    try:
        asked = [(str(name), int(start)) for name, start in json.loads(request.query_params["for"])]
    except (KeyError, TypeError, ValueError):
        return PlainTextResponse("", 400)
    reply = stops.reply(request.path_params["offer"], asked)
    return PlainTextResponse(reply, headers={"Cache-Control": "no-store"})


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """The default models load while the browser opens the first page."""
    mode.start()
    gc.set_threshold(100_000)  # As the command does: it shortens the imports.
    threading.Thread(target=_preload, daemon=True).start()
    if not st.get_option("server.headless"):  # Streamlit does this only for an app without routes.
        threading.Timer(0.2, _open_browser).start()
    yield


def _open_browser() -> None:
    host = st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::", "::1") else host
    webbrowser.open(
        f"http://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath')}"
    )


def _preload() -> None:
    with suppress(UkxError):  # The first page meets the same error, and shows it.
        features.preload(Models.choose())
