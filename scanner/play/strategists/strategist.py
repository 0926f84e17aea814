"""A bot that plays to win: it takes the house and effect that add most to what its sheet may still earn."""

from collections.abc import Iterator
from itertools import accumulate
from math import inf
from random import Random

from scanner.play.engine.board import Board
from scanner.play.engine.goals import ways_to_claim
from scanner.play.engine.match import Move
from scanner.play.engine.moves import build_roundabout, temp_numbers
from scanner.play.engine.result import points_so_far
from scanner.play.strategists.blueprint import Blueprint, draw_blueprint
from scanner.play.strategists.errands import best_errand
from scanner.play.strategists.odds import best_slope, odds_of
from scanner.play.strategists.position import Position, Room
from scanner.play.strategists.stakes import BARE_LOT, Stakes
from scanner.play.strategists.strategies import Strategy
from scanner.play.strategists.view import View
from templates.model import PLAN_SETS, Effect, Place, Plan, Rules

_LATER = 0.75  # the worth of a house to come, beside one that stands
_ROUNDS_PER_BLUEPRINT = 3
_LOTS_IN_A_TURN = 2  # a house, and a copy or a roundabout
_POOL_IN_HAND = 1.5  # a plan's pool that is built, beside one that is likely: its pools share the few cards
_WHIM = 0.1  # in effects
_CHANCE_WORTH_RESERVING = 0.15  # of a plan that uses up houses
_ROUNDABOUT_HASTE = 0.4  # in effects: what a roundabout must gain while a better place may yet show

_BLUEPRINT_SAY = 0.5  # in whether a roundabout is built; the rest is what it does for the numbers

Rated = tuple[float, Move]
_END = Move("end")


