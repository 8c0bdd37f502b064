"""The server's own routes: for uploads, downloads, the stops of a slider and plotly.js.

Each other address holds a secret that only its own browser tab was told.
"""

import json
import logging
from importlib import resources

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from ukx_core.errors import UkxError
from ukx_core.ui.actions.registry import UNEXPECTED
from ukx_core.ui.hosting.memory import Claim, NoRoom
from ukx_core.ui.state.session import by_secret
from ukx_core.ui.state.uploads import ReceivedFile
from ukx_core.ui.widgets import slider_stops

_NOT_CACHED = {"Cache-Control": "no-store"}
_SMALLEST_CLAIM = 1_000  # Empty files must not be free, or their number would have no bound.


def routes(base: str) -> list[Route]:
    files = f"{base}ukx-files/{{secret}}/{{key}}"
    return [
        Route(f"{base}{slider_stops.ROUTE}/{{offer}}", _stops),
        Route(f"{base}ukx-plotly.js", _plotly),
        Route(files, _upload, methods=["PUT"]),
        Route(files, _download),
    ]


def _plotly(request: Request) -> Response:
    script = resources.files("plotly") / "package_data" / "plotly.min.js"
    return FileResponse(str(script), media_type="text/javascript")


def _stops(request: Request) -> Response:
    try:
        asked = [(str(name), int(start)) for name, start in json.loads(request.query_params["for"])]
    except (KeyError, TypeError, ValueError):
        return PlainTextResponse("", 400)
    reply = slider_stops.reply(request.path_params["offer"], asked)
    return PlainTextResponse(reply, headers=_NOT_CACHED)


async def _upload(request: Request) -> Response:
    """Count a file before it is received. The action that follows it reports a refusal."""
    session, key = by_secret.get(request.path_params["secret"]), request.path_params["key"]
    size = request.headers.get("content-length", "")
    if session is None or not size.isdecimal() or int(size) > session.visitor.upload_limit:
        return PlainTextResponse(
            "An upload needs an open page, and a length within the limit.", 400
        )
    try:
        hold = session.visitor.account.hold
        await run_in_threadpool(hold, claim := Claim(), max(int(size), _SMALLEST_CLAIM))
    except NoRoom as error:
        session.upload_refusal = str(error)
        async for _ in request.stream():  # A browser takes an early answer for a broken line.
            pass
    else:
        name = request.query_params.get("name", key)
        session.received[key] = ReceivedFile(name, await request.body(), claim)
    return Response(status_code=204)


def _download(request: Request) -> Response:
    session = by_secret.get(request.path_params["secret"])
    make = session.downloads.get(request.path_params["key"]) if session else None
    if make is None:
        return PlainTextResponse("That download is no longer on the page.", 404)
    try:
        content = make()
    except UkxError as error:
        return PlainTextResponse(str(error), 409)
    except Exception:
        logging.getLogger(__name__).exception("A download failed")
        return PlainTextResponse(UNEXPECTED, 500)
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    headers = _NOT_CACHED | {"Content-Disposition": "attachment"}
    return Response(data, headers=headers, media_type="application/octet-stream")
