"""Runs the checks of a table: on its sheets as they were read, and under other readings."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from scanner.rules.audit import check_deal, recheck_deal
from scanner.rules.checks.building import check_bis, check_fences, check_roundabouts
from scanner.rules.checks.claims import check_claims, check_table_claims, claim_facts
from scanner.rules.checks.ducklings import check_ducklings, check_table_ducklings
from scanner.rules.checks.effects import check_effects, check_parks, check_pools, check_temps
from scanner.rules.checks.order import check_order, check_range
from scanner.rules.checks.table import Table
from scanner.rules.checks.turns import check_end, check_solo_turns, check_table_turns, turn_facts
from scanner.rules.finding import Finding, RuleId
from scanner.rules.game import Game
from scanner.rules.readings import Trial, reread
from scanner.rules.record import Record
from scanner.rules.town import SHEETS_REMEMBERED, Town, town_of
from templates.town.fields import Field, parse_field

SHEET_CHECKS: Mapping[RuleId, Callable[[Town, Game], Iterable[Finding]]] = {
    "order": lambda town, _: check_order(town),
    "range": lambda town, _: check_range(town),
    "bis": lambda town, _: check_bis(town),
    "fence": lambda town, _: check_fences(town),
    "roundabout": lambda town, _: check_roundabouts(town),
    "pool": lambda town, _: check_pools(town),
    "park": lambda town, _: check_parks(town),
    "temps": lambda town, _: check_temps(town),
    "effects": lambda town, _: check_effects(town),
    "plan": check_claims,
    "duckling": check_ducklings,
    "turns": check_solo_turns,
}
"""All but the audit of the deal, which is slow."""
TABLE_CHECKS: Mapping[RuleId, Callable[[Table, Game], Iterable[Finding]]] = {
    "plan": check_table_claims,
    "duckling": check_table_ducklings,
    "turns": check_table_turns,
    "end": check_end,
}

_EFFECTS = ("fence", "pool", "park", "estate", "pools", "temps", "bis")
_FIELDS_OF_RULE: Mapping[RuleId, tuple[str, ...]] = {
    "order": (),
    "range": (),
    "bis": ("bis",),
    "fence": ("fence",),
    "roundabout": ("roundabouts",),
    "pool": ("pool", "pools"),
    "park": ("park",),
    "temps": ("temps",),
    "effects": _EFFECTS,
    "plan": ("plan", "used", "fence", "pool", "park", "pools", "temps", "duckling"),
    "duckling": ("duckling", "phase", "refusals"),
    "turns": ("refusals",),
    "deal": ("refusals", *_EFFECTS),
}
"""What each rule's errors depend on besides the lots: groups of fields, and names of tracks."""
_RULES_OF_ONE_STREET = ("order", "range", "fence", "park")


class Charge(NamedTuple):
    """What makes an error the same one under another reading."""

    seat: int | None  # None for the table
    rule: RuleId
    subject: str

    @classmethod
    def of(cls, seat: int | None, error: Finding) -> "Charge":
        return cls(seat, error.rule, error.subject)


