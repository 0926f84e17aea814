"""What a player can see. A strategist is given this, and never the deal."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scanner.play.engine.board import Board
from scanner.play.engine.match import Match, Turn
from scanner.play.engine.moves import Offer, offers
from templates.town.model import Plan

_SHARE_OF_LOTS_BUILT = 0.9  # of a sheet's empty lots, before somebody ends the game
_ROUNDS_KEPT_BY_PLAN = 0.85  # the share of the remaining rounds that survives a player's next to last plan


class BotView(NamedTuple):
    board: Board
    rivals: Sequence[Board]  # as the round began, since everyone writes at once
    offers: Sequence[Offer]
    turn: Turn
    open_plans: Mapping[Plan, int]  # those not yet claimed by this player, with what they now pay
    advanced: bool
    rounds_in_deck: int | None  # in a solo game, which ends with the deck

    @property
    def solo(self) -> bool:
        return self.rounds_in_deck is not None

    @property
    def rounds_left(self) -> int:
        """A guess at the rounds that will follow this one."""
        guesses = [
            (board.empty_lots - 1) * _SHARE_OF_LOTS_BUILT * _ROUNDS_KEPT_BY_PLAN ** (len(board.claims) > 1)
            for board in (self.board, *self.rivals)
        ]
        guess = max(1, round(min(guesses)))
        return guess if self.rounds_in_deck is None else min(guess, self.rounds_in_deck)


def view_of(match: Match, as_round_began: Sequence[Board]) -> BotView:
    """For the player whose seat it is."""
    board, seat = match.board, match.seat
    return BotView(
        board,
        (*as_round_began[:seat], *as_round_began[seat + 1 :]),
        offers(match),
        match.turn,
        {plan: match.pay(plan) for plan in match.plans if plan.set not in board.claims},
        match.deal.advanced,
        len(match.deal.rounds) - match.round if match.deal.mode == "solo" else None,
    )
