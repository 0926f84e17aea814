"""Papers, and the frame of markers and codes round a sheet.

The frame depends on the paper alone, so the reader can find the codes before it knows the rules.
Printed sheets lie in boxes for years: nothing here may change.
"""

from dataclasses import dataclass
from typing import NamedTuple

from templates.errors import UsageError

MARKER_DICTIONARY = "DICT_5X5_50"
MARKERS_PER_FRAME = 9
MAX_RULE_CODES = 3

# Lengths in units: millimetres on a half-size sheet, and `Frame.unit` times as much on a full one.
MARKER_SIDE = 7.2
MARKER_CLEARANCE = 1.5
BAND_HEIGHT = 13.0  # of the header and of the line of sums, and the side of the identity code
BAND_GAP = 1.0
RULE_CODE_SIDE = 18.0
RULE_CODE_GAP = 2.5


class Box(NamedTuple):
    """Millimetres from the top left."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def grown(self, margin: float) -> "Box":
        return Box(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )


@dataclass(frozen=True)
class Frame:
    """The paper of one sheet. Its drawing is made in units of `unit` millimetres."""

    size: tuple[float, float]
    margin: float
    unit: float

    @property
    def bounds(self) -> Box:
        return Box(0, 0, *self.size).grown(-self.margin)


@dataclass(frozen=True)
class MarkedFrame(Frame):
    """With the markers and codes that we print on it."""

    number: int

    @property
    def markers(self) -> dict[int, Box]:
        """By ArUco id: four along the top, one on each side, three along the bottom."""
        area, unit = self.bounds, self.unit
        side = MARKER_SIDE * unit
        left, right, top, bottom = area.x, area.right - side, area.y, area.bottom - side
        flank = area.bottom - 35.5 * unit
        corners = [
            *((x, top) for x in (left, left + 72 * unit, right - 55 * unit, right)),
            *((x, flank) for x in (left, right)),
            *((x, bottom) for x in (left, right - 83.5 * unit, right)),
        ]
        first = self.number * MARKERS_PER_FRAME
        return {first + index: Box(x, y, side, side) for index, (x, y) in enumerate(corners)}

    @property
    def identity_codes(self) -> tuple[Box, Box]:
        area, side = self.bounds, BAND_HEIGHT * self.unit
        inset = (MARKER_SIDE + 2.0) * self.unit
        return (
            Box(area.x + inset, area.y, side, side),
            Box(area.right - inset - side, area.bottom - side, side, side),
        )

    def rule_codes(self, count: int) -> tuple[Box, ...]:
        area, side = self.bounds, RULE_CODE_SIDE * self.unit
        top = area.y + (BAND_HEIGHT + RULE_CODE_GAP) * self.unit
        return tuple(
            Box(area.x, top + n * (side + RULE_CODE_GAP * self.unit), side, side) for n in range(count)
        )


FULL_A4 = MarkedFrame((297.0, 210.0), margin=7.0, unit=1.42, number=0)
FULL_LETTER = MarkedFrame((279.4, 215.9), margin=7.0, unit=1.34, number=1)
HALF_A4 = MarkedFrame((210.0, 148.0), margin=6.0, unit=1.0, number=2)
HALF_LETTER = MarkedFrame((215.9, 139.7), margin=6.0, unit=1.0, number=3)
FRAMES = (FULL_A4, FULL_LETTER, HALF_A4, HALF_LETTER)


@dataclass(frozen=True)
class Arrangement:
    """The sheets on a page."""

    page_size: tuple[float, float]
    frame: MarkedFrame
    origins: tuple[tuple[float, float], ...] = ((0.0, 0.0),)


ARRANGEMENTS = {
    ("a5", 1): Arrangement(HALF_A4.size, HALF_A4),
    ("a4", 2): Arrangement((210.0, 297.0), HALF_A4, ((0.0, 0.25), (0.0, 148.75))),
    ("letter", 2): Arrangement((215.9, 279.4), HALF_LETTER, ((0.0, 0.0), (0.0, 139.7))),
    ("a4", 1): Arrangement(FULL_A4.size, FULL_A4),
    ("letter", 1): Arrangement(FULL_LETTER.size, FULL_LETTER),
}
PAPERS = ("a4", "letter", "a5")


def arrangement(paper: str, per_page: int) -> Arrangement:
    if paper not in PAPERS:
        raise UsageError(f"There is no paper {paper!r}. Choose one of {', '.join(PAPERS)}.")
    if per_page not in (1, 2):
        raise UsageError("A page holds 1 or 2 sheets.")
    if (paper, per_page) not in ARRANGEMENTS:
        raise UsageError(
            "A half-size sheet is the smallest, so A5 holds only one. For two, use A4 or Letter."
        )
    return ARRANGEMENTS[paper, per_page]
