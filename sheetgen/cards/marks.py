"""What is printed round the cards: crop marks, the fold and a note in the margin."""

from collections.abc import Sequence
from functools import partial

from sheetgen.drawing.colour import BLACK, WHITE, Colour
from sheetgen.drawing.document import Document
from sheetgen.drawing.pen import Pen
from sheetgen.imposition import BLEED, CardSpot, Imposition
from templates.town.model import Look

MARK_MM = 0.15
_INWARD_MM = 2.0  # along the card's edge: this part is still there after the first cut
_HALO_MM = 0.4  # sets a mark off from a dark card
_GREY = Colour(0.4, 0.4, 0.4)
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge", "fold": "Simplex"}


def preset_printer(document: Document, imposition: Imposition) -> None:
    document.prefer("Duplex", _DUPLEX[imposition.sides])


def draw_crop_marks(pen: Pen, imposition: Imposition, slots: Sequence[CardSpot]) -> None:
    """A cross on every corner of every card, and a line from each cut to the paper's edge."""
    cuts = [slot.cut for slot in slots]
    for cut in cuts:
        for x, right in ((cut.x, 1), (cut.right, -1)):
            for y, down in ((cut.y, 1), (cut.bottom, -1)):
                with pen.at(x, y):
                    pen.stamp(("crop mark", right, down), partial(_draw_cross, pen, right, down))
    width, height = imposition.page
    xs = sorted({x for cut in cuts for x in (cut.x, cut.right)})
    ys = sorted({y for cut in cuts for y in (cut.y, cut.bottom)})
    for x in xs:
        pen.line([(x, 0), (x, ys[0] - BLEED)], BLACK, MARK_MM)
        pen.line([(x, ys[-1] + BLEED), (x, height)], BLACK, MARK_MM)
    for y in ys:
        pen.line([(0, y), (xs[0] - BLEED, y)], BLACK, MARK_MM)
        pen.line([(xs[-1] + BLEED, y), (width / 2 if imposition.folded else width, y)], BLACK, MARK_MM)


def _draw_cross(pen: Pen, right: int, down: int) -> None:
    """`right` and `down` point into the card."""
    cross = f"M {-right * BLEED} 0 L {right * _INWARD_MM} 0 M 0 {-down * BLEED} L 0 {down * _INWARD_MM}"
    pen.path(cross, None, WHITE, _HALO_MM)
    pen.path(cross, None, BLACK, MARK_MM)


def draw_fold(pen: Pen, imposition: Imposition) -> None:
    width, height = imposition.page
    pen.line([(width / 2, 0), (width / 2, height)], _GREY, 0.2, dash=(2, 2))


def sides_advice(look: Look, imposition: Imposition) -> str:
    return look.word("sides_" + imposition.sides.replace("-", "_"))


def draw_margin_note(pen: Pen, look: Look, imposition: Imposition, sheet: int, sheets: int) -> None:
    """Beside the first card, between two of its crop marks."""
    note = f"{sheet}/{sheets} · {look.word('actual_size')} · {sides_advice(look, imposition)}"
    first = imposition.fronts[0].cut
    with pen.at(first.x - BLEED - 1.8, first.centre[1], turn=-90):
        pen.text(note, 0, 0, 2.5, _GREY, align="centre", fit=first.h - 2)
