"""Where a strategist means its estates to be: first those of the plans, then the best use of the rest."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from scanner.play.strategists.position import Position, focused, in_time
from scanner.play.strategists.variant import tactics_for
from templates.town.model import Place, Plan, Rules

_ESTATES_OF_A_SIZE = 2.5  # that an agent is expected to raise
_AGENTS_FOR_A_SIZE = 0.5  # the share of the agents to come that one size can count on
_PRICE_OF_FENCE = 0.6  # in effects
_PRICE_OF_EMPTY_LOT = 0.2  # in effects, when a plan's estate is placed: the sooner it stands, the better
_RISK_TO_PLAN = 1.5  # in effects: the loss if a plan's estate fails
_DETOUR = 0.7  # the share of its fences' price that a plan must repay


@dataclass(frozen=True, slots=True)
class Plot:
    """Lots that could become an estate."""

    lots: tuple[Place, ...]
    sides: frozenset[Place]  # the lots after which it needs a fence; a street's ends have one already


class Estate(NamedTuple):
    plot: Plot
    plan: Plan | None = None


class Blueprint(NamedTuple):
    estates: list[Estate]
    values: list[float]  # of an estate, by its size, with the agents still to come
    worth: float


def draw_blueprint(
    position: Position, reserved: Collection[Place], whims: Mapping[Place, float]
) -> Blueprint:
    """`reserved` lots serve no estate plan. `whims` settle near ties, so that no two bots build alike."""
    drafting = _Drafting(position, reserved, whims)
    wanted = [plan for plan in position.view.open_plans if plan.sizes]
    for plan in sorted(wanted, key=lambda plan: drafting.houses_lacking(plan) / position.prize(plan)):
        drafting.add_plan(plan)
    for street in position.board.street_numbers:
        drafting.add_rest(street)
    return Blueprint(drafting.estates, drafting.values, drafting.worth)


@lru_cache(maxsize=4)
def _plots_by_last_lot(rules: Rules) -> dict[Place, list[Plot]]:
    """Each list runs from the shortest to the longest."""
    return {
        (number, last): [
            Plot(
                tuple((number, lot) for lot in range(before + 1, last + 1)),
                frozenset((number, side) for side in (before, last) if 0 < side < street.lots),
            )
            for before in reversed(range(max(last - len(rules.tracks.estates), 0), last))
        ]
        for number, street in enumerate(rules.streets, 1)
        for last in range(1, street.lots + 1)
    }


_Prospect = tuple[Plot, float, int]
"""A plot, the chance that it fills, and its empty lots."""


class _Drafting:
    def __init__(self, position: Position, reserved: Collection[Place], whims: Mapping[Place, float]) -> None:
        self.position, self.whims = position, whims
        self.price = _PRICE_OF_FENCE * position.odds.effect_worth
        self.values = _estate_values(position)
        self.estates: list[Estate] = []
        self.worth = 0.0
        self.fenced = position.board.fences
        self.spoken_for: set[Place] = set()
        self.barred_from_plans = position.board.used.union(reserved)
        self.by_size: list[list[_Prospect]] = [[] for _ in self.values]
        self.by_last_lot: dict[Place, list[_Prospect]] = {}
        self._survey()

    def _survey(self) -> None:
        board, by_size = self.position.board, self.by_size
        fills = {place: focused(chance) for place, chance in self.position.fill.items()}
        unfenceable = board.unfenceable - board.fences
        for last, plots in _plots_by_last_lot(board.rules).items():
            prospects = self.by_last_lot[last] = []
            chance, empty = 1.0, 0
            for size, plot in enumerate(plots, 1):
                first = plot.lots[0]
                if first in board.roundabouts or (size > 1 and first in board.fences):
                    break
                if first in fills:
                    chance *= fills[first]
                    empty += 1
                if chance and unfenceable.isdisjoint(plot.sides):
                    prospects.append(prospect := (plot, chance, empty))
                    by_size[size].append(prospect)

    def houses_lacking(self, plan: Plan) -> float:
        return 1 + sum(
            min([empty for _, _, empty in self.by_size[size]], default=size) for size in plan.sizes
        )

    def _suiting(self, plan: Plan, size: int) -> list[_Prospect]:
        board = self.position.board
        if not (tactics := tactics_for(plan, board.rules)):
            return self.by_size[size]
        return [
            (plot, chance * focused(prospect), empty)
            for plot, chance, empty in self.by_size[size]
            if (prospect := tactics.prospect(board, plan, plot.lots))
        ]

    def add_plan(self, plan: Plan) -> None:
        position, price, whims = self.position, self.price, self.whims
        unit = position.odds.effect_worth
        closed, fenced, chosen = self.spoken_for | self.barred_from_plans, self.fenced, []
        for size in reversed(plan.sizes):
            risk, delay = self.values[size] + _RISK_TO_PLAN * unit, _PRICE_OF_EMPTY_LOT * unit
            free = [prospect for prospect in self._suiting(plan, size) if closed.isdisjoint(prospect[0].lots)]
            costs = [
                price * len(plot.sides - fenced) + delay * empty - risk * chance + whims[plot.lots[0]]
                for plot, chance, empty in free
            ]
            if not costs:
                return
            chosen.append(best := free[costs.index(min(costs))])
            closed.update(best[0].lots)
            fenced |= best[0].sides
        plots, chances, empties = zip(*chosen, strict=True)
        new_fences = len(fenced) - len(self.fenced)
        timely = in_time(new_fences, position.uses_left("surveyor")) * in_time(
            sum(empties), position.rounds + 1
        )
        prize = position.prize(plan) * timely * min(chances)
        alone = sum(self.values[len(plot.lots)] * chance for plot, chance, _ in chosen)
        if prize > price / 2 and prize + alone > _DETOUR * price * new_fences:
            self.worth += prize + alone - price * new_fences
            self.fenced = fenced
            self.estates += [Estate(plot, plan) for plot in plots]
            self.spoken_for.update(*(plot.lots for plot in plots))

    def add_rest(self, street: int) -> None:
        """The best estates for the street's other lots, by dynamic programming along it."""
        values, spoken_for = self.values, self.spoken_for
        price = self.price / max(in_time(1, self.position.uses_left("surveyor")), 0.01)
        lots = self.position.board.street_lots(street)
        # For the lots so far, the best worth and its plots: in any case, and with a fence after each lot.
        loose: tuple[float, tuple[Plot, ...]] = (0, ())
        fenced = [loose]
        for last in lots:
            fence = 0 if last in self.fenced or last == lots[-1] else price
            best = (loose[0] - fence, loose[1])
            for plot, chance, _ in self.by_last_lot[last]:
                if not spoken_for.isdisjoint(plot.lots):
                    break
                size = len(plot.lots)
                before, plots = fenced[-size]
                if (worth := before + values[size] * chance - fence) > best[0]:
                    best = (worth, (*plots, plot))
            fenced.append(best)
            if best[0] > loose[0]:
                loose = best
        self.worth += loose[0]
        self.estates += map(Estate, loose[1])


def _estate_values(position: Position) -> list[float]:
    reach = round(position.uses_left("agent") * _AGENTS_FOR_A_SIZE)
    price = position.price / _ESTATES_OF_A_SIZE
    values = [0.0]
    for size, track in enumerate(position.board.rules.tracks.estates, 1):
        crossed = position.board.crossed[f"track.estate{size}"]
        ahead = enumerate(track[crossed : crossed + reach + 1])
        values.append(max(position.strategy.estates * value - price * boxes for boxes, value in ahead))
    return values
