"""Print sheets, cards, rules, deals and tournaments. Each `_pdf` function returns the bytes of a PDF."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sheetgen.cards import calibration_pdf, cards_pdf
    from sheetgen.leaflet import rules_pdf
    from sheetgen.printed_deal import deal_pdf
    from sheetgen.sheet import sheet_pdf
    from sheetgen.tournament.planning import plan_tournament
    from sheetgen.tournament.prints import write_tournament

__all__ = [
    "calibration_pdf",
    "cards_pdf",
    "deal_pdf",
    "plan_tournament",
    "rules_pdf",
    "sheet_pdf",
    "write_tournament",
]

_MODULES = {
    "calibration_pdf": "cards",
    "cards_pdf": "cards",
    "deal_pdf": "printed_deal",
    "plan_tournament": "tournament.planning",
    "rules_pdf": "leaflet",
    "sheet_pdf": "sheet",
    "write_tournament": "tournament.prints",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that commands that print no PDF need not load reportlab."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
