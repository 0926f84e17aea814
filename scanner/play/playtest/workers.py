"""Games played side by side, each core in a process of its own."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial

from scanner.play.playtest.series import Fixture, Played, play_fixture

_MOST_WORKERS = 61  # that Windows can wait for

Play = Callable[[Iterable[Fixture]], Iterator[Played]]
"""The results come in the order of the fixtures."""


@contextmanager
def playing(workers: int) -> Iterator[Play]:
    """With 0 workers, games are played in this process."""
    if not workers:
        yield partial(map, play_fixture)
        return
    # Spawned on every system, as a fork would copy the locks that the server's threads hold.
    pool = ProcessPoolExecutor(
        min(workers, _MOST_WORKERS), multiprocessing.get_context("spawn"), _follow_parent
    )
    try:
        yield partial(pool.map, play_fixture)
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
