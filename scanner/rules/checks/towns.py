"""Whether everyone played by the same rules: `town`."""

from collections.abc import Iterator
from dataclasses import fields

from scanner.rules.checks.table import Table
from scanner.rules.finding import Finding, warning
from scanner.rules.game import Game
from scanner.rules.wording import listing
from templates.town.model import Rules

_PART_NAMES = {"temps": "rules for temps", "deck": "cards", "families": "ducklings"}


def check_own_town(rules: Rules, game: Game) -> Iterator[Finding]:
    if game.template and game.template.rules != rules:
        cause = f"they differ in their {_differences(rules, game.template.rules)}"
    elif not game.has_plans_of(rules):
        cause = "it lacks a plan that was in play"
    else:
        return
    checked = game.for_sheet(rules).plan_ids == game.plan_ids and game.for_sheet(rules).deal == game.deal
    effect = "" if checked else ", and not checked against the game's plans or cards"
    message = (
        f"This sheet is from another town than the game: {cause}. It is scored by its own rules{effect}."
    )
    yield warning("town", [], message)


def check_table_towns(table: Table) -> Iterator[Finding]:
    seats: dict[Rules, list[int]] = {}
    for seat, town in enumerate(table.towns):
        seats.setdefault(town.rules, []).append(seat)
    usual = max(seats, key=lambda rules: len(seats[rules]))
    for rules in seats:
        if rules is not usual:
            message = (
                f"The town of {table.named(seats[rules])} is not that of {table.named(seats[usual])}:"
                f" they differ in their {_differences(rules, usual)}."
                " Each sheet is scored by its own rules, so the ranking may be unfair."
            )
            yield table.warning("town", seats[rules], [], message)


def _differences(one: Rules, other: Rules) -> str:
    parts = (part.name for part in fields(Rules) if getattr(one, part.name) != getattr(other, part.name))
    return listing(_PART_NAMES.get(part, part) for part in parts)
