"""`sheetgen layout`."""

import json

import click

from sheetgen.cli import options
from sheetgen.output import STANDARD_OUTPUT, write_file
from templates.layouts.page import page_layout


@click.command()
@options.template_argument
@options.sheet_paper_option
@options.per_page_option
@options.layout_option
def layout(source: str, paper: str, per_page: int, layout: int | None) -> None:
    """Show where each field is printed, as JSON.

    A box is [left, top, width, height], in millimetres from the top left of the page.
    """
    page = page_layout(options.open_template(source), paper, per_page, layout)
    write_file(STANDARD_OUTPUT, f"{json.dumps(page.to_json())}\n".encode())
