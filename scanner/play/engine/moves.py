"""The legal moves, and what each does."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import permutations
from typing import NamedTuple

from scanner.play.engine.board import Board, Gap
from scanner.play.engine.goals import ways_to_claim
from scanner.play.engine.match import Match, Move, MoveKind, Turn, end_turn
from scanner.play.engine.variant import variant_plays
from templates.dealing.shuffle import reshuffle
from templates.town.model import Effect, Place, Rules

_MOVE_OF_EFFECT: dict[Effect | None, MoveKind] = {
    "surveyor": "fence",
    "agent": "agent",
    "park": "park",
    "pool": "pool",
    "bis": "copy",
}


class Offer(NamedTuple):
    """A number and an effect that may be played together."""

    number: int
    effect: Effect
    spare: int = 0  # the card left over, where they come from two of three cards


class IllegalMoveError(ValueError):
    pass


def legal_moves(match: Match) -> list[Move]:
    """What the player whose seat it is may do next. Nothing, once the game is over."""
    if match.over:
        return []
    return [
        *_card_moves(match),
        *_roundabouts(match),
        *_claims(match),
        *_notes(match),
        *_closing_moves(match),
    ]


def apply_move(match: Match, move: Move) -> Match:
    source = {
        "roundabout": _roundabouts,
        "claim": _claims,
        "note": _notes,
        "end": _closing_moves,
        "reshuffle": _closing_moves,
    }
    if match.over or move not in source.get(move.kind, _card_moves)(match):
        raise IllegalMoveError(f"{move} is not legal in round {match.round}")
    match move.kind:
        case "end":
            return end_turn(match)
        case "reshuffle":
            return match._replace(deal=reshuffle(match.deal, match.board.rules, match.round))
        case "claim":
            return match.with_board(_claim(match, move))
        case "note":
            return match.with_board(match.board.noted({move.key: move.number}))
        case "roundabout":
            return match.with_board(build_roundabout(match.board, move.place))
        case "write" | "refuse":
            return match.with_board(_play_card(match.board, move))._replace(turn=Turn(move, move.effect))
    return match.with_board(_use_effect(match.board, move))._replace(turn=Turn(match.turn.played))


def _card_moves(match: Match) -> Iterator[Move]:
    if match.turn.played:
        yield from _effect_moves(match.board, match.turn.effect, match.turn.played.place)
    elif not match.board.is_full:
        gaps = match.board.gaps()
        yield from _with_options(match.board, _writes(match, gaps))
        if not any(gap.above < card.number < gap.below for card in match.cards for gap in gaps):
            spares = [0] if match.deal.mode == "standard" else range(len(match.cards))
            yield from (Move("refuse", spare=spare) for spare in spares)


def offers(match: Match) -> list[Offer]:
    cards = match.cards
    if match.deal.mode == "standard":
        return [Offer(card.number, card.effect) for card in cards]
    orders = permutations(range(len(cards)))
    return [Offer(cards[number].number, cards[effect].effect, spare) for number, effect, spare in orders]


def temp_numbers(rules: Rules, printed: int) -> range:
    return range(max(printed - rules.temps.shift, 0), printed + rules.temps.shift + 1)


def _writes(match: Match, gaps: list[Gap]) -> Iterator[Move]:
    for printed, effect, spare in offers(match):
        choices: list[tuple[int, Effect | None]] = [(printed, None if effect == "temp" else effect)]
        if effect == "temp":
            choices += [(number, effect) for number in temp_numbers(match.board.rules, printed)]
        for number, used in choices:
            for gap in gaps:
                if gap.above < number < gap.below:
                    yield from (Move("write", (gap.street, lot), number, used, spare) for lot in gap.lots)


def _with_options(board: Board, writes: Iterator[Move]) -> Iterator[Move]:
    if not board.rules.variants:
        return writes
    choices = cache(partial(options_at, board))
    return (move._replace(option=option) for move in writes for option in choices(move.place))


def options_at(board: Board, place: Place) -> list[int]:
    return [option for play in variant_plays(board.rules) for option in play.options(board, place)] or [0]


def with_house(board: Board, place: Place, number: int, option: int = 0) -> Board:
    board = board._replace(numbers={**board.numbers, place: number})
    for play in variant_plays(board.rules):
        board = play.built(board, place, option)
    return board


def _notes(match: Match) -> Iterator[Move]:
    for play in variant_plays(match.board.rules) if _may_end(match) else ():
        yield from (Move("note", number=number, key=key) for key, number in play.notes(match.board))


def _effect_moves(board: Board, effect: Effect | None, written: Place) -> Iterator[Move]:
    street, lot = written
    match _MOVE_OF_EFFECT.get(effect):
        case "fence":
            gaps = (place for number in board.street_numbers for place in board.street_lots(number)[:-1])
            closed = board.fences | board.unfenceable
            yield from (Move("fence", place) for place in gaps if place not in closed)
        case "agent":
            sizes = range(1, len(board.rules.tracks.estates) + 1)
            yield from (
                Move("agent", number=size) for size in sizes if board.spare_boxes[f"track.estate{size}"]
            )
        case "park" if board.spare_boxes[f"park.{street}"]:
            yield Move("park", written)
        case "pool" if board.spare_boxes["track.pools"] and lot in board.rules.streets[street - 1].pools:
            yield Move("pool", written)
        case "copy" if board.spare_boxes["track.bis"]:
            yield from _copies(board)


def _copies(board: Board) -> Iterator[Move]:
    for gap in board.gaps():
        for lot, neighbour in ((gap.lots[0], gap.lots[0] - 1), (gap.lots[-1], gap.lots[-1] + 1)):
            source = (gap.street, neighbour)
            if source in board.numbers and (gap.street, min(lot, neighbour)) not in board.fences:
                yield Move("copy", (gap.street, lot), board.numbers[source], houses=(source,))


def _roundabouts(match: Match) -> Iterator[Move]:
    if match.deal.advanced and match.board.spare_boxes["track.roundabouts"]:
        yield from (Move("roundabout", (gap.street, lot)) for gap in match.board.gaps() for lot in gap.lots)


def _may_end(match: Match) -> bool:
    return match.turn.played is not None or match.board.is_full


def _claims(match: Match) -> Iterator[Move]:
    for plan in match.plans if _may_end(match) else ():
        if plan.set not in match.board.claims:
            yield from (
                Move("claim", number=plan.set, houses=way) for way in ways_to_claim(match.board, plan)
            )


def _closing_moves(match: Match) -> Iterator[Move]:
    if _may_end(match):
        yield Move("end")
        deal = match.deal
        dealt_live = deal.mode == "standard" and deal.seed is not None
        if dealt_live and match.board.claims and not match.taken and deal.reshuffled_after is None:
            yield Move("reshuffle")


def _play_card(board: Board, move: Move) -> Board:
    if move.kind == "refuse":
        return board.cross("track.refusals")
    if move.effect == "temp" and board.spare_boxes["track.temps"]:
        board = board.cross("track.temps")
    return with_house(board, move.place, move.number, move.option)


def _use_effect(board: Board, move: Move) -> Board:
    match move.kind:
        case "fence":
            return board._replace(fences=board.fences | {move.place})
        case "agent":
            return board.cross(f"track.estate{move.number}")
        case "park":
            return board.cross(f"park.{move.place[0]}")
        case "pool":
            return board.cross("track.pools")._replace(pools=board.pools | {move.place})
    return with_house(board.cross("track.bis"), move.place, move.number)._replace(
        copies=board.copies | {move.place},
        unfenceable=board.unfenceable | {min(move.place, *move.houses)},
    )


def build_roundabout(board: Board, place: Place) -> Board:
    street, lot = place
    fences = {(street, lot - 1), place}.intersection(board.street_lots(street)[:-1])
    board = board.cross("track.roundabouts")
    return board._replace(roundabouts=board.roundabouts | {place}, fences=board.fences | fences)


def _claim(match: Match, move: Move) -> Board:
    board = match.board
    plan = next(plan for plan in match.plans if plan.set == move.number)
    return board._replace(
        claims={**board.claims, plan.set: match.pay(plan)},
        used=board.used.union(move.houses),
        unfenceable=board.unfenceable.union(move.houses if plan.sizes else ()),
    )
