"""Whether a finished sheet meets city plans."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from scanner.rules.spending import circled_runs, street_load
from scanner.rules.town import Avenue, Town
from scanner.rules.wording import count_of, listing
from templates.town.model import Duckling, Place, Plan

_PARK_KINDS = ("parks", "parks-pools", "parks-pools-roundabout")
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


def lines_agree(town: Town, plans: Sequence[Plan]) -> bool:
    """Whether the lined houses meet these plans, which the sheet meets and which are all that it claims.

    Lines are optional, so they bind only if exactly as many houses are lined as the plans use up.
    """
    fixed = {place for plan in plans for place in _fixed_houses(town, plan)}
    sizes = sorted(size for plan in plans for size in plan.sizes)
    if len(town.lined) != len(fixed) + sum(sizes):
        return True
    rest = town.lined - fixed
    return fixed <= town.lined and sorted(len(estate) for estate in town.estates if estate <= rest) == sizes


def counts_bare_street(town: Town, plan: Plan) -> bool:
    """Whether a plan that is met needs a street of a custom town that has none of what it asks for.

    Players may well disagree on whether a street with no pools has all its pools, so `meets` allows it.
    """
    if plan.kind not in (*_PARK_KINDS, *_POOL_KINDS, "street-ducklings"):
        return False
    hedged = {duckling.lots[0][0] for duckling in town.rules.ducklings if not duckling.on_road}
    furnished = [
        avenue
        for avenue in _finished_streets(town, plan)
        if (plan.kind not in _PARK_KINDS or avenue.parks)
        and (plan.kind not in _POOL_KINDS or avenue.street.pools)
        and (plan.kind != "street-ducklings" or avenue.number in hedged)
    ]
    return len(furnished) < (plan.count or 1)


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
        case "parks" | "street-ducklings":
            return len(_finished_streets(town, plan)) >= plan.count
        case "road-ducklings":
            return not any(duckling.on_road for duckling in _lost_ducklings(town))
        case "family-ducklings":
            lost = _lost_ducklings(town)
            return all(len(set(family.ducklings) - lost) >= plan.count for family in town.rules.families)
    return True


def _lost_ducklings(town: Town) -> set[Duckling]:
    circled = town.found | town.record.circled
    return {duckling for duckling in town.rules.ducklings if duckling.id not in circled}


def _finished_streets(town: Town, plan: Plan) -> list[Avenue]:
    """The streets that have all that a plan asks of a street, if the pool boxes suffice."""
    avenues = [town.avenues[plan.street - 1]] if plan.street else town.avenues
    if plan.kind == "street-ducklings":
        lacking = {duckling.lots[0][0] for duckling in _lost_ducklings(town) if not duckling.on_road}
        return [avenue for avenue in avenues if avenue.number not in lacking]
    return [
        avenue
        for avenue in avenues
        if (plan.kind not in _PARK_KINDS or avenue.parks == len(avenue.street.parks) - 1)
        and (plan.kind not in _POOL_KINDS or _can_have_all_pools(town, avenue))
        and (plan.kind != "parks-pools-roundabout" or avenue.roundabouts)
    ]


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
    choices = product(*(combinations(_finished_streets(town, plan), plan.count or 1) for plan in plans))
    return any(
        sum(uncircled[avenue.number] for avenue in set().union(*choice)) <= spare_boxes for choice in choices
    )


def _can_have_all_pools(town: Town, avenue: Avenue) -> bool:
    """Each pool that is not circled needs a card house of its own, whose effect is still free."""
    missing = set(avenue.street.pools) - avenue.row.pools
    taken = circled_runs(avenue)
    hosts = sum(1 for run in avenue.runs if run not in taken and missing.intersection(run.originals))
    free_effects = avenue.most_card_houses - street_load(town, avenue)
    return hosts == len(missing) and not 0 <= free_effects < len(missing)
