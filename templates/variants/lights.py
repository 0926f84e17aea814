"""Lights: strings between neighbours whose numbers are equal or rise by one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from templates.errors import Problem
from templates.files.bits import BitReader, BitWriter
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.model import Look, Plan, Reminder, Rules, Street
from templates.town.variant import Badge, Panel, PlanKind, Variant, street_panel


@dataclass(frozen=True)
class Lights(Variant):
    on: bool = False

    key = "lights"
    badge = Badge("lights", "bulb", "yellow")
    guide = (
        "Each street scores its longest string of lights. `lights = false`, at the top, switches them off."
    )
    example = "[lights]"
    by_street = True
    plan_kinds: ClassVar[Mapping[str, PlanKind]] = {
        "lit-estates": PlanKind(
            "estates of these `sizes`, each lit throughout", "lights.plan_lit", ("sizes",)
        ),
        "lit-street": PlanKind("one string of lights along a whole street", "lights.plan_street"),
        "dark-estates": PlanKind("estates of these `sizes`, with no light", "lights.plan_dark", ("sizes",)),
    }

    def changed(self, node: Node, streets: Sequence[Street], notes: list[Problem]) -> Self:
        if node.value is not True:
            node.table(())
        return type(self)(on=True)

    def document(self) -> dict[str, object] | Literal[False]:
        return self.on and {}

    def pack(self, bits: BitWriter, base: Self, streets: Sequence[Street]) -> None:
        bits.flag(self.on)

    @classmethod
    def unpack(cls, bits: BitReader, base: Self, streets: Sequence[Street]) -> Self:
        return cls(bits.flag())

    def panel(self, streets: Sequence[Street]) -> Panel:
        return street_panel(streets)

    def obstacle(self, plan: Plan, rules: Rules) -> Phrase | None:
        return None if self else Phrase("lights.none")

    def reminders(self, look: Look, rules: Rules) -> list[Reminder]:
        return [
            look.reminder("bulb", "lights", "lights_help"),
            look.reminder("bis", "lights_houses", "lights_houses_help"),
            look.reminder("flag", "points", "lights_points_help"),
        ]
