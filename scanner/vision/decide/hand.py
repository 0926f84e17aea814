"""One hand has one way of writing each digit, and it may look like another, as a hooked 1 like a 7.

Streets rise, so several houses that all come into order if one digit looks like another show such a hand.
That digit is then read both ways all over the sheet. One or two slips of the player's are not enough.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations, product
from string import digits as DIGITS

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.decide.streets import SEEN_NUMBERS, SLIP, follows, rows
from scanner.vision.ink.looks import Odds
from templates.town.fields import NUMBER_KINDS, field_kind
from templates.town.model import Rules

Likeness = tuple[str, str]  # a digit, and what it looks like

LIKENESSES: tuple[Likeness, ...] = tuple((a, b) for a, b in permutations(DIGITS, 2))
LEAST_EVIDENCE = 7.0  # as a logarithm: more than one slip can give
LEAST_SHARE = 0.3  # of all the disorder; among numbers in no order, some likeness always helps a little


def in_this_hand(rules: Rules, looks: Mapping[str, Odds]) -> dict[str, Odds]:
    plain, *fits = _fits(rules, looks)
    if max(fits) - plain < max(LEAST_EVIDENCE, -plain * LEAST_SHARE):
        return dict(looks)
    meant, seen = LIKENESSES[int(np.argmax(fits))]
    return {
        field: _both_ways(odds, seen, meant) if field_kind(field) in NUMBER_KINDS else odds
        for field, odds in looks.items()
    }


def _variants(text: str, digit: str, other: str) -> Iterator[str]:
    """With any of its `digit`s changed to the other. None gains a leading zero."""
    texts = map("".join, product(*((digit, other) if symbol == digit else symbol for symbol in text)))
    return (
        variant
        for variant in texts
        if not (variant.lstrip("-")[:1] == "0" and variant.lstrip("-")[1:2].isdigit())
    )


def _both_ways(looks: Odds, seen: str, meant: str) -> Odds:
    odds: Odds = {}
    for look, chance in looks.items():
        for variant in _variants(look, seen, meant):
            odds[variant] = odds.get(variant, 0) + chance
    total = sum(odds.values())
    return {look: chance / total for look, chance in odds.items()}


@cache
def _appearances(houses: range) -> Floats:
    """Hands × numbers seen × houses meant. The first has no likeness; in the rest it shows half the time."""
    chances = np.zeros((1 + len(LIKENESSES), SEEN_NUMBERS, len(houses)), np.float32)
    for hand, (meant, seen) in enumerate((("", ""), *LIKENESSES)):
        for index, house in enumerate(houses):
            variants = [
                int(variant) for variant in _variants(str(house), meant, seen) if int(variant) < SEEN_NUMBERS
            ]
            chances[hand, variants, index] = 1 / max(len(variants), 1)
    return chances


def _fits(rules: Rules, looks: Mapping[str, Odds]) -> list[float]:
    """For each hand of `_appearances`, the logarithm of how likely the streets are to look as they do."""
    appearances, count = _appearances(rules.house_numbers), len(rules.house_numbers)
    steps, fits = follows(count), np.zeros(len(appearances))
    for row in rows(rules, looks):
        last = None
        for seen in row.values():
            here = (seen @ appearances + SLIP) * (1 if last is None else last @ steps)
            fits += np.log(here.sum(axis=1))
            last = here / here.sum(axis=1, keepdims=True)
    return fits.tolist()
