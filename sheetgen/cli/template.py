"""`sheetgen template`."""

import click

from sheetgen.cli.options import deliver, force_option, language_option, open_template, template_argument
from sheetgen.output import STANDARD_OUTPUT
from sheetgen.replacing import HAND_EDITED
from templates import template_toml


@click.command()
@template_argument
@click.option("-o", "--output", default=STANDARD_OUTPUT, metavar="FILE.toml", help="Write it to a file.")
@language_option
@force_option
def template(source: str, output: str, language: str | None, force: bool) -> None:
    """Show a template as commented TOML, to copy and edit."""
    text = template_toml(open_template(source, language))
    deliver(output, text.encode(), source, "edit it, then print from it.", force, HAND_EDITED)
