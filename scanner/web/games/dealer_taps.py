"""What a tap on the dealer does. It was made on a screen that may be a moment old."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from scanner.web.dealer import Dealer, Move
from scanner.web.errors import ConflictError
from scanner.web.games.state import Change, TableGame
from scanner.web.limits import Name
from scanner.web.variant import variant_pages
from templates.dealing.deal import ROUND_SIZE
from templates.dealing.shuffle import deal_game
from templates.errors import UsageError
from templates.messages import Phrase

_Count = Annotated[int, range(10_001)]
_Tapped = tuple[Dealer, Phrase | None]


@dataclass(frozen=True)
class Tap:
    action: Literal["next", "reshuffle", "claim", "pass", "call", "undo"]
    step: _Count  # how many of the dealer's steps the screen showed,
    round: _Count  # and which round
    plan: Name = ""
    subject: Name = ""  # of a call
    seat: _Count = 0
    card: _Count = 0


def start_dealer(
    game: TableGame, advanced: bool, seed: int, kept_plans: Sequence[str] = ()
) -> Change[TableGame]:
    """It draws a plan for each set that has none. They are the dealer's own, and go when it stops."""
    if game.dealer:
        return Change(game, Phrase("dealer.started_already"))
    if game.mode == "expert" and not game.head_count:
        raise UsageError("dealer.no_players", about="players")
    players = game.head_count or 1
    drawn = deal_game(game.template.rules, game.mode, seed, players, advanced).plans
    plans = tuple(sorted({plan[0]: plan for plan in (*drawn, *kept_plans, *game.plans.values())}.values()))
    dealer = Dealer(game.template, game.mode, seed, players, advanced, plans)
    return Change(
        game.with_dealer(dealer), Phrase("dealer.shuffled_with" if plans else "dealer.shuffled", plans=plans)
    )


def stop_dealer(game: TableGame) -> Change[TableGame]:
    if not game.dealer:
        return Change(game, Phrase("dealer.stopped_already"))
    return Change(game.with_dealer(None), Phrase("dealer.stopped", rounds=game.dealer.round))


def tap_dealer(game: TableGame, tap: Tap) -> Change[TableGame]:
    if not (dealer := game.dealer):
        raise UsageError("dealer.none")
    if tap.action != "undo" and tap.round > dealer.round:
        raise ConflictError("dealer.gone_back", round=dealer.round)
    if tap.action not in ("next", "undo") and tap.round < 1:
        raise UsageError("dealer.not_begun")
    actions = {
        "next": _deal_next,
        "claim": _claim,
        "call": _announce,
        "pass": _pass,
        "reshuffle": _reshuffle,
        "undo": _undo,
    }
    dealer, said = actions[tap.action](dealer, tap, dealer.seat_names(game.people))
    return Change(game.with_dealer(dealer), said)


def _deal_next(dealer: Dealer, tap: Tap, names: Sequence[Phrase | str]) -> _Tapped:
    if tap.round < dealer.round:
        return dealer, Phrase("dealer.dealt_already", round=dealer.round)
    if tap.round >= dealer.last_round:
        raise UsageError("dealer.last_round")
    choices = (
        zip(names, dealer.passes(tap.round), strict=True) if dealer.mode == "expert" and tap.round else ()
    )
    if waiting := [name for name, card in choices if card is None]:
        raise UsageError("dealer.waiting", players=waiting)
    return dealer.with_move(Move("next", tap.round + 1)), Phrase("dealer.dealt", round=tap.round + 1)


def _claim(dealer: Dealer, tap: Tap, _: Sequence[Phrase | str]) -> _Tapped:
    """It counts for the round that the player saw, even if the next was dealt meanwhile."""
    if tap.plan not in dealer.plans:
        raise UsageError("dealer.no_plan")
    if (first := dealer.claims.get(tap.plan)) and first <= tap.round:
        code = "dealer.claimed_too" if first == tap.round else "dealer.claimed_before"
        return dealer, Phrase(code, plan=tap.plan, round=first)
    said = Phrase("dealer.claimed", plan=tap.plan, round=tap.round)
    return dealer.with_move(Move("claim", tap.round, tap.plan)), said


def _announce(dealer: Dealer, tap: Tap, _: Sequence[Phrase | str]) -> _Tapped:
    for page in variant_pages(dealer.rules.variants):
        if call := next((call for call in page.calls() if call.subject == tap.subject), None):
            if said := page.too_late(dealer, tap.subject, tap.round):
                return dealer, said
            told = dealer.with_move(Move(page.action, tap.round, tap.subject))
            return told, Phrase("dealer.called", call=call.label, round=tap.round)
    raise UsageError("dealer.no_call")


def _pass(dealer: Dealer, tap: Tap, names: Sequence[Phrase | str]) -> _Tapped:
    passes = dealer.passes(tap.round)
    if tap.seat not in range(len(passes)) or tap.card not in range(ROUND_SIZE):
        raise UsageError("dealer.no_card")
    if passes[tap.seat] == tap.card:
        return dealer, None
    if tap.round < dealer.round and dealer.mode == "expert":
        raise ConflictError("dealer.passed_already", round=dealer.round)
    code = "dealer.passed_to_aaa" if dealer.mode == "aaa" else "dealer.passed"
    move = Move("pass", tap.round, seat=tap.seat, card=tap.card)
    return dealer.with_move(move), Phrase(code, player=names[tap.seat], round=tap.round)


def _reshuffle(dealer: Dealer, tap: Tap, _: Sequence[Phrase | str]) -> _Tapped:
    move = Move("reshuffle", tap.round)
    if tap.step < len(dealer.steps) and move in dealer.steps:
        return dealer, Phrase("dealer.reshuffled_already")
    if tap.round < dealer.round:
        raise ConflictError("dealer.reshuffle_late", round=dealer.round)
    if not dealer.can_reshuffle:
        raise UsageError("dealer.no_reshuffle")
    return dealer.with_move(move), Phrase("dealer.reshuffled", round=tap.round)


def _undo(dealer: Dealer, tap: Tap, _: Sequence[Phrase | str]) -> _Tapped:
    steps = dealer.steps
    if tap.step > len(steps) or not steps:
        return dealer, Phrase("dealer.taken_back_already")
    if tap.step < len(steps) or tap.round != dealer.round:
        raise ConflictError("dealer.moved_since")
    last = steps[-1]
    passes = [move for move in dealer.made("pass") if last.action == "next" and move.round == last.round]
    said = Phrase(f"dealer.taken_back_{last.action}", round=last.round, plan=last.subject)
    return dealer.without([last, *passes]), said
