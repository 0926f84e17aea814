"""Where work runs.

Long work is written as coroutines, as a browser's codecs and networks can only be awaited. On a computer
nothing in them ever waits, so `finish` runs one as a plain call, with no event loop.
"""

from collections.abc import Callable, Coroutine
from contextvars import copy_context
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from templates.platforms import PlatformPart

if TYPE_CHECKING:  # importing it would slow the start of every command
    from concurrent.futures import Future

T = TypeVar("T")
Work = Coroutine[Any, Any, T]


def finish(work: Work[T]) -> T:
    try:
        work.send(None)
    except StopIteration as done:
        return cast(T, done.value)
    work.close()
    raise RuntimeError("this work waits for something, so it must be awaited")


class Lane(Protocol):
    """A queue of long work."""

    def submit(self, start: Callable[[], Work[T]]) -> "Future[T]": ...

    def close(self, wait: bool = False) -> None:
        """Cancel what has not started."""


class Executor(Protocol):
    is_parallel: bool  # whether there are threads and processes

    def lane(self, name: str, width: int) -> Lane:
        """At most `width` run at once."""

    async def call(self, function: Callable[[], T]) -> T:
        """For a request's handler: something short that blocks."""

    async def pause(self) -> None:
        """For long work: let requests be answered."""


class _ThreadLane:
    def __init__(self, name: str, width: int) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._pool = ThreadPoolExecutor(width, name)

    def submit(self, start: Callable[[], Work[T]]) -> "Future[T]":
        return self._pool.submit(copy_context().run, lambda: finish(start()))

    def close(self, wait: bool = False) -> None:
        self._pool.shutdown(wait, cancel_futures=True)


class Threads:
    is_parallel = True

    def lane(self, name: str, width: int) -> Lane:
        return _ThreadLane(name, width)

    async def call(self, function: Callable[[], T]) -> T:
        from anyio.to_thread import run_sync

        return await run_sync(function)

    async def pause(self) -> None:
        pass


EXECUTOR: PlatformPart[Executor] = PlatformPart(Threads())
