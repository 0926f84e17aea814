"""Runs every check, and gives each error the benefit of the doubts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from scanner.rules.audit import check_deal, recheck_deal
from scanner.rules.checks.building import check_bis, check_fences, check_roundabouts
from scanner.rules.checks.claims import check_claims, check_table_claims
from scanner.rules.checks.ducklings import check_ducklings, check_table_ducklings
from scanner.rules.checks.effects import check_effects, check_parks, check_pools, check_temps
from scanner.rules.checks.order import check_order, check_range
from scanner.rules.checks.seating import Table
from scanner.rules.checks.turns import check_end, check_solo_turns, check_table_turns
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding, RuleId
from scanner.rules.game import Game
from scanner.rules.leniency import Reading, open_readings, soften
from scanner.rules.record import Record
from scanner.rules.town import Town

SheetCheck = Callable[[Town], Iterable[Finding]]
TableCheck = Callable[[Table, Game], Iterable[Finding]]

_EFFECTS = ("fence.", "pool.", "park.", "track.estate", "track.pools", "track.temps", "track.bis")
_FIELDS_OF_RULE: Mapping[RuleId, tuple[str, ...]] = {
    "order": ("lot.",),
    "range": ("lot.",),
    "bis": ("lot.", "track.bis"),
    "fence": ("lot.", "fence."),
    "roundabout": ("lot.", "track.roundabouts"),
    "pool": ("lot.", "pool.", "track.pools"),
    "park": ("lot.", "park."),
    "temps": ("lot.", "track.temps"),
    "effects": ("lot.", *_EFFECTS),
    "plan": ("lot.", "plan.", "fence.", "pool.", "park.", "track.pools", "track.temps", "duckling."),
    "duckling": ("lot.", "duckling.", "phase."),
    "turns": ("lot.", "track.refusals"),
    "deal": ("lot.", "track.refusals", *_EFFECTS),
}
"""How the ids start of the fields that each rule's errors depend on."""
_SHEET_CHECK_BEHIND: Mapping[TableCheck, Callable[[Town, Game], Iterable[Finding]]] = {
    check_table_claims: check_claims,
    check_table_ducklings: check_ducklings,
}
"""These table checks pass over what the sheet's own check objects to, which must not count as a cure."""
_RULES_OF_ONE_STREET = ("order", "range", "fence", "park")


def sheet_findings(town: Town, doubts: Sequence[Doubt], game: Game) -> Iterator[Finding]:
    readings = cache(partial(open_readings, 0, town.record, doubts))
    for check, recheck in _sheet_checks(town, game):
        findings = list(check(town))
        for finding in (finding for finding in findings if not finding.echo):
            if finding.severity == "error" and doubts:
                relevant = _relevant(finding, readings())
                finding = soften(finding, findings, relevant, [town.record], partial(_recheck_sheet, recheck))
            yield finding


def table_findings(table: Table, doubts: Sequence[Sequence[Doubt]], game: Game) -> Iterator[Finding]:
    records = [town.record for town in table.towns]
    for check in (check_table_claims, check_table_ducklings, check_table_turns, check_end):
        findings = list(check(table, game))
        for finding in (finding for finding in findings if not finding.echo):
            if finding.severity == "error":
                seats = dict.fromkeys((*finding.sheets, *range(len(records))))
                readings = [one for seat in seats for one in open_readings(seat, records[seat], doubts[seat])]
                recheck = partial(_recheck_table, check, table, game)
                finding = soften(
                    finding, findings, _relevant(finding, readings), records, recheck, table.labels
                )
            yield finding


def _sheet_checks(town: Town, game: Game) -> list[tuple[SheetCheck, SheetCheck]]:
    """Each check, with the form of it that is run on other readings."""
    checks: list[SheetCheck] = [
        check_order,
        check_range,
        check_bis,
        check_fences,
        check_roundabouts,
        check_pools,
        check_parks,
        check_temps,
        check_effects,
        partial(check_claims, game=game),
        partial(check_ducklings, game=game),
        partial(check_solo_turns, game=game),
    ]
    audit = (partial(check_deal, game=game), partial(recheck_deal, game=game, as_read=town))
    return [*((check, check) for check in checks), audit]


def depends_on(error: Finding, field: str) -> bool:
    """Whether another reading of a field could remove an error."""
    starts = _FIELDS_OF_RULE[error.rule]
    if error.rule in _RULES_OF_ONE_STREET:
        street = error.fields[0].split(".")[1]
        starts = tuple(f"{start}{street}." for start in starts)
    return field.startswith(starts)


def _relevant(finding: Finding, readings: Sequence[Sequence[Reading]]) -> list[Sequence[Reading]]:
    return [choices for choices in readings if depends_on(finding, choices[0].doubt.field)]


def _recheck_sheet(check: SheetCheck, changed: Mapping[int, Record]) -> Iterable[Finding]:
    return check(Town(changed[0]))


def _recheck_table(
    check: TableCheck, table: Table, game: Game, changed: Mapping[int, Record]
) -> Iterator[Finding]:
    towns = [Town(changed[seat]) if seat in changed else town for seat, town in enumerate(table.towns)]
    yield from check(replace(table, towns=towns), game)
    if sheet_check := _SHEET_CHECK_BEHIND.get(check):
        for seat in changed:
            before = {finding.subject for finding in sheet_check(table.towns[seat], game)}
            new = (finding for finding in sheet_check(towns[seat], game) if finding.subject not in before)
            yield from (replace(finding, subject=f"seat {seat}") for finding in new)
