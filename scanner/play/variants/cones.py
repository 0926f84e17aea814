"""Cones in play. The ledger has each truck's heading and lot, the cones sold, and who won each bonus."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from scanner.play.engine.board import Board
from scanner.play.engine.variant import Boards, VariantPlay
from scanner.play.strategists.position import Position
from scanner.play.strategists.variant import Tactics
from templates.town.model import Place, Plan
from templates.variants.cones import Cones, cone_field

_SOLD_IN_TURN = 0.62  # the chance that a cone ahead is sold, as its house must come before those beyond it
_RACE = 0.35  # the chance to win a bonus that is still open
_PASSED = 0.8  # the chance to drive past a cone that a plan wants unsold


def _is_sold(board: Board, place: Place) -> bool:
    return f"sold.{place}" in board.ledger


def _is_ahead(board: Board, place: Place) -> bool:
    street, lot = place
    heading = board.ledger.get(f"heading.{street}")
    return heading is None or heading * (lot - board.ledger[f"truck.{street}"]) > 0


def _is_through(cones: Cones, board: Board, street: int) -> bool:
    return not any(_is_ahead(board, (street, lot)) for lot in cones.along[street])


class ConePlay(VariantPlay[Cones]):
    def options(self, board: Board, place: Place) -> Sequence[int]:
        is_parked = place[0] in self.variant.along and f"heading.{place[0]}" not in board.ledger
        return self.variant.headings(place[0]) if is_parked else ()

    def built(self, board: Board, place: Place, option: int) -> Board:
        street, lot = place
        if street not in self.variant.along or not _is_ahead(board, place):
            return board
        truck = {f"heading.{street}": board.ledger.get(f"heading.{street}", option), f"truck.{street}": lot}
        return board.noted(truck | {f"sold.{place}": 1} if place in self.variant.scoops else truck)

    def round_ended(self, boards: Boards, round_number: int, specials: Collection[str]) -> Boards:
        for street in self.variant.along:
            through = [_is_through(self.variant, board, street) for board in boards]
            if any(through) and f"won.{street}" not in boards[0].ledger:
                boards = tuple(
                    one.noted({f"won.{street}": won}) for one, won in zip(boards, through, strict=True)
                )
        return boards

    def points(self, board: Board) -> int:
        sold = (cone for cone in self.variant.lots if _is_sold(board, cone[0]))
        return sum(scoops + board.ledger.get(f"won.{street}", 0) for (street, _), scoops in sold)

    def marks(self, board: Board) -> Iterator[str]:
        yield from (cone_field(place) for place in self.variant.scoops if _is_sold(board, place))
        yield from (f"bonus.{street}" for street in self.variant.along if board.ledger.get(f"won.{street}"))

    def is_met(self, board: Board, plan: Plan, lots: Sequence[Place]) -> bool:
        if plan.kind == "street-cones":
            streets = self.variant.along.items()
            return sum(all(_is_sold(board, (s, lot)) for lot in cones) for s, cones in streets) >= plan.count
        sold = sum(_is_sold(board, place) for place in lots)
        return sold == 0 if plan.kind == "coneless-estates" else sold >= plan.count


class ConeTactics(Tactics[Cones]):
    minds_numbers = True

    def outlook(self, board: Board, street: int) -> float:
        if street not in self.variant.along:
            return 0
        bonus = board.ledger.get(f"won.{street}", 1 if _is_through(self.variant, board, street) else _RACE)
        cones = [(street, lot) for lot in self.variant.along[street]]
        chances = (_is_sold(board, one) or _SOLD_IN_TURN * self._is_for_sale(board, one) for one in cones)
        return sum(
            chance * (self.variant.scoops[one] + bonus) for one, chance in zip(cones, chances, strict=True)
        )

    def targets(self, position: Position, plan: Plan) -> Iterator[list[Place]]:
        for streets in combinations(self.variant.along, plan.count):
            yield [place for place in self.variant.scoops if place[0] in streets]

    def prospect(self, board: Board, plan: Plan, lots: Sequence[Place]) -> float:
        sold = sum(_is_sold(board, place) for place in lots)
        for_sale = sum(self._is_for_sale(board, place) for place in lots)
        if plan.kind == "coneless-estates":
            return _PASSED**for_sale * (not sold)
        needed = max((plan.count if plan.sizes else len(lots)) - sold, 0)
        return _SOLD_IN_TURN**needed * (needed <= for_sale)

    def _is_for_sale(self, board: Board, place: Place) -> bool:
        return place in self.variant.scoops and not board.is_built(place) and _is_ahead(board, place)
