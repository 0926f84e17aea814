"""Cones: a truck drives along each street, and sells the cone of each house that it stops at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, get_args

from templates.errors import Problem
from templates.files.bits import BitReader, BitsError, BitWriter
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.limits import STREETS
from templates.town.model import Look, Place, Plan, Reminder, Rules, Street
from templates.town.toml.places import (
    Counts,
    counts_document,
    fitted_counts,
    pack_counts,
    place_text,
    read_counts,
    unpack_counts,
)
from templates.town.variant import TAG, Badge, FieldGroup, Panel, PlanKind, Spot, Variant, street_panel

Start = Literal["left", "right", "either"]
STARTS: tuple[Start, ...] = get_args(Start)
MOST_SCOOPS = 3
_HEADINGS = {"left": (1,), "right": (-1,), "either": (1, -1)}
_BONUS_ROOM = 7.6


def cone_field(place: Place) -> str:
    return f"cone.{place_text(place)}"


@dataclass(frozen=True)
class Cones(Variant):
    lots: Counts = ()  # with their scoops
    trucks: tuple[Start, ...] = ()  # for each street, the end that its truck starts from

    key = "cones"
    badge = Badge("cones", "cone", "yellow")
    guide = f"""\
  lots     the lots with an ice-cream cone, and its scoops, from 1 to {MOST_SCOOPS}. "2.4" is street 2, lot 4.
  trucks   for each street, the end that its truck starts from: "left" (the default), "right" or "either"
`cones = false`, at the top, removes them."""
    example = '[cones]\nlots = { "1.2" = 1, "1.4" = 3 }'
    by_street = True
    limits: ClassVar[Mapping[str, int]] = {"on_lot": MOST_SCOOPS}
    groups: ClassVar[Mapping[str, FieldGroup]] = {
        "cone": FieldGroup("ring", ("street", "number"), "cones.field", "cones.heading"),
        "bonus": FieldGroup("ring", ("street",), "cones.field_bonus", "cones.heading_bonuses"),
    }
    plan_kinds: ClassVar[Mapping[str, PlanKind]] = {
        "street-cones": PlanKind("all cones of `count` streets sold", "cones.plan_street", ("count",)),
        "coneless-estates": PlanKind(
            "estates of these `sizes`, with no cone sold", "cones.plan_without", ("sizes",)
        ),
        "cone-estates": PlanKind(
            "estates of these `sizes`, each with `count` cones sold", "cones.plan_with", ("sizes", "count")
        ),
    }

    @cached_property
    def scoops(self) -> Mapping[Place, int]:
        return dict(self.lots)

    @cached_property
    def cone_fields(self) -> Mapping[Place, str]:
        return {place: cone_field(place) for place in self.scoops}

    @cached_property
    def along(self) -> Mapping[int, tuple[int, ...]]:
        """The lots with a cone, for each street that has any. Only those have a truck and a bonus."""
        return {street: tuple(lot for s, lot in self.scoops if s == street) for street, _ in self.scoops}

    def headings(self, street: int) -> tuple[int, ...]:
        """The ways that its truck may drive: 1 is to the right."""
        return _HEADINGS[self.trucks[street - 1]]

    def changed(self, node: Node, streets: Sequence[Street], notes: list[Problem]) -> Self:
        keys, cones = node.table(("lots", "trucks"), required=() if self else ("lots",)), self
        if "lots" in keys and not (self and keys["lots"].value == counts_document(self.lots)):
            cones = replace(cones, lots=read_counts(keys["lots"], MOST_SCOOPS, streets))
        if "trucks" in keys:
            items = keys["trucks"].items(STREETS, "cones.trucks")
            cones = replace(cones, trucks=tuple(item.lowered().choice(STARTS) for item in items))
        return cones.fitted(streets, notes)

    def fitted(self, streets: Sequence[Street], notes: list[Problem]) -> Self:
        lots = fitted_counts(self.lots, streets, self.key, notes)
        trucks = (*self.trucks, *STARTS[:1] * len(streets))[: len(streets)]
        return type(self)(lots, trucks) if lots else type(self)()

    def document(self) -> dict[str, Any] | Literal[False]:
        return bool(self) and {"lots": counts_document(self.lots), "trucks": list(self.trucks)}

    def pack(self, bits: BitWriter, base: Self, streets: Sequence[Street]) -> None:
        pack_counts(bits, self.lots, streets)
        for start in self.trucks:
            bits.small(STARTS.index(start))

    @classmethod
    def unpack(cls, bits: BitReader, base: Self, streets: Sequence[Street]) -> Self:
        lots = unpack_counts(bits, streets)
        starts = [bits.small() for _ in streets if lots]
        if any(start >= len(STARTS) for start in starts):
            raise BitsError("a truck starts from no known end")
        return cls(lots, tuple(STARTS[start] for start in starts))

    def fields(self) -> list[str]:
        return [*self.cone_fields.values(), *(f"bonus.{street}" for street in self.along)]

    def spots(self) -> list[Spot]:
        return [Spot(field, "kerb", place) for place, field in self.cone_fields.items()]

    def panel(self, streets: Sequence[Street]) -> Panel:
        bonuses = tuple(f"bonus.{s}" if s in self.along else None for s in range(1, len(streets) + 1))
        return street_panel(streets)._replace(lead=TAG + _BONUS_ROOM, rings=bonuses)

    def obstacle(self, plan: Plan, rules: Rules) -> Phrase | None:
        if not self:
            return Phrase("cones.none")
        if plan.kind == "street-cones" and len(self.along) < plan.count:
            return Phrase("obstacle.few_streets", streets=plan.count, what=Phrase("cones.name"))
        return None

    def could_suit(self, plan: Plan, estate: Sequence[Place]) -> bool:
        return len(self.scoops.keys() & estate) >= plan.count

    def reminders(self, look: Look, rules: Rules) -> list[Reminder]:
        starts = [look.word(f"truck_{self.trucks[street - 1]}_help", street=street) for street in self.along]
        return [
            look.reminder("cone", "cones", "cones_help"),
            Reminder("truck", look.word("trucks"), " ".join(starts)),
            look.reminder("pencil", "cones_selling", "cones_selling_help"),
            look.reminder("flag", "bonus", "bonus_help"),
        ]
