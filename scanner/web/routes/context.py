"""What every route works with."""

import asyncio
import json
import threading
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Request

from scanner.executor import EXECUTOR, Lane, Work
from scanner.intake.batch import reader_count
from scanner.vision.arrays import Pixels
from scanner.vision.load.pictures import CODECS
from scanner.web import limits
from scanner.web.designer.playtests import Playtests
from scanner.web.guard import Access, is_host
from scanner.web.library import Library
from scanner.web.regulars.solo import Pars
from scanner.web.routes.answers import HttpError, RequestError
from scanner.web.routes.uploads import Form, received_form, small_body
from scanner.web.store.database import Store
from templates.files.jsontext import parse_json
from templates.files.node import Node
from templates.files.shapes import from_json

T = TypeVar("T")


class Context:
    def __init__(self, store: Store, access: Access) -> None:
        self.access = access
        self.store = store
        self.games = Library(store)
        self.playtests = Playtests()
        self.pars = Pars()
        self.stopping = threading.Event()  # for long work to look at
        self.uploads: Counter[str | None] = Counter()  # the ids of those arriving or being read
        self.shares_read: dict[str | None, float] = {}  # of those being read
        self._waiting: set[asyncio.Future[Any]] = set()
        # Lanes of their own, so that a queue of photos or prints leaves the threads that answer pages free.
        self._readers = EXECUTOR.side.lane("reader", reader_count())
        self._printer = EXECUTOR.side.lane("printer", 1)
        self._bots = EXECUTOR.side.lane("bots", 1)

    def reading(self, start: Callable[[], Work[T]]) -> Awaitable[T]:
        return self._on(self._readers, start)

    def playing(self, start: Callable[[], Work[T]]) -> Awaitable[T]:
        return self._on(self._bots, start)

    def printing(self, draw: Callable[[], T]) -> Awaitable[T]:
        async def work() -> T:
            return draw()

        return self._on(self._printer, work)

    def picturing(self, draw: Callable[[], Pixels], kind: Literal["JPEG", "PNG"]) -> Awaitable[bytes]:
        return self._on(self._printer, lambda: CODECS.side.encode(draw(), kind))

    @asynccontextmanager
    async def upload(self, request: Request, request_id: str | None = None) -> AsyncIterator[Form]:
        if self.uploads.total() >= limits.MAX_OPEN_UPLOADS:
            raise HttpError("server.busy", status=429, retry_seconds=30)
        self.uploads += Counter([request_id])
        try:
            with await self._until_stopped(received_form(request)) as form:
                yield form
        finally:
            self.uploads -= Counter([request_id])
            self.shares_read.pop(request_id, None)

    def stop(self) -> None:
        """Tell every request that waits for long work that it will not be done. Call it on the event loop."""
        self.stopping.set()
        for waiting in self._waiting:
            waiting.cancel()

    def close(self) -> None:
        self.stopping.set()
        for work in (self._readers, self._printer, self._bots, self.playtests):
            work.close()
        self.store.close()

    def _on(self, lane: Lane, start: Callable[[], Work[T]]) -> Awaitable[T]:
        return self._until_stopped(asyncio.wrap_future(lane.submit(start)))

    async def _until_stopped(self, work: Awaitable[T]) -> T:
        self._waiting.add(waiting := asyncio.ensure_future(work))
        if self.stopping.is_set():
            waiting.cancel()
        try:
            return await waiting
        except asyncio.CancelledError:
            if not self.stopping.is_set():
                raise
            raise HttpError("server.stopping", status=503, retry_seconds=5) from None
        finally:
            self._waiting.discard(waiting)


def json_body(kind: type) -> Any:
    """A dependency like FastAPI's own, but held to a size while it arrives, and read by our own types."""

    async def parse(request: Request) -> object:
        value = parse_json(await small_body(request), "utf-8")
        try:
            json.dumps(value, allow_nan=False, ensure_ascii=False).encode()  # no answer could hold either
        except ValueError:
            raise RequestError("server.not_understood") from None
        return from_json(kind, Node(value, (), RequestError, "request"))

    return Depends(parse)


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Server = Annotated[Context, Depends(_context)]


def host_only(code: str) -> Any:
    """A dependency that refuses a phone on the network."""

    async def check(server: Server, request: Request) -> None:
        if not is_host(request, server.access):
            raise HttpError(code, status=403)

    return Depends(check)
