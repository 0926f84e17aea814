"""What a tap on the dealer does. It was made on a screen that may be a moment old."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from scanner.rules.wording import count_of, listing
from scanner.web.games.dealer.state import BOTH, PHASE_OF, Action, Dealer, DealerMove
from scanner.web.games.dealer.view import open_families, seat_names
from scanner.web.games.draft import GameDraft, plan_of_set
from scanner.web.limits import MAX_GAME_SHEETS, MAX_NAME_CHARACTERS
from scanner.web.store import ConflictError
from templates.dealing.deal import ROUND_SIZE
from templates.dealing.shuffle import deal_game
from templates.errors import UsageError
from templates.town.model import PLAN_SETS

_SEED_BITS = 48
_Count = Annotated[int, Field(ge=0, le=10_000)]
_Word = Annotated[str, Field(max_length=MAX_NAME_CHARACTERS)]


class Tap(BaseModel, frozen=True, extra="forbid"):
    action: Literal[Action, "undo"]
    step: _Count  # how many of the dealer's steps the screen showed,
    round: _Count | None = None  # and which round
    plan: _Word = ""
    family: _Word = ""
    seat: _Count = 0
    card: _Count = 0
    passes: Annotated[tuple[int, ...], Field(max_length=MAX_GAME_SHEETS)] = ()  # of everyone, with "next"


def start_dealer(draft: GameDraft, advanced: bool, kept_plans: Sequence[str] = ()) -> str:
    """It draws a plan for each set that has none. They are the dealer's own, and go when it stops."""
    if draft.game.dealer:
        return "The dealer had already been started."
    game = draft.game
    mode, players = game.options["mode"], game.options.get("players")
    if mode == "expert" and not players:
        raise UsageError(
            "In expert mode each player gets a hand, so give the number of players first.", about="players"
        )
    rules, seed = game.template.rules, secrets.randbits(_SEED_BITS)
    drawn = deal_game(rules, mode, seed, players or 1, advanced).plans
    choice = [*game.options["plans"], *kept_plans, *drawn]
    plans = tuple(plan for number in PLAN_SETS if (plan := plan_of_set(choice, number)))
    draft.set_dealer(Dealer(rules, mode, seed, players or 1, advanced, plans))
    return f"The deck was shuffled{f', with plans {listing(plans)}' if plans else ''}."


def stop_dealer(draft: GameDraft) -> str:
    if not (dealer := draft.game.dealer):
        return "The dealer had already been stopped."
    draft.set_dealer(None)
    return f"The dealer was stopped after {count_of(dealer.round, 'round')}."


def make_move(draft: GameDraft, tap: Tap) -> str:
    dealer = draft.game.dealer
    if dealer is None:
        raise UsageError("This game has no dealer. Start one first.")
    if tap.action == "undo":
        return _undo(draft, dealer, tap)
    seen = tap.round
    if seen is None:
        seen = replace(dealer, moves=tuple(dealer.steps[: tap.step])).round + (tap.step > len(dealer.steps))
    if seen > dealer.round:
        raise ConflictError(f"Another phone has gone back to round {dealer.round}, so nothing was changed.")
    if tap.action == "next":
        return _deal_next(draft, dealer, tap, seen)
    if seen < 1:
        raise UsageError("Turn the first cards before that.")
    moves = {"claim": _claim, "family": _announce, "pass": _pass, "reshuffle": _reshuffle}
    return moves[tap.action](draft, dealer, tap, seen)


def _deal_next(draft: GameDraft, dealer: Dealer, tap: Tap, seen: int) -> str:
    if seen < dealer.round:
        return f"Round {dealer.round} had just been dealt, so no other was."
    if seen >= dealer.last_round:
        raise UsageError("That was the last round that a game can have.")
    if dealer.mode == "expert" and seen:
        if tap.passes and len(tap.passes) != dealer.players:
            raise UsageError(f"Each of the {dealer.players} players passes one card.")
        for seat, card in enumerate(tap.passes):
            _pass(draft, dealer, tap.model_copy(update={"seat": seat, "card": card}), seen)
        choices = zip(seat_names(dealer, draft.game.people), dealer.passes(seen), strict=True)
        if not tap.passes and (waiting := [name for name, card in choices if card is None]):
            raise UsageError(f"{listing(waiting)} must still choose a card to pass on.")
    draft.set_move(dealer, DealerMove("next", seen + 1))
    return f"Round {seen + 1} was dealt."


