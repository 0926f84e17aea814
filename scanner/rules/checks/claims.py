"""Claimed city plans: `plan`, on one sheet and across a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from scanner.rules.checks.table import Table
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
from scanner.rules.town import Town
from scanner.rules.wording import listing
from templates.town.model import PLAN_SETS, Plan


def check_claims(town: Town, game: Game) -> Iterator[Finding]:
    findings = list(_check_claims(town, game))
    if findings and any(avenue.split_runs for avenue in town.avenues):
        # A fence that must not be there may be all that spoils an estate.
        left = {finding.subject for finding in _check_claims(_without_wrong_fences(town), game)}
        findings = [replace(finding, echo=finding.subject not in left) for finding in findings]
    yield from findings


def _without_wrong_fences(town: Town) -> Town:
    rows = (
        replace(avenue.row, fences=avenue.row.fences - {lot for _, lot in avenue.split_runs})
        for avenue in town.avenues
    )
    return Town(replace(town.record, streets=tuple(rows)))


def _claims(town: Town) -> dict[int, int]:
    return {number: points for number, points in zip(PLAN_SETS, town.record.plans, strict=True) if points}


def _possible_plans(town: Town, game: Game, number: int) -> list[Plan]:
    known = game.plans_in_play(town.rules).get(number)
    return [known] if known else [plan for plan in town.rules.plans if plan.set == number]


def _paying(plans: Sequence[Plan], points: int) -> list[Plan]:
    return [plan for plan in plans if points in (plan.first, plan.later)]


def _check_claims(town: Town, game: Game) -> Iterator[Finding]:
    options: dict[int, list[Plan]] = {}
    for number, points in _claims(town).items():
        possible = _possible_plans(town, game, number)
        paying = _paying(possible, points)
        fields = [f"plan.{number}"]
        if not paying:
            yield error("plan", str(number), fields, _describe_points(number, points, possible))
        elif not (met := [plan for plan in paying if meets(town, [plan])]):
            yield error("plan", str(number), fields, _describe_unmet(number, points, paying, possible))
        else:
            options[number] = met
            if all(counts_bare_street(town, plan) for plan in met):
                needs = f"Plan {met[0].id} needs {describe_plan(met[0])}"
                yield warning("plan", fields, f"{needs}, and is met only by counting a street that has none.")
    if clash := next(_clashes(town, options), None):
        yield clash
    elif town.lined and options.keys() == _claims(town).keys():
        yield from _check_lines(town, list(options.values()))


def _check_lines(town: Town, options: list[list[Plan]]) -> Iterator[Finding]:
    choices = list(choices_met(town, options))
    if not any(lines_agree(town, choice) for choice in choices):
        plans = [plan for plan in choices[0] if uses_houses(plan)]
        needs = "; ".join(f"{plan.id} needs {describe_plan(plan)}" for plan in plans)
        message = (
            f"The {len(town.lined)} houses with a plan line do not meet what is claimed ({needs})."
            " An estate that has served a plan may not be split."
        )
        fields = [f"plan.{plan.set}" for plan in plans] + [f"used.{s}.{n}" for s, n in sorted(town.lined)]
        yield error("plan", "lines", fields, message)


def _clashes(town: Town, options: dict[int, list[Plan]]) -> Iterator[Finding]:
    """Claims that are met one by one but not together, the fewest first."""
    for size in range(2, len(options) + 1):
        for numbers in combinations(options, size):
            clashing = [options[number] for number in numbers]
            if not any(choices_met(town, clashing)):
                fields = [f"plan.{number}" for number in numbers]
                yield error("plan", "together", fields, _describe_clash(clashing))


def _describe_points(number: int, points: int, possible: list[Plan]) -> str:
    if len(possible) == 1:
        plan = possible[0]
        return f"Plan {plan.id} is worth {plan.first}, or {plan.later} later, but {points} is written."
    return f"Plan {number}: {points} is written, but no plan of set {number} is worth that."


def _describe_unmet(number: int, points: int, paying: list[Plan], possible: list[Plan]) -> str:
    if len(possible) == 1:
        return f"Plan {paying[0].id} is claimed, but it needs {describe_plan(paying[0])}."
    needs = "; ".join(f"{plan.id} needs {describe_plan(plan)}" for plan in paying)
    return f"Plan {number} is claimed for {points}, but the sheet meets no plan that is worth that ({needs})."


def _describe_clash(options: list[list[Plan]]) -> str:
    names = listing(plans[0].id if len(plans) == 1 else plans[0].set for plans in options)
    if any(uses_houses(plan) for plans in options for plan in plans):
        return f"Plans {names} would need some of the same houses. A house can serve only one plan."
    return f"Plans {names} together need more pools than are crossed."


def check_table_claims(table: Table, game: Game) -> Iterator[Finding]:
    """All players had the same plans, and somebody was first to each."""
    if not table.same_rules:
        return
    claims = [_sound_claims(town, game) for town in table.towns]
    options: dict[int, list[Plan]] = {}
    for number in sorted(set().union(*claims)):
        points = {seat: claimed[number] for seat, claimed in enumerate(claims) if number in claimed}
        explained = {
            plan: {s for s in points if _paying([plan], points[s]) and meets(table.towns[s], [plan])}
            for plan in _possible_plans(table.towns[0], game, number)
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
    values = listing(sorted({points[seat] for seat in suspects}))
    others = f" and also those of {table.named(sorted(cleared))}" if cleared else ""
    message = (
        f"Plan {number}: {table.named(suspects)} claimed it (for {values}), but no one plan of set {number}"
        f" explains {'that claim' if len(suspects) == 1 else 'all those claims'}{others}."
    )
    return table.error("plan", f"same.{number}", suspects, [f"plan.{number}"], message)


def claim_facts(town: Town, game: Game) -> object:
    """All that the check of the table's claims sees of a sheet."""
    claims = _sound_claims(town, game)
    paying = [_paying(_possible_plans(town, game, number), points) for number, points in claims.items()]
    met = [[plan for plan in plans if meets(town, [plan])] for plans in paying]
    return town.record.plans, claims, met, [one for one in choices_met(town, met) if _explains(town, one)]


