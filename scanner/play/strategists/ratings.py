"""What each house, copy and roundabout would add to the sheet's prospects."""

from collections.abc import Iterator
from itertools import accumulate

from scanner.play.engine.board import Board
from scanner.play.engine.match import Move
from scanner.play.engine.moves import temp_numbers
from scanner.play.strategists.odds import best_slope
from scanner.play.strategists.position import BoundedGap
from scanner.play.strategists.worth import Worths
from templates.town.model import Effect

_LATER = 0.75  # the worth of a house to come, beside one that stands

Rated = tuple[float, Move]


def next_penalty(board: Board, track: str) -> float:
    return best_slope(board.rules.valued_tracks[track], board.crossed[track], 1)


def _running_worths(worths: Worths, room: BoundedGap) -> list[float]:
    return [0, *accumulate(worths.lots[room.street, lot] for lot in room.lots)]


def rated_houses(worths: Worths) -> Iterator[Rated]:
    """The best lot for each number on offer, in each gap that it fits."""
    position = worths.position
    rules, fills, offset = position.board.rules, position.fills, position.odds.offset
    effects = {offer.effect for offer in position.view.offers}
    anywhere = {effect: _worth_anywhere(worths, effect) for effect in effects}
    parks = {street: worths.park(street) for street in position.board.street_numbers}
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
        sums = _running_worths(worths, room)
        whole, last = sums[-1], len(lots) - 1
        before = _LATER * whole * fills[low][high][len(lots)]
        pools = worths.pools_in(room)
        before += sum(pools.values()) * position.pools[low][high][len(lots)]
        for number, (_, effect, spare) in fitting:
            left, right = fills[low][number + offset], fills[number + offset][high]
            by_lot = [
                sums[at + 1]
                - sums[at]
                + _LATER * (sums[at] * left[at] + (whole - sums[at + 1]) * right[last - at])
                for at in range(len(lots))
            ]
            left, right = position.pools[low][number + offset], position.pools[number + offset][high]
            for pool, stake in pools.items():
                for at in range(pool):
                    by_lot[at] += stake * right[last - at]
                for at in range(pool + 1, len(lots)):
                    by_lot[at] += stake * left[at]
                if effect == "pool":
                    by_lot[pool] += worths.pool + worths.pools_built[street, lots[pool]]
            options = [0] * len(lots)
            for at, lot in enumerate(lots) if worths.wishes else ():
                wish, options[at] = worths.wishes.house((street, lot), number)
                by_lot[at] += wish
            best = max(by_lot)
            worth = best - before + anywhere[effect] + parks[street][effect == "park"]
            at = by_lot.index(best)
            yield worth, Move("write", (street, lots[at]), number, effect, spare, option=options[at])


def _worth_anywhere(worths: Worths, effect: Effect) -> float:
    """Of an effect that does not depend on where its number goes."""
    match effect:
        case "surveyor":
            return worths.fence()
        case "agent":
            return worths.agent()[0]
        case "temp":
            return worths.temp()
        case "bis":
            return max([0, *(worth for worth, _ in rated_copies(worths))])
    return 0


def rated_copies(worths: Worths) -> Iterator[Rated]:
    position, board = worths.position, worths.position.board
    if not board.spare_boxes["track.bis"]:
        return
    liking = position.strategy.copies * position.odds.effect_worth + worths.copies[0]
    cost = next_penalty(board, "track.bis") - liking
    for room in position.rooms:
        street, lots, low, high = room
        whole, fills = _running_worths(worths, room)[-1], position.fills[low][high]
        for lot, neighbour in ((lots[0], lots[0] - 1), (lots[-1], lots[-1] + 1)):
            source, between = (street, neighbour), (street, min(lot, neighbour))
            if source in board.numbers and between not in board.fences:
                stake = worths.lots[street, lot]
                worth = stake + _LATER * ((whole - stake) * fills[len(lots) - 1] - whole * fills[len(lots)])
                worth += worths.copies[street] - worths.fences.get(between, 0) - cost
                worth -= _pool_lost(worths, room, lot)
                if worths.wishes:
                    worth += worths.wishes.house((street, lot), board.numbers[source])[0]
                yield worth, Move("copy", (street, lot), board.numbers[source], houses=(source,))


def rated_roundabouts(worths: Worths) -> Iterator[Rated]:
    position, top = worths.position, worths.position.odds.top
    fills = position.fills
    for room in position.rooms:
        street, lots, low, high = room
        sums = _running_worths(worths, room)
        whole = sums[-1]
        for at, lot in enumerate(lots):
            after = (
                sums[at] * fills[low][top][at] + (whole - sums[at + 1]) * fills[0][high][len(lots) - 1 - at]
            )
            worth = after - whole * fills[low][high][len(lots)] + worths.roundabouts[street]
            worth += position.price * sum((street, side) in worths.fences for side in (lot - 1, lot))
            yield worth - _pool_lost(worths, room, lot), Move("roundabout", (street, lot))


def _pool_lost(worths: Worths, room: BoundedGap, lot: int) -> float:
    if lot not in worths.position.board.rules.streets[room.street - 1].pools:
        return 0
    chance = worths.position.pools[room.low][room.high][len(room.lots)]
    return worths.pools_in(room).get(lot - room.lots[0], 0) * chance