class Strategist:
    def __init__(self, strategy: Strategy, rules: Rules, random: Random) -> None:
        self._strategy = strategy
        self._odds = odds_of(rules)
        self._whims = {
            (number, lot): random.random() * _WHIM * self._odds.effect_worth
            for number, street in enumerate(rules.streets, 1)
            for lot in range(1, street.lots + 1)
        }
        self._blueprint = Blueprint([], [], 0)
        self._blueprint_age = inf  # in rounds
        self._stakes: Stakes | None = None  # as the turn began
        self._reserved: set[Place] = set()

    def choose(self, view: View) -> Move:
        if view.turn.played is None and not view.board.is_full:
            return self._open_turn(view)
        return self._use_effect(view) or self._claim(view) or _END

    def _size_up(self, view: View, *, redraw: bool) -> Stakes:
        position = Position(view, self._odds, self._strategy, view.rounds_left)
        errands = {plan: best_errand(position, plan) for plan in view.open_plans if plan.kind != "estates"}
        if redraw:
            likely = (errand for chance, errand in errands.values() if chance > _CHANCE_WORTH_RESERVING)
            self._reserved = {place for errand in likely for place in errand.uses_up}
            self._blueprint = draw_blueprint(position, self._reserved, self._whims)
            self._blueprint_age = 0
        return Stakes(position, self._blueprint, errands)

    def _open_turn(self, view: View) -> Move:
        self._blueprint_age += 1
        redraw = self._blueprint_age > min(_ROUNDS_PER_BLUEPRINT, view.rounds_left // 3)
        self._stakes = stakes = self._size_up(view, redraw=redraw)
        house = max(_houses(stakes), key=_rating, default=None)
        if (redraw or not house) and (roundabout := self._roundabout(stakes, stuck=not house)):
            self._blueprint_age = inf
            return roundabout
        return house[1] if house else Move("refuse")

    def _use_effect(self, view: View) -> Move | None:
        board, (played, effect), stakes = view.board, view.turn, self._stakes
        if played is None or stakes is None:
            return None
        street, lot = played.place
        match effect:
            case "park" if _is_worth_a_box(board, f"park.{street}"):
                return Move("park", played.place)
            case "pool" if lot in board.rules.streets[street - 1].pools and _is_worth_a_box(
                board, "track.pools"
            ):
                return Move("pool", played.place)
            case "agent" if size := stakes.agent()[1]:
                return Move("agent", number=size)
            case "surveyor":
                # A fence is for ever, so it follows a fresh blueprint.
                fences = (self._size_up(view, redraw=True) if self._blueprint_age else stakes).fences
                return Move("fence", max(fences, key=fences.__getitem__)) if fences else None
            case "bis":
                stakes = self._size_up(view, redraw=False)
                worth, copy = max(_copies(stakes), key=_rating, default=(0, _END))
                if worth > 0:
                    self._blueprint_age = inf  # no fence may part the two now
                    return copy
        return None

    def _claim(self, view: View) -> Move | None:
        for plan in sorted(view.open_plans, key=lambda plan: -view.open_plans[plan]):
            if (ways := ways_to_claim(view.board, plan)) and not _plays_on(view, plan):
                others = (
                    estate.plot.lots for estate in self._blueprint.estates if estate.plan not in (None, plan)
                )
                wanted = self._reserved.union(*others)
                self._blueprint_age = inf
                return Move(
                    "claim", number=plan.set, houses=min(ways, key=lambda way: len(wanted.intersection(way)))
                )
        return None

    def _roundabout(self, stakes: Stakes, *, stuck: bool) -> Move | None:
        """The most promising one, if a blueprint drawn around it bears the promise out."""
        position = stakes.position
        view, board = position.view, position.board
        if not (view.advanced and board.spare_boxes["track.roundabouts"]):
            return None
        cost = _next_penalty(board, "track.roundabouts")
        haste = _ROUNDABOUT_HASTE * self._odds.effect_worth * position.rounds / len(self._odds.fills)
        gain, move = max(_roundabouts(stakes), key=_rating)
        if gain + position.price * (1 + stuck) < cost:
            return None
        trial = Position(
            view._replace(board=build_roundabout(board, move.place)),
            self._odds,
            self._strategy,
            position.rounds,
        )
        before, after = (min(sum(each.fill.values()), each.rounds + 1) for each in (position, trial))
        borne_out = draw_blueprint(trial, self._reserved, self._whims).worth - self._blueprint.worth
        borne_out += BARE_LOT * self._odds.effect_worth * (after - before) + stakes.roundabouts[move.place[0]]
        return (
            move
            if gain + _BLUEPRINT_SAY * (borne_out - gain) + position.price * stuck > cost + haste
            else None
        )


def _rating(rated: Rated) -> float:
    return rated[0]


def _plays_on(view: View, plan: Plan) -> bool:
    """The last plan ends the game, which suits only a leader. Anyone else claims it when the end is near."""
    table = (view.board, *view.rivals)
    near_end = any(
        board.empty_lots <= _LOTS_IN_A_TURN or board.spare_boxes["track.refusals"] <= 1 for board in table
    )
    if len(view.board.claims) + 1 < len(PLAN_SETS) or near_end or view.rounds_in_deck == 0:
        return False
    own, *others = (points_so_far(board, table, view.solo)["total"] for board in table)
    return view.solo or own + view.open_plans[plan] < max(others)


def _is_worth_a_box(board: Board, track: str) -> bool:
    """Crossing is free, so only a track whose values fall is left alone."""
    values, spare = board.rules.valued_tracks[track], board.spare_boxes[track]
    return spare > 0 and best_slope(values, board.crossed[track], spare) >= 0


def _next_penalty(board: Board, track: str) -> float:
    return best_slope(board.rules.valued_tracks[track], board.crossed[track], 1)


def _running_stakes(stakes: Stakes, room: Room) -> list[float]:
    return [0, *accumulate(stakes.lots[room.street, lot] for lot in room.lots)]


def _houses(stakes: Stakes) -> Iterator[Rated]:
    """The best lot for each number on offer, in each gap that it fits."""
    position = stakes.position
    rules, fills, offset = position.board.rules, position.fills, position.odds.offset
    effects = {offer.effect for offer in position.view.offers}
    anywhere = {effect: _worth_anywhere(stakes, effect) for effect in effects}
    parks = {street: stakes.park(street) for street in position.board.street_numbers}
    choices = [
        (number, offer)
        for offer in position.view.offers
        for number in (temp_numbers(rules, offer.number) if offer.effect == "temp" else (offer.number,))
    ]
    for room in position.rooms:
        street, lots, low, high = room
        fitting = [choice for choice in choices if low < choice[0] + offset < high]
        if not fitting:
            continue
        sums = _running_stakes(stakes, room)
        whole, last = sums[-1], len(lots) - 1
        before = _LATER * whole * fills[low][high][len(lots)]
        pools = stakes.pools_in(room)
        before += sum(pools.values()) * position.pools[low][high][len(lots)]
        for number, (_, effect, spare) in fitting:
            left, right = fills[low][number + offset], fills[number + offset][high]
            worths = [
                sums[at + 1]
                - sums[at]
                + _LATER * (sums[at] * left[at] + (whole - sums[at + 1]) * right[last - at])
                for at in range(len(lots))
            ]
            left, right = position.pools[low][number + offset], position.pools[number + offset][high]
            for pool, stake in pools.items():
                for at in range(pool):
                    worths[at] += stake * right[last - at]
                for at in range(pool + 1, len(lots)):
                    worths[at] += stake * left[at]
                if effect == "pool":
                    worths[pool] += stakes.pool + _POOL_IN_HAND * stakes.pools[street, lots[pool]]
            best = max(worths)
            worth = best - before + anywhere[effect] + parks[street][effect == "park"]
            yield worth, Move("write", (street, lots[worths.index(best)]), number, effect, spare)


def _worth_anywhere(stakes: Stakes, effect: Effect) -> float:
    """Of an effect that does not depend on where its number goes."""
    match effect:
        case "surveyor":
            return stakes.fence()
        case "agent":
            return stakes.agent()[0]
        case "temp":
            return stakes.temp()
        case "bis":
            return max([0, *map(_rating, _copies(stakes))])
    return 0


def _copies(stakes: Stakes) -> Iterator[Rated]:
    position, board = stakes.position, stakes.position.board
    if not board.spare_boxes["track.bis"]:
        return
    liking = position.strategy.copies * position.odds.effect_worth + stakes.copies[0]
    cost = _next_penalty(board, "track.bis") - liking
    for room in position.rooms:
        street, lots, low, high = room
        whole, fills = _running_stakes(stakes, room)[-1], position.fills[low][high]
        for lot, neighbour in ((lots[0], lots[0] - 1), (lots[-1], lots[-1] + 1)):
            source, between = (street, neighbour), (street, min(lot, neighbour))
            if source in board.numbers and between not in board.fences:
                stake = stakes.lots[street, lot]
                worth = stake + _LATER * ((whole - stake) * fills[len(lots) - 1] - whole * fills[len(lots)])
                worth += stakes.copies[street] - stakes.fences.get(between, 0) - cost
                worth -= _pool_lost(stakes, room, lot)
                yield worth, Move("copy", (street, lot), board.numbers[source], houses=(source,))


def _roundabouts(stakes: Stakes) -> Iterator[Rated]:
    position, top = stakes.position, stakes.position.odds.top
    fills = position.fills
    for room in position.rooms:
        street, lots, low, high = room
        sums = _running_stakes(stakes, room)
        whole = sums[-1]
        for at, lot in enumerate(lots):
            after = (
                sums[at] * fills[low][top][at] + (whole - sums[at + 1]) * fills[0][high][len(lots) - 1 - at]
            )
            worth = after - whole * fills[low][high][len(lots)] + stakes.roundabouts[street]
            worth += position.price * sum((street, side) in stakes.fences for side in (lot - 1, lot))
            yield worth - _pool_lost(stakes, room, lot), Move("roundabout", (street, lot))


def _pool_lost(stakes: Stakes, room: Room, lot: int) -> float:
    if lot not in stakes.position.board.rules.streets[room.street - 1].pools:
        return 0
    chance = stakes.position.pools[room.low][room.high][len(room.lots)]
    return stakes.pools_in(room).get(lot - room.lots[0], 0) * chance
