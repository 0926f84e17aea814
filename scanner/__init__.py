"""Read, score and referee filled-in sheets. The names in `__all__` are the public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scanner.api import check, read, score
    from scanner.play.playtest.report import Playtest
    from scanner.play.playtest.running import playtest
    from scanner.results.report import Check, Reading, Report
    from scanner.results.tournament.report import TournamentReport
    from scanner.tournament import score_tournament
    from templates.errors import CompanionError, TemplateError, UsageError

__all__ = [
    "Check",
    "CompanionError",
    "Playtest",
    "Reading",
    "Report",
    "TemplateError",
    "TournamentReport",
    "UsageError",
    "check",
    "playtest",
    "read",
    "score",
    "score_tournament",
]

_HOMES = {
    "playtest": "scanner.play.playtest.running",
    "Playtest": "scanner.play.playtest.report",
    **dict.fromkeys(("check", "read", "score"), "scanner.api"),
    **dict.fromkeys(("Check", "Reading", "Report"), "scanner.results.report"),
    **dict.fromkeys(("CompanionError", "TemplateError", "UsageError"), "templates.errors"),
    "TournamentReport": "scanner.results.tournament.report",
    "score_tournament": "scanner.tournament",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'scanner' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
