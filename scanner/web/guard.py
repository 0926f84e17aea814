"""Who may talk to the server: checked before any route sees a request."""

import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_HOSTS = frozenset({"localhost", "127.0.0.1", "[::1]"})
_HOST = re.compile(r"(\[[0-9a-f:]+\]|[a-z0-9.-]+)(?::[0-9]{1,5})?")
_SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """The names by which the server is known, and what others on the network need to reach it."""

    hosts: frozenset[str] = LOOPBACK_HOSTS
    token: str | None = None
    link: str | None = None  # for phones, with the token


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(request, MutableHeaders(scope=message))
            await send(message)

        return await (self._refusal(request) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        known = _HOST.fullmatch(host)
        if not known or known[1] not in self._access.hosts:
            return _refuse(request, 403, "This server has no such name. Open the link that it printed.")
        if any(origin.lower() != f"http://{host}" for origin in request.headers.getlist("origin")):
            return _refuse(request, 403, "Requests from other web sites are refused.")
        if self._access.token and not any(map(self._is_token, _offered_tokens(request))):
            return _refuse(
                request, 403, "This link is incomplete or old. Scan the QR code that `scanner serve` printed."
            )
        return None

    def _is_token(self, offered: str) -> bool:
        token = self._access.token
        return token is not None and secrets.compare_digest(offered.encode(errors="replace"), token.encode())

    def _add_headers(self, request: Request, headers: MutableHeaders) -> None:
        headers.update(_SAFETY_HEADERS)
        headers.setdefault("Cache-Control", "no-cache")
        if self._is_token(request.query_params.get("token", "")):
            cookie = f"{_cookie_name(request)}={self._access.token}; Path=/; HttpOnly; SameSite=Lax"
            headers.append("Set-Cookie", cookie)


def _offered_tokens(request: Request) -> list[str]:
    return [
        request.query_params.get("token", ""),
        request.cookies.get(_cookie_name(request), ""),
        request.headers.get("authorization", "").removeprefix("Bearer "),
    ]


def _cookie_name(request: Request) -> str:
    # Browsers share cookies between ports, and two servers may run on one machine.
    return f"scanner-token-{(request.scope.get('server') or ('', 0))[1]}"


def _refuse(request: Request, status: int, reason: str) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(reason, status)
    return JSONResponse({"detail": reason}, status)
