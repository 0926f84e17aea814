"""The score sheet as a PDF."""

from sheetgen.sheet.pages import sheet_pdf

__all__ = ["sheet_pdf"]
