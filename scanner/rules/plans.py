"""Whether a finished sheet meets city plans."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from scanner.rules.analysis import AnalysedRecord, AnalysedStreet
from scanner.rules.spending import circled_runs, street_load
from templates.messages import Phrase
from templates.town.model import Duckling, Place, Plan

_PARK_KINDS = ("parks", "parks-pools", "parks-pools-roundabout")
_POOL_KINDS = ("pools", "parks-pools", "parks-pools-roundabout")


def meets(sheet: AnalysedRecord, plans: Sequence[Plan]) -> bool:
    """Whether all of the plans are met at once. Circles and letters that were left out may be anywhere."""
    return (
        all(_shows(sheet, plan) for plan in plans)
        and _has_houses_for(sheet, plans)
        and _has_pools_for(sheet, [plan for plan in plans if plan.kind in _POOL_KINDS])
    )


def choices_met(
    sheet: AnalysedRecord, options: Sequence[Sequence[Plan]], chosen: tuple[Plan, ...] = ()
) -> Iterator[tuple[Plan, ...]]:
    """Every way to take one plan of each list such that the sheet meets them together."""
    if len(chosen) == len(options):
        yield chosen
        return
    for plan in options[len(chosen)]:
        if meets(sheet, (*chosen, plan)):
            yield from choices_met(sheet, options, (*chosen, plan))


def lines_agree(sheet: AnalysedRecord, plans: Sequence[Plan]) -> bool:
    """Whether the lined houses meet these plans, which the sheet meets and which are all that it claims.

    Lines are optional, so they bind only if exactly as many houses are lined as the plans use up.
    """
    fixed = {place for plan in plans for place in _fixed_houses(sheet, plan)}
    sizes = sorted(size for plan in plans for size in plan.sizes)
    if len(sheet.lined) != len(fixed) + sum(sizes):
        return True
    rest = sheet.lined - fixed
    return fixed <= sheet.lined and sorted(len(estate) for estate in sheet.estates if estate <= rest) == sizes


def counts_bare_street(sheet: AnalysedRecord, plan: Plan) -> bool:
    """Whether a plan that is met needs a street of a custom town that has none of what it asks for.

    Players may well disagree on whether a street with no pools has all its pools, so `meets` allows it.
    """
    if plan.kind not in (*_PARK_KINDS, *_POOL_KINDS, "street-ducklings"):
        return False
    hedged = {duckling.lots[0][0] for duckling in sheet.rules.ducklings if not duckling.on_road}
    furnished = [
        avenue
        for avenue in _finished_streets(sheet, plan)
        if (plan.kind not in _PARK_KINDS or avenue.parks)
        and (plan.kind not in _POOL_KINDS or avenue.street.pools)
        and (plan.kind != "street-ducklings" or avenue.number in hedged)
    ]
    return len(furnished) < (plan.count or 1)


def uses_houses(plan: Plan) -> bool:
    return plan.kind in ("estates", "full-street", "street-ends")


def describe_plan(plan: Plan) -> Phrase:
    code = f"term.plan_{plan.kind.replace('-', '_')}"
    return Phrase(code, sizes=plan.sizes, street=plan.street, count=plan.count)


def _shows(sheet: AnalysedRecord, plan: Plan) -> bool:
    """The part of a plan that does not compete with other plans for houses or pools."""
    match plan.kind:
        case "full-street":
            return sheet.avenues[plan.street - 1].full
        case "street-ends":
            return all(row.lots[0].built and row.lots[-1].built for row in sheet.record.streets)
        case "bis":
            return any(avenue.most_copies >= plan.count for avenue in sheet.avenues)
        case "temps":
            return sheet.crossed["track.temps"] >= plan.count
        case "parks" | "street-ducklings":
            return len(_finished_streets(sheet, plan)) >= plan.count
        case "road-ducklings":
            return not any(duckling.on_road for duckling in _lost_ducklings(sheet))
        case "family-ducklings":
            lost = _lost_ducklings(sheet)
            return all(len(set(family.ducklings) - lost) >= plan.count for family in sheet.rules.families)
    return True


def _lost_ducklings(sheet: AnalysedRecord) -> set[Duckling]:
    circled = sheet.found | sheet.record.circled
    return {duckling for duckling in sheet.rules.ducklings if duckling.id not in circled}


def _finished_streets(sheet: AnalysedRecord, plan: Plan) -> list[AnalysedStreet]:
    """The streets that have all that a plan asks of a street, if the pool boxes suffice."""
    avenues = [sheet.avenues[plan.street - 1]] if plan.street else sheet.avenues
    if plan.kind == "street-ducklings":
        lacking = {duckling.lots[0][0] for duckling in _lost_ducklings(sheet) if not duckling.on_road}
        return [avenue for avenue in avenues if avenue.number not in lacking]
    return [
        avenue
        for avenue in avenues
        if (plan.kind not in _PARK_KINDS or avenue.parks == len(avenue.street.parks) - 1)
        and (plan.kind not in _POOL_KINDS or _can_have_all_pools(sheet, avenue))
        and (plan.kind != "parks-pools-roundabout" or avenue.roundabouts)
    ]


def _has_houses_for(sheet: AnalysedRecord, plans: Sequence[Plan]) -> bool:
    taken: set[Place] = set()
    for plan in plans:
        houses = _fixed_houses(sheet, plan)
        if taken & houses:
            return False
        taken |= houses
    # Estates never overlap, so any free one of the right size will do.
    needed = Counter(size for plan in plans for size in plan.sizes)
    return not needed or needed <= Counter(
        len(estate) for estate in sheet.estates if taken.isdisjoint(estate)
    )


def _fixed_houses(sheet: AnalysedRecord, plan: Plan) -> set[Place]:
    if plan.kind == "full-street":
        return {place for place in sheet.houses if place[0] == plan.street}
    if plan.kind == "street-ends":
        return sheet.houses & {
            (avenue.number, lot) for avenue in sheet.avenues for lot in (1, avenue.street.lots)
        }
    return set()


def _has_pools_for(sheet: AnalysedRecord, plans: Sequence[Plan]) -> bool:
    if not plans:
        return True
    uncircled = {avenue.number: len(avenue.street.pools) - len(avenue.row.pools) for avenue in sheet.avenues}
    spare_boxes = max(
        sheet.crossed["track.pools"] - sum(len(avenue.row.pools) for avenue in sheet.avenues), 0
    )
    choices = product(*(combinations(_finished_streets(sheet, plan), plan.count or 1) for plan in plans))
    return any(
        sum(uncircled[avenue.number] for avenue in set().union(*choice)) <= spare_boxes for choice in choices
    )


def _can_have_all_pools(sheet: AnalysedRecord, avenue: AnalysedStreet) -> bool:
    """Each pool that is not circled needs a card house of its own, whose effect is still free."""
    missing = set(avenue.street.pools) - avenue.row.pools
    taken = circled_runs(avenue)
    hosts = sum(1 for run in avenue.runs if run not in taken and missing.intersection(run.originals))
    free_effects = avenue.most_card_houses - street_load(sheet, avenue)
    return hosts == len(missing) and not 0 <= free_effects < len(missing)
