"""What every route works with."""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field

from scanner.intake.batch import reader_count
from scanner.web import limits
from scanner.web.games.changes import Games
from scanner.web.games.kinds import GameKind
from scanner.web.games.views import Views
from scanner.web.guard import Access
from scanner.web.routes.uploads import Form, received_form, small_body
from scanner.web.store import Store

T = TypeVar("T")
Name = Annotated[str, Field(max_length=limits.MAX_NAME_CHARACTERS)]


class Context:
    def __init__(self, store: Store, access: Access, kinds: Mapping[str, GameKind]) -> None:
        self.access = access
        self.store = store
        self.games = Games(store, kinds)
        self.views = Views(store, kinds)
        self.stopping = threading.Event()  # for long work to look at
        self.uploads: Counter[str | None] = Counter()  # the ids of those arriving or being read
        self._waiting: set[asyncio.Future[Any]] = set()
        # Pools of their own, so that a queue of photos or prints leaves the threads that answer pages free.
        self._readers = ThreadPoolExecutor(reader_count(), "reader")
        self._printer = ThreadPoolExecutor(1, "printer")

    def reading(self, work: Callable[[], T]) -> Awaitable[T]:
        return self._until_stopped(asyncio.wrap_future(self._readers.submit(work)))

    def printing(self, work: Callable[[], T]) -> Awaitable[T]:
        return self._until_stopped(asyncio.wrap_future(self._printer.submit(work)))

    @asynccontextmanager
    async def upload(self, request: Request, request_id: str | None = None) -> AsyncIterator[Form]:
        if self.uploads.total() >= limits.MAX_OPEN_UPLOADS:
            raise HTTPException(
                429, "Too many photos are waiting. Try again in a minute.", {"Retry-After": "30"}
            )
        self.uploads += Counter([request_id])
        try:
            with await self._until_stopped(received_form(request)) as form:
                yield form
        finally:
            self.uploads -= Counter([request_id])

    def stop(self) -> None:
        """Tell every request that waits for long work that it will not be done. Call it on the event loop."""
        self.stopping.set()
        for waiting in self._waiting:
            waiting.cancel()

    def close(self) -> None:
        self.stopping.set()
        for pool in (self._readers, self._printer):
            pool.shutdown(wait=False, cancel_futures=True)
        self.store.close()

    async def _until_stopped(self, work: Awaitable[T]) -> T:
        self._waiting.add(waiting := asyncio.ensure_future(work))
        if self.stopping.is_set():
            waiting.cancel()
        try:
            return await waiting
        except asyncio.CancelledError:
            if not self.stopping.is_set():
                raise
            raise HTTPException(
                503,
                "The scorer is stopping, so nothing was saved. Send it again later.",
                {"Retry-After": "5"},
            ) from None
        finally:
            self._waiting.discard(waiting)


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def json_body(model: type[BaseModel]) -> Any:
    """A dependency like FastAPI's own, but held to a size while it arrives."""

    async def parse(request: Request) -> BaseModel:
        return model.model_validate_json(await small_body(request))

    return Depends(parse)


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Server = Annotated[Context, Depends(_context)]
