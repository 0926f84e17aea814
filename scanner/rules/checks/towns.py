"""Whether everyone played by the same rules: `town`."""

from collections.abc import Iterator
from dataclasses import fields

from scanner.rules.finding import Finding, warning
from scanner.rules.game import Game
from scanner.rules.seated import Table
from templates.errors import Problem
from templates.messages import Phrase
from templates.town.model import Rules
from templates.town.variant import variant_classes


def check_own_town(rules: Rules, game: Game) -> Iterator[Finding]:
    if game.template and game.template.rules != rules:
        cause = Phrase("finding.town_differs", parts=_differences(rules, game.template.rules))
    elif not game.has_plans_of(rules):
        cause = Phrase("finding.town_lacks_plan")
    else:
        return
    checked = game.for_sheet(rules).plan_ids == game.plan_ids and game.for_sheet(rules).deal == game.deal
    effect = "" if checked else Phrase("finding.town_unchecked")
    message = Problem("finding.other_town", cause=cause, effect=effect)
    yield warning("town", [], message)


def check_table_towns(table: Table) -> Iterator[Finding]:
    seats: dict[Rules, list[int]] = {}
    for seat, sheet in enumerate(table.sheets):
        seats.setdefault(sheet.rules, []).append(seat)
    usual = max(seats, key=lambda rules: len(seats[rules]))
    for rules in seats:
        if rules is not usual:
            message = Problem(
                "finding.towns_differ",
                players=table.named(seats[rules]),
                others=table.named(seats[usual]),
                parts=_differences(rules, usual),
            )
            yield table.warning("town", seats[rules], [], message)


def _differences(one: Rules, other: Rules) -> list[Phrase]:
    parts = (part.name for part in fields(Rules) if part.name != "variants")
    return [
        *(Phrase(f"term.rules_{part}") for part in parts if getattr(one, part) != getattr(other, part)),
        *(kind.named() for kind in variant_classes() if one.variant(kind) != other.variant(kind)),
    ]
