"""What `check` could check: the table, the plans and the deal."""

from collections.abc import Iterator

from scanner.cli.terminal.text import item
from scanner.results.report import Report
from scanner.results.tables import tables_of
from scanner.rules.game import Game
from scanner.rules.wording import named
from templates.messages import Phrase
from templates.town.model import PLAN_SETS


def scope_lines(report: Report) -> Iterator[str]:
    tables = [(table.game, len(table.seats)) for table in tables_of(report.sheets, report.settings)]
    for tag, texts in (
        ("table", (_table(game, size) for game, size in tables)),
        ("plans", (_plans(game) for game, _ in tables)),
        ("deal", (_deal(game) for game, _ in tables)),
    ):
        yield from (item(Phrase(f"terminal.scope_{tag}"), text, dim=True) for text in dict.fromkeys(texts))


def _table(game: Game, sheets: int) -> Phrase:
    if game.solitary:
        return Phrase("terminal.table_solitary", mode=game.mode)
    if sheets == 1:
        return Phrase("terminal.table_alone")
    if game.players is None:
        return Phrase("terminal.table_unknown")
    if game.players > sheets:
        return Phrase("terminal.table_part", sheets=sheets, players=game.players)
    return Phrase("terminal.table_whole", sheets=sheets)


def _plans(game: Game) -> Phrase:
    if not game.plan_ids:
        return Phrase("terminal.plans_unknown")
    all_given = len(game.plan_ids) >= len(PLAN_SETS)
    others = None if all_given else Phrase("terminal.plans_rest")
    return Phrase("terminal.plans_given", plans=named(game.plan_ids), others=others)


def _deal(game: Game) -> Phrase:
    if game.mode == "expert":
        return Phrase("terminal.deal_expert")
    if not game.deal:
        return Phrase("terminal.deal_unknown")
    return Phrase("terminal.deal_given", rounds=len(game.deal.rounds))
