"""Sheets, options and reports, each with its JSON."""
