"""What the benchmarks share."""

import statistics
import time
from collections.abc import Callable

import click


def median_seconds(work: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


class Figures:
    def __init__(self) -> None:
        self._missed = False

    def show(self, name: str, value: float, unit: str, most: float | None = None) -> None:
        missed = most is not None and value > most
        self._missed |= missed
        target = "" if most is None else f"target: at most {most:g}{', MISSED' * missed}"
        click.echo(f"{name:52} {value:8.2f} {unit:4} {target}".rstrip())

    def finish(self) -> None:
        raise SystemExit(self._missed)
