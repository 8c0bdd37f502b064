"""Count a visitor's upload before the server receives it."""

import re

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ukx_core.ui.hosting import visitors
from ukx_core.ui.hosting.memory import Claim, NoRoom

_ROUTE = re.compile(r"/_stcore/upload_file/(?P<session>[^/]+)/(?P<file>[^/]+)$")
_EMPTY_FILE = b'--b\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n\r\n--b--\r\n'


class UploadGuard:
    """Middleware in front of Streamlit's route for uploads."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = _ROUTE.search(scope["path"]) if scope.get("method") == "PUT" else None
        if route is None:
            await self._app(scope, receive, send)
            return
        request, tab = Request(scope, receive), visitors.tab_of(route["session"])
        size = request.headers.get("content-length", "")
        if tab is None or not size.isdecimal():
            refusal = PlainTextResponse("An upload needs an open page and a length.", 400)
            await refusal(scope, receive, send)
            return
        file = Claim()
        try:
            await run_in_threadpool(tab.visitor.account.hold, file, int(size))
        except NoRoom as error:
            file.refusal = f"The upload was not kept. {error}"
            scope, receive = await _emptied(request)

        async def note_success(message: Message) -> None:
            if message.get("status") == 204:
                tab.files[route["file"]] = file
            await send(message)

        await self._app(scope, receive, note_success)


async def _emptied(request: Request) -> tuple[Scope, Receive]:
    """The same request with an empty file, so that the page reruns and can say what happened.

    Streamlit shows nothing but the status code of a refused upload.
    """
    async for _ in request.stream():
        pass

    async def receive() -> Message:
        return {"type": "http.request", "body": _EMPTY_FILE}

    headers = request.headers.mutablecopy()
    headers["content-type"] = "multipart/form-data; boundary=b"
    headers["content-length"] = str(len(_EMPTY_FILE))
    return {**request.scope, "headers": headers.raw}, receive
