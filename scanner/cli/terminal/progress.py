"""A progress bar for long batches."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from scanner.intake.batch import Progress

_LONG_BATCH = 4  # inputs


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """It shows only on a terminal."""
    bars: list[Any] = []
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            if bars:
                bars[0].update(done - bars[0].pos)
            elif total >= _LONG_BATCH and sys.stderr.isatty():
                bar = click.progressbar(length=total, label="Reading", show_pos=True, file=sys.stderr)
                bars.append(stack.enter_context(bar))

        yield advance
