"""What `check` could check: the table, the plans and the deal."""

from collections.abc import Iterator

from scanner.cli.terminal.text import count_of, item
from scanner.results.report import Report
from scanner.results.tables import tables_of
from scanner.rules.game import Game
from scanner.rules.wording import named
from templates.town.model import PLAN_SETS


def scope_lines(report: Report) -> Iterator[str]:
    tables = [(table.game, len(table.seats)) for table in tables_of(report.sheets, report.settings)]
    for tag, texts in (
        ("table", (_table(game, size) for game, size in tables)),
        ("plans", (_plans(game) for game, _ in tables)),
        ("deal", (_deal(game) for game, _ in tables)),
    ):
        yield from (item(tag, text, dim=True) for text in dict.fromkeys(texts))


def _table(game: Game, sheets: int) -> str:
    if game.solitary:
        return f"Not checked: in {game.mode}, each sheet is a game of its own."
    if sheets == 1:
        return "Not checked: that takes two or more sheets of one game."
    if game.players is None:
        return "Checked in part, as a sheet may be missing. Say with --players that all were read."
    if game.players > sheets:
        return f"Checked in part, with {sheets} of its {game.players} sheets."
    return f"Checked, with all {sheets} sheets."


def _plans(game: Game) -> str:
    if not game.plan_ids:
        return "Not given, so any plans that explain the claims were accepted. Name them with --plans."
    all_given = len(game.plan_ids) >= len(PLAN_SETS)
    others = "" if all_given else " For the rest, any that explain the claims were accepted."
    return f"Checked against {named(game.plan_ids)}.{others}"


def _deal(game: Game) -> str:
    if game.mode == "expert":
        return "Not checked: in expert, the hands depend on what was passed."
    if not game.deal:
        return "Not checked, so any number may have been on offer. Give the cards with --deal."
    return f"Checked against the {count_of(len(game.deal.rounds), 'round')} dealt."