def _explains(town: Town, plans: Sequence[Plan]) -> bool:
    """Lines say nothing of only some of a sheet's claims."""
    return meets(town, plans) and (len(plans) < len(_claims(town)) or lines_agree(town, plans))


def _sound_claims(town: Town, game: Game) -> dict[int, int]:
    """The claims that the sheet's own check has nothing against."""
    errors = (finding for finding in _check_claims(town, game) if finding.severity == "error")
    faulted = {field for finding in errors for field in finding.fields}
    return {number: points for number, points in _claims(town).items() if f"plan.{number}" not in faulted}


def _check_choice(
    table: Table, claims: list[dict[int, int]], options: dict[int, list[Plan]]
) -> Iterator[Finding]:
    sheets = list(zip(table.towns, claims, strict=True))
    orphans = {plan for plans in options.values() for plan in plans if _nobody_first(plan, sheets)}
    choices = sorted(product(*options.values()), key=lambda choice: len(orphans.intersection(choice)))
    for choice in choices:
        if all(_explains(town, [plan for plan in choice if plan.set in claimed]) for town, claimed in sheets):
            yield from (_nobody_first_finding(table, claims, plan) for plan in choice if plan in orphans)
            return
    seats = [seat for seat, claimed in enumerate(claims) if claimed]
    message = (
        f"No one choice of plans explains the claims of {table.named(seats)}:"
        " a house would serve two plans, or the houses with a plan line would not meet them."
    )
    yield table.error("plan", "same", seats, [f"plan.{number}" for number in options], message)


def _nobody_first(plan: Plan, sheets: list[tuple[Town, dict[int, int]]]) -> bool:
    # Whoever wrote anything but a sound claim of the later value may have been first.
    claimed = (sound.get(plan.set) for town, sound in sheets if town.record.plans[plan.set - 1])
    return plan.first != plan.later and all(points == plan.later for points in claimed)


def _nobody_first_finding(table: Table, claims: list[dict[int, int]], plan: Plan) -> Finding:
    seats = [seat for seat, claimed in enumerate(claims) if plan.set in claimed]
    message = (
        f"Plan {plan.set}: {table.named(seats)} wrote the later value, {plan.later},"
        " but nobody wrote the first."
    )
    return table.unless_missing(
        table.error("plan", f"first.{plan.set}", seats, [f"plan.{plan.set}"], message)
    )
