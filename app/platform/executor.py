"""One thread: all work takes turns on the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from scanner.executor import Lane, Work

T = TypeVar("T")

_PAUSE_SECONDS = 0.004  # a request takes several turns of the loop, so one turn would not do


class _TaskLane:
    def __init__(self, width: int) -> None:
        self._places = asyncio.Semaphore(width)
        self._tasks: set[asyncio.Task[None]] = set()

    def submit(self, start: Callable[[], Work[T]]) -> Future[T]:
        """Unlike a thread, work that has started can still be cancelled."""
        result: Future[T] = Future()
        self._tasks.add(task := asyncio.ensure_future(self._run(start, result)))
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: result.cancel())
        result.add_done_callback(lambda _: result.cancelled() and task.cancel())
        return result

    def close(self, wait: bool = False) -> None:
        for task in self._tasks:
            task.cancel()

    async def _run(self, start: Callable[[], Work[T]], result: Future[T]) -> None:
        async with self._places:
            try:
                result.set_result(await start())
            except asyncio.CancelledError:
                raise
            except BaseException as error:
                result.set_exception(error)


class EventLoop:
    is_parallel = False

    def lane(self, name: str, width: int) -> Lane:
        return _TaskLane(width)

    async def call(self, function: Callable[[], T]) -> T:
        return function()

    async def pause(self) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
