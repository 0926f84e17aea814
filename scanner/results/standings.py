"""The ranking in words."""

from collections.abc import Sequence

from scanner.results.report import Report, ScoredSheet
from scanner.results.ties import ties
from scanner.rules.scoring import SCORE_PARTS, missing_players
from templates.errors import Problem
from templates.messages import Phrase

Named = tuple[str, ScoredSheet]


def shown_parts(report: Report) -> list[str]:
    """The parts of the score that any of the sheets has."""
    present = {part for sheet in report.sheets for part in sheet.record.rules.score_parts}
    return [part for part in SCORE_PARTS if part in present]


def best_first(named: Sequence[Named]) -> list[Named]:
    return sorted(named, key=lambda entry: entry[1].rank or 0)


def ties_explained(ranking: Sequence[Named]) -> list[Phrase]:
    """A sentence for each tie."""
    merits = [sheet.score.standing for _, sheet in ranking]
    return [text for _, text in ties([name for name, _ in ranking], merits)]


def missing_sheets(report: Report, sheets: int, table: str = "") -> Problem | None:
    """A sentence if a table with so many sheets lacks some whose temps would count."""
    game = report.settings.game_at(table)
    missing = missing_players(sheets, game)
    if not missing or game.solitary:
        return None
    return Problem("result.missing_sheets", missing=missing, players=game.players)
