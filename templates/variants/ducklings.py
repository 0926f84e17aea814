"""Ducklings: two families lost in town, each duckling between two lots. Their points come in three phases."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, get_args

from templates.errors import Problem
from templates.files.bits import BitReader, BitWriter
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.model import PLAN_SETS, Look, Mode, Place, Plan, Reminder, Rules, Street
from templates.town.toml.places import PLACE, lot_named, missing_lot, place_text, read_place
from templates.town.variant import Badge, FieldGroup, Panel, PlanKind, Spot, Variant

FamilyName = Literal["yellow", "black"]
FAMILIES: tuple[FamilyName, ...] = get_args(FamilyName)
PHASES = (1, 2, 3)
BOTH_FAMILIES = PHASES[-1]
FAMILY_SIZES = range(1, 21)
FAMILY_KEYS = ("parent", "between")
ROUND_NOTE, PHASE_TAG = 5.6, 4.6  # left of a phase's box: room to note its round, and its number

_STREET_BITS, _LOT_BITS, _COUNT_BITS, _DIRECTION_BITS = 2, 4, 5, 2
_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0))  # in streets and lots


@dataclass(frozen=True)
class Duckling:
    id: str  # Y or B, then a number
    lots: tuple[Place, Place]  # the left or upper lot comes first

    @property
    def on_road(self) -> bool:
        return self.lots[0][0] != self.lots[1][0]

    @property
    def field(self) -> str:
        return f"duckling.{self.id}"


@dataclass(frozen=True)
class Family:
    name: FamilyName
    parent: Place
    ducklings: tuple[Duckling, ...]

    @property
    def phase(self) -> int:
        """Also the number of the Completed Plan card that brings it home."""
        return FAMILIES.index(self.name) + 1


@dataclass(frozen=True)
class Ducklings(Variant):
    families: tuple[Family, ...] = ()

    key = part = "ducklings"
    badge = Badge("ducklings", "yellow", "yellow")
    guide = f"""\
