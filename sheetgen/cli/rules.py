"""`sheetgen rules`."""

from typing import Any

import click

from sheetgen.cli.options import (
    card_paper_option,
    deliver,
    font_option,
    force_option,
    language_option,
    open_template,
    pdf_option,
    style_option,
    template_argument,
)


@click.command()
@template_argument
@pdf_option
@card_paper_option
@style_option
@font_option
@language_option
@force_option
def rules(source: str, output: str, language: str | None, force: bool, **how: Any) -> None:
    """Write the rules of a town, with a worked example, as a PDF for one sheet."""
    from sheetgen.leaflet import rules_pdf

    deliver(
        output, rules_pdf(open_template(source, language), **how), source, "print it on both sides.", force
    )
