"""Dealing a game from a seed. A seed gives the same cards on every machine and in every release."""

import hashlib
import operator
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from templates.dealing.deal import (
    MAX_SEED_BITS,
    ROUND_SIZE,
    SPECIAL_CARDS,
    Deal,
    Round,
    Special,
)
from templates.errors import UsageError
from templates.messages import Phrase
from templates.town.loader import TemplateSource, load_template
from templates.town.model import MODES, PLAN_SETS, Card, Mode, Rules

T = TypeVar("T")


class _Dice:
    """Random numbers from SHA-256, since Python's own shuffle may change between versions."""

    def __init__(self, seed: int, purpose: str) -> None:
        self._prefix = f"{seed}/{purpose}/"
        self._throws = 0

    def below(self, limit: int) -> int:
        self._throws += 1
        digest = hashlib.sha256(f"{self._prefix}{self._throws}".encode()).digest()
        return int.from_bytes(digest, "big") % limit

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result


def deck_rounds(rules: Rules) -> int:
    """How many rounds the deck lasts when three cards are drawn in each."""
    return len(rules.deck) // ROUND_SIZE


def longest_game(rules: Rules, mode: Mode) -> int:
    """The most rounds that a game can last."""
    # The last lot and the last refusal each end the game, so only one of them is ever played.
    rounds = sum(street.lots for street in rules.streets) + rules.box_counts["track.refusals"] - 1
    return min(rounds, deck_rounds(rules)) if mode in SPECIAL_CARDS else rounds


def deal_game(
    rules: Rules | TemplateSource,
    mode: Mode = "standard",
    seed: int = 0,
    players: int = 1,
    advanced: bool = False,
) -> Deal:
    """The plans and cards of one game of a template, or of its rules. Raises UsageError.

    Only in `expert` do the cards depend on the number of players.
    """
    rules = rules if isinstance(rules, Rules) else load_template(rules).rules
    seed, players = _whole(Phrase("dealing.the_seed"), seed), _whole(Phrase("dealing.the_players"), players)
    _check_table(rules, mode, players)
    if seed.bit_length() > MAX_SEED_BITS:
        raise UsageError("dealing.long_seed", most=MAX_SEED_BITS)
    deal = Deal(mode, _draw_plans(rules, seed, advanced), seed=seed, advanced=advanced)
    if mode == "standard":
        return replace(deal, rounds=_turn_stacks(rules, seed, reshuffled_after=None))
    dice = _Dice(seed, "deck")
    deck = dice.shuffled(rules.deck)
    if mode == "expert":
        held = players * ROUND_SIZE
        return replace(
            deal, hands=_in_threes(deck[:held]), pile=tuple(deck[held:]), starter=dice.below(players) + 1
        )
    rounds = _in_threes(deck)
    return replace(deal, rounds=rounds, specials=_hide(SPECIAL_CARDS[mode], len(rounds) * ROUND_SIZE, dice))


def reshuffle(deal: Deal, rules: Rules, after_round: int) -> Deal:
    """The deal of a `standard` game whose first plan brought the one reshuffle.

    Rounds up to `after_round` stay as they were. So do the next effects, as the top cards stay on top.
    """
    if deal.mode != "standard" or deal.seed is None:
        raise UsageError("dealing.no_reshuffle")
    if deal.reshuffled_after is not None:
        raise UsageError("dealing.reshuffled", round=deal.reshuffled_after)
    if not 1 <= after_round <= len(deal.rounds):
        raise UsageError("dealing.no_round", round=after_round, count=len(deal.rounds))
    return replace(deal, rounds=_turn_stacks(rules, deal.seed, after_round), reshuffled_after=after_round)


