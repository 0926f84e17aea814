"""One filled-in sheet, legal or not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from scanner.rules.values import Lot
from templates.town.model import PLAN_SETS, Rules, Template

MAX_NAME_CHARACTERS = 1000


@dataclass(frozen=True)
class Row:
    """What is written along one street. The sets hold lot numbers, which count from 1."""

    lots: tuple[Lot, ...]
    fences: frozenset[int] = frozenset()  # after these lots
    pools: frozenset[int] = frozenset()  # circled
    used: frozenset[int] = frozenset()  # with a plan line

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Records key several caches, and a corrected one shares its other rows."""
        return hash((tuple(lot.number or 0 for lot in self.lots), self.fences))


@dataclass(frozen=True)
class Record:
    template: Template
    streets: tuple[Row, ...]
    crossed: Mapping[str, int] = field(hash=False)  # boxes, for every track of `Rules.box_counts`
    player: str = ""
    plans: tuple[int | None, ...] = (None,) * len(PLAN_SETS)
    marks: frozenset[str] = frozenset()  # the variants' fields that are marked
    points: Mapping[str, int] = field(default_factory=dict, hash=False)  # and those with a number
    written: Mapping[str, int] = field(default_factory=dict, hash=False)  # by field id less "written."
    round: int | None = None  # of a tournament

    @property
    def rules(self) -> Rules:
        return self.template.rules

    @property
    def is_blank(self) -> bool:
        return self == blank_record(self.template, self.player)


def blank_record(template: Template, player: str = "") -> Record:
    rows = tuple(Row((Lot(),) * street.lots) for street in template.rules.streets)
    return Record(template, rows, dict.fromkeys(template.rules.box_counts, 0), player)
