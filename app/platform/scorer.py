"""The scorer of `scanner serve`, with the worker in place of a server."""

import asyncio
import sys
from collections.abc import Mapping
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import unquote

import worker
from pyodide.ffi import to_js
from starlette.types import ASGIApp, Message

from app.platform.libraries import LaterPackages, NotLoaded
from templates.errors import Problem, UsageError

GAMES = Path("/games")
_PIECE_BYTES = 1 << 20


def pass_platform_in(later_packages: Mapping[str, str]) -> None:
    sys.meta_path.insert(0, LaterPackages(later_packages))
    sys.modules["cv2"] = import_module("app.platform.opencv")
    # reportlab imports it at its start, though we draw no bitmap.
    sys.modules |= {name: ModuleType(name) for name in ("PIL", "PIL.Image")}

    from app.platform.codecs import BrowserCodecs
    from app.platform.executor import EventLoop
    from app.platform.networks import OnnxRuntimeWeb
    from app.platform.qr_codec import ZxingWasm
    from app.platform.solver import HighsJs
    from scanner.executor import EXECUTOR
    from scanner.rules.audit.highs import SOLVER
    from scanner.vision.ink.networks import RUNTIME
    from scanner.vision.load.pictures import CODECS
    from templates.layouts.codes.qr_codec import QR_CODEC

    CODECS.side = BrowserCodecs()
    EXECUTOR.side = EventLoop()
    QR_CODEC.side = ZxingWasm()
    RUNTIME.side = OnnxRuntimeWeb()
    SOLVER.side = HighsJs()


def _delete_imported_files() -> None:
    """Files lie in memory here, and these are not read again."""
    for module in list(sys.modules.values()):
        if "site-packages" in (file := getattr(module, "__file__", None) or ""):
            Path(file).unlink(missing_ok=True)


class Scorer:
    def __init__(self) -> None:
        self._api: ASGIApp | None = None
        self._working: dict[int, asyncio.Future[dict[str, Any]]] = {}

    def open_games(self) -> str:
        """Gives the reason if it cannot."""
        from scanner.web.app import create_api
        from scanner.web.guard import Access

        try:
            self._api = create_api(GAMES, Access())
        except UsageError as error:
            reason = error.problem.arguments.get("reason")
            return (
                Problem("app.games_unusable", reason=reason) if reason else Problem("app.newer_games")
            ).words("page")
        _delete_imported_files()
        return ""

    async def answer(self, request: Any) -> Any:
        """Both are described in worker/worker.js. A request that is cancelled has no answer."""
        self._working[request.id] = work = asyncio.ensure_future(self._answer_when_loaded(request))
        try:
            return to_js(await work)
        except asyncio.CancelledError:
            return None
        finally:
            del self._working[request.id]

    def cancel(self, request_id: int) -> None:
        """It stops where it waits, which is never inside a transaction."""
        if work := self._working.get(request_id):
            work.cancel()

    async def _answer_when_loaded(self, request: Any) -> dict[str, Any]:
        while True:
            try:
                return await self._answer(request)
            except NotLoaded as missing:
                part = missing.part
            await worker.load(part)
            invalidate_caches()

    async def _answer(self, request: Any) -> dict[str, Any]:
        assert self._api
        path, _, query = request.path.partition("?")
        scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "method": request.method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.encode(), value.encode()) for name, value in request.headers.to_py()],
        }
        answer: dict[str, Any] = {"pieces": []}
        starts = iter(range(0, request.body.size, _PIECE_BYTES))

        async def receive() -> Message:
            if (start := next(starts, None)) is None:
                return {"type": "http.request"}
            piece = await request.body.slice(start, start + _PIECE_BYTES).arrayBuffer()
            return {"type": "http.request", "body": piece.to_bytes(), "more_body": True}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer["status"] = message["status"]
                answer["headers"] = [
                    [name.decode(), value.decode("latin-1")] for name, value in message["headers"]
                ]
            else:
                answer["pieces"].append(worker.blobOf(message.get("body", b"")))

        await self._api(scope, receive, send)
        return answer