def expert_hands(deal: Deal, passes: Sequence[Sequence[int]] = ()) -> tuple[Round, ...]:
    """Each player's hand in an `expert` game, after the rounds in `passes`.

    For each round played, `passes` says which card (0, 1 or 2) each player gave to the next.
    """
    dice = _Dice(deal.seed or 0, "discards")
    hands, pile = deal.hands, list(reversed(deal.pile))
    discards: list[Card] = []
    for passed in passes:
        if len(passed) != len(hands) or any(choice not in range(ROUND_SIZE) for choice in passed):
            raise UsageError("dealing.passes", players=len(hands), cards=ROUND_SIZE)
        gifts = [hand[choice] for hand, choice in zip(hands, passed, strict=True)]
        for hand, choice in zip(hands, passed, strict=True):
            discards += hand[:choice] + hand[choice + 1 :]
        if len(pile) < len(hands) * (ROUND_SIZE - 1):
            pile, discards = dice.shuffled(discards) + pile, []
        hands = tuple((gifts[seat - 1], pile.pop(), pile.pop()) for seat in range(len(hands)))
    return hands


def _whole(what: Phrase, number: int) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise UsageError("dealing.not_whole", what=what, number=number) from None


def _check_table(rules: Rules, mode: Mode, players: int) -> None:
    if mode not in MODES:
        raise UsageError("dealing.no_mode", mode=mode, modes=MODES)
    if players < 1:
        raise UsageError("dealing.no_player")
    most = len(rules.deck) // ROUND_SIZE
    if mode == "expert" and players > most:
        raise UsageError("dealing.too_few_cards", cards=len(rules.deck), most=most, players=players)


def _draw_plans(rules: Rules, seed: int, advanced: bool) -> tuple[str, ...]:
    dice = _Dice(seed, "plans")
    usable = [plan for plan in rules.plans if advanced or not plan.advanced]
    sets = ([plan.id for plan in usable if plan.set == number] for number in PLAN_SETS)
    return tuple(ids[dice.below(len(ids))] for ids in sets if ids)


def _in_threes(cards: Sequence[Card]) -> tuple[Round, ...]:
    starts = range(0, len(cards) - ROUND_SIZE + 1, ROUND_SIZE)
    return tuple(tuple(cards[start : start + ROUND_SIZE]) for start in starts)


def _turn_stacks(rules: Rules, seed: int, reshuffled_after: int | None) -> tuple[Round, ...]:
    dice = _Dice(seed, "deck")
    deck = dice.shuffled(rules.deck)
    stacks = [deck[first::ROUND_SIZE] for first in range(ROUND_SIZE)]  # the top card is the last
    discards: list[list[Card]] = [[] for _ in stacks]
    rounds = []
    # One round more than can be played, so that even the last one has its next effects.
    for number in range(1, longest_game(rules, "standard") + 2):
        rounds.append(tuple(_turn(stack, used, dice) for stack, used in zip(stacks, discards, strict=True)))
        if number == reshuffled_after:
            tops = [stack.pop() for stack in stacks]
            rest = dice.shuffled(card for cards in stacks + discards for card in cards)
            stacks = [[*rest[first::ROUND_SIZE], top] for first, top in enumerate(tops)]
            discards = [[] for _ in stacks]
    return tuple(rounds)


def _turn(stack: list[Card], discards: list[Card], dice: _Dice) -> Card:
    """Turn the top card over, and pair its effect with the number that comes to light."""
    turned = stack.pop()
    if not stack:
        stack += dice.shuffled(discards)
        discards.clear()
    discards.append(turned)
    return Card(stack[-1].number, turned.effect)


def _hide(cards: Sequence[str], deck_size: int, dice: _Dice) -> tuple[Special, ...]:
    """Shuffle special cards into the bottom half. Each lies above a card, so it is drawn in some round."""
    half = (deck_size + 1) // 2
    depths = sorted(half + dice.below(deck_size - half) for _ in cards)
    order = dice.shuffled(cards)
    return tuple(Special(depth // ROUND_SIZE + 1, card) for depth, card in zip(depths, order, strict=True))
