"""What it matters to the variants which number goes on a lot."""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

from scanner.play.engine.board import Board
from scanner.play.engine.moves import options_at, with_house
from scanner.play.strategists.position import HOPE, Position
from scanner.play.strategists.variant import Tactics, tactics_for, variant_tactics
from templates.town.model import Place, Plan


class _Goal(NamedTuple):
    plan: Plan
    tactics: Tactics[Any]
    plots: Sequence[Sequence[Place]]
    prize: float

    def worth(self, board: Board) -> float:
        return float(
            self.prize * prod(self.tactics.prospect(board, self.plan, one) for one in self.plots) ** HOPE
        )


class Wishes:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._tactics = [own for own in variant_tactics(position.board.rules) if own.minds_numbers]
        self._goals: list[_Goal] = []
        self._before: dict[int, float] = {}

    def __bool__(self) -> bool:
        return bool(self._tactics)

    def add_plan(self, plan: Plan, plots: Sequence[Sequence[Place]]) -> None:
        if tactics := tactics_for(plan, self._position.board.rules):
            self._goals.append(_Goal(plan, tactics, plots, self._position.prize(plan)))

    def house(self, place: Place, number: int) -> tuple[float, int]:
        """What it would add, with the best of the options that come with it."""
        board, street = self._position.board, place[0]
        if street not in self._before:
            self._before[street] = self._worth(board, street)
        return max(
            (self._worth(with_house(board, place, number, option), street) - self._before[street], option)
            for option in options_at(board, place)
        )

    def _worth(self, board: Board, street: int) -> float:
        zeal = self._position.strategy.zeal_for
        goals = (goal for goal in self._goals if any(lot[0] == street for plot in goal.plots for lot in plot))
        outlooks = (zeal(own.variant) * own.outlook(board, street) for own in self._tactics)
        return sum(outlooks) + sum(goal.worth(board) for goal in goals)
