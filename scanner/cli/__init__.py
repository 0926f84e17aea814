"""The `scanner` command."""

import gc
import os
import sys
from importlib import import_module

import click

from scanner.cli.terminal.text import say
from templates.errors import CompanionError
from templates.messages import Phrase

INTERRUPTED = 130  # the exit status that shells give for Ctrl-C
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_THREAD_TURN_SECONDS = 0.0003

_HOMES = {
    "read": "scoring.read",
    "score": "scoring.score",
    "check": "scoring.check",
    "playtest": "playtest.command",
    "tournament": "tournament.command",
    "serve": "serve.command",
}
"""The module and name of each command, which is imported only when it is needed."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_HOMES, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _HOMES:
            return super().get_command(ctx, cmd_name)
        module, name = _HOMES[cmd_name].split(".")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            say(Phrase("terminal.error", cause=error.problem))
            ctx.exit(error.exit_status)
        except KeyboardInterrupt:  # click would exit with 1, which means that `check` found an error
            say(Phrase("terminal.interrupted"))
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="welcome-to-companion")
def main() -> None:
    """Read, score and referee Welcome To... sheets from photos."""


def run() -> None:
    """The command as a process of its own, which may be tuned as a library may not."""
    # Photos are read side by side, so threads in NumPy or Tesseract would only spin and take memory.
    for setting in ("OPENBLAS_NUM_THREADS", "OMP_THREAD_LIMIT"):
        os.environ.setdefault(setting, "1")
    sys.setswitchinterval(_THREAD_TURN_SECONDS)  # a reader needs Python briefly, a thousand times a photo
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)  # start-up makes many objects and no garbage
    try:
        main(prog_name="scanner")
    finally:
        gc.freeze()  # spares the collection at exit
