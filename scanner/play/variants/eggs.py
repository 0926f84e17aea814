"""Eggs in play."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean

from scanner.play.engine.board import Board
from scanner.play.engine.variant import VariantPlay
from scanner.play.strategists.position import Position
from scanner.play.strategists.variant import Tactics
from templates.town.model import Place, Plan
from templates.variants.eggs import COLLECTS, Eggs

_WAITED_FOR = 0.4  # the chance that a lot kept free gets a number that collects its eggs
_AVOIDED = 0.8  # and that it gets one that does not


def _collected(eggs: Eggs, board: Board, place: Place) -> int:
    return min(eggs.on.get(place, 0), COLLECTS.get(board.numbers.get(place, -1), 0))


class EggPlay(VariantPlay[Eggs]):
    def points(self, board: Board) -> int:
        basket, points = sum(_collected(self.variant, board, place) for place in self.variant.on), 0
        for needed, worth in self.variant.points:
            points = worth if basket >= needed else points
        return points

    def is_met(self, board: Board, plan: Plan, lots: Sequence[Place]) -> bool:
        lots = lots or board.street_lots(plan.street)
        basket = sum(_collected(self.variant, board, place) for place in lots)
        match plan.kind:
            case "street-eggs":
                return basket == sum(self.variant.on.get(place, 0) for place in lots)
            case "eggless-estates":
                return basket == 0
        return basket >= plan.count


class EggTactics(Tactics[Eggs]):
    minds_numbers = True

    def outlook(self, board: Board, street: int) -> float:
        nests = [place for place in self.variant.on if place[0] == street]
        in_hand = sum(_collected(self.variant, board, place) for place in nests)
        return self._worth * (in_hand + _WAITED_FOR * sum(self._in_reach(board, place) for place in nests))

    def targets(self, position: Position, plan: Plan) -> Iterator[list[Place]]:
        yield [place for place in self.variant.on if place[0] == plan.street]

    def prospect(self, board: Board, plan: Plan, lots: Sequence[Place]) -> float:
        nests = [place for place in lots if place in self.variant.on]
        in_hand = sum(_collected(self.variant, board, place) for place in nests)
        in_reach = sorted(filter(None, (self._in_reach(board, place) for place in nests)))
        if plan.kind == "eggless-estates":
            return _AVOIDED ** len(in_reach) * (not in_hand)
        chance, needed = 1.0, plan.count or sum(self.variant.on[place] for place in nests)
        while in_hand < needed and in_reach:
            chance, in_hand = chance * _WAITED_FOR, in_hand + in_reach.pop()
        return chance * (in_hand >= needed)

    @cached_property
    def _worth(self) -> float:
        return fmean(points / eggs for eggs, points in self.variant.points)

    def _in_reach(self, board: Board, place: Place) -> int:
        """The most eggs that a number which still fits there would collect."""
        if board.is_built(place):
            return 0
        above, below = (_next_number(board, place, step) for step in (-1, 1))
        fitting = (eggs for number, eggs in COLLECTS.items() if above < number < below and number)
        return min(self.variant.on[place], max(fitting, default=0))


def _next_number(board: Board, place: Place, step: int) -> float:
    street, lot = place
    while 1 <= (lot := lot + step) <= board.rules.streets[street - 1].lots:
        if board.is_built((street, lot)):
            return board.numbers.get((street, lot), step * float("inf"))
    return step * float("inf")
