"""`scanner playtest`."""

import json
from typing import Any

import click

from scanner.cli.parameters import language_option
from scanner.play.playtest.limits import DEFAULT_GAMES, DEFAULT_PLAYERS, GAMES, PLAYERS
from sheetgen.cli.options import (
    card_paper_option,
    deliver,
    font_option,
    force_option,
    style_option,
    template_argument,
)
from sheetgen.output import STANDARD_OUTPUT
from sheetgen.replacing import PDF
from templates.errors import UsageError
from templates.messages import Phrase


@click.command("playtest")
@template_argument
@click.option(
    "--games",
    type=click.IntRange(GAMES[0], GAMES[-1]),
    default=DEFAULT_GAMES,
    show_default=True,
    metavar="N",
    help="How many games the figures come from.",
)
@click.option(
    "--players",
    type=click.IntRange(PLAYERS[0], PLAYERS[-1]),
    default=DEFAULT_PLAYERS,
    show_default=True,
    metavar="N",
    help="Bots at the table. One plays the solo game.",
)
@click.option(
    "--seed", type=int, default=0, show_default=True, metavar="N", help="The same seed, the same report."
)
@click.option(
    "--advanced/--basic",
    default=None,
    help="With roundabouts and advanced plans, or without. [default: advanced if the town has such plans]",
)
@click.option("--json", "as_json", is_flag=True, help="Write the report as JSON, and nothing else.")
@click.option("--pdf", metavar="FILE.pdf", help="Draw the report as charts.")
@language_option
@card_paper_option
@style_option
@font_option
@force_option
def command(source: str, as_json: bool, pdf: str | None, force: bool, **setting: Any) -> None:
    """Let bots play a town, and warn of what is broken.

    TEMPLATE is a built-in town (classic by default) or a TOML file. Warnings leave the exit status at 0.
    """
    from scanner.cli.terminal.playtest import playtest_text
    from scanner.cli.terminal.progress import progress_bar
    from scanner.cli.terminal.text import say, show
    from scanner.cores import usable_cores
    from scanner.play.playtest.running import playtest
    from templates.town.loader import load_template
    from templates.wording.languages import in_language

    printing = {key: setting.pop(key) for key in ("paper", "style", "font", "language")}
    language = printing["language"]
    if as_json and pdf == STANDARD_OUTPUT:
        raise UsageError("output.json_and_pdf")
    if pdf is not None:
        PDF.check(pdf, force)  # before the games, which take a while
    template = load_template(source)
    for note in (template if pdf is None else in_language(template, language)).notes:
        say(Phrase("terminal.note", note=note))
    with progress_bar(Phrase("terminal.playing")) as progress:
        result = playtest(template, **setting, workers=usable_cores(), progress=progress)
    if as_json:
        show(json.dumps(result.to_json(), indent=2))
    elif pdf != STANDARD_OUTPUT:
        show(playtest_text(result))
    if pdf is not None:
        deliver(pdf, result.to_pdf(**printing), source, str(Phrase("terminal.charts")), force)
