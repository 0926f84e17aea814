"""Claimed city plans: `plan`, on one sheet and across a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from scanner.rules.plans import (
    choices_met,
    counts_bare_street,
    describe_plan,
    lines_agree,
    meets,
    uses_houses,
)
from scanner.rules.seated import Table
from templates.errors import Problem
from templates.messages import Phrase
from templates.town.model import PLAN_SETS, Plan


def check_claims(sheet: AnalysedRecord, game: Game) -> Iterator[Finding]:
    findings = list(_check_claims(sheet, game))
    if findings and any(avenue.split_runs for avenue in sheet.avenues):
        # A fence that must not be there may be all that spoils an estate.
        left = {finding.subject for finding in _check_claims(_without_wrong_fences(sheet), game)}
        findings = [replace(finding, echo=finding.subject not in left) for finding in findings]
    yield from findings


def _without_wrong_fences(sheet: AnalysedRecord) -> AnalysedRecord:
    rows = (
        replace(avenue.row, fences=avenue.row.fences - {lot for _, lot in avenue.split_runs})
        for avenue in sheet.avenues
    )
    return AnalysedRecord(replace(sheet.record, streets=tuple(rows)))


def _claims(sheet: AnalysedRecord) -> dict[int, int]:
    return {number: points for number, points in zip(PLAN_SETS, sheet.record.plans, strict=True) if points}


def _possible_plans(sheet: AnalysedRecord, game: Game, number: int) -> list[Plan]:
    known = game.plans_in_play(sheet.rules).get(number)
    return [known] if known else [plan for plan in sheet.rules.plans if plan.set == number]


def _paying(plans: Sequence[Plan], points: int) -> list[Plan]:
    return [plan for plan in plans if points in (plan.first, plan.later)]


def _check_claims(sheet: AnalysedRecord, game: Game) -> Iterator[Finding]:
    options: dict[int, list[Plan]] = {}
    for number, points in _claims(sheet).items():
        possible = _possible_plans(sheet, game, number)
        paying = _paying(possible, points)
        fields = [f"plan.{number}"]
        if not paying:
            yield error("plan", str(number), fields, _describe_points(number, points, possible))
        elif not (met := [plan for plan in paying if meets(sheet, [plan])]):
            yield error("plan", str(number), fields, _describe_unmet(number, points, paying, possible))
        else:
            options[number] = met
            if all(counts_bare_street(sheet, plan) for plan in met):
                yield warning(
                    "plan",
                    fields,
                    Problem("finding.bare_street", plan=met[0].id, needs=describe_plan(met[0])),
                )
    if clash := next(_clashes(sheet, options), None):
        yield clash
    elif sheet.lined and options.keys() == _claims(sheet).keys():
        yield from _check_lines(sheet, list(options.values()))


def _check_lines(sheet: AnalysedRecord, options: list[list[Plan]]) -> Iterator[Finding]:
    choices = list(choices_met(sheet, options))
    if not any(lines_agree(sheet, choice) for choice in choices):
        plans = [plan for plan in choices[0] if uses_houses(plan)]
        needs = [Phrase("finding.plan_needs", plan=plan.id, needs=describe_plan(plan)) for plan in plans]
        message = Problem("finding.plan_lines", count=len(sheet.lined), needs=needs)
        fields = [f"plan.{plan.set}" for plan in plans] + [f"used.{s}.{n}" for s, n in sorted(sheet.lined)]
        yield error("plan", "lines", fields, message)


def _clashes(sheet: AnalysedRecord, options: dict[int, list[Plan]]) -> Iterator[Finding]:
    """Claims that are met one by one but not together, the fewest first."""
    for size in range(2, len(options) + 1):
        for numbers in combinations(options, size):
            clashing = [options[number] for number in numbers]
            if not any(choices_met(sheet, clashing)):
                fields = [f"plan.{number}" for number in numbers]
                yield error("plan", "together", fields, _describe_clash(clashing))


def _describe_points(number: int, points: int, possible: list[Plan]) -> Problem:
    if len(possible) == 1:
        plan = possible[0]
        return Problem("finding.plan_value", plan=plan.id, first=plan.first, later=plan.later, points=points)
    return Problem("finding.set_value", number=number, points=points)


def _describe_unmet(number: int, points: int, paying: list[Plan], possible: list[Plan]) -> Problem:
    if len(possible) == 1:
        return Problem("finding.plan_unmet", plan=paying[0].id, needs=describe_plan(paying[0]))
    needs = [Phrase("finding.plan_needs", plan=plan.id, needs=describe_plan(plan)) for plan in paying]
    return Problem("finding.set_unmet", number=number, points=points, needs=needs)


def _describe_clash(options: list[list[Plan]]) -> Problem:
    names = [plans[0].id if len(plans) == 1 else plans[0].set for plans in options]
    if any(uses_houses(plan) for plans in options for plan in plans):
        return Problem("finding.plans_share_houses", plans=names)
    return Problem("finding.plans_share_pools", plans=names)


def check_table_claims(table: Table, game: Game) -> Iterator[Finding]:
    """All players had the same plans, and somebody was first to each."""
    if not table.same_rules:
        return
    claims = [_sound_claims(sheet, game) for sheet in table.sheets]
    options: dict[int, list[Plan]] = {}
    for number in sorted(set().union(*claims)):
        points = {seat: claimed[number] for seat, claimed in enumerate(claims) if number in claimed}
        explained = {
            plan: {s for s in points if _paying([plan], points[s]) and meets(table.sheets[s], [plan])}
            for plan in _possible_plans(table.sheets[0], game, number)
        }
        if plans := [plan for plan, seats in explained.items() if len(seats) == len(points)]:
            options[number] = plans
        else:
            yield _disagreement(table, number, points, list(explained.values()))
    yield from _check_choice(table, claims, options)


def _disagreement(table: Table, number: int, points: dict[int, int], explained: list[set[int]]) -> Finding:
    """Players whom every likeliest plan explains are not blamed."""
    most = max(map(len, explained))
    cleared = set.intersection(*(seats for seats in explained if len(seats) == most))
    suspects = [seat for seat in points if seat not in cleared]
    values = sorted({points[seat] for seat in suspects})
    others = Phrase("finding.also_cleared", players=table.named(sorted(cleared))) if cleared else ""
    message = Problem(
        "finding.claims_disagree",
        number=number,
        players=table.named(suspects),
        values=values,
        claims=len(suspects),
        others=others,
    )
    return table.error("plan", f"same.{number}", suspects, [f"plan.{number}"], message)


def claim_facts(sheet: AnalysedRecord, game: Game) -> object:
    """All that the check of the table's claims sees of a sheet."""
    claims = _sound_claims(sheet, game)
    paying = [_paying(_possible_plans(sheet, game, number), points) for number, points in claims.items()]
    met = [[plan for plan in plans if meets(sheet, [plan])] for plans in paying]
    return sheet.record.plans, claims, met, [one for one in choices_met(sheet, met) if _explains(sheet, one)]


