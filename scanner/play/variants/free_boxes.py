"""Free boxes in play. No rule is known for them, so a player may write anything, and a strategist nothing."""

from collections.abc import Iterator

from scanner.play.engine.board import Board
from scanner.play.engine.variant import VariantPlay
from templates.variants.free_boxes import FreeBoxes

_ON_OFFER = range(16)  # enough to test with


class FreeBoxPlay(VariantPlay[FreeBoxes]):
    def notes(self, board: Board) -> Iterator[tuple[str, int]]:
        blank = (field for field in self.variant.fields() if field not in board.ledger)
        return ((field, points) for field in blank for points in _ON_OFFER)

    def points(self, board: Board) -> int:
        boxes = zip(self.variant.fields(), self.variant.boxes, strict=True)
        return sum(board.ledger.get(field, 0) * (-1 if box.penalty else 1) for field, box in boxes)
