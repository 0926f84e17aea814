"""Playtests that run while a page waits for them. One runs at a time, on all cores."""

import threading
import time
from concurrent.futures import Future
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from scanner.cores import usable_cores
from scanner.executor import EXECUTOR
from scanner.play.playtest.charts import overview
from scanner.play.playtest.report import Playtest
from scanner.play.playtest.running import run_playtest
from scanner.play.playtest.words import Words
from scanner.web.errors import ConflictError
from templates.town.model import Rules, Template

_KEPT_RESULTS = 8
_MOST_WAITING = 4
# A playtest that no page has asked about for so long is given up:
_PATIENCE_SECONDS = 30
_PATIENCE_WITH_QUEUE_SECONDS = 3


class Order(NamedTuple):
    """All that a playtest's figures depend on."""

    rules: Rules
    base: str
    games: int
    players: int


class _AbandonedError(Exception):
    pass


@dataclass
class _Run:
    asked: float = field(default_factory=time.monotonic)
    done: int = 0
    total: int = 0
    result: Future[Playtest] = field(default_factory=Future)


class Playtests:
    def __init__(self) -> None:
        self._runs: dict[Order, _Run] = {}
        self._lock = threading.Lock()
        self._newest: _Run | None = None
        self._closed = False
        self._runner = EXECUTOR.side.lane("playtest", 1)

    def ask(self, template: Template, games: int, players: int) -> Playtest | tuple[int, int]:
        """The result, or the games done and planned. The first asking starts it; later ones keep it going."""
        order = Order(template.rules, template.base, games, players)
        with self._lock:
            run = self._runs.get(order)
            if run is None or (run.result.done() and isinstance(run.result.exception(), _AbandonedError)):
                run = self._start(order, template)
            run.asked = time.monotonic()
            if not run.result.done():
                return run.done, run.total
            if run.result.exception():
                del self._runs[order]
        return replace(run.result.result(), template=template)

    def close(self) -> None:
        self._closed = True
        self._runner.close(wait=True)

    def _start(self, order: Order, template: Template) -> _Run:
        finished = [known for known, run in self._runs.items() if run.result.done()]
        if len(self._runs) - len(finished) >= _MOST_WAITING:
            raise ConflictError("designer.playtests_waiting")
        for known in finished[:-_KEPT_RESULTS]:
            del self._runs[known]
        run = self._newest = self._runs[order] = _Run()
        run.result = self._runner.submit(partial(self._play, run, order, template))
        return run

    async def _play(self, run: _Run, order: Order, template: Template) -> Playtest:
        def advance(done: int, total: int) -> None:
            patience = _PATIENCE_SECONDS if run is self._newest else _PATIENCE_WITH_QUEUE_SECONDS
            if self._closed or time.monotonic() - run.asked > patience:
                raise _AbandonedError
            run.done, run.total = done, run.total or total

        advance(0, 0)
        workers = usable_cores() if EXECUTOR.side.is_parallel else 0
        return await run_playtest(template, order.games, order.players, workers=workers, progress=advance)


def playtest_view(result: Playtest) -> dict[str, Any]:
    words = Words.spoken(result.template)
    shown = overview(result, words)
    return {
        **asdict(shown),
        "colours": dict(result.template.look.colours),
        "words": {key: words(key, name=shown.built_in) for key in ("no_warnings", "legend", "chart_totals")},
    }
