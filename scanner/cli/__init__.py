"""The `scanner` command."""

import gc
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from templates.errors import CompanionError
from templates.model import MODES

DEFAULT_PORT = 8765
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
_THREAD_TURN_SECONDS = 0.0003

_INPUT_HELP = """
INPUT is a photo, a PDF, a record, a report saved with --json, a folder of these, or - for standard input.
All sheets of one call are one table.

Exit status: 0 done; 1 `check` found an error; 2 wrong usage or a bad template; 3 an input could not be read.
"""
_SHEET_PARAMETERS = (
    click.argument("inputs", metavar="INPUT...", nargs=-1, required=True),
    click.option("--json", "as_json", is_flag=True, help="Write the report, and nothing else."),
    click.option("--csv", metavar="[FILE.csv]", help="Write the standings for a spreadsheet."),
    click.option("--mode", type=click.Choice(MODES, case_sensitive=False), help="[default: standard]"),
    click.option("--plans", metavar="1A,2C,3F", help="The plans in play."),
    click.option("--players", type=int, metavar="N", help="How many played, so a missing sheet is known of."),
    click.option("--other-temps", metavar="3,0", help="Temps of the players whose sheets are missing."),
    click.option("--deal", metavar="FILE", help="The cards that were dealt; also gives mode and plans."),
    click.option("--aaa-cards", metavar="A,B,C", help="Cards in the AAA's stack at phases 1, 2 and 3."),
    click.option("--aaa-points", type=int, metavar="N", help="The AAA's points other than for ducklings."),
    click.option("--each/--no-each", default=None, help="The sheets are from separate games."),
    click.option("--tables/--no-tables", default=None, help="Each folder is one table of a tournament."),
    click.option("--template", metavar="FILE", help="For a sheet whose rules did not fit in its codes."),
    click.option(
        "--set",
        "corrections",
        multiple=True,
        metavar="[SHEET:]FIELD=VALUE",
        help="Override a reading, as in ada.jpg:lot.2.4=7. SHEET is a file name, or a number from 1.",
    ),
    click.option("--review", is_flag=True, help="Ask about each doubt, on a terminal."),
    click.option("--annotate", metavar="DIR", help="Draw readings, doubts and findings on each sheet."),
    click.option(
        "--engine",
        type=click.Choice(("builtin", "tesseract"), case_sensitive=False),
        default="builtin",
        show_default=True,
        help="What reads the numbers.",
    ),
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            from scanner.cli.terminal.text import say

            say(f"Error: {error}")
            ctx.exit(error.exit_status)


class _SheetCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # In `--csv ada.json`, the record is an input, and must not be written over.
        alone = [not (after == "-" or after.lower().endswith(".csv")) for after in [*args[1:], ""]]
        args = ["--csv=-" if word == "--csv" and alone[index] else word for index, word in enumerate(args)]
        return super().parse_args(ctx, args)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="welcome-to-companion")
def main() -> None:
    """Read, score and referee Welcome To... sheets from photos."""


def _sheet_command(name: str, summary: str) -> None:
    def run_command(**arguments: Any) -> None:
        from scanner.cli.scoring import Command

        click.get_current_context().exit(Command.of(name, arguments).run())

    callback: Callable[..., None] = run_command
    for parameter in reversed(_SHEET_PARAMETERS):
        callback = parameter(callback)
    main.command(name, cls=_SheetCommand, help=f"{summary}\n{_INPUT_HELP}")(callback)


_sheet_command("read", "Show what is written on each sheet.")
_sheet_command("score", "Score and rank the sheets, with any findings.")
_sheet_command("check", "Look for rule errors; exit 1 if there are any.")


@main.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 takes any free port. [default: {DEFAULT_PORT}, or a free one if that is taken]",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where games are kept. [default: your user's data folder]",
)
@click.option("--lan", is_flag=True, help="Let phones on this network in, with the printed link or QR code.")
def serve(port: int | None, data: Path | None, lan: bool) -> None:
    """Serve the web page: score from phones, print, and deal."""
    from scanner.cli.serve import run_server

    run_server((DEFAULT_PORT, 0) if port is None else (port,), data, lan)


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
