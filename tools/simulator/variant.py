"""What a module of `tools/simulator/variants/` makes players draw."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from numpy.random import Generator

from templates.layouts.frame import Box
from templates.town.model import Place, Rules
from templates.town.variant import Variant, counterparts
from tools.simulator.writer import Writer

Own = TypeVar("Own", bound=Variant)


class Sheet(NamedTuple):
    """The one that is being filled in. Places are on the page."""

    boxes: Mapping[str, Box]
    twins: Mapping[str, Box]
    values: Mapping[str, str]
    is_pad: bool
    is_random: bool  # for training: no rule holds, so things are drawn anywhere

    def number(self, place: Place) -> int | None:
        digits = self.values.get(f"lot.{place[0]}.{place[1]}", "").removesuffix("b")
        return int(digits) if digits.isdigit() else None


class Drawing(Generic[Own]):
    def __init__(self, variant: Own) -> None:
        self.variant = variant

    def telling_values(self, rng: Generator) -> dict[str, str]:
        """For training: values that random ones would give too seldom."""
        return {}

    def writes(self, writer: Writer, sheet: Sheet, field: str) -> bool:
        """Whether it has written this field's number in a way of its own."""
        return False

    def draw(self, writer: Writer, sheet: Sheet) -> None:
        """Once all else is written."""


def drawings(rules: Rules) -> tuple[Drawing[Any], ...]:
    return counterparts("tools.simulator.variants", Drawing, rules.variants)
