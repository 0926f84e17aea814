"""The kinds of city plan: the game's own, and those that variants bring."""

from collections.abc import Mapping
from functools import cache

from templates.town.model import Plan, Rules
from templates.town.variant import PlanKind, Variant, variant_classes

OWN_KINDS: Mapping[str, PlanKind] = {
    "estates": PlanKind("estates of these `sizes`", "term.plan_estates", ("sizes",)),
    "full-street": PlanKind("every lot of `street` built", "term.plan_full_street", ("street",)),
    "bis": PlanKind("`count` bis copies in one street", "term.plan_bis", ("count",), ("bis",)),
    "temps": PlanKind("`count` temps", "term.plan_temps", ("count",), ("temp",)),
    "street-ends": PlanKind("the first and last lot of every street built", "term.plan_street_ends"),
    "parks": PlanKind("all parks of `count` streets", "term.plan_parks", ("count",), ("park",)),
    "pools": PlanKind("all pools of `count` streets", "term.plan_pools", ("count",), ("pool",)),
    "parks-pools": PlanKind(
        "all parks and pools of `street`", "term.plan_parks_pools", ("street",), ("park", "pool")
    ),
    "parks-pools-roundabout": PlanKind(
        "all parks, all pools and a roundabout in one street",
        "term.plan_parks_pools_roundabout",
        effects=("park", "pool"),
    ),
}
"""A sheet's code holds a position in this list: only append."""


@cache
def plan_kinds() -> Mapping[str, PlanKind]:
    brought = {name: kind for variant in variant_classes() for name, kind in variant.plan_kinds.items()}
    return {**OWN_KINDS, **brought}


def variant_of(plan: Plan, rules: Rules) -> Variant | None:
    """The one that brings this kind of plan. It is empty if the town lacks it."""
    return next((rules.variant(kind) for kind in variant_classes() if plan.kind in kind.plan_kinds), None)
