"""Finds sheets of the retail pad, by their artwork."""
