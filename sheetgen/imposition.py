"""Where each card's front and back go on the paper. Lengths are in millimetres."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from templates.errors import Problem, UsageError
from templates.layouts.frame import BARE_EDGE, Box
from templates.messages import Phrase

CARD_WIDTH, CARD_HEIGHT = 58.0, 88.0
BLEED = 3.0
EDGE_CLEARANCE = 5.0  # most printers leave this much of the paper's edge blank
MAX_OFFSET = 25.0
FOLD_GUTTER = 4.0  # between the bleeds on either side of the fold

CARD_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SIDES = ("long-edge", "short-edge", "fold")
GROUPS = ("deck", "plans", "solo", "aid")

Offset = tuple[float, float]
"""How far the backs move to the right and down, as seen on their own page."""


class CardSpot(NamedTuple):
    """The centre of one face of a card, and its turn in degrees clockwise from upright."""

    x: float
    y: float
    turn: int

    @property
    def cut(self) -> Box:
        width, height = (CARD_HEIGHT, CARD_WIDTH) if self.turn % 180 else (CARD_WIDTH, CARD_HEIGHT)
        return Box(self.x - width / 2, self.y - height / 2, width, height)


@dataclass(frozen=True)
class Imposition:
    """Pages are always portrait, since drivers disagree about the long edge of a landscape page."""

    page: tuple[float, float]
    sides: str
    offset: Offset
    fronts: tuple[CardSpot, ...]

    @property
    def folded(self) -> bool:
        return self.sides == "fold"

    @property
    def backs(self) -> tuple[CardSpot, ...]:
        return tuple(self.behind(front) for front in self.fronts)

    def behind(self, front: CardSpot) -> CardSpot:
        """Its mirror image in the line that the paper turns or folds about, with the same edge on top."""
        (width, height), (right, down) = self.page, self.offset
        if self.sides == "short-edge":
            return CardSpot(front.x + right, height - front.y + down, (180 - front.turn) % 360)
        return CardSpot(width - front.x + right, front.y + down, -front.turn % 360)


def impose(paper: str, sides: str, offset: Offset = (0, 0)) -> Imposition:
    """As many cards as fit with their bleed, upright or on their sides."""
    if paper not in CARD_PAPERS:
        raise UsageError("printing.card_paper", about="paper", papers=CARD_PAPERS, paper=paper)
    if sides not in SIDES:
        raise UsageError("printing.no_sides", sides=sides, choices=SIDES)
    offset = _checked_offset(offset)
    page = CARD_PAPERS[paper]
    fronts = max((_grid(page, turn, folded=sides == "fold") for turn in (0, 90)), key=len)
    return Imposition(page, sides, offset, fronts)


def _checked_offset(offset: Offset) -> Offset:
    with suppress(TypeError, ValueError):
        right, down = offset
        if abs(right) <= MAX_OFFSET and abs(down) <= MAX_OFFSET:
            return right, down
    raise UsageError("printing.offset", about="back_offset", most=MAX_OFFSET)


def _grid(page: tuple[float, float], turn: int, *, folded: bool) -> tuple[CardSpot, ...]:
    cell = CardSpot(0, 0, turn).cut.grown(BLEED)
    width, height = page
    room = (width - FOLD_GUTTER) / 2 - EDGE_CLEARANCE if folded else width - 2 * EDGE_CLEARANCE
    columns, rows = int(room // cell.w), int((height - 2 * (BARE_EDGE - BLEED)) // cell.h)
    left = (width - FOLD_GUTTER) / 2 - columns * cell.w if folded else (width - columns * cell.w) / 2
    top = (height - rows * cell.h) / 2
    return tuple(
        CardSpot(left + (column + 0.5) * cell.w, top + (row + 0.5) * cell.h, turn)
        for row in range(rows)
        for column in range(columns)
    )


def offset_warning(paper: str, sides: str, back_offset: Offset) -> Problem | None:
    """What to tell the user if the offset pushes a cut to where a printer may not reach."""
    imposition = impose(paper, sides, back_offset)
    width, height = imposition.page
    cuts = [back.cut for back in imposition.backs]
    gap, edge = min(
        (min(cut.x for cut in cuts), "left"),
        (min(cut.y for cut in cuts), "top"),
        (width - max(cut.right for cut in cuts), "right"),
        (height - max(cut.bottom for cut in cuts), "bottom"),
    )
    if gap >= EDGE_CLEARANCE:
        return None
    where = Phrase("printing.cut_within", gap=gap) if gap >= 0 else Phrase("printing.cut_beyond", gap=-gap)
    return Problem("printing.cut_at_edge", where=where, edge=edge, margin=EDGE_CLEARANCE)
