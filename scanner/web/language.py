"""Each request is answered in the language that its browser asks for."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from templates.messages.language import ENGLISH, SPOKEN, speaking

PUBLIC_PATH = "/api/score"  # programs call it, and it has a field for the language


def asked_language(scope: Scope) -> str:
    """Browsers list the languages by preference. The page sends only the one that it shows."""
    listed = "" if scope["path"] == PUBLIC_PATH else Headers(scope=scope).get("accept-language", "")
    codes = (entry.partition(";")[0].partition("-")[0].strip().lower() for entry in listed.split(","))
    return next((code for code in codes if code in SPOKEN), ENGLISH)


class Speaking:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with speaking(asked_language(scope) if scope["type"] == "http" else ENGLISH):
            await self._app(scope, receive, send)
