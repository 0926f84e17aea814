"""One hand has one way of writing each digit, and it may look like another, as a hooked 1 like a 7.

Streets rise, so houses that all come into order if one digit looks like another speak for such a hand.
"""

import re
from collections.abc import Mapping
from functools import cache
from itertools import permutations, product
from string import digits as DIGITS

import numpy as np

from scanner.rules.guess import SLIP, USUAL_MISTAKES
from scanner.vision.arrays import Floats
from scanner.vision.decide.streets import SEEN_NUMBERS, chain, copies, rows
from scanner.vision.ink.looks import Odds, mixed, normalised
from templates.town.fields import NUMBER_KINDS, field_kind
from templates.town.model import Rules

LIKENESS = 3e-4  # the odds of a hand in which one given digit looks like another given one, half the time
_PAIRS = tuple(permutations(DIGITS, 2))  # a digit, and what it looks like


def by_likeness(rules: Rules, looks: Mapping[str, Odds]) -> dict[str, Odds]:
    """Each number may be read both ways, as far as the other lots speak for a likeness."""
    whole = np.zeros(1 + len(_PAIRS))  # for each hand, the logarithm of the streets' weight
    apart: dict[str, Floats] = {}  # how that changes without one lot
    copied = copies(looks)
    for row in rows(rules, looks):
        houses = np.einsum(
            "ls,hsn->lhn", np.array(list(row.values())), _appearances(rules.house_numbers), optimize=True
        )
        _, without, weight = chain(houses, copied)
        whole += np.log(weight)
        apart |= dict(zip(row, np.log(without / weight), strict=True))
    read = dict(looks)
    for field in (field for field in looks if field_kind(field) in NUMBER_KINDS):
        slips = (whole + apart.get(field, 0)) / np.log(SLIP)
        costs = -np.log(SLIP) * USUAL_MISTAKES * np.log1p(slips.clip(0) / USUAL_MISTAKES)  # as `guess` has it
        odds = LIKENESS * np.exp(costs[0] - costs[1:])
        total = 1.0
        for pair in np.flatnonzero(odds > SLIP).tolist():
            total += odds[pair]
            read[field] = mixed(read[field], _both_ways(looks[field], *_PAIRS[pair]), odds[pair] / total)
    return read


@cache
def _variants(text: str, digit: str, other: str) -> list[str]:
    """With any of its `digit`s changed to the other. None gains a leading zero."""
    texts = map("".join, product(*((digit, other) if symbol == digit else symbol for symbol in text)))
    return [variant for variant in texts if not re.match(r"-?0\d", variant)]


def _both_ways(looks: Odds, meant: str, seen: str) -> Odds:
    odds: Odds = {}
    for look, chance in looks.items():
        for variant in _variants(look, seen, meant):
            odds[variant] = odds.get(variant, 0) + chance
    return normalised(odds)


@cache
def _appearances(houses: range) -> Floats:
    """Hands × numbers seen × houses meant. The first has no likeness; in the rest it shows half the time."""
    chances = np.zeros((1 + len(_PAIRS), SEEN_NUMBERS, len(houses)))
    for hand, (meant, seen) in enumerate((("", ""), *_PAIRS)):
        for index, house in enumerate(houses):
            variants = [
                int(variant) for variant in _variants(str(house), meant, seen) if int(variant) < SEEN_NUMBERS
            ]
            chances[hand, variants, index] = 1 / max(len(variants), 1)
    return chances
