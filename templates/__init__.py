"""What a sheet and a deck are: rules, geometry, sheet codes and dealing.

The names in `__all__` are public. They are imported on first use, since every import
of a submodule passes through here.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from templates.errors import CompanionError, TemplateError, UnreadableError, UsageError

if TYPE_CHECKING:
    from templates.dealing.deal import Deal, deal_from_json, deal_to_json
    from templates.dealing.shuffle import deal_game
    from templates.tournament.file import load_tournament, tournament_from_json, tournament_to_json
    from templates.tournament.model import Tournament
    from templates.town.loader import load_template, parse_template
    from templates.town.model import Template
    from templates.town.writer import template_toml

__all__ = [
    "CompanionError",
    "Deal",
    "Template",
    "TemplateError",
    "Tournament",
    "UnreadableError",
    "UsageError",
    "deal_from_json",
    "deal_game",
    "deal_to_json",
    "load_template",
    "load_tournament",
    "parse_template",
    "template_toml",
    "tournament_from_json",
    "tournament_to_json",
]


def __getattr__(name: str) -> object:
    if name in __all__:
        for home in ("town.loader", "dealing.deal", "dealing.shuffle", "town.writer", "tournament.file"):
            if found := getattr(import_module(f"templates.{home}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
