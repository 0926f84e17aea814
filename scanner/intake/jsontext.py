"""Moved to `templates.jsontext`."""

from templates.jsontext import format_json, parse_json

__all__ = ["format_json", "parse_json"]