There may be a yellow and a black family, of up to {FAMILY_SIZES[-1]} ducklings each.
A duckling sits between two neighbours, or between two lots that stand one above the other, and a chain
of its family must join it to the parent. "2.4" is street 2, lot 4. `black = false` removes a family."""
    example = '[ducklings.yellow]\nparent = "1.1"\nbetween = ["1.1-1.2", "1.2-1.3"]'
    groups: ClassVar[Mapping[str, FieldGroup]] = {
        "phase": FieldGroup("points", ("number",), "ducklings.field_phase", "ducklings.heading_phases"),
        "duckling": FieldGroup("token", ("key",), "ducklings.field", "ducklings.heading"),
    }
    plan_kinds: ClassVar[Mapping[str, PlanKind]] = {
        "road-ducklings": PlanKind("all ducklings between streets", "ducklings.plan_road"),
        "street-ducklings": PlanKind(
            "all ducklings on the hedges of `count` streets", "ducklings.plan_street", ("count",)
        ),
        "family-ducklings": PlanKind("`count` ducklings of each family", "ducklings.plan_family", ("count",)),
    }

    def __hash__(self) -> int:
        return hash(tuple(family.parent for family in self.families))  # it keys caches, so this is quick

    @cached_property
    def all(self) -> tuple[Duckling, ...]:
        return tuple(duckling for family in self.families for duckling in family.ducklings)

    def family(self, name: FamilyName) -> Family | None:
        return next((family for family in self.families if family.name == name), None)

    def changed(self, node: Node, streets: Sequence[Street], notes: list[Problem]) -> Self:
        return type(self)(_read_families(node, self.families, streets, notes))

    def fitted(self, streets: Sequence[Street], notes: list[Problem]) -> Self:
        return self.changed(Node({}), streets, notes)

    def document(self) -> dict[str, Any]:
        return {
            family.name: {
                "parent": place_text(family.parent),
                "between": ["-".join(map(place_text, duckling.lots)) for duckling in family.ducklings],
            }
            for family in self.families
        }

    def pack(self, bits: BitWriter, base: Self, streets: Sequence[Street]) -> None:
        for name in FAMILIES:
            _pack_family(bits, self.family(name), base.family(name), streets)

    @classmethod
    def unpack(cls, bits: BitReader, base: Self, streets: Sequence[Street]) -> Self:
        return cls(tuple(filter(None, [_unpack_family(bits, n, base.family(n), streets) for n in FAMILIES])))

    def fields(self) -> list[str]:
        return [*(f"phase.{phase}" for phase in PHASES), *(duckling.field for duckling in self.all)]

    def usual_points(self) -> range:
        return range(len(self.all) + 1)

    def spots(self) -> list[Spot]:
        return [Spot(one.field, "road" if one.on_road else "hedge", one.lots[0]) for one in self.all]

    def panel(self, streets: Sequence[Street]) -> Panel:
        return Panel(self.part, tuple(f"phase.{phase}" for phase in PHASES), ROUND_NOTE + PHASE_TAG)

    def obstacle(self, plan: Plan, rules: Rules) -> Phrase | None:
        hedged_streets = {duckling.lots[0][0] for duckling in self.all if not duckling.on_road}
        large_families = [family for family in self.families if len(family.ducklings) >= plan.count]
        match plan.kind:
            case "road-ducklings" if not any(duckling.on_road for duckling in self.all):
                return Phrase("ducklings.none_on_road")
            case "street-ducklings" if len(hedged_streets) < plan.count:
                return Phrase("obstacle.few_streets", streets=plan.count, what=Phrase("ducklings.on_hedge"))
            case "family-ducklings" if len(large_families) < len(FAMILIES):
                return Phrase("ducklings.small_families", count=plan.count)
        return None

    def plan_count(self, plan: Plan) -> int:
        return plan.count or sum(duckling.on_road for duckling in self.all)

    def reminders(self, look: Look, rules: Rules) -> list[Reminder]:
        has_plans = any(plan.kind in self.plan_kinds for plan in rules.plans)
        phases = {family.phase: str(family.name) for family in self.families} | {BOTH_FAMILIES: "flag"}
        return [
            look.reminder(self.families[0].name, "ducklings", "duckling_circle_help"),
            look.reminder("house", "duckling_home", "duckling_home_help"),
            *[look.reminder("plan", "plans", "duckling_plans_help")] * has_plans,
            *(look.reminder(topic, "phase", f"phase{n}_help", phase=n) for n, topic in phases.items()),
            look.reminder("pencil", "phases", "phases_help"),
        ]

    def mode_reminders(self, look: Look, mode: Mode) -> list[Reminder]:
        if mode == "solo":
            topic = self.families[0].name
            return [look.reminder(topic, "ducklings", "solo_phases_help", "solo_ducklings_over_help")]
        if mode != "aaa":
            return []
        brought = {family.phase: family.name for family in self.families}
        cards = (
            Reminder(
                brought.get(n, "plan"),
                f"{look.word('completed_plan')} {n}",
                look.word(f"aaa_{brought.get(n, 'no_family')}_help"),
            )
            for n in PLAN_SETS
        )
        return [
            *cards,
            look.reminder("cards", "aaa_ducklings", "aaa_pairs_help"),
            look.reminder("flag", "phases", "aaa_phases_help"),
        ]

    def special_help(self, special: str) -> tuple[str, ...]:
        if special == "solo":
            return "solo_ducklings_help", "solo_ducklings_over_help"
        return tuple(f"completed_{one.name}_help" for one in self.families if special == f"plan{one.phase}")


def _duckling_id(family: FamilyName, number: int) -> str:
    return f"{family[0].upper()}{number}"


def _read_families(
    node: Node, base: tuple[Family, ...], streets: Sequence[Street], notes: list[Problem]
) -> tuple[Family, ...]:
    """A family of the template's own must fit the town. An inherited one is cut down until it does."""
    if node.value is True:
        raise node.error("ducklings.not_a_switch")
    given = node.table(FAMILIES)
    inherited = {family.name: family for family in base}
    families: list[Family] = []
    for name in FAMILIES:
        if name not in given:
            continue
        family = None if given[name].removed else _read_family(name, given[name], inherited.get(name))
        if family != inherited.get(name):
            inherited.pop(name, None)
            if family:
                _check_family(family, given[name], streets, families)
                families.append(family)
    for family in inherited.values():
        if kept := _cut_down(family, streets, families, notes):
            families.append(kept)
    return tuple(sorted(families, key=lambda family: FAMILIES.index(family.name)))


def _read_family(name: FamilyName, node: Node, base: Family | None) -> Family:
    keys = node.table(FAMILY_KEYS, required=() if base else FAMILY_KEYS)
    family = base or Family(name, (0, 0), ())
    if "parent" in keys:
        family = replace(family, parent=read_place(keys["parent"]))
    if "between" in keys:
        items = keys["between"].items(FAMILY_SIZES, "ducklings.name")
        ducklings = (Duckling(_duckling_id(name, n), _read_lots(item)) for n, item in enumerate(items, 1))
        family = replace(family, ducklings=tuple(ducklings))
    return family


def _read_lots(node: Node) -> tuple[Place, Place]:
    found = re.fullmatch(f"{PLACE}[-–—]{PLACE}", node.text("3.1-3.2"))
    if not found:
        raise node.expected("ducklings.two_lots")
    one, other = sorted([(int(found[1]), int(found[2])), (int(found[3]), int(found[4]))])
    return one, other


def _check_family(family: Family, node: Node, streets: Sequence[Street], others: list[Family]) -> None:
    if cause := _parent_fault(family, streets, others):
        raise node.child("parent").error("template.misplaced", cause=cause)
    for index, cause in _duckling_faults(family, streets, others).items():
        raise node.child("between").child(index + 1).error("template.misplaced", cause=cause)


