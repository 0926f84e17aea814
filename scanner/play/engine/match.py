"""The state of a game, and what happens between its rounds."""

from typing import Literal, NamedTuple

from scanner.play.engine.board import Board, empty_board
from scanner.play.engine.variant import variant_plays
from templates.dealing.deal import Deal, Round
from templates.dealing.shuffle import expert_hands
from templates.town.model import PLAN_SETS, Effect, Place, Plan, Rules

MoveKind = Literal[
    "write",
    "refuse",
    "roundabout",
    "fence",
    "agent",
    "park",
    "pool",
    "copy",
    "claim",
    "note",
    "reshuffle",
    "end",
]


class Move(NamedTuple):
    """One step of a turn. A turn is a `write` or a `refuse`, any other steps that they allow, and `end`."""

    kind: MoveKind
    place: Place = (0, 0)  # the lot built on, or the lot before a fence
    number: int = 0  # the house number; the estate size for `agent`; the plan's set for `claim`
    effect: Effect | None = None  # that came with the number; `temp` only if it is used
    spare: int = 0  # the card left over, where a number and an effect come from two of three cards
    houses: tuple[Place, ...] = ()  # what a `copy` copies, or a `claim` uses up
    option: int = 0  # what a variant lets the player choose with a `write`
    key: str = ""  # in the ledger, of a `note` of `number`


class Turn(NamedTuple):
    played: Move | None = None  # the `write` or `refuse`
    effect: Effect | None = None  # yet to be used


class Match(NamedTuple):
    deal: Deal
    plans: tuple[Plan, ...]
    boards: tuple[Board, ...]
    round: int = 1
    seat: int = 0  # players move at once in the real game, so nothing here depends on the order of seats
    turn: Turn = Turn()
    hands: tuple[Round, ...] = ()
    passes: tuple[tuple[int, ...], ...] = ()  # the spare cards of each finished round
    passing: tuple[int, ...] = ()  # and of this round so far
    taken: frozenset[int] = frozenset()  # sets whose plan now pays its later value
    over: bool = False

    @property
    def board(self) -> Board:
        return self.boards[self.seat]

    @property
    def cards(self) -> Round:
        return self.hands[self.seat] if self.deal.mode == "expert" else self.deal.rounds[self.round - 1]

    def pay(self, plan: Plan) -> int:
        return plan.later if plan.set in self.taken else plan.first

    def with_board(self, board: Board) -> "Match":
        return self._replace(boards=(*self.boards[: self.seat], board, *self.boards[self.seat + 1 :]))


def start_match(rules: Rules, deal: Deal, players: int = 1) -> Match:
    seats = {"standard": players, "expert": len(deal.hands)}.get(deal.mode, 1)
    plans = tuple(plan for plan in rules.plans if plan.id in deal.plans)
    return _draw_specials(Match(deal, plans, (empty_board(rules),) * seats, hands=deal.hands))


def end_turn(match: Match) -> Match:
    spare = match.turn.played.spare if match.turn.played else 0
    match = match._replace(turn=Turn(), passing=(*match.passing, spare))
    if match.seat + 1 < len(match.boards):
        return match._replace(seat=match.seat + 1)
    drawn = {special.card for special in match.deal.specials if special.round <= match.round}
    for play in variant_plays(match.board.rules):
        match = match._replace(boards=play.round_ended(match.boards, match.round, drawn))
    if match.round == len(match.deal.rounds) or any(_ends_game(board) for board in match.boards):
        return match._replace(over=True)
    passes = (*match.passes, match.passing)
    return _draw_specials(
        match._replace(
            round=match.round + 1,
            seat=0,
            hands=expert_hands(match.deal, passes) if match.hands else (),
            passes=passes,
            passing=(),
            taken=match.taken.union(*(board.claims for board in match.boards)),
        )
    )


def _ends_game(board: Board) -> bool:
    return len(board.claims) == len(PLAN_SETS) or board.is_full or not board.spare_boxes["track.refusals"]


def _draw_specials(match: Match) -> Match:
    for card in match.deal.specials_in(match.round):
        if card == "solo":
            match = match._replace(taken=frozenset(plan.set for plan in match.plans))
        else:
            match = match._replace(taken=match.taken | {int(card.removeprefix("plan"))})
        for play in variant_plays(match.board.rules):
            match = match._replace(boards=play.card_drawn(match.boards, match.round, card))
    return match
