"""Runs the checks of a table: on its sheets as they were read, and under other readings."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from scanner.rules.analysis import SHEETS_REMEMBERED, AnalysedRecord, analysed
from scanner.rules.audit import check_deal, recheck_deal
from scanner.rules.checks.building import check_bis, check_fences, check_roundabouts
from scanner.rules.checks.claims import check_claims, check_table_claims, claim_facts
from scanner.rules.checks.effects import check_effects, check_parks, check_pools, check_temps
from scanner.rules.checks.order import check_order, check_range
from scanner.rules.checks.turns import check_end, check_solo_turns, check_table_turns, turn_facts
from scanner.rules.finding import Finding, RuleId
from scanner.rules.game import Game
from scanner.rules.readings import Trial, reread
from scanner.rules.record import Record
from scanner.rules.seated import Table
from scanner.rules.variant import variant_rules
from templates.town.fields import MARK_KINDS, Field, parse_field, variant_group
from templates.town.model import Rules

SheetChecks = Mapping[RuleId, Callable[[AnalysedRecord, Game], Iterable[Finding]]]

_SHEET_CHECKS: SheetChecks = {
    "order": lambda sheet, _: check_order(sheet),
    "range": lambda sheet, _: check_range(sheet),
    "bis": lambda sheet, _: check_bis(sheet),
    "fence": lambda sheet, _: check_fences(sheet),
    "roundabout": lambda sheet, _: check_roundabouts(sheet),
    "pool": lambda sheet, _: check_pools(sheet),
    "park": lambda sheet, _: check_parks(sheet),
    "temps": lambda sheet, _: check_temps(sheet),
    "effects": lambda sheet, _: check_effects(sheet),
    "plan": check_claims,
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
    "plan": ("plan", "used", "fence", "pool", "park", "pools", "temps"),
    "turns": ("refusals",),
    "deal": ("refusals", *_EFFECTS),
}
"""What each rule's errors depend on besides the lots: groups of fields, and names of tracks.

A variant's rule depends on the variants' fields and on the rounds played, or on one street if it names one.
"""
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
        self.records = [replace(sheet.record, written={}) for sheet in table.sheets]
        self.games = [replace(game.for_sheet(sheet.rules), aaa_cards=()) for sheet in table.sheets]
        self._is_table = len(table.sheets) > 1 and not game.solitary
        self._facts = cache(lambda seat: table_facts(table.sheets[seat], self.games[seat]))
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
        sheets = self._towns(trial)
        if seat is None:
            return _errors(_table_checks(self._table_with(sheets), self.game)[rule])
        if seat not in sheets:
            return _errors(one for one in self._findings[seat] if one.rule == rule)
        if rule == "deal":
            return self._audit(seat, sheets[seat])
        return _errors(_sheet_checks(sheets[seat].rules)[rule](sheets[seat], self.games[seat]))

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
        sheets = self._towns(trial)
        for seat in sorted({charge.seat for charge in charges if charge.seat is not None} - sheets.keys()):
            yield seat, self._findings[seat]
        for seat, sheet in sheets.items():
            yield seat, sheet_findings(sheet, self.games[seat])
        if self._is_table:
            same = all(table_facts(sheet, self.games[n]) == self._facts(n) for n, sheet in sheets.items())
            yield None, self._findings[None] if same else self._table_findings(sheets)
        for seat, sheet in sheets.items():
            yield seat, self._audit(seat, sheet)

    def _towns(self, trial: Trial) -> dict[int, AnalysedRecord]:
        return {seat: AnalysedRecord(record) for seat, record in reread(trial, self.records).items()}

    def _table_with(self, sheets: Mapping[int, AnalysedRecord]) -> Table:
        return replace(self.table, sheets=[sheets.get(n, sheet) for n, sheet in enumerate(self.table.sheets)])

    def _table_findings(self, sheets: Mapping[int, AnalysedRecord]) -> Iterator[Finding]:
        return table_findings(self._table_with(sheets), self.game) if self._is_table else iter(())

    def _audit(self, seat: int, sheet: AnalysedRecord) -> Iterator[Finding]:
        if self.games[seat].deal:
            yield from _remembered_audit(sheet.record, self.records[seat], self.games[seat])


def sheet_findings(sheet: AnalysedRecord, game: Game) -> Iterator[Finding]:
    return (finding for check in _sheet_checks(sheet.rules).values() for finding in check(sheet, game))


def table_findings(table: Table, game: Game) -> Iterator[Finding]:
    return chain.from_iterable(_table_checks(table, game).values())


@lru_cache(maxsize=16)
def _sheet_checks(rules: Rules) -> SheetChecks:
    """All but the audit of the deal, which is slow."""
    of_variants = {own.rule: own.check for own in variant_rules(rules) if own.rule}
    return {**_SHEET_CHECKS, **of_variants, "turns": check_solo_turns}


def _table_checks(table: Table, game: Game) -> Mapping[RuleId, Iterable[Finding]]:
    """Each runs when it is first looked at."""
    variants = variant_rules(table.sheets[0].rules) if table.same_rules else ()
    return {
        "plan": check_table_claims(table, game),
        **{own.rule: own.check_table(table) for own in variants if own.rule},
        "turns": check_table_turns(table, game),
        "end": check_end(table, game),
    }


def table_facts(sheet: AnalysedRecord, game: Game) -> object:
    """All that the checks of the table see of a sheet."""
    of_variants = [own.table_facts(sheet) for own in variant_rules(sheet.rules)]
    return turn_facts(sheet), claim_facts(sheet, game), of_variants


def depends_on(error: Finding, field: str) -> bool:
    """Whether another reading of a field could remove an error."""
    parsed = parse_field(field)
    if error.rule in _RULES_OF_ONE_STREET or error.rule not in _FIELDS_OF_RULE:
        street = parse_field(error.fields[0]).street
        if street and parsed.street != street:
            return False
    return bears_on(error.rule, parsed)


@lru_cache(maxsize=4096)
def bears_on(rule: RuleId, field: Field) -> bool:
    subject = field.topic if field.group == "track" else field.group
    if variant_group(field.group):
        return rule not in _FIELDS_OF_RULE or (rule == "plan" and field.kind in MARK_KINDS)
    return subject == "lot" or subject in _FIELDS_OF_RULE.get(rule, ("refusals",))


def _errors(findings: Iterable[Finding]) -> Iterator[Finding]:
    return (finding for finding in findings if finding.severity == "error")


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _remembered_findings(record: Record, game: Game) -> tuple[Finding, ...]:
    sheet = analysed(record)
    return (*sheet_findings(sheet, game), *check_deal(sheet, game))


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _remembered_audit(record: Record, as_read: Record, game: Game) -> tuple[Finding, ...]:
    return tuple(recheck_deal(AnalysedRecord(record), game, analysed(as_read)))
