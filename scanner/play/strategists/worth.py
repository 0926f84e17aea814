"""What each lot, fence and box is worth to a strategist this turn, in points."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from scanner.play.engine.result import temp_points
from scanner.play.strategists.blueprint import Blueprint
from scanner.play.strategists.errands import Errand
from scanner.play.strategists.odds import best_slope, track_prospect
from scanner.play.strategists.position import HOPE, BoundedGap, Position, in_time, pull
from scanner.play.strategists.variant import variant_tactics
from scanner.play.strategists.wishes import Wishes
from templates.town.model import Place, Plan

BARE_LOT = 0.5  # in effects: any lot that can still be filled keeps a choice of cards open
_FENCE_EAGERNESS = 0.35  # the share of a fence's stake that counts even if surveyors are plenty
_AGENT_TRUST = 0.65  # the share of a blueprint's estates that an agent counts on
_SURVEYORS_TAKEN = 0.75  # of those that could be had
_AGENTS_TAKEN = 0.5
_PARK_ZEAL = 1.5  # found by play: judged at face value, parks are taken too seldom
_PARK_WITH_HOUSE = 0.6  # how often a house can come with a park, as a share of how often one is on offer
_ROUNDS_IN_ONE_STREET = 0.6  # the most, as a share of the rounds left
_POOLS_WAITED_FOR = 0.7  # the share of a likely pool that is counted on
_POOL_IN_HAND = 1.5  # beside a likely one, when a plan lacks only pools and they share the few cards
_EARLY_TEMPS = 0.45  # the share of a lead in temps that is counted on when the game starts


class Worths:
    def __init__(
        self, position: Position, blueprint: Blueprint, errands: Mapping[Plan, tuple[float, Errand]]
    ) -> None:
        self.position = position
        self.lots = dict.fromkeys(position.fill, BARE_LOT * position.odds.effect_worth)
        self.fences: defaultdict[Place, float] = defaultdict(float)  # those still to draw
        self.estates_by_size: defaultdict[int, float] = defaultdict(float)  # expected
        # What the plans add:
        self.pools: defaultdict[Place, float] = defaultdict(float)
        self.pools_built: defaultdict[Place, float] = defaultdict(float)
        self.parks: defaultdict[int, float] = defaultdict(float)  # for a street's last box
        self.copies: defaultdict[int, float] = defaultdict(float)
        self.roundabouts: defaultdict[int, float] = defaultdict(float)
        self.temps = 0.0
        self.wishes = Wishes(position)
        self._surveyors = position.uses_left("surveyor")
        self._add_estates(blueprint)
        self._add_variants()
        for plan, (chance, errand) in errands.items():
            self._add_errand(errand, chance**HOPE * position.prize(plan))
            if chance:
                self.wishes.add_plan(plan, [errand.target])

    def _add_estates(self, blueprint: Blueprint) -> None:
        position = self.position
        for_plans: dict[Plan, tuple[list[Place], list[Place]]] = {}
        for plot, plan in blueprint.estates:
            empty, unfenced = position.empty(plot.lots), sorted(plot.sides - position.board.fences)
            size = len(plot.lots)
            self.estates_by_size[size] += self._add_prize(blueprint.values[size], empty, unfenced)
            if plan:
                all_empty, all_unfenced = for_plans.setdefault(plan, ([], []))
                all_empty += empty
                all_unfenced += [side for side in unfenced if side not in all_unfenced]
        for plan, (empty, unfenced) in for_plans.items():
            self._add_prize(position.prize(plan), empty, unfenced)
            self.wishes.add_plan(plan, [plot.lots for plot, own in blueprint.estates if own == plan])

    def _add_prize(self, prize: float, empty: list[Place], unfenced: Sequence[Place] = ()) -> float:
        """Spread a prize over the lots and fences that it lacks. Returns its chance."""
        if not (empty or unfenced):
            return 1
        position = self.position
        chance = position.chance_to_fill(empty) * in_time(len(unfenced), self._surveyors)
        each = pull(prize * chance**HOPE, len(empty) + len(unfenced))
        for place in empty:
            self.lots[place] += each
        for place in unfenced:
            self.fences[place] += each
        return chance

    def _add_variants(self) -> None:
        position = self.position
        for tactics in variant_tactics(position.board.rules):
            for prize, lots in tactics.prizes(position):
                self._add_prize(prize * position.strategy.zeal_for(tactics.variant), position.empty(lots))

    def _add_errand(self, errand: Errand, prize: float) -> None:
        each = pull(prize, errand.steps)
        for place in errand.lots:
            self.lots[place] += each
        for place in errand.pools:
            self.pools[place] += prize  # one house without its pool ends the plan
            self.pools_built[place] += prize * (1 if errand.parks else _POOL_IN_HAND)
        for street, boxes in Counter(errand.parks).items():
            self.parks[street] += round(min(each * boxes, prize))  # whole, so that prospects are found again
        for street in set(errand.copies):
            self.copies[street] += each
        for street in errand.roundabouts:
            self.roundabouts[street] += each
        self.temps += each * bool(errand.temps)

    def fence(self) -> float:
        """The worth of a surveyor now: a turn saved later, and more if surveyors may run short."""
        if not self.fences:
            return 0
        position, stake = self.position, max(self.fences.values())
        short = 1 - in_time(len(self.fences) + 1, self._surveyors * _SURVEYORS_TAKEN)
        saved = min(position.price, stake)
        return saved + (stake - saved) * (_FENCE_EAGERNESS + (1 - _FENCE_EAGERNESS) * short)

    def agent(self) -> tuple[float, int]:
        """The worth of the best agent now, and the size of estate that it raises."""
        position, board = self.position, self.position.board
        reach = 1 + round(position.uses_left("agent") * _AGENTS_TAKEN)
        worths = [(0.0, 0)]
        for size, expected in self.estates_by_size.items():
            track, crossed = board.rules.tracks.estates[size - 1], board.crossed[f"track.estate{size}"]
            slope = best_slope(track, crossed, reach)
            worths.append((_AGENT_TRUST * position.strategy.estates * expected * slope, size))
        return max(worths, key=lambda worth: worth[0])

    def park(self, street: int) -> tuple[float, float]:
        """What a house in this street does to its parks: without a park, and with one."""
        position, board = self.position, self.position.board
        if not board.spare_boxes[f"park.{street}"]:
            return 0, 0
        values = [
            _PARK_ZEAL * position.strategy.parks * value for value in board.rules.streets[street - 1].parks
        ]
        values[-1] += self.parks[street]
        houses = sum(chance for (number, _), chance in position.fill.items() if number == street)
        timely = round(position.rounds * _ROUNDS_IN_ONE_STREET)
        chance, crossed = position.odds.on_offer["park"] * _PARK_WITH_HOUSE, board.crossed[f"park.{street}"]

        def prospect(boxes: int, tries: int) -> float:
            return track_prospect(tuple(values), crossed + boxes, min(tries, timely), chance, position.price)

        tries = round(houses)
        before = prospect(0, tries)
        return prospect(0, tries - 1) - before, prospect(1, tries - 1) - before

    def pools_in(self, room: BoundedGap) -> dict[int, float]:
        """What waiting for a pool card may bring on each pool lot, by its place in the gap from 0."""
        board = self.position.board
        lots = board.rules.streets[room.street - 1].pools if board.spare_boxes["track.pools"] else ()
        surplus = _POOLS_WAITED_FOR * max(self.pool - self.position.price, 0)
        return {
            lot - room.lots[0]: surplus + self.pools[room.street, lot] for lot in lots if lot in room.lots
        }

    @cached_property
    def pool(self) -> float:
        position, board = self.position, self.position.board
        reach = 1 + round(position.uses_left("pool") / 2)
        slope = best_slope(board.rules.tracks.pools, board.crossed["track.pools"], reach)
        return position.strategy.pools * slope

    def temp(self) -> float:
        position, board = self.position, self.position.board
        spare, hired = board.spare_boxes["track.temps"], board.crossed["track.temps"]
        if not spare:
            return 0
        reach = min(spare, 1 + round(position.uses_left("temp")))
        view, counts = position.view, range(hired - 1, hired + reach + 1)
        points = [temp_points(board.rules.temps, count, view.rivals, view.solo) for count in counts]
        lead_kept = (points[1] - points[0]) / 2
        settled = 1 - (1 - _EARLY_TEMPS) * position.rounds / len(position.odds.fills)
        return self.temps + position.strategy.temps * settled * max(best_slope(points, 1, reach), lead_kept)
