"""The arguments and options of the commands that read sheets."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from scanner.api import ENGINES
from scanner.cli.terminal.text import say
from scanner.intake.option_files import load_options
from scanner.results.option_list import OPTIONS, Option
from sheetgen.replacing import FORCE_HELP
from templates.errors import UsageError
from templates.messages import Phrase
from templates.messages.language import SPOKEN, speaking

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Any], Any]


def once(
    flag: str, *names: str, same: Callable[[Any], object] = lambda value: value, **settings: Any
) -> Decorator:
    """An option with one value. Given two that differ, click would take the last in silence."""

    def the_one(_context: click.Context, _parameter: click.Parameter, values: Sequence[object]) -> object:
        if len(values) > 1 and any(same(value) != same(values[0]) for value in values):
            raise UsageError("option.repeated", flag=flag.partition("/")[0])
        return values[0] if values else None

    return click.option(flag, *names, multiple=True, callback=the_one, **settings)


def _the_last(_context: click.Context, parameter: click.Parameter, values: Sequence[str]) -> str | None:
    if len(set(values)) > 1:
        say(Phrase("terminal.last_used", flag=parameter.opts[0], value=values[-1]))
    return values[-1] if values else None


def _result_option(option: Option) -> Decorator:
    if option.is_switch:
        return once(f"{option.flag}/--no-{option.name}", default=(), show_default=False, help=option.help)
    choices = option.schema.get("enum")
    metavar = f"[{'|'.join(choices)}]" if choices else "N" if option.example.isdigit() else option.example
    return once(
        option.flag, same=lambda value: load_options({option.name: value}), metavar=metavar, help=option.help
    )


def _load_template(name: str) -> object:
    from templates.town.loader import load_template

    return load_template(name)


def _speak(context: click.Context, _parameter: click.Parameter, code: str | None) -> str | None:
    if code:  # until the very end, as an error is put into words last
        context.find_root().with_resource(speaking(code))
    return code


language_option = click.option(
    "--language",
    type=click.Choice(SPOKEN, case_sensitive=False),
    is_eager=True,
    callback=_speak,
    help="Of all that is said and printed. Keys, ids and CSV headings stay as they are. "
    "[default: en; for a PDF, the town's or the tournament's]",
)
RESULT_OPTIONS = tuple(map(_result_option, OPTIONS.values()))
READING_OPTIONS = (
    once(
        "--template",
        same=_load_template,
        metavar="FILE",
        help="For a sheet whose rules did not fit in its codes, a record that names none, or the retail pad.",
    ),
    click.option(
        "--set",
        "corrections",
        multiple=True,
        metavar="[SHEET:]FIELD=VALUE",
        help="Override a reading, as in ada.jpg:lot.2.4=7. SHEET is a file name, or a number from 1.",
    ),
    click.option("--review", is_flag=True, help="Ask about each doubt that matters, on a terminal."),
    click.option(
        "--annotate",
        multiple=True,
        callback=_the_last,
        metavar="DIR",
        help="Draw estates, readings, doubts and findings on each sheet.",
    ),
    click.option(
        "--contribute",
        multiple=True,
        callback=_the_last,
        metavar="DIR",
        help="Save each sheet's picture and corrected record, without its name, to help measure the reader.",
    ),
    once(
        "--engine",
        type=click.Choice(ENGINES, case_sensitive=False),
        help=f"What reads the numbers. [default: {ENGINES[0]}]",
    ),
)

OUTPUT_OPTIONS = (
    click.option("--csv", multiple=True, metavar="[FILE.csv]", help="Write the standings for a spreadsheet."),
    click.option("--explain", is_flag=True, help="Say how each score comes about, line by line."),
)

SAVING_OPTIONS = (
    once("--save", metavar="FILE.json", help="Keep the report, with your corrections. It may be an input."),
    click.option("--force", is_flag=True, help=FORCE_HELP),
)


def with_parameters(*decorators: Decorator) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


class CsvCommand(click.Command):
    """For `--csv [FILE.csv]`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # In `--csv ada.json`, the record is an input, and must not be written over.
        alone = [not (after == "-" or after.lower().endswith(".csv")) for after in [*args[1:], ""]]
        args = ["--csv=-" if word == "--csv" and alone[index] else word for index, word in enumerate(args)]
        return super().parse_args(ctx, args)