def _claim(draft: GameDraft, dealer: Dealer, tap: Tap, seen: int) -> str:
    """It counts for the round that the player saw, even if the next was dealt meanwhile."""
    first = dealer.claims.get(tap.plan)
    if tap.plan not in dealer.plans or (first and tap.round is None and tap.step == len(dealer.steps)):
        raise UsageError("Only an open plan of this game can be claimed.")
    if first and first <= seen:
        value = "the same points" if first == seen else "its later value"
        return f"Plan {tap.plan} was already claimed in round {first}. You score {value}."
    if first:
        draft.set_move(dealer, DealerMove("claim", first, tap.plan), made=False)
    draft.set_move(dealer, DealerMove("claim", seen, tap.plan))
    return f"Plan {tap.plan} was claimed in round {seen}."


def _announce(draft: GameDraft, dealer: Dealer, tap: Tap, seen: int) -> str:
    if tap.family not in open_families(dealer):
        if phase := dealer.phases.get(PHASE_OF.get(tap.family, 0)):
            return f"Phase {PHASE_OF[tap.family]} already came in round {phase.round}."
        raise UsageError("This town has no such family of ducklings.")
    draft.set_move(dealer, move := DealerMove("family", seen, tap.family))
    brought = sorted(dealer.with_move(move, made=True).phases.keys() - dealer.phases.keys())
    who = "Both families" if tap.family == BOTH else f"The {tap.family} ducklings"
    return f"{who} came home in round {seen}: score phase{'s' * (len(brought) > 1)} {listing(brought)}."


def _pass(draft: GameDraft, dealer: Dealer, tap: Tap, seen: int) -> str:
    passes = dealer.passes(seen)
    if tap.seat not in range(len(passes)) or tap.card not in range(ROUND_SIZE):
        raise UsageError("There is no such card to pass on.")
    if passes[tap.seat] == tap.card:
        return ""
    if seen < dealer.round and dealer.mode == "expert":
        raise ConflictError(
            f"Round {dealer.round} has been dealt since, with the card that was chosen before."
        )
    if (former := passes[tap.seat]) is not None:
        draft.set_move(dealer, DealerMove("pass", seen, seat=tap.seat, card=former), made=False)
    draft.set_move(dealer, DealerMove("pass", seen, seat=tap.seat, card=tap.card))
    if dealer.mode == "aaa":
        return f"The AAA got a card in round {seen}."
    return f"{seat_names(dealer, draft.game.people)[tap.seat]} chose a card to pass on in round {seen}."


def _reshuffle(draft: GameDraft, dealer: Dealer, tap: Tap, seen: int) -> str:
    if tap.step < len(dealer.steps) and DealerMove("reshuffle", seen) in dealer.moves:
        return "The cards had just been reshuffled."
    if seen < dealer.round:
        raise ConflictError(f"Round {dealer.round} has been dealt since. Undo it to reshuffle first.")
    if not dealer.can_reshuffle:
        raise UsageError(
            "The cards are reshuffled once, in a standard game, in the round of the first claim."
        )
    draft.set_move(dealer, DealerMove("reshuffle", seen))
    return f"The cards were reshuffled after round {seen}."


def _undo(draft: GameDraft, dealer: Dealer, tap: Tap) -> str:
    if tap.step > len(dealer.steps) or not dealer.steps:
        return "That had already been taken back."
    if tap.step < len(dealer.steps) or tap.round not in (None, dealer.round):
        raise ConflictError("Another phone has made a move since, so nothing was taken back.")
    last = dealer.steps[-1]
    for move in dealer.moves:
        if move == last or (last.action == "next" and move.round == last.round):
            draft.set_move(dealer, move, made=False)
    names = {
        "next": f"Round {last.round}",
        "claim": f"The claim of plan {last.subject}",
        "reshuffle": "The reshuffle",
        "family": "The call of the ducklings",
    }
    return f"{names[last.action]} was taken back."
