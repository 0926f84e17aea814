"""What every part of the sheet is drawn from."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from sheetgen.drawing.icons import Icon, draw_icon
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.sheet.codes import quiet_zones
from templates.layouts.frame import Box
from templates.layouts.page import PageLayout
from templates.town.model import Rules, Template

TINT = 0.74
"""The darkest grey value of artwork near a field: pencil must show on it."""


@dataclass(frozen=True)
class Easel:
    """Boxes come in units of `unit` millimetres, so that one drawing serves every size of sheet."""

    pen: Pen
    palette: Palette
    template: Template
    page: PageLayout
    unit: float

    @property
    def rules(self) -> Rules:
        return self.template.rules

    @property
    def streets(self) -> range:
        return range(1, len(self.rules.streets) + 1)

    @property
    def lift(self) -> float:
        """Of words above a box, so that their tails clear its outline. Layout 2 prints as it was released."""
        return 0.16 if self.page.version > 2 else 0

    def for_bands(self) -> "Easel":
        """The header and the line of sums keep the frame's size when a large town shrinks."""
        return replace(self, unit=self.page.layout.frame.unit)

    @contextmanager
    def magnified(self) -> Iterator["Easel"]:
        with self.pen.at(0, 0, scale=self.unit):
            yield self

    def field(self, name: str) -> Box:
        return self.in_units(self.page.layout.fields[name])

    def lot(self, street: int, number: int) -> Box:
        return self.field(f"lot.{street}.{number}")

    def eaves(self, street: int) -> float:
        """The height at which a street's roofs end and the room for plan lines begins."""
        return self.field(f"used.{street}.1").y - 0.1

    def area(self, name: str) -> Box:
        return self.in_units(self.page.layout.areas[name])

    def value_places(self, track: str) -> list[Box]:
        return [self.in_units(box) for box in self.page.layout.values[track]]

    def quiet_zones(self) -> list[Box]:
        return [self.in_units(box) for box in quiet_zones(self.page)]

    def in_units(self, box: Box) -> Box:
        return Box(*(length / self.unit for length in box))

    def word(self, key: str) -> str:
        return self.template.look.wording[key]

    def icon(self, icon: Icon, x: float, y: float, size: float, *, mirror: bool = False) -> None:
        draw_icon(self.pen, self.palette, icon, x, y, size, mirror=mirror)
