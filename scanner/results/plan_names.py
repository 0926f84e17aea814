"""The plans in play as people name them: by id, or by the sizes of their estates, as on the retail cards."""

import re
from collections.abc import Sequence

from scanner.rules.wording import listing
from templates.errors import UsageError
from templates.town.model import PLAN_SETS, Rules

_ID = re.compile(f"[{''.join(map(str, PLAN_SETS))}][A-Z]")
_SIZES = re.compile(r"[1-9](\+[1-9])*")
_ONE_OF_EACH = "give one plan of each set, such as 1A,2C,3F"


def plan_names(typed: Sequence[str]) -> tuple[str, ...]:
    """Ids alone are sorted. With sizes, the order may tell the sets. Raises ValueError."""
    if not all(_ID.fullmatch(name) or _SIZES.fullmatch(name) for name in typed):
        raise ValueError("give the ids on the plan cards, such as 1A,2C,3F, or sizes, such as 4+4,3+6,1+2+6")
    ids = sorted({name for name in typed if _ID.fullmatch(name)})
    names = tuple(typed if any(map(_SIZES.fullmatch, typed)) else ids)
    if len({name[0] for name in ids}) < len(ids) or len(names) > len(PLAN_SETS):
        raise ValueError(_ONE_OF_EACH)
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
        except ValueError as error:
            refusals.append(f"cannot be {','.join(names)}: {error}.")
    if refusals:
        raise UsageError(f"--plans {refusals[0]}", plain=f"The plans {refusals[0]}", about="plans")
    return tuple(filter(_ID.fullmatch, names))


def _plan_id(name: str, number: int | None, rules: Rules) -> str:
    if _ID.fullmatch(name):
        return name
    sizes = sorted(map(int, name.split("+")))
    alike = [plan for plan in rules.plans if sorted(plan.sizes) == sizes]
    ids = [plan.id for plan in alike if number in (None, plan.set)]
    if len(ids) > 1:
        raise ValueError(f"{name} fits plans {listing(ids)}, so give its id")
    if ids:
        return ids[0]
    if alike:
        raise ValueError(f"{name} is of set {alike[0].set}, and three plans go in the order of their sets")
    raise ValueError(f"no plan of this town asks for estates of {listing(sizes)}")
