"""Eggs: they lie on some lots, and the loops of a number written there collect them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from templates.errors import Problem
from templates.files.bits import BitReader, BitWriter
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.limits import POINTS
from templates.town.model import Look, Place, Plan, Reminder, Rules, Street
from templates.town.toml.places import (
    Counts,
    counts_document,
    fitted_counts,
    pack_counts,
    read_counts,
    unpack_counts,
)
from templates.town.variant import Badge, Panel, PlanKind, Variant

COLLECTS = {6: 1, 9: 1, 16: 1, 0: 2, 8: 2, 10: 2}
"""The most eggs that each number collects."""
MOST_ON_LOT = 2
STEPS = range(1, 7)
EGG_COUNTS = range(1, 100)
_PANEL_WIDTH = 11.6
_GOLOMB_ORDER = 2

Steps = tuple[tuple[int, int], ...]
"""From so many eggs on, so many points."""


@dataclass(frozen=True)
class Eggs(Variant):
    lots: Counts = ()
    points: Steps = ()

    key = "eggs"
    badge = Badge("eggs", "egg", "yellow")
    guide = f"""\
  lots     the lots with eggs, 1 or {MOST_ON_LOT} each. "2.4" is street 2, lot 4.
  points   up to {STEPS[-1]} pairs: from so many eggs on, so many points
`eggs = false`, at the top, removes them."""
    example = '[eggs]\nlots = { "1.3" = 1, "1.4" = 2 }\npoints = [[2, 5], [3, 10]]'
    limits: ClassVar[Mapping[str, int]] = {"on_lot": MOST_ON_LOT, "steps": STEPS[-1]}
    plan_kinds: ClassVar[Mapping[str, PlanKind]] = {
        "street-eggs": PlanKind("all eggs of `street`", "eggs.plan_street", ("street",)),
        "eggless-estates": PlanKind(
            "estates of these `sizes`, with no egg collected", "eggs.plan_without", ("sizes",)
        ),
        "egg-estates": PlanKind(
            "estates of these `sizes`, each with `count` eggs collected", "eggs.plan_with", ("sizes", "count")
        ),
    }

    @cached_property
    def on(self) -> Mapping[Place, int]:
        return dict(self.lots)

    def changed(self, node: Node, streets: Sequence[Street], notes: list[Problem]) -> Self:
        keys = node.table(("lots", "points"), required=() if self else ("lots", "points"))
        eggs = replace(self, points=_read_steps(keys["points"])) if "points" in keys else self
        if "lots" in keys and not (self and keys["lots"].value == counts_document(self.lots)):
            return replace(eggs, lots=read_counts(keys["lots"], MOST_ON_LOT, streets))
        return eggs.fitted(streets, notes)

    def fitted(self, streets: Sequence[Street], notes: list[Problem]) -> Self:
        lots = fitted_counts(self.lots, streets, self.key, notes)
        return replace(self, lots=lots) if lots else type(self)()

    def document(self) -> dict[str, Any] | Literal[False]:
        return bool(self) and {"lots": counts_document(self.lots), "points": [*map(list, self.points)]}

    def pack(self, bits: BitWriter, base: Self, streets: Sequence[Street]) -> None:
        pack_counts(bits, self.lots, streets)
        for value in (len(self.points), *(value for step in self.points for value in step)):
            bits.small(value, _GOLOMB_ORDER)

    @classmethod
    def unpack(cls, bits: BitReader, base: Self, streets: Sequence[Street]) -> Self:
        lots, steps = unpack_counts(bits, streets), range(bits.small(_GOLOMB_ORDER))
        return cls(lots, tuple((bits.small(_GOLOMB_ORDER), bits.small(_GOLOMB_ORDER)) for _ in steps))

    def panel(self, streets: Sequence[Street]) -> Panel:
        return Panel(self.key, (), _PANEL_WIDTH)

    def obstacle(self, plan: Plan, rules: Rules) -> Phrase | None:
        if not self:
            return Phrase("eggs.none")
        if plan.street and all(street != plan.street for street, _ in self.on):
            return Phrase("eggs.none_in_street", street=plan.street)
        collectable = plan.kind == "eggless-estates" or not COLLECTS.keys().isdisjoint(rules.house_numbers)
        return None if collectable else Phrase("eggs.no_numbers")

    def could_suit(self, plan: Plan, estate: Sequence[Place]) -> bool:
        return sum(self.on.get(place, 0) for place in estate) >= plan.count

    def reminders(self, look: Look, rules: Rules) -> list[Reminder]:
        counts, points = (", ".join(map(str, column)) for column in zip(*self.points, strict=True))
        return [
            look.reminder("egg", "eggs", "eggs_help"),
            look.reminder("pencil", "eggs_numbers", "eggs_numbers_help"),
            look.reminder("flag", "points", "eggs_points_help", counts=counts, points=points),
        ]


def _read_steps(node: Node) -> Steps:
    steps: dict[int, int] = {}
    for item in node.items(STEPS, "eggs.steps"):
        count, points = item.items(range(2, 3), "eggs.step")
        if count.integer(EGG_COUNTS) in steps:
            raise count.error("eggs.step_twice", count=count.value)
        steps[count.integer(EGG_COUNTS)] = points.integer(POINTS)
    return tuple(sorted(steps.items()))
