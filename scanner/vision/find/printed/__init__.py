"""Finds our own sheets, by their markers and codes."""
