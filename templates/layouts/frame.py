"""Boxes, papers, and the frame of markers and codes round a sheet that we print.

A frame depends on the paper alone, so the reader can find the codes before it knows the rules.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from templates.errors import UsageError

MARKER_DICTIONARY = "DICT_5X5_50"
BARE_EDGE = 12.7  # that some inkjets leave unprinted at a short edge of the paper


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

    def scaled(self, factor: float) -> "Box":
        return Box(*(length * factor for length in self))

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )


@dataclass(frozen=True)
class Frame:
    """The paper of one sheet. Its drawing is made in units of `unit` millimetres."""

    size: tuple[float, float]
    margins: tuple[float, float]  # at the left and right, and at the top and bottom
    unit: float

    @property
    def bounds(self) -> Box:
        (width, height), (side, top) = self.size, self.margins
        return Box(side, top, width - 2 * side, height - 2 * top)


@dataclass(frozen=True)
class MarkedFrame(Frame):
    """With the places of the squares that the reader looks for."""

    markers: Mapping[int, Box] = field(hash=False)  # by ArUco id
    identity_codes: tuple[Box, ...]  # copies of one code
    rule_codes: tuple[Box, ...]  # a town uses as many as it needs, from the first
    holder_codes: tuple[Box, ...] = ()  # likewise, for a printed name and a seat


FULL_A4 = Frame((297.0, 210.0), margins=(7.0, 7.0), unit=1.42)
FULL_LETTER = Frame((279.4, 215.9), margins=(7.0, 7.0), unit=1.34)
HALF_A4 = Frame((210.0, 148.0), margins=(6.0, 6.0), unit=1.0)
HALF_LETTER = Frame((215.9, 139.7), margins=(6.0, 6.0), unit=1.0)
FRAMES = (FULL_A4, FULL_LETTER, HALF_A4, HALF_LETTER)
"""Those of layouts 1 and 2. A sheet's code holds a position in its layout's list."""


@dataclass(frozen=True)
class Arrangement:
    """The sheets on a page."""

    page_size: tuple[float, float]
    frame: int  # its position in the layout's list
    origins: tuple[tuple[float, float], ...] = ((0.0, 0.0),)


Papers = Mapping[tuple[str, int], Arrangement]
"""By the paper and the sheets on a page."""

ARRANGEMENTS: Papers = {
    ("a5", 1): Arrangement(HALF_A4.size, FRAMES.index(HALF_A4)),
    ("a4", 2): Arrangement((210.0, 297.0), FRAMES.index(HALF_A4), ((0.0, 0.25), (0.0, 148.75))),
    ("letter", 2): Arrangement((215.9, 279.4), FRAMES.index(HALF_LETTER), ((0.0, 0.0), (0.0, 139.7))),
    ("a4", 1): Arrangement(FULL_A4.size, FRAMES.index(FULL_A4)),
    ("letter", 1): Arrangement(FULL_LETTER.size, FRAMES.index(FULL_LETTER)),
}
PAPERS = ("a4", "letter", "a5")


def check_paper(paper: str, per_page: int) -> None:
    if paper not in PAPERS:
        raise UsageError("printing.no_paper", paper=paper, papers=PAPERS)
    if per_page not in (1, 2):
        raise UsageError("printing.per_page")
    if (paper, per_page) not in ARRANGEMENTS:
        raise UsageError("printing.two_on_a5")
