"""The boxes of a part of the sheet, and the grid in which a track's boxes stand."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from templates.layouts.frame import Box

TICK = (4.0, 4.8)  # least and most
TICK_GAP = 1.5  # boxes grow only once this much lies between them, as marks overrun
WIDEST_PITCH, TIGHTEST_PITCH = 6.6, 4.4
POINTS = 9.0  # the least side of a box for a number
HEADING = 3.4


def tick_pitches(least: float) -> list[float]:
    """From one box to the next, the roomiest first."""
    return [tenths / 10 for tenths in range(round(10 * WIDEST_PITCH), round(10 * least) - 1, -1)]


def tick_side(pitch: float) -> float:
    return min(max(TICK[0], pitch - TICK_GAP), TICK[1])


def grid(area: Box, count: int, columns: int, size: tuple[float, float]) -> list[Box]:
    """Boxes of one size in reading order, each in the middle of its share of the area."""
    width, height = area.w / columns, area.h / max(1, ceil(count / columns))
    left, top = area.x + (width - size[0]) / 2, area.y + (height - size[1]) / 2
    return [Box(left + n % columns * width, top + n // columns * height, *size) for n in range(count)]


@dataclass
class Places:
    fields: dict[str, Box] = field(default_factory=dict)
    values: dict[str, tuple[Box, ...]] = field(default_factory=dict)
    areas: dict[str, Box] = field(default_factory=dict)

    def __or__(self, other: "Places") -> "Places":
        return Places(self.fields | other.fields, self.values | other.values, self.areas | other.areas)

    def scaled(self, factor: float) -> "Places":
        def printed(box: Box) -> Box:
            return Box(*(round(length, 2) for length in box.scaled(factor)))

        return Places(
            {name: printed(box) for name, box in self.fields.items()},
            {track: tuple(map(printed, boxes)) for track, boxes in self.values.items()},
            {name: box.scaled(factor) for name, box in self.areas.items()},
        )

    def add_fields(self, group: str, boxes: Sequence[Box]) -> None:
        self.fields |= {f"{group}.{n}": box for n, box in enumerate(boxes, 1)}

    def add_track(self, track: str, cells: Sequence[Box]) -> None:
        """Each value stands in its box. The last has none."""
        self.add_fields(track, cells[:-1])
        self.values[track] = tuple(cells)
