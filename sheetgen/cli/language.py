"""The option of every command that prints."""

import click

from templates.town.language_files import LANGUAGE_CODES

language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGE_CODES, case_sensitive=False),
    help="The language to print in. [default: the template's, else en]",
)
