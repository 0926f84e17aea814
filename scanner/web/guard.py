"""Who may talk to the server: checked before any route sees a request."""

import re
import secrets
from contextlib import suppress
from html import escape
from ipaddress import ip_address
from pathlib import Path
from string import Template

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scanner.web.language import asked_language
from templates.errors import Problem, UsageError
from templates.messages import Phrase
from templates.messages.language import language, speaking

LOOPBACK_HOSTS = frozenset({"localhost", "127.0.0.1", "[::1]"})
_HOST = re.compile(r"(\[[0-9a-f:]+\]|[a-z0-9.-]+)(?::[0-9]{1,5})?")
_TOKEN_BYTES = 18
_TOKEN = re.compile(r"[\w-]{24,}")
_COOKIE_SECONDS = 365 * 24 * 60 * 60
_REFUSAL_PAGE = Path(__file__).parent / "refusal.html"
_REFUSAL_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
PAGE_POLICY = (
    "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
_SAFETY_HEADERS = {
    "Content-Security-Policy": f"{PAGE_POLICY}; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Access:
    """The names by which the server is known, and what others on the network need to reach it."""

    def __init__(
        self, hosts: frozenset[str] = LOOPBACK_HOSTS, url: str = "", token_file: Path | None = None
    ) -> None:
        """A `url` for phones needs a token. If that is kept in a file, they stay in across a restart.

        With no `url`, only the host can come. It is given the token, for when phones are let in later.
        """
        self.hosts = hosts
        self.token: str | None = None
        self._url = url
        self._file = token_file
        with suppress(OSError, ValueError):
            self.token = token_file.read_text(encoding="ascii").strip() if token_file else None
        if (url or token_file) and not _TOKEN.fullmatch(self.token or ""):
            self.revoke()

    @property
    def link(self) -> str | None:
        return f"{self._url}?token={self.token}" if self._url else None

    def revoke(self) -> None:
        """Raises UsageError if the new token cannot be kept."""
        token = secrets.token_urlsafe(_TOKEN_BYTES)
        if self._file:
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self._file.touch(mode=0o600)
                self._file.write_text(token, encoding="ascii")
            except OSError as error:
                raise UsageError("server.link_unkept", file=self._file, reason=error.strerror) from None
        self.token = token


def admit(request: Request, headers: MutableHeaders, access: Access) -> None:
    """Let this browser in from now on, without the token in its address."""
    carrier = Response()
    carrier.set_cookie(
        _cookie_name(request), access.token or "", _COOKIE_SECONDS, httponly=True, samesite="lax"
    )
    headers.append("Set-Cookie", carrier.headers["set-cookie"])


def is_host(request: Request, access: Access) -> bool:
    """A browser on the server's own computer comes from loopback, or from the address that it asks for."""
    client, server = request.client, request.scope.get("server")
    with suppress(ValueError):
        if client and server and (client.host == server[0] or ip_address(client.host).is_loopback):
            return True
    return not access.link  # without one, nobody else can reach the server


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
        with speaking(asked_language(scope)):
            refusal = self._refusal(request)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(request, MutableHeaders(scope=message), refusal is not None)
            await send(message)

        return await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        known = _HOST.fullmatch(host)
        if not known or known[1] not in self._access.hosts:
            return _refuse(request, 403, Problem("server.foreign_host"))
        if any(origin.lower() != f"http://{host}" for origin in request.headers.getlist("origin")):
            return _refuse(request, 403, Problem("server.foreign_origin"))
        if self._access.link and not any(map(self._is_token, _offered_tokens(request))):
            at_host = is_host(request, self._access)
            return _refuse(request, 403, Problem("server.no_token_at_host" if at_host else "server.no_token"))
        return None

    def _is_token(self, offered: str) -> bool:
        token = self._access.token
        return token is not None and secrets.compare_digest(offered.encode(errors="replace"), token.encode())

    def _add_headers(self, request: Request, headers: MutableHeaders, refused: bool) -> None:
        for name, value in {**_SAFETY_HEADERS, "Cache-Control": "no-cache"}.items():
            headers.setdefault(name, value)
        is_hosts_page = self._access.token and not self._access.link and request.url.path == "/"
        if (is_hosts_page and not refused) or self._is_token(request.query_params.get("token", "")):
            admit(request, headers, self._access)


def _offered_tokens(request: Request) -> list[str]:
    return [
        request.query_params.get("token", ""),
        request.cookies.get(_cookie_name(request), ""),
        request.headers.get("authorization", "").removeprefix("Bearer "),
    ]


def _cookie_name(request: Request) -> str:
    # Browsers share cookies between ports, and two servers may run on one machine.
    return f"scanner-token-{(request.scope.get('server') or ('', 0))[1]}"


def _refuse(request: Request, status: int, problem: Problem) -> Response:
    reason = problem.words("page")
    if "text/html" in request.headers.get("accept", ""):
        words = {
            "title": Phrase("server.shut_title"),
            "reason": reason,
            "advice": Phrase("server.shut_advice"),
        }
        page = Template(_REFUSAL_PAGE.read_text(encoding="utf-8")).substitute(
            {key: escape(str(text), quote=False) for key, text in words.items()}, language=language()
        )
        return HTMLResponse(page, status, {"Content-Security-Policy": _REFUSAL_POLICY})
    return JSONResponse({"detail": reason}, status)
