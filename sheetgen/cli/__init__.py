"""The `sheetgen` command."""

import json
import shlex
from math import ceil

import click

from sheetgen.cli.cards import cards
from sheetgen.cli.deal import deal
from sheetgen.cli.options import (
    deliver,
    font_option,
    open_template,
    pdf_option,
    style_option,
    template_argument,
)
from sheetgen.output import STANDARD_OUTPUT
from templates.errors import CompanionError
from templates.layouts.frame import PAPERS
from templates.layouts.page import PageLayout, page_layout
from templates.toml.writer import template_toml

paper_option = click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", show_default=True
)
per_page_option = click.option(
    "--per-page",
    type=click.Choice((1, 2)),
    default=1,
    help="2 puts two half-size sheets on a page, with a line to cut along.",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(error.exit_status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="welcome-to-companion")
def main() -> None:
    """Print score sheets, cards and deals for Welcome To...

    TEMPLATE is classic (the default), ducklings, or a TOML file of your own.
    """


@main.command()
@template_argument
@pdf_option
@paper_option
@per_page_option
@click.option(
    "--copies", type=int, default=1, metavar="N", help="How many sheets; with --player, how many for each."
)
@style_option
@click.option("--title", help="In place of the town's name.")
@click.option("--label", help='A line under the title, such as "Table 3".')
@click.option("--player", "players", multiple=True, metavar="NAME", help="A named sheet. Give one for each.")
@font_option
def sheet(
    source: str,
    output: str,
    paper: str,
    per_page: int,
    copies: int,
    style: str,
    title: str | None,
    label: str | None,
    players: tuple[str, ...],
    font: str | None,
) -> None:
    """Write score sheets as a PDF."""
    from sheetgen.sheet import sheet_pdf

    template = open_template(source)
    pdf = sheet_pdf(
        template,
        paper=paper,
        per_page=per_page,
        copies=copies,
        style=style,
        title=title,
        label=label,
        players=players,
        font=font,
    )
    pages = ceil(copies * max(1, len(players)) / per_page)
    deliver(output, pdf, source, f"{_count(pages * per_page, 'sheet')} on {_count(pages, 'page')}.")
    _warn_of_missing_rules(page_layout(template, paper, per_page), source)


@main.command()
@template_argument
@paper_option
@per_page_option
def layout(source: str, paper: str, per_page: int) -> None:
    """Show where each field is printed, as JSON.

    A box is [left, top, width, height], in millimetres from the top left of the page.
    """
    click.echo(json.dumps(page_layout(open_template(source), paper, per_page).to_json()))


@main.command()
@template_argument
@click.option("-o", "--output", default=STANDARD_OUTPUT, metavar="FILE.toml", help="Write it to a file.")
def template(source: str, output: str) -> None:
    """Show a template as commented TOML, to copy and edit."""
    deliver(output, template_toml(open_template(source)).encode(), source, "edit it, then print from it.")


main.add_command(cards)
main.add_command(deal)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def _warn_of_missing_rules(page: PageLayout, source: str) -> None:
    if not page.carries_rules:
        click.echo(
            "Note: these rules do not fit in the codes on this sheet, which carries only their hash. "
            "Keep the template as it is, and score with: "
            f"scanner score --template {shlex.quote(source)} PHOTO",
            err=True,
        )
