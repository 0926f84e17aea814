"""`sheetgen sheet`."""

from math import ceil

import click

from sheetgen.cli import options
from sheetgen.cli.language import language_option
from templates.layouts.page import page_layout


@click.command()
@options.template_argument
@options.pdf_option
@options.sheet_paper_option
@options.per_page_option
@click.option(
    "--copies", type=int, default=1, metavar="N", help="How many sheets; with --player, how many for each."
)
@options.style_option
@options.title_option
@options.label_option
@click.option("--player", "players", multiple=True, metavar="NAME", help="A named sheet. Give one for each.")
@options.layout_option
@language_option
@options.font_option
@options.force_option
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
    layout: int,
    language: str | None,
    font: str | None,
    force: bool,
) -> None:
    """Write score sheets as a PDF."""
    from sheetgen.sheet import sheet_pdf

    template = options.open_template(source, language)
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
        layout=layout,
    )
    pages = ceil(copies * max(1, len(players)) / per_page)
    summary = f"{_count(pages * per_page, 'sheet')} on {_count(pages, 'page')}."
    options.deliver(output, pdf, source, summary, force)
    page = page_layout(template, paper, per_page, layout)
    options.warn_of_missing_rules(page, source)
    if players and not page.frame.holder_codes:
        click.echo(f"Note: layout {layout} has no code for a name, so a photo only suggests it.", err=True)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")
