"""The dealer as the page shows it. Nothing here gives away a card to come."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from scanner.rules.aaa import NEVER
from scanner.web.games.dealer.state import BOTH, PHASE_OF, Dealer
from templates.dealing.deal import SPECIAL_CARDS, aaa_phase_points
from templates.town.model import PHASES, Card, Template
from templates.wording.phrases import effect_help, special_card


def dealer_view(dealer: Dealer, template: Template, people: Sequence[str]) -> dict[str, Any]:
    now, deal = dealer.round, dealer.deal
    effects = deal.next_effects(now) if 0 < now < dealer.last_round else ()
    return {
        "step": len(dealer.steps),
        "round": now,
        "last_round": dealer.last_round,
        "hands": [[_card_view(template, card) for card in hand] for hand in dealer.hands],
        "seats": seat_names(dealer, people) if dealer.mode == "expert" else [],
        "passes": dealer.passes(now),
        "starter": deal.starter,
        "next": [{"effect": effect, "name": template.look.word(effect)} for effect in effects],
        "specials": [special_card(template, card) for card in deal.specials_in(now)],
        "plans": [_plan_view(dealer, plan) for plan in dealer.plans],
        "can_reshuffle": dealer.can_reshuffle,
        "reshuffled_after": deal.reshuffled_after,
        "last_move": dealer.steps[-1].action if dealer.steps else None,
        "ducklings": _ducklings_view(dealer) if dealer.rules.families else None,
        "aaa_stack": [card and asdict(card) for card in dealer.aaa_stack] if dealer.mode == "aaa" else None,
    }


def seat_names(dealer: Dealer, people: Sequence[str]) -> list[str]:
    return [people[seat] if seat < len(people) else f"Player {seat + 1}" for seat in range(dealer.players)]


def open_families(dealer: Dealer) -> list[str]:
    """What a player can still announce to be home."""
    names: list[str] = [family.name for family in dealer.rules.families]
    return [name for name in names + [BOTH] * (len(names) > 1) if PHASE_OF[name] not in dealer.phases]


def aaa_cards(dealer: Dealer, rounds_played: int) -> list[int]:
    """The AAA's stack at each phase. Phase 3 comes at the end, if not before."""
    came = {number: phase.round for number, phase in dealer.phases.items() if phase.round <= rounds_played}
    return [came.get(number, rounds_played if number == PHASE_OF[BOTH] else NEVER) for number in PHASES]


def _card_view(template: Template, card: Card) -> dict[str, Any]:
    return {
        **asdict(card),
        "name": template.look.word(card.effect),
        "help": effect_help(template, card.effect),
    }


def _plan_view(dealer: Dealer, plan_id: str) -> dict[str, Any]:
    claimed, solo = dealer.claims.get(plan_id), dealer.drawn.get("solo")
    plan = next(plan for plan in dealer.rules.plans if plan.id == plan_id)
    return {
        "id": plan_id,
        "claimed": claimed is not None,
        "later": bool(solo or (claimed and claimed < dealer.round)),
        "claimed_in": claimed,
        "claimed_for": claimed and (plan.later if solo and solo <= claimed else plan.first),
        "aaa_card_in": dealer.drawn.get(SPECIAL_CARDS["aaa"][plan.set - 1]),
    }


def _ducklings_view(dealer: Dealer) -> dict[str, Any]:
    phases = [
        {
            "number": number,
            "round": phase.round,
            "by_card": phase.by_card,
            "aaa_points": aaa_phase_points(phase.round) if dealer.mode == "aaa" else None,
        }
        for number, phase in sorted(dealer.phases.items())
    ]
    return {"phases": phases, "open": open_families(dealer)}
