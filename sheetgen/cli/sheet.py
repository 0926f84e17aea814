"""`sheetgen sheet`."""

from math import ceil
from typing import Any

import click

from sheetgen.cli import options
from templates.layouts.page import page_layout
from templates.messages import Phrase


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
@options.language_option
@options.font_option
@options.force_option
def sheet(source: str, output: str, language: str | None, force: bool, **how: Any) -> None:
    """Write score sheets as a PDF."""
    from sheetgen.sheet import sheet_pdf

    template, per_page = options.open_template(source, language), how["per_page"]
    pdf = sheet_pdf(template, **how)
    pages = ceil(how["copies"] * max(1, len(how["players"])) / per_page)
    summary = Phrase("printing.sheets_on_pages", sheets=pages * per_page, pages=pages)
    options.deliver(output, pdf, source, str(summary), force)
    options.warn_of_page(page_layout(template, how["paper"], per_page, how["layout"]), source, how["layout"])
