"""The `sheetgen` command."""

import sys
from typing import Any

import click

from sheetgen.cli.cards import cards
from sheetgen.cli.deal import deal
from sheetgen.cli.layout import layout
from sheetgen.cli.rules import rules
from sheetgen.cli.sheet import sheet
from sheetgen.cli.template import template
from sheetgen.cli.tournament import tournament
from sheetgen.output import writing_standard_output
from templates.errors import CompanionError
from templates.town.loader import BUILT_IN_NAMES


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        try:
            with writing_standard_output():  # as click does itself, for --help
                return super().main(*args, **kwargs)
        except CompanionError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(error.exit_status)


@click.group(
    cls=_Commands,
    commands=[sheet, layout, template, cards, rules, deal, tournament],
    epilog=f"The built-in towns are {', '.join(BUILT_IN_NAMES)}.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="welcome-to-companion")
def main() -> None:
    """Print score sheets, cards, rules and deals for Welcome To...

    TEMPLATE is a built-in town (classic by default) or a TOML file of your own.
    """
