"""The cards, and the page that calibrates a printer for them, as PDFs."""

from sheetgen.cards.calibration import calibration_pdf
from sheetgen.cards.pages import cards_pdf
from sheetgen.imposition import offset_warning

__all__ = ["calibration_pdf", "cards_pdf", "offset_warning"]
