"""Print score sheets, cards and deals. Each function returns the bytes of a PDF."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sheetgen.cards import calibration_pdf, cards_pdf
    from sheetgen.printed_deal import deal_pdf
    from sheetgen.sheet import sheet_pdf

__all__ = ["calibration_pdf", "cards_pdf", "deal_pdf", "sheet_pdf"]

_MODULES = {
    "calibration_pdf": "cards",
    "cards_pdf": "cards",
    "deal_pdf": "printed_deal",
    "sheet_pdf": "sheet",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that commands that print no PDF need not load reportlab."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
