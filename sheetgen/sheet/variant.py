"""What each module of `sheetgen/variants/` draws on a sheet."""

from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from sheetgen.sheet.easel import Easel
from templates.layouts.frame import Box
from templates.town.model import Place, Rules
from templates.town.variant import Variant, counterparts

Own = TypeVar("Own", bound=Variant)


class Roof(NamedTuple):
    """A plain one, for something to be drawn on."""

    role: str
    grey: float


class SheetArt(Generic[Own]):
    reminder: ClassVar[str] = ""  # the key of a text for the last road
    has_sign: ClassVar[bool] = False
    roof_roles: ClassVar[tuple[str, ...]] = ()  # for the other houses, if some colours would mislead

    def __init__(self, variant: Own) -> None:
        self.variant = variant

    def roof(self, easel: Easel, place: Place) -> Roof | None:
        return None

    def on_roads(self, easel: Easel) -> list[Box]:
        """What road markings must keep clear of."""
        return []

    def draw_sign(self, easel: Easel, board: Box) -> None:
        """On a signboard beside the streets, if they leave room for one."""

    def draw_below_pools(self, easel: Easel) -> None:
        pass

    def draw_above_pools(self, easel: Easel) -> None:
        pass

    def draw_panel(self, easel: Easel) -> None:
        """Its card and its boxes are drawn for it."""

    def draw_in_boxes(self, easel: Easel) -> None:
        """Players write over this, so it must be pale."""


def sheet_arts(rules: Rules) -> tuple[SheetArt[Any], ...]:
    return counterparts("sheetgen.variants", SheetArt, rules.variants)
