"""The dealer as the page shows it. Nothing here gives away a card to come."""

from collections.abc import Sequence
from typing import Any, TypedDict

from scanner.web.dealer import Dealer
from scanner.web.variant import VariantPage, variant_pages
from templates.dealing.deal import SPECIAL_CARDS
from templates.town.model import Card, Template
from templates.wording.phrases import effect_help, special_card


class CardView(TypedDict):
    number: int
    effect: str
    name: str
    help: str


class PlanState(TypedDict):
    id: str
    claimed: bool
    later: bool
    claimed_in: int | None
    claimed_for: int | None
    aaa_card_in: int | None


class VariantView(TypedDict):
    title: str
    icon: str
    rules: list[tuple[str, str]]  # a heading and its text
    calls: list[dict[str, object]]  # that can still be made
    notices: list[dict[str, object]]
    facts: list[str]
    aaa_points: int


class DealerView(TypedDict):
    step: int
    round: int
    last_round: int
    hands: list[list[CardView]]
    seats: list[str]
    passes: list[int | None]
    starter: int | None
    next: list[dict[str, str]]
    specials: list[tuple[str, str]]
    plans: list[PlanState]
    can_reshuffle: bool
    reshuffled_after: int | None
    last_move: str | None
    variants: list[VariantView]
    aaa_stack: list[CardView | None] | None


def dealer_view(dealer: Dealer, template: Template, people: Sequence[str]) -> DealerView:
    def card_view(card: Card) -> CardView:
        name, text = template.look.word(card.effect), effect_help(template, card.effect)
        return CardView(number=card.number, effect=card.effect, name=name, help=text)

    now, deal, against_aaa = dealer.round, dealer.deal, dealer.mode == "aaa"
    effects = deal.next_effects(now) if 0 < now < dealer.last_round else ()
    return DealerView(
        step=len(dealer.steps),
        round=now,
        last_round=dealer.last_round,
        hands=[list(map(card_view, hand)) for hand in dealer.hands],
        seats=list(map(str, dealer.seat_names(people))) if dealer.mode == "expert" else [],
        passes=dealer.passes(now),
        starter=deal.starter,
        next=[{"effect": effect, "name": template.look.word(effect)} for effect in effects],
        specials=[special_card(template, card) for card in deal.specials_in(now)],
        plans=[_plan_state(dealer, plan) for plan in dealer.plans],
        can_reshuffle=dealer.can_reshuffle,
        reshuffled_after=deal.reshuffled_after,
        last_move=dealer.steps[-1].action if dealer.steps else None,
        variants=[_variant_view(dealer, template, page) for page in variant_pages(dealer.rules.variants)],
        aaa_stack=[card_view(card) if card else None for card in dealer.aaa_stack] if against_aaa else None,
    )


def _variant_view(dealer: Dealer, template: Template, page: VariantPage[Any]) -> VariantView:
    rules, consequences = page.variant.reminders(template.look, dealer.rules), page.consequences(dealer)
    return VariantView(
        title=rules[0].heading,
        icon=page.variant.badge.icon,
        rules=[(rule.heading, rule.text) for rule in rules],
        calls=[
            {"subject": subject, "label": label.words("page"), "icons": icons}
            for subject, label, icons in page.calls()
            if not page.too_late(dealer, subject, dealer.round)
        ],
        # One that came just as the next round was dealt must still be seen, so it stays for one more round.
        notices=[
            {
                "heading": one.heading.words("page"),
                "text": one.text.words("page"),
                "now": one.round == dealer.round,
            }
            for one in consequences
            if one.round >= dealer.round - 1
        ],
        facts=[one.fact.words("page") for one in consequences],
        aaa_points=sum(one.aaa_points for one in consequences),
    )


def _plan_state(dealer: Dealer, plan_id: str) -> PlanState:
    claimed, solo = dealer.claims.get(plan_id), dealer.drawn.get("solo")
    plan = next(plan for plan in dealer.rules.plans if plan.id == plan_id)
    return PlanState(
        id=plan_id,
        claimed=claimed is not None,
        later=bool(solo or (claimed and claimed < dealer.round)),
        claimed_in=claimed,
        claimed_for=claimed and (plan.later if solo and solo <= claimed else plan.first),
        aaa_card_in=dealer.drawn.get(SPECIAL_CARDS["aaa"][plan.set - 1]),
    )
