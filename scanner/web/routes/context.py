"""What every route works with."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Annotated, Any, TypeVar

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field

from scanner.intake.batch import reader_count
from scanner.web import limits
from scanner.web.games.changes import Games
from scanner.web.games.views import Views
from scanner.web.guard import Access
from scanner.web.routes.uploads import Form, chunks, received_form
from scanner.web.store import Store

T = TypeVar("T")
Name = Annotated[str, Field(max_length=limits.MAX_NAME_CHARACTERS)]


class Context:
    def __init__(self, store: Store, access: Access) -> None:
        self.access = access
        self.store = store
        self.games = Games(store)
        self.views = Views(store)
        # Pools of their own, so that a queue of photos or prints leaves the threads that answer pages free.
        self._readers = ThreadPoolExecutor(reader_count(), "reader")
        self._printer = ThreadPoolExecutor(1, "printer")
        self._open_uploads = 0

    def reading(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.wrap_future(self._readers.submit(work))

    def printing(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.wrap_future(self._printer.submit(work))

    @asynccontextmanager
    async def upload(self, request: Request) -> AsyncIterator[Form]:
        if self._open_uploads >= limits.MAX_OPEN_UPLOADS:
            raise HTTPException(
                429, "Too many photos are waiting. Try again in a minute.", {"Retry-After": "30"}
            )
        self._open_uploads += 1
        try:
            async with received_form(request) as form:
                yield form
        finally:
            self._open_uploads -= 1

    def close(self) -> None:
        for pool in (self._readers, self._printer):
            pool.shutdown(cancel_futures=True)
        self.store.close()


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def json_body(model: type[Body]) -> Any:
    """A dependency like FastAPI's own, but held to a size while it arrives."""

    async def parse(request: Request) -> Body:
        return model.model_validate_json(b"".join([c async for c in chunks(request, limits.MAX_JSON_BYTES)]))

    return Depends(parse)


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Server = Annotated[Context, Depends(_context)]
