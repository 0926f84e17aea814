"""Whether a finished sheet meets city plans."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Any

from scanner.rules.analysis import AnalysedRecord, AnalysedStreet
from scanner.rules.spending import circled_runs, street_load
from scanner.rules.variant import VariantRules, variant_rules
from templates.messages import Phrase
from templates.town.model import Place, Plan
from templates.town.plan_kinds import OWN_KINDS, plan_kinds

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
    if len(sheet.lined) != len(fixed) + sum(size for plan in plans for size in plan.sizes):
        return True
    rest = sheet.lined - fixed
    return fixed <= sheet.lined and _can_share_out(
        sheet, plans, [one for one in sheet.estates if one <= rest]
    )


def counts_bare_street(sheet: AnalysedRecord, plan: Plan) -> bool:
    """Whether a plan that is met needs a street of a custom town that has none of what it asks for.

    Players may well disagree on whether a street with no pools has all its pools, so `meets` allows it.
    """
    if plan.kind not in (*_PARK_KINDS, *_POOL_KINDS):
        return plan.kind not in OWN_KINDS and _variant(sheet, plan).counts_bare_street(sheet, plan)
    furnished = [
        avenue
        for avenue in _finished_streets(sheet, plan)
        if (plan.kind not in _PARK_KINDS or avenue.parks)
        and (plan.kind not in _POOL_KINDS or avenue.street.pools)
    ]
    return len(furnished) < (plan.count or 1)


def uses_houses(plan: Plan) -> bool:
    return bool(plan.sizes) or plan.kind in ("full-street", "street-ends")


def describe_plan(plan: Plan) -> Phrase:
    return Phrase(plan_kinds()[plan.kind].named, sizes=plan.sizes, street=plan.street, count=plan.count)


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
        case "parks":
            return len(_finished_streets(sheet, plan)) >= plan.count
    return plan.kind in OWN_KINDS or bool(plan.sizes) or _variant(sheet, plan).shows(sheet, plan)


def _variant(sheet: AnalysedRecord, plan: Plan) -> VariantRules[Any]:
    return next(own for own in variant_rules(sheet.rules) if plan.kind in own.variant.plan_kinds)


def _finished_streets(sheet: AnalysedRecord, plan: Plan) -> list[AnalysedStreet]:
    """The streets that have all that a plan asks of a street, if the pool boxes suffice."""
    avenues = [sheet.avenues[plan.street - 1]] if plan.street else sheet.avenues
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
    return _can_share_out(sheet, plans, [estate for estate in sheet.estates if taken.isdisjoint(estate)])


def _can_share_out(sheet: AnalysedRecord, plans: Sequence[Plan], estates: list[frozenset[Place]]) -> bool:
    """By Hall's theorem: for every choice of the plans, there are enough estates that suit any of them."""
    plans = [plan for plan in plans if plan.sizes]
    if all(plan.kind in OWN_KINDS for plan in plans):
        return not plans or _are_enough(plans, estates)
    suiting = {
        plan: {
            one for one in estates if plan.kind in OWN_KINDS or _variant(sheet, plan).suits(sheet, plan, one)
        }
        for plan in plans
    }
    return all(
        _are_enough(some, {one for plan in some for one in suiting[plan] if len(one) in plan.sizes})
        for count in range(1, len(plans) + 1)
        for some in combinations(plans, count)
    )


def _are_enough(plans: Sequence[Plan], estates: Iterable[frozenset[Place]]) -> bool:
    needed, sizes = [size for plan in plans for size in plan.sizes], list(map(len, estates))
    return all(needed.count(size) <= sizes.count(size) for size in needed)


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
