"""`sheetgen tournament`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sheetgen.cli.options import (
    font_option,
    force_option,
    language_option,
    layout_option,
    open_template,
    per_page_option,
    sheet_paper_option,
    style_option,
)
from templates.errors import UsageError
from templates.files.kinds import is_json_object
from templates.town.loader import DEFAULT

if TYPE_CHECKING:
    from templates.tournament.model import Tournament

_PLANNING = ("rounds", "table_size", "seed", "template", "advanced", "title")


@click.command()
@click.argument("roster")
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder to write into.")
@click.option("--rounds", type=int, metavar="N", help="[default: 3]")
@click.option("--table-size", type=int, metavar="N", help="The most players at one table. [default: 4]")
@click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same seats and deals. [default: a new one]"
)
@click.option("--template", metavar="TEMPLATE", help=f"The town. [default: {DEFAULT}]")
@click.option("--advanced", is_flag=True, default=None, help="Draw from the advanced city plans too.")
@click.option("--title", help="The name of the event. [default: the town's]")
@click.option("--label", help="More words after the round and table on each sheet.")
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="NAME",
    help="With a roster, one more player. With a tournament file, print only this player's sheets.",
)
@click.option(
    "--column",
    multiple=True,
    metavar="NAME",
    help="The roster's column of names, by heading or number. Give two to join them.",
)
@click.option("--encoding", metavar="NAME", help="The roster's, such as cp1250. [default: detected]")
@click.option("--copies", type=int, default=1, metavar="N", help="How many sets of sheets.")
@sheet_paper_option
@per_page_option
@style_option
@layout_option
@language_option
@font_option
@force_option
def tournament(roster: str, output: str, **options: Any) -> None:
    """Seat the players, and print sheets, a seating chart and deals.

    ROSTER is a list of names, one a line, a spreadsheet's CSV or .xlsx, or - for standard input.
    To print again, perhaps after editing it, give the tournament.json in its place.
    """
    from sheetgen.tournament.names import stand_in_notes
    from sheetgen.tournament.prints import write_tournament
    from templates.tournament.file import naming, parse_tournament, read_bytes

    planning = {key: value for key in _PLANNING if (value := options.pop(key)) is not None}
    reading = {key: value for key in ("column", "encoding") if (value := options.pop(key))}
    with naming(roster):
        content = read_bytes(roster)
    if not is_json_object(content):
        names = [*_names(roster, content, **reading), *options.pop("players")]
        event = _planned(names, options["language"], planning)
    elif planning or reading:
        flag = "--" + next(iter(planning | reading)).replace("_", "-")
        raise UsageError("tournament.planned_already", flag=flag, roster=roster)
    else:
        with naming(roster):
            event = parse_tournament(content)
    written = write_tournament(event, output, **options)
    for note in stand_in_notes(event.players, options["font"]):
        _note(note)
    _report(event, Path(output), written)


def _names(
    source: str, content: bytes, column: tuple[str, ...] = (), encoding: str | None = None
) -> tuple[str, ...]:
    """They are listed, so that a wrong one is seen before it is on paper."""
    from templates.tournament.file import naming
    from templates.tournament.roster import parse_roster

    with naming(source):
        names, notes = parse_roster(content, column, encoding)
    for note in notes:
        _note(f"{source}: {note}")
    click.echo(f"{len(names):,} names: {' | '.join(names)}", err=True)
    return names


def _planned(names: list[str], language: str | None, planning: dict[str, Any]) -> "Tournament":
    from sheetgen.tournament.planning import plan_tournament

    open_template(planning.get("template", DEFAULT), language)  # for its notes
    return plan_tournament(names, language=language, **planning)


def _report(event: "Tournament", folder: Path, written: list[Path]) -> None:
    from templates.tournament.model import TOURNAMENT_FILE
    from templates.tournament.wording import seating_summary

    click.echo(seating_summary(event), err=True)
    names = ", ".join(file.name for file in written)
    click.echo(f"Wrote {names} in {click.format_filename(folder)}.", err=True)
    file = click.format_filename(folder / TOURNAMENT_FILE)
    click.echo(f"When sheets are in, run: scanner tournament {file} PHOTOS", err=True)


def _note(text: object) -> None:
    click.echo(f"Note: {text}", err=True)
