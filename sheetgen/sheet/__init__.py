"""The score sheet as a PDF."""

from sheetgen.sheet.pages import SheetFor, sheet_pdf, sheets_pdf

__all__ = ["SheetFor", "sheet_pdf", "sheets_pdf"]
