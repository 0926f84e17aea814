"""The plans in play as people name them: by id, or by the sizes of their estates, as on the retail cards."""

import re
from collections.abc import Sequence

from templates.errors import Problem, UsageError
from templates.town.model import PLAN_SETS, Rules

_ID = re.compile(f"[{''.join(map(str, PLAN_SETS))}][A-Z]")
_SIZES = re.compile(r"[1-9](\+[1-9])*")
_ONE_OF_EACH = Problem("option.one_of_each")


def plan_names(typed: Sequence[str]) -> tuple[str, ...]:
    """Ids alone are sorted. With sizes, the order may tell the sets. Raises UsageError."""
    if not all(_ID.fullmatch(name) or _SIZES.fullmatch(name) for name in typed):
        raise UsageError("option.plan_names")
    ids = sorted({name for name in typed if _ID.fullmatch(name)})
    names = tuple(typed if any(map(_SIZES.fullmatch, typed)) else ids)
    if len({name[0] for name in ids}) < len(ids) or len(names) > len(PLAN_SETS):
        raise UsageError(_ONE_OF_EACH)
    return names


def plan_ids(names: Sequence[str], towns: Sequence[Rules]) -> tuple[str, ...]:
    """In the first town that has such plans. Raises UsageError. With no sheet, sizes name nothing."""
    refusals = []
    for rules in towns:
        sets = PLAN_SETS if len(names) == len(PLAN_SETS) else [None] * len(names)
        try:
            return plan_names(
                [_plan_id(name, number, rules) for name, number in zip(names, sets, strict=True)]
            )
        except UsageError as error:
            refusals.append(error.problem)
    if refusals:
        raise UsageError("option.wrong_plans", about="plans", plans=",".join(names), cause=refusals[0])
    return tuple(filter(_ID.fullmatch, names))


def _plan_id(name: str, number: int | None, rules: Rules) -> str:
    if _ID.fullmatch(name):
        return name
    sizes = sorted(map(int, name.split("+")))
    alike = [plan for plan in rules.plans if sorted(plan.sizes) == sizes]
    ids = [plan.id for plan in alike if number in (None, plan.set)]
    if len(ids) > 1:
        raise UsageError("option.ambiguous_plan", sizes=name, ids=ids)
    if ids:
        return ids[0]
    if alike:
        raise UsageError("option.plan_order", sizes=name, set=alike[0].set)
    raise UsageError("option.no_such_estates", sizes=sizes)
