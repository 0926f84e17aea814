"""A dealer's JSON in the database."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from scanner.web.games.dealer.state import Dealer, DealerMove
from templates.town.model import Rules

_FORMAT = 2


def dealer_to_json(dealer: Dealer | None) -> dict[str, Any] | None:
    if dealer is None:
        return None
    return {
        "format": _FORMAT,
        "mode": dealer.mode,
        "seed": dealer.seed,
        "players": dealer.players,
        "advanced": dealer.advanced,
        "plans": list(dealer.plans),
        "moves": [list(move) for move in dealer.moves],
    }


def dealer_from_json(
    state: Mapping[str, Any] | None, rules: Rules, game_plans: Sequence[str]
) -> Dealer | None:
    """Format 1 names no format, and leaves the plans to its game."""
    if state is None:
        return None
    if "format" in state:
        plans, advanced, moves = (
            state["plans"],
            state["advanced"],
            [DealerMove(*move) for move in state["moves"]],
        )
    else:
        plans, moves = game_plans, list(_first_format_moves(state))
        advanced = any(plan.advanced for plan in rules.plans if plan.id in plans)
        moves = [move for move in moves if move.action != "claim" or move.subject in plans]
    dealer = Dealer(
        rules, state["mode"], int(state["seed"]), int(state["players"]), advanced, tuple(plans), tuple(moves)
    )
    if not dealer.is_sound or not {plan.id for plan in rules.plans}.issuperset(plans):
        raise ValueError("the dealer's moves and plans make no game")
    return dealer


def _first_format_moves(state: Mapping[str, Any]) -> Iterator[DealerMove]:
    """Its moves name no round, and each "next" holds the passes of the round before."""
    now = 0
    for move in state["moves"]:
        if move["action"] == "next":
            passes = move["passes"] if now and state["mode"] == "expert" else ()
            yield from (DealerMove("pass", now, seat=seat, card=card) for seat, card in enumerate(passes))
            now += 1
        yield DealerMove(move["action"], now, move["plan"])