class Referee:
    def __init__(self, table: Table, game: Game) -> None:
        self.table, self.game = table, game
        # No check reads the player's sums, so a corrected one costs no other audit.
        self.records = [replace(town.record, written={}) for town in table.towns]
        self.games = [replace(game.for_sheet(town.rules), aaa_cards=()) for town in table.towns]
        self._table_checks = TABLE_CHECKS if len(table.towns) > 1 and not game.solitary else {}
        self._facts = cache(lambda seat: table_facts(table.towns[seat], self.games[seat]))
        self._findings: dict[int | None, tuple[Finding, ...]] = {
            **dict(enumerate(map(_remembered_findings, self.records, self.games))),
            None: tuple(self._table_findings({})),
        }

    def findings(self, seat: int | None) -> list[Finding]:
        """Of one sheet or of the table, as read. What merely follows from another is left out."""
        return [finding for finding in self._findings[seat] if not finding.echo]

    @cached_property
    def errors(self) -> dict[Charge, Finding]:
        """As read: those of each sheet, then those of the table."""
        return {Charge.of(seat, one): one for seat in self._findings for one in _errors(self.findings(seat))}

    def recheck(self, seat: int | None, rule: RuleId, trial: Trial) -> Iterator[Finding]:
        """The errors of one check under another reading, with those that follow from others."""
        towns = self._towns(trial)
        if seat is None:
            return _errors(TABLE_CHECKS[rule](self._table_with(towns), self.game))
        if seat not in towns:
            return _errors(one for one in self._findings[seat] if one.rule == rule)
        if rule == "deal":
            return self._audit(seat, towns[seat])
        return _errors(SHEET_CHECKS[rule](towns[seat], self.games[seat]))

    def errors_left(self, trial: Trial, charges: Collection[Charge] = ()) -> Iterator[tuple[Charge, Finding]]:
        """Those of `charges` that another reading leaves, and the new ones that it brings. Audits last."""
        for seat, findings in self._findings_under(trial, charges):
            for error in _errors(findings):
                charge = Charge.of(seat, error)
                if charge in charges or not (error.echo or charge in self.errors):
                    yield charge, error

    def _findings_under(
        self, trial: Trial, charges: Collection[Charge]
    ) -> Iterator[tuple[int | None, Iterable[Finding]]]:
        towns = self._towns(trial)
        for seat in sorted({charge.seat for charge in charges if charge.seat is not None} - towns.keys()):
            yield seat, self._findings[seat]
        for seat, town in towns.items():
            yield seat, sheet_findings(town, self.games[seat])
        if self._table_checks:
            same = all(table_facts(town, self.games[n]) == self._facts(n) for n, town in towns.items())
            yield None, self._findings[None] if same else self._table_findings(towns)
        for seat, town in towns.items():
            yield seat, self._audit(seat, town)

    def _towns(self, trial: Trial) -> dict[int, Town]:
        return {seat: Town(record) for seat, record in reread(trial, self.records).items()}

    def _table_with(self, towns: Mapping[int, Town]) -> Table:
        return replace(self.table, towns=[towns.get(n, town) for n, town in enumerate(self.table.towns)])

    def _table_findings(self, towns: Mapping[int, Town]) -> Iterator[Finding]:
        table = self._table_with(towns)
        return (finding for check in self._table_checks.values() for finding in check(table, self.game))

    def _audit(self, seat: int, town: Town) -> Iterator[Finding]:
        if self.games[seat].deal:
            yield from _remembered_audit(town.record, self.records[seat], self.games[seat])


def sheet_findings(town: Town, game: Game) -> Iterator[Finding]:
    return (finding for check in SHEET_CHECKS.values() for finding in check(town, game))


def table_facts(town: Town, game: Game) -> object:
    """All that the checks of the table see of a sheet."""
    return turn_facts(town), claim_facts(town, game), town.home, town.record.phases


def depends_on(error: Finding, field: str) -> bool:
    """Whether another reading of a field could remove an error."""
    parsed = parse_field(field)
    if error.rule in _RULES_OF_ONE_STREET and parsed.street != parse_field(error.fields[0]).street:
        return False
    return bears_on(error.rule, parsed)


@lru_cache(maxsize=4096)
def bears_on(rule: RuleId, field: Field) -> bool:
    subject = field.topic if field.group == "track" else field.group
    return subject == "lot" or subject in _FIELDS_OF_RULE[rule]


def _errors(findings: Iterable[Finding]) -> Iterator[Finding]:
    return (finding for finding in findings if finding.severity == "error")


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _remembered_findings(record: Record, game: Game) -> tuple[Finding, ...]:
    town = town_of(record)
    return (*sheet_findings(town, game), *check_deal(town, game))


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _remembered_audit(record: Record, as_read: Record, game: Game) -> tuple[Finding, ...]:
    return tuple(recheck_deal(Town(record), game, town_of(as_read)))