def _explains(sheet: AnalysedRecord, plans: Sequence[Plan]) -> bool:
    """Lines say nothing of only some of a sheet's claims."""
    return meets(sheet, plans) and (len(plans) < len(_claims(sheet)) or lines_agree(sheet, plans))


def _sound_claims(sheet: AnalysedRecord, game: Game) -> dict[int, int]:
    """The claims that the sheet's own check has nothing against."""
    errors = (finding for finding in _check_claims(sheet, game) if finding.severity == "error")
    faulted = {field for finding in errors for field in finding.fields}
    return {number: points for number, points in _claims(sheet).items() if f"plan.{number}" not in faulted}


def _check_choice(
    table: Table, claims: list[dict[int, int]], options: dict[int, list[Plan]]
) -> Iterator[Finding]:
    sheets = list(zip(table.sheets, claims, strict=True))
    orphans = {plan for plans in options.values() for plan in plans if _nobody_first(plan, sheets)}
    choices = sorted(product(*options.values()), key=lambda choice: len(orphans.intersection(choice)))
    for choice in choices:
        if all(
            _explains(sheet, [plan for plan in choice if plan.set in claimed]) for sheet, claimed in sheets
        ):
            yield from (_nobody_first_finding(table, claims, plan) for plan in choice if plan in orphans)
            return
    seats = [seat for seat, claimed in enumerate(claims) if claimed]
    message = Problem("finding.no_choice_of_plans", players=table.named(seats))
    yield table.error("plan", "same", seats, [f"plan.{number}" for number in options], message)


def _nobody_first(plan: Plan, sheets: list[tuple[AnalysedRecord, dict[int, int]]]) -> bool:
    # Whoever wrote anything but a sound claim of the later value may have been first.
    claimed = (sound.get(plan.set) for sheet, sound in sheets if sheet.record.plans[plan.set - 1])
    return plan.first != plan.later and all(points == plan.later for points in claimed)


def _nobody_first_finding(table: Table, claims: list[dict[int, int]], plan: Plan) -> Finding:
    seats = [seat for seat, claimed in enumerate(claims) if plan.set in claimed]
    message = Problem("finding.nobody_first", set=plan.set, players=table.named(seats), later=plan.later)
    return table.unless_missing(
        table.error("plan", f"first.{plan.set}", seats, [f"plan.{plan.set}"], message)
    )
