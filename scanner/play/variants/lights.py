"""Lights in play."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from scanner.play.engine.board import Board
from scanner.play.engine.variant import VariantPlay
from scanner.play.strategists.position import Position
from scanner.play.strategists.variant import Tactics
from templates.town.model import Place, Plan
from templates.variants.lights import Lights

_SHORTER_STRINGS = 0.4  # the worth of their links, as they may yet grow or join
# The chance that an empty lot gets the one number that carries a string on, a copy, or a number that is dark.
_NEXT_NUMBER, _COPY, _DARK = 0.5, 0.25, 0.85


def _links(board: Board, lots: Sequence[Place]) -> list[bool]:
    numbers = [board.numbers.get(place) for place in lots]
    return [a is not None and b is not None and 0 <= b - a <= 1 for a, b in pairwise(numbers)]


def _longest(links: list[bool]) -> int:
    return max((len(list(string)) + 1 for is_lit, string in groupby(links) if is_lit), default=0)


class LightPlay(VariantPlay[Lights]):
    def points(self, board: Board) -> int:
        return sum(_longest(_links(board, board.street_lots(street))) for street in board.street_numbers)

    def is_met(self, board: Board, plan: Plan, lots: Sequence[Place]) -> bool:
        if plan.kind == "lit-street":
            return any(all(_links(board, board.street_lots(street))) for street in board.street_numbers)
        return set(_links(board, lots)) <= {plan.kind == "lit-estates"}


class LightTactics(Tactics[Lights]):
    minds_numbers = True

    def outlook(self, board: Board, street: int) -> float:
        links = _links(board, board.street_lots(street))
        return (1 - _SHORTER_STRINGS) * _longest(links) + _SHORTER_STRINGS * sum(links)

    def targets(self, position: Position, plan: Plan) -> Iterator[list[Place]]:
        return map(position.board.street_lots, position.board.street_numbers)

    def prospect(self, board: Board, plan: Plan, lots: Sequence[Place]) -> float:
        houses = [(lot, board.numbers[street, lot]) for street, lot in lots if (street, lot) in board.numbers]
        steps = [(right - left, high - low) for (left, low), (right, high) in pairwise(houses)]
        empty = len(lots) - max(len(houses), 1)
        if plan.kind == "dark-estates":
            return _DARK**empty * all(rise >= 2 * apart for apart, rise in steps)
        if any(rise not in range(apart + 1) for apart, rise in steps):
            return 0
        copies = sum(apart - rise for apart, rise in steps if apart > 1)
        if houses:  # the numbers must not run out before the lots do
            cards = board.rules.deck
            copies += max(0, houses[0][0] - lots[0][1] - (houses[0][1] - cards[0].number))
            copies += max(0, lots[-1][1] - houses[-1][0] - (cards[-1].number - houses[-1][1]))
        return _NEXT_NUMBER**empty * _COPY**copies
