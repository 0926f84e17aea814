"""The list of variants, and what each says of itself in `templates/variants/`.

A variant is one more way to score. Each package that has something to do with it has a module of its name.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from templates.errors import Problem
from templates.files.bits import BitReader, BitWriter
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.model import Effect, Look, Mode, Place, Plan, Reminder, Rules, Street

VARIANTS = ("ducklings", "lights", "eggs", "cones", "free_boxes")
"""A sheet's code holds positions in this list: only append."""
FIRST_VARIANTS = VARIANTS[:1]  # all that layouts 1 and 2, and version 1 of the rule code, have room for

EXTRAS = "extras"  # the part of the score that variants share
TAG = 3.0  # left of a box of points: room for the number of its plan or street

FieldKind = Literal["lot", "points", "box", "fence", "used", "pool", "token", "ring", "name"]
"""Any mark counts on a `token`. On a `ring` only a ring does, and a cross says no."""

Part = TypeVar("Part")


class FieldGroup(NamedTuple):
    """The fields whose ids begin with one word."""

    kind: FieldKind
    parts: tuple[Literal["street", "number", "key"], ...]  # of an id, after that word
    named: str  # the code of one field's phrase
    heading: str  # and of the heading above them all


class PlanKind(NamedTuple):
    """Its caption is `plan_KIND` in the language files."""

    asks_for: str  # in the comments of a template
    named: str  # the code of its phrase
    details: tuple[Literal["sizes", "street", "count"], ...] = ()  # the further keys of such a plan
    effects: tuple[Effect, ...] = ()  # without these in the deck, nobody could meet it


class Spot(NamedTuple):
    """A field in the town: on the hedge after a lot, on the road below it, or at the kerb by its door."""

    field: str
    site: Literal["hedge", "road", "kerb"]
    place: Place


class Panel(NamedTuple):
    """A panel below the town. Variants that name the same one share it, and the last one lays it out."""

    name: str
    boxes: tuple[str, ...]  # fields for numbers, from the top
    lead: float  # the room to the left of each box, or the whole width if there is none
    rings: tuple[str | None, ...] = ()  # for each box, a field that stands in that room


class Badge(NamedTuple):
    """How a part of the score is shown."""

    word: str  # the key of its text
    icon: str
    colour: str  # a key of the template's


class Variant(ABC):
    """One town's settings of a variant, as a frozen dataclass. With no arguments it is empty, and false."""

    key: ClassVar[str]  # in a template
    guide: ClassVar[str]  # the comment above that key
    example: ClassVar[str]  # shown below it, in a town that lacks the variant
    badge: ClassVar[Badge]
    part: ClassVar[str] = EXTRAS  # of the score
    by_street: ClassVar[bool] = False  # whether players add it up for each street
    is_known: ClassVar[bool] = True  # whether we know how its points are earned
    limits: ClassVar[Mapping[str, int]] = {}  # for the designer's controls
    groups: ClassVar[Mapping[str, FieldGroup]] = {}
    plan_kinds: ClassVar[Mapping[str, PlanKind]] = {}  # a sheet's code holds positions: only append

    def __bool__(self) -> bool:
        return self != type(self)()

    @classmethod
    def name(cls) -> str:
        return cls.__module__.rpartition(".")[2]

    @classmethod
    def named(cls) -> Phrase:
        return Phrase(f"{cls.name()}.name")

    @abstractmethod
    def changed(self, node: Node, streets: Sequence[Street], notes: list[Problem]) -> Self:
        """With what a template says under `key` laid over it. That must fit the streets."""

    def fitted(self, streets: Sequence[Street], notes: list[Problem]) -> Self:
        """Inherited by a town with these streets: less what no longer fits, which gets a note."""
        return self

    @abstractmethod
    def document(self) -> Any:
        """What stands under `key`, as plain data."""

    @abstractmethod
    def pack(self, bits: BitWriter, base: Self, streets: Sequence[Street]) -> None:
        """For the rule code, where it differs from the built-in's `base`. This never changes."""

    @classmethod
    @abstractmethod
    def unpack(cls, bits: BitReader, base: Self, streets: Sequence[Street]) -> Self: ...

    def fields(self) -> list[str]:
        return []

    def usual_points(self) -> Sequence[int]:
        """What its fields for numbers may well hold."""
        return ()

    def spots(self) -> list[Spot]:
        return []

    @abstractmethod
    def panel(self, streets: Sequence[Street]) -> Panel: ...

    def obstacle(self, plan: Plan, rules: Rules) -> Phrase | None:
        """Why nobody could meet a plan of one of its kinds."""
        return None

    def could_suit(self, plan: Plan, estate: Sequence[Place]) -> bool:
        """Whether an estate on these lots could ever serve a plan of one of its kinds."""
        return True

    def plan_count(self, plan: Plan) -> int:
        """The {count} in the plan's caption."""
        return plan.count

    @abstractmethod
    def reminders(self, look: Look, rules: Rules) -> list[Reminder]:
        """Its rules. The heading of the first is its name."""

    def mode_reminders(self, look: Look, mode: Mode) -> list[Reminder]:
        """What a mode adds to them."""
        return []

    def special_help(self, special: str) -> tuple[str, ...]:
        """The keys of the texts that it adds to a solo or Completed Plan card."""
        return ()


def street_panel(streets: Sequence[Street]) -> Panel:
    """For a variant that is added up `by_street`."""
    return Panel(EXTRAS, tuple(f"written.{EXTRAS}.{s}" for s in range(1, len(streets) + 1)), TAG)


def part_badges(rules: Rules) -> dict[str, Badge]:
    """For the variants' parts of the score."""
    parts = [variant.part for variant in rules.variants]
    shared = Badge(EXTRAS, EXTRAS, "yellow")
    return {one.part: one.badge if parts.count(one.part) == 1 else shared for one in rules.variants}


def variant_panels(rules: Rules) -> dict[str, Panel]:
    return {panel.name: panel for panel in (variant.panel(rules.streets) for variant in rules.variants)}


@cache
def part_class(package: str, name: str, base: type[Part]) -> type[Part]:
    """The subclass of `base` that the variant's module in `package` defines. Where it needs none, `base`."""
    module = f"{package}.{name}"
    own = vars(import_module(module)).values() if find_spec(module) else ()
    classes = (one for one in own if isinstance(one, type) and issubclass(one, base))
    return next((one for one in classes if one.__module__ == module), base)


@cache
def variant_classes() -> tuple[type[Variant], ...]:
    return tuple(part_class("templates.variants", name, Variant) for name in VARIANTS)


@lru_cache(maxsize=256)
def counterparts(package: str, base: Any, variants: tuple[Variant, ...]) -> tuple[Any, ...]:
    """For each variant, what `package` makes of it: its subclass of `base`, given the variant."""
    return tuple(part_class(package, variant.name(), base)(variant) for variant in variants)
