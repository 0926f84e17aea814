"""The city plans."""

import re
from dataclasses import replace

from templates.errors import Problem
from templates.files.node import Node
from templates.messages import Phrase
from templates.town import limits
from templates.town.model import PLAN_SETS, Plan, Rules
from templates.town.plan_kinds import plan_kinds
from templates.town.toml.obstacles import obstacle
from templates.town.toml.town import INHERIT

DETAIL_KEYS = ("sizes", "street", "count")
PLAN_KEYS = ("kind", *DETAIL_KEYS, "first", "later", "advanced")


def read_plans(node: Node, base: tuple[Plan, ...], town: Rules, notes: list[Problem]) -> tuple[Plan, ...]:
    """A plan of the template's own must be possible in the town. An inherited one is dropped if not."""
    given = node.entries()
    inherit = given.pop(INHERIT).boolean() if INHERIT in given else True
    inherited = {plan.id: plan for plan in base}
    plans = dict(inherited) if inherit else {}
    for key, entry in given.items():
        _check_id(key, entry)
        if entry.removed:
            plans.pop(key, None)
        else:
            plans[key] = _read_plan(key, entry, inherited.get(key))
    kept = []
    for key, plan in sorted(plans.items()):
        if not (cause := obstacle(plan, town)):
            kept.append(plan)
        elif plan == inherited.get(key):
            notes.append(Problem("template.dropped_plan", about=f"plans.{key}", plan=key, cause=cause))
        else:
            raise given[key].error("template.impossible_plan", cause=cause)
    emptied = {plan.set for plan in plans.values()} - {plan.set for plan in kept}
    notes += [Problem("template.empty_set", number=number) for number in sorted(emptied)]
    return tuple(kept)


def _check_id(key: str, node: Node) -> None:
    pattern = f"[{PLAN_SETS[0]}-{PLAN_SETS[-1]}][A-Z]"
    if not re.fullmatch(pattern, key):
        nearest = Phrase("value.meant", nearest=key.upper()) if re.fullmatch(pattern, key.upper()) else ""
        raise node.error("template.plan_id", nearest=nearest, inherit=INHERIT)


def _read_plan(key: str, node: Node, base: Plan | None) -> Plan:
    """With a `kind`, the plan is new. Without one, the keys given change the inherited plan."""
    keys = node.table(PLAN_KEYS)
    if "kind" in keys or base is None:
        kind = node.table(PLAN_KEYS, required=("kind", "first", "later"))["kind"].choice(plan_kinds())
        base = Plan(key, kind, first=0, later=0)
        for detail in plan_kinds()[kind].details:
            if detail not in keys:
                raise node.error("template.detail_missing", key=detail, kind=kind)
    plan = base
    for name, value in keys.items():
        plan = _with_key(plan, name, value)
    if plan.later > plan.first:
        raise node.error("template.later_above_first", later=plan.later, first=plan.first)
    return plan


def _with_key(plan: Plan, key: str, node: Node) -> Plan:
    details = plan_kinds()[plan.kind].details
    if key in DETAIL_KEYS and key not in details:
        instead = Phrase("value.meant", nearest=details[-1]) if details else ""
        raise node.error("template.wrong_detail", kind=plan.kind, nearest=instead)
    match key:
        case "sizes":
            sizes = node.integers(limits.PLAN_ESTATES, limits.ESTATE_SIZES, "items.estates")
            return replace(plan, sizes=tuple(sorted(sizes)))
        case "street":
            return replace(plan, street=node.integer(limits.STREETS))
        case "count":
            return replace(plan, count=node.integer(limits.PLAN_COUNT))
        # A plan written as 0 on a sheet is unclaimed, so none may be worth that.
        case "first":
            return replace(plan, first=node.integer(limits.POINTS[1:]))
        case "later":
            return replace(plan, later=node.integer(limits.POINTS[1:]))
        case "advanced":
            return replace(plan, advanced=node.boolean())
    return plan
