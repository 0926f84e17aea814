"""Runs every check, and gives each error the benefit of the doubts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial

from scanner.rules.audit import check_deal, recheck_deal
from scanner.rules.checks.building import check_bis, check_fences, check_roundabouts
from scanner.rules.checks.claims import check_claims, check_table_claims
from scanner.rules.checks.ducklings import check_ducklings, check_table_blanks, check_table_ducklings
from scanner.rules.checks.effects import check_effects, check_parks, check_pools, check_temps
from scanner.rules.checks.order import check_order, check_range
from scanner.rules.checks.table import Table
from scanner.rules.checks.turns import check_end, check_solo_turns, check_table_turns
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding, RuleId
from scanner.rules.game import Game
from scanner.rules.leniency import MAX_TRIALS, Alternative, open_alternatives, soften
from scanner.rules.record import Record
from scanner.rules.town import Town
from templates.fields import Field, parse_field

SheetCheck = Callable[[Town], Iterable[Finding]]
TableCheck = Callable[[Table, Game], Iterable[Finding]]

TABLE_CHECKS: tuple[TableCheck, ...] = (
    check_table_claims,
    check_table_ducklings,
    check_table_blanks,
    check_table_turns,
    check_end,
)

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
    "plan": ("plan", "fence", "pool", "park", "pools", "temps", "duckling"),
    "duckling": ("duckling", "phase", "refusals"),
    "turns": ("refusals",),
    "deal": ("refusals", *_EFFECTS),
}
"""What each rule's errors depend on besides the lots: groups of fields, and names of tracks."""
_AUDIT_TRIALS = 100  # each may need the solver
_FEWEST_TABLE_TRIALS = 100  # each checks every sheet, so a large table gets fewer
_SHEET_CHECK_BEHIND: Mapping[TableCheck, Callable[[Town, Game], Iterable[Finding]]] = {
    check_table_claims: check_claims,
    check_table_ducklings: check_ducklings,
}
"""These table checks pass over what the sheet's own check objects to, which must not count as a cure."""
_RULES_OF_ONE_STREET = ("order", "range", "fence", "park")


def sheet_findings(town: Town, doubts: Sequence[Doubt], game: Game) -> Iterator[Finding]:
    """All but those of the player's own sums, which need the score."""
    readings = cache(partial(open_alternatives, 0, town.record, doubts))
    for check, recheck in _sheet_checks(town, game):
        findings = list(check(town))
        for finding in (finding for finding in findings if not finding.echo):
            if finding.severity == "error" and doubts:
                relevant = _relevant(finding, readings())
                trials = _AUDIT_TRIALS if finding.rule == "deal" else MAX_TRIALS
                again = partial(_recheck_sheet, recheck)
                finding = soften(finding, findings, relevant, [town.record], again, most_trials=trials)
            yield finding


def table_findings(table: Table, doubts: Sequence[Sequence[Doubt]], game: Game) -> Iterator[Finding]:
    records = [town.record for town in table.towns]
    trials = max(_FEWEST_TABLE_TRIALS, min(MAX_TRIALS, 8 * MAX_TRIALS // len(records)))
    alternatives = cache(lambda seat: open_alternatives(seat, records[seat], doubts[seat]))
    for check in TABLE_CHECKS:
        findings = list(check(table, game))
        for finding in (finding for finding in findings if not finding.echo):
            if finding.severity == "error":
                seats = dict.fromkeys((*finding.sheets, *range(len(records))))
                readings = [one for seat in seats for one in alternatives(seat)]
                recheck = partial(_recheck_table, check, table, game)
                finding = soften(
                    finding, findings, _relevant(finding, readings), records, recheck, table.labels, trials
                )
            yield finding


def sheet_checks(game: Game) -> list[SheetCheck]:
    """All but the audit of the deal, which is slow."""
    return [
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


def _sheet_checks(town: Town, game: Game) -> list[tuple[SheetCheck, SheetCheck]]:
    """Each check, with the form of it that is run on other readings."""
    audit = (partial(check_deal, game=game), partial(recheck_deal, game=game, as_read=town))
    return [*((check, check) for check in sheet_checks(game)), audit]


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


def _relevant(finding: Finding, readings: Sequence[Sequence[Alternative]]) -> list[Sequence[Alternative]]:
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
