"""A progress bar for long work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from templates.messages import Phrase

Advance = Callable[[int, int], None]
"""Called with the number of steps that are done, and of all."""

_FEWEST_STEPS = 4


@contextmanager
def progress_bar(label: Phrase) -> Iterator[Advance]:
    """It shows only on a terminal, and goes away when the work is done."""
    shown: list[Advance] = []
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            if not shown and total >= _FEWEST_STEPS and sys.stderr.isatty():
                shown.append(_start(label, total, stack))
            for update in shown:
                update(done, total)

        yield advance


def _start(label: Phrase, total: int, stack: ExitStack) -> Advance:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(
        "{task.description}", *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    task = stack.enter_context(bar).add_task(str(label), total=total)
    return lambda done, total: bar.update(task, completed=done, total=total)
