"""A sheet as a strategist sizes it up: the gaps, and how likely each empty lot is to get a house."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from scanner.play.strategists.odds import FillingOdds
from scanner.play.strategists.strategies import Strategy
from scanner.play.strategists.view import BotView
from templates.town.model import Effect, Place, Plan

_PRICE_OF_EFFECT = 0.85  # in effects: what a turn could have earned with another card
_OFFERS_TAKEN = 0.7  # the share of an effect's offers whose number can be used
_RACE = 1.2  # a plan is worth more than it pays: whoever is first leaves the others less
_FOCUS = 0.65  # a player who wants some lots fills them more surely than by luck: chances get this power
HOPE = 0.35  # a prize is worked for as if its chance had this power
_PATIENCE = 0.88  # a prize draws each step towards it by its worth, over the steps left to this power


class BoundedGap(NamedTuple):
    """A gap, with its bounds as the tables of odds take them."""

    street: int
    lots: range
    low: int
    high: int


class Position:
    def __init__(self, view: BotView, odds: FillingOdds, strategy: Strategy, rounds: int) -> None:
        self.view, self.board, self.odds, self.strategy, self.rounds = (
            view,
            view.board,
            odds,
            strategy,
            rounds,
        )
        self.fills, self.pools = odds.fills[rounds], odds.pools[rounds]
        self.price = _PRICE_OF_EFFECT * odds.effect_worth
        self.rooms = [BoundedGap(gap.street, gap.lots, *odds.bounds(gap)) for gap in view.board.gaps()]
        self.fill: dict[Place, float] = {}  # of the empty lots
        for street, lots, low, high in self.rooms:
            chance = self.fills[low][high][len(lots)]
            for lot in lots:
                self.fill[street, lot] = chance

    def prize(self, plan: Plan) -> float:
        return _RACE * self.strategy.zeal(plan) * self.view.open_plans.get(plan, 0)

    def empty(self, lots: Iterable[Place]) -> list[Place]:
        return [place for place in lots if place in self.fill]

    def chance_to_fill(self, empty: list[Place]) -> float:
        """All of these lots."""
        return focused(prod(map(self.fill.__getitem__, empty))) * in_time(len(empty), self.rounds + 1)

    def uses_left(self, effect: Effect) -> float:
        """How often this effect could still be had."""
        return (self.rounds + 1) * self.odds.on_offer[effect] * _OFFERS_TAKEN


def focused(chance: float) -> float:
    return float(chance**_FOCUS)


def in_time(steps: float, chances: float) -> float:
    """Roughly, how likely it is that so many steps are done with so many chances expected."""
    return chances**4 / (chances**4 + (0.8 * steps) ** 4) if steps else 1


def pull(prize: float, steps: int) -> float:
    return float(prize / max(steps, 1) ** _PATIENCE)
