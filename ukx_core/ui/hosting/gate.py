"""The owner's link, and the cookies by which the server knows a browser again."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode, urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

TOKEN, VISITOR_COOKIE = "token", "ukx_visitor"


def _new_secret() -> str:
    return secrets.token_hex(24)


@dataclass
class OwnerSecrets:
    printed: str = field(default_factory=lambda: os.environ.get("UKX_TOKEN") or _new_secret())
    opened: str = field(default_factory=_new_secret)
    """For the browser that ukx starts. It works once, since others can list a command line."""
    cookie: str = field(default_factory=_new_secret)

    def accept(self, token: str) -> bool:
        if _is_same(token, self.opened):
            self.opened = _new_secret()
            return True
        return _is_same(token, self.printed)


owner_secrets: OwnerSecrets | None = None
"""None on a server that has no owner."""


def is_open_to_all() -> bool:
    """Whether the owner has said that nobody else can reach the port."""
    return os.environ.get("UKX_SHARED") == "0"


def is_owner(cookies: Mapping[str, str], headers: Mapping[str, str]) -> bool:
    if is_open_to_all():
        return True
    # A browser also sends the cookie for a page on another port of the same host.
    own_hosts = headers.get("Host"), headers.get("X-Forwarded-Host")
    if owner_secrets is None or urlsplit(headers.get("Origin", "")).netloc not in own_hosts:
        return False
    return _is_same(cookies.get(_owner_cookie(), ""), owner_secrets.cookie)


def was_owner(cookies: Mapping[str, str]) -> bool:
    """Whether this browser was the owner's before the server was started again."""
    cookie = cookies.get(_owner_cookie())
    return bool(owner_secrets and cookie and not _is_same(cookie, owner_secrets.cookie))


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _owner_cookie() -> str:
    """Named after the port, because servers on one host share their cookies."""
    return f"ukx_owner_{st.get_option('server.port')}"


class Gate:
    """Middleware that turns the owner's link into a cookie, and gives others a random name."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        if TOKEN in request.query_params:
            await _exchange_token(request)(scope, receive, send)
            return
        # Only with a page, since a proxy may cache a script and give its cookie to everyone.
        is_page = "text/html" in request.headers.get("accept", "")
        is_new = is_page and VISITOR_COOKIE not in request.cookies

        async def send_with_cookies(message: Message) -> None:
            if is_new and message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                cookie = f"{VISITOR_COOKIE}={_new_secret()}; Path=/; HttpOnly"
                # A frame on another site takes only the second form, and plain HTTP only the
                # first. The owner's cookie has no second, so such a frame shows a visitor's view.
                for form in ("SameSite=Lax", "SameSite=None; Secure; Partitioned"):
                    headers.append("set-cookie", f"{cookie}; {form}")
                headers["cache-control"] = "no-store"
            await send(message)

        await self._app(scope, receive, send_with_cookies)


def _exchange_token(request: Request) -> RedirectResponse:
    """Go on to the same page without the secret, so that it is in no link that is passed on."""
    others = [pair for pair in request.query_params.multi_items() if pair[0] != TOKEN]
    # A relative address, because a proxy may serve the app under another host or path.
    page = "./" + request.url.path.rpartition("/")[2]
    response = RedirectResponse(f"{page}?{urlencode(others)}" if others else page)
    if owner_secrets and owner_secrets.accept(request.query_params[TOKEN]):
        is_secure = request.url.scheme == "https"
        response.set_cookie(_owner_cookie(), owner_secrets.cookie, httponly=True, secure=is_secure)
    return response
