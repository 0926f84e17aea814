"""Arguments, options and steps that the commands share."""

import shlex
from pathlib import Path

import click

from sheetgen.drawing.palette import STYLES
from sheetgen.imposition import CARD_PAPERS
from sheetgen.output import STANDARD_OUTPUT, write_file
from sheetgen.replacing import FORCE_HELP, PDF, OutputKind
from templates.errors import UsageError
from templates.layouts.frame import PAPERS
from templates.layouts.page import PageLayout
from templates.layouts.registry import DEFAULT_LAYOUT, DESIGNS
from templates.messages import Phrase
from templates.town.language_files import LANGUAGE_CODES
from templates.town.loader import load_template
from templates.town.model import Template
from templates.wording.languages import in_language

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
sheet_paper_option = click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", show_default=True
)
card_paper_option = click.option(
    "--paper", type=click.Choice(tuple(CARD_PAPERS), case_sensitive=False), default="a4", show_default=True
)
per_page_option = click.option(
    "--per-page",
    type=click.Choice((1, 2)),
    default=1,
    help="2 puts two half-size sheets on a page, with a line to cut along.",
)
layout_option = click.option(
    "--layout",
    type=click.Choice(tuple(DESIGNS)),
    help=f"2 has narrower margins, and 1 no longer prints. [default: {DEFAULT_LAYOUT}]",
)
force_option = click.option("--force", is_flag=True, help=FORCE_HELP)
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGE_CODES, case_sensitive=False),
    help="The language to print in. [default: the template's, else en]",
)
title_option = click.option("--title", help="In place of the town's name.")
label_option = click.option("--label", help='A line under the title, such as "Table 3".')


def open_template(source: str, language: str | None = None) -> Template:
    """Load a template, and tell the user what was dropped from it or is in another language."""
    template = in_language(load_template(source), language)
    for note in template.notes:
        click.echo(f"Note: {note}", err=True)
    return template


def deliver(output: str, data: bytes, source: str, summary: str, force: bool, kind: OutputKind = PDF) -> None:
    """Write a result made from the template `source`, and say so."""
    if _same_file(output, source):
        raise UsageError("output.is_template", output=output)
    kind.check(output, force)
    write_file(output, data)
    if output != STANDARD_OUTPUT:
        click.echo(
            Phrase("terminal.wrote_summary", file=click.format_filename(output), summary=summary), err=True
        )


def warn_of_page(page: PageLayout, source: str, layout: int | None) -> None:
    if layout is None and page.version != DEFAULT_LAYOUT:
        click.echo(f"Note: {Phrase('printing.narrow_margins', layout=page.version)}", err=True)
    if not page.carries_rules:
        click.echo(
            "Note: these rules do not fit in the codes on this sheet, which carries only their hash. "
            "Keep the template as it is, and score with: "
            f"scanner score --template {shlex.quote(source)} PHOTO",
            err=True,
        )


def _same_file(first: str, second: str) -> bool:
    try:
        return Path(first).samefile(second)
    except OSError:
        return False
