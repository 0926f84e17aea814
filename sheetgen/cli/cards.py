"""`sheetgen cards`."""

import re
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
from sheetgen.imposition import GROUPS, SIDES, Offset, offset_warning

_MILLIMETRES = r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*(?:mm)?\s*"
_ADVICE = {
    "long-edge": "print at actual size on both sides, flipped on the long edge.",
    "short-edge": "print at actual size on both sides, flipped on the short edge.",
    "fold": "print at actual size on one side, then fold, glue and cut.",
}


def _parse_offset(_context: click.Context, _option: click.Parameter, text: str) -> Offset:
    found = re.fullmatch(f"{_MILLIMETRES},{_MILLIMETRES}", text.replace("−", "-"))
    if not found:
        raise click.BadParameter("give two lengths in millimetres with a comma between them, such as -1.5,2")
    return float(found[1]), float(found[2])


@click.command()
@template_argument
@pdf_option
@card_paper_option
@style_option
@click.option(
    "--sides",
    type=click.Choice(SIDES, case_sensitive=False),
    default=SIDES[0],
    show_default=True,
    help="The edge on which the printer flips the paper, or fold for one-sided printing.",
)
@click.option(
    "--only",
    type=click.Choice(GROUPS, case_sensitive=False),
    multiple=True,
    help="Only these cards; may be given again. solo has the Completed Plan cards too; aid, the rules.",
)
@click.option(
    "--back-offset",
    default="0,0",
    metavar="X,Y",
    callback=_parse_offset,
    help="Move the backs right and down by these millimetres, for a printer that drifts.",
)
@click.option("--calibration", is_flag=True, help="Instead of cards, a test page that finds --back-offset.")
@font_option
@language_option
@force_option
def cards(source: str, output: str, calibration: bool, language: str | None, force: bool, **how: Any) -> None:
    """Write the deck, city plans, solo cards and player aids as a PDF."""
    from sheetgen.cards import calibration_pdf, cards_pdf

    if calibration:
        del how["style"], how["only"]
    pdf = (calibration_pdf if calibration else cards_pdf)(open_template(source, language), **how)
    deliver(output, pdf, source, _ADVICE[how["sides"]], force)
    if warning := offset_warning(how["paper"], how["sides"], how["back_offset"]):
        click.echo(f"Warning: {warning}", err=True)
