"""Arguments, options and steps that the commands share."""

from pathlib import Path

import click

from sheetgen.drawing.palette import STYLES
from sheetgen.output import STANDARD_OUTPUT, write_file
from templates.errors import UsageError
from templates.loader import load_template
from templates.model import Template

template_argument = click.argument("source", metavar="[TEMPLATE]", default="classic")
pdf_option = click.option(
    "-o", "--output", required=True, metavar="FILE.pdf", help="The PDF to write, or - for standard output."
)
style_option = click.option(
    "--style",
    type=click.Choice(STYLES, case_sensitive=False),
    default="color",
    show_default=True,
    help="mono is in greys, and saves ink.",
)
font_option = click.option(
    "--font", metavar="FILE.ttf", help="A TrueType font for the words, such as one with another script."
)


def open_template(source: str) -> Template:
    """Load a template, and tell the user what was dropped from it."""
    template = load_template(source)
    for note in template.notes:
        click.echo(f"Note: {note}", err=True)
    return template


def deliver(output: str, data: bytes, source: str, summary: str) -> None:
    """Write a result made from the template `source`, and say so."""
    if _same_file(output, source):
        raise UsageError(f"{output} is the template itself. Give another name after -o.")
    write_file(output, data)
    if output != STANDARD_OUTPUT:
        click.echo(f"Wrote {click.format_filename(output)}: {summary}", err=True)


def _same_file(first: str, second: str) -> bool:
    try:
        return Path(first).samefile(second)
    except OSError:
        return False