def _cut_down(
    family: Family, streets: Sequence[Street], others: list[Family], notes: list[Problem]
) -> Family | None:
    if cause := _parent_fault(family, streets, others):
        notes.append(
            Problem(
                "ducklings.dropped_family", about=f"ducklings.{family.name}", family=family.name, cause=cause
            )
        )
        return None
    faults = _duckling_faults(family, streets, others)
    if not faults:
        return family
    first, cause = next(iter(faults.items()))
    culprit = family.ducklings[first].id
    cut_off = [family.ducklings[index].id for index in faults if index != first]
    also = Phrase("ducklings.cut_off", ducklings=cut_off) if cut_off else ""
    notes.append(
        Problem(
            "ducklings.dropped",
            about=f"ducklings.{family.name}",
            family=family.name,
            duckling=culprit,
            cause=cause,
            also=also,
        )
    )
    kept = [duckling for index, duckling in enumerate(family.ducklings) if index not in faults]
    renumbered = tuple(Duckling(_duckling_id(family.name, n), d.lots) for n, d in enumerate(kept, 1))
    return replace(family, ducklings=renumbered) if kept else None


def _parent_fault(family: Family, streets: Sequence[Street], others: list[Family]) -> Phrase | None:
    if any(other.parent == family.parent for other in others):
        return Phrase("ducklings.parent_taken", lot=lot_named(family.parent))
    return missing_lot(family.parent, streets)


def _duckling_faults(family: Family, streets: Sequence[Street], others: list[Family]) -> dict[int, Phrase]:
    """Why each impossible duckling is so, by its index. The misplaced come before those they cut off."""
    taken = {duckling.lots for other in others for duckling in other.ducklings}
    faults: dict[int, Phrase] = {}
    for index, duckling in enumerate(family.ducklings):
        one, other = duckling.lots
        if duckling.lots in taken:
            faults[index] = Phrase("ducklings.place_taken", one=lot_named(one), other=lot_named(other))
        elif cause := missing_lot(one, streets) or missing_lot(other, streets) or _apart(one, other, streets):
            faults[index] = cause
        taken.add(duckling.lots)
    placed = {index: duckling for index, duckling in enumerate(family.ducklings) if index not in faults}
    reached = {family.parent}
    while joined := [index for index, duckling in placed.items() if reached.intersection(duckling.lots)]:
        reached.update(lot for index in joined for lot in placed.pop(index).lots)
    lost = Phrase("ducklings.no_chain", family=family.name, lot=lot_named(family.parent))
    return faults | dict.fromkeys(placed, lost)


def _apart(one: Place, other: Place, streets: Sequence[Street]) -> Phrase | None:
    if other[0] != one[0] + 1:
        return (
            None
            if other == (one[0], one[1] + 1)
            else Phrase("ducklings.not_neighbours", one=lot_named(one), other=lot_named(other))
        )
    below = (other[0], one[1] + streets[other[0] - 1].lots - streets[one[0] - 1].lots)
    if other == below:
        return None
    hint = Phrase("ducklings.nothing_below") if missing_lot(below, streets) else place_text(below)
    return Phrase("ducklings.not_above", one=lot_named(one), other=lot_named(other), below=hint)


def _neighbour(place: Place, direction: int, streets: Sequence[Street]) -> Place:
    """The lot one step away, which need not exist. Streets are aligned at their right ends."""
    lengths = {number: street.lots for number, street in enumerate(streets, 1)}
    down, right = _DIRECTIONS[direction]
    street, lot = place
    return street + down, lot + right + lengths.get(street + down, 0) - lengths.get(street, 0)


def _pack_family(
    bits: BitWriter, family: Family | None, base: Family | None, streets: Sequence[Street]
) -> None:
    """A walk from the parent: each duckling is a step, after a jump where the chain branches."""
    bits.fixed(len(family.ducklings) if family else 0, _COUNT_BITS)
    if family is None:
        return
    if bits.flag(
        base is not None and family == replace(base, ducklings=base.ducklings[: len(family.ducklings)])
    ):
        return
    here = family.parent
    _pack_place(bits, here)
    for duckling in family.ducklings:
        if bits.flag(here not in duckling.lots):
            here = duckling.lots[0]
            _pack_place(bits, here)
        steps = [_neighbour(here, direction, streets) for direction in range(len(_DIRECTIONS))]
        here = next(lot for lot in duckling.lots if lot != here)
        bits.fixed(steps.index(here), _DIRECTION_BITS)


def _unpack_family(
    bits: BitReader, name: FamilyName, base: Family | None, streets: Sequence[Street]
) -> Family | None:
    count = bits.fixed(_COUNT_BITS)
    if count == 0:
        return None
    if bits.flag():
        return base and replace(base, ducklings=base.ducklings[:count])
    here = parent = _unpack_place(bits)
    ducklings = []
    for number in range(1, count + 1):
        start = _unpack_place(bits) if bits.flag() else here
        here = _neighbour(start, bits.fixed(_DIRECTION_BITS), streets)
        ducklings.append(Duckling(_duckling_id(name, number), (min(start, here), max(start, here))))
    return Family(name, parent, tuple(ducklings))


def _pack_place(bits: BitWriter, place: Place) -> None:
    bits.fixed(place[0] - 1, _STREET_BITS)
    bits.fixed(place[1], _LOT_BITS)


def _unpack_place(bits: BitReader) -> Place:
    return bits.fixed(_STREET_BITS) + 1, bits.fixed(_LOT_BITS)
