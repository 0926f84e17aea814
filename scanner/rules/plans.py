"""Whether a finished sheet meets city plans."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from scanner.rules.spending import circled_runs, street_load
from scanner.rules.town import Avenue, Town
from scanner.rules.wording import count_of, listing
from templates.model import Place, Plan

_POOL_KINDS = ("pools", "parks-pools", "parks-pools-roundabout")


def meets(town: Town, plans: Sequence[Plan]) -> bool:
    """Whether all of the plans are met at once. Circles and letters that were left out may be anywhere."""
    return (
        all(_shows(town, plan) for plan in plans)
        and _has_houses_for(town, plans)
        and _has_pools_for(town, [plan for plan in plans if plan.kind in _POOL_KINDS])
    )


def choices_met(
    town: Town, options: Sequence[Sequence[Plan]], chosen: tuple[Plan, ...] = ()
) -> Iterator[tuple[Plan, ...]]:
    """Every way to take one plan of each list such that the sheet meets them together."""
    if len(chosen) == len(options):
        yield chosen
        return
    for plan in options[len(chosen)]:
        if meets(town, (*chosen, plan)):
            yield from choices_met(town, options, (*chosen, plan))


def uses_houses(plan: Plan) -> bool:
    return plan.kind in ("estates", "full-street", "street-ends")


def describe_plan(plan: Plan) -> str:
    streets = count_of(plan.count, "street")
    match plan.kind:
        case "estates":
            return f"{'an estate' if len(plan.sizes) == 1 else 'estates'} of {listing(plan.sizes)}"
        case "full-street":
            return f"every lot of street {plan.street} built"
        case "bis":
            return f"{count_of(plan.count, 'bis copy', 'bis copies')} in one street"
        case "temps":
            return count_of(plan.count, "temp")
        case "street-ends":
            return "both ends of every street built"
        case "parks" | "pools":
            return f"all {plan.kind} of {streets}"
        case "parks-pools":
            return f"all parks and pools of street {plan.street}"
        case "parks-pools-roundabout":
            return "all parks, all pools and a roundabout in one street"
        case "road-ducklings":
            return "all ducklings between streets"
        case "street-ducklings":
            return f"all ducklings on the hedges of {streets}"
        case "family-ducklings":
            return f"{count_of(plan.count, 'duckling')} of each family"


def _shows(town: Town, plan: Plan) -> bool:
    """The part of a plan that does not compete with other plans for houses or pools."""
    match plan.kind:
        case "full-street":
            return town.avenues[plan.street - 1].full
        case "street-ends":
            return all(row.lots[0].built and row.lots[-1].built for row in town.record.streets)
        case "bis":
            return any(avenue.most_copies >= plan.count for avenue in town.avenues)
        case "temps":
            return town.crossed["track.temps"] >= plan.count
        case "parks":
            return sum(map(_has_all_parks, town.avenues)) >= plan.count
        case "road-ducklings" | "street-ducklings" | "family-ducklings":
            return _shows_ducklings(town, plan)
    return True


def _shows_ducklings(town: Town, plan: Plan) -> bool:
    circled = town.found | town.record.circled
    missing = [duckling for duckling in town.rules.ducklings if duckling.id not in circled]
    if plan.kind == "family-ducklings":
        return all(
            sum(duckling.id in circled for duckling in family.ducklings) >= plan.count
            for family in town.rules.families
        )
    if plan.kind == "road-ducklings":
        return all(not duckling.on_road for duckling in missing)
    lacking = {street for duckling in missing if not duckling.on_road for street, _ in duckling.lots}
    return sum(avenue.number not in lacking for avenue in town.avenues) >= plan.count


def _has_all_parks(avenue: Avenue) -> bool:
    return avenue.parks == len(avenue.street.parks) - 1


def _has_houses_for(town: Town, plans: Sequence[Plan]) -> bool:
    taken: set[Place] = set()
    for plan in plans:
        houses = _fixed_houses(town, plan)
        if taken & houses:
            return False
        taken |= houses
    # Estates never overlap, so any free one of the right size will do.
    needed = Counter(size for plan in plans for size in plan.sizes)
    return not needed or needed <= Counter(len(estate) for estate in town.estates if taken.isdisjoint(estate))


def _fixed_houses(town: Town, plan: Plan) -> set[Place]:
    if plan.kind == "full-street":
        return {place for place in town.houses if place[0] == plan.street}
    if plan.kind == "street-ends":
        return town.houses & {
            (avenue.number, lot) for avenue in town.avenues for lot in (1, avenue.street.lots)
        }
    return set()


def _has_pools_for(town: Town, plans: Sequence[Plan]) -> bool:
    if not plans:
        return True
    uncircled = {avenue.number: len(avenue.street.pools) - len(avenue.row.pools) for avenue in town.avenues}
    spare_boxes = max(town.crossed["track.pools"] - sum(len(avenue.row.pools) for avenue in town.avenues), 0)
    able = [avenue for avenue in town.avenues if _can_have_all_pools(town, avenue)]
    choices = product(*(_pool_streets(plan, able) for plan in plans))
    return any(sum(uncircled[street] for street in set().union(*choice)) <= spare_boxes for choice in choices)


def _pool_streets(plan: Plan, able: list[Avenue]) -> list[set[int]]:
    """The sets of streets whose pools would meet the plan."""
    if plan.kind == "pools":
        return [{avenue.number for avenue in avenues} for avenues in combinations(able, plan.count)]
    return [
        {avenue.number}
        for avenue in filter(_has_all_parks, able)
        if (avenue.number == plan.street if plan.kind == "parks-pools" else avenue.roundabouts)
    ]


def _can_have_all_pools(town: Town, avenue: Avenue) -> bool:
    """Each pool that is not circled needs a card house of its own, whose effect is still free."""
    missing = set(avenue.street.pools) - avenue.row.pools
    taken = circled_runs(avenue)
    hosts = sum(1 for run in avenue.runs if run not in taken and missing.intersection(run.originals))
    free_effects = avenue.most_card_houses - street_load(town, avenue)
    return hosts == len(missing) and not 0 <= free_effects < len(missing)
