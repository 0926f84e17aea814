"""A digit is more likely a 7 if it resembles this player's other 7s, and less if it does not.

The streets say which those are, so that a sign which is always taken for another is found out too.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import prod

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.decide.streets import expected_numbers, fit
from scanner.vision.ink.looks import Odds
from scanner.vision.ink.signs import SIGNS, shape_space
from scanner.vision.ink.spelling import spellings
from templates.town.model import Rules

WEIGHT = 0.2  # the network has already counted much of what a shape says
TAILS = 10  # degrees of freedom: a blot is far from every shape, and says little


def by_resemblance(rules: Rules, looks: Mapping[str, Odds], shapes: Mapping[str, Floats]) -> dict[str, Odds]:
    """`shapes` has a row for each sign of a field."""
    adapted = dict(looks)
    if not shapes:
        return adapted
    ends = np.cumsum([len(signs) for signs in shapes.values()])[:-1]
    expected = expected_numbers(rules, looks)
    meant = [_signs_meant(looks[field], len(shapes[field]), expected.get(field)) for field in shapes]
    in_hand, in_any = _likelihoods(np.vstack(list(shapes.values())), np.vstack(meant))
    for field, factors in zip(shapes, np.split(np.exp(WEIGHT * (in_hand - in_any)), ends), strict=True):
        adapted[field] = _reweighed(looks[field], factors.tolist())
    return adapted


@lru_cache(maxsize=4096)
def _spelt(look: str, length: int) -> tuple[int, ...]:
    """Its places in SIGNS, if it can be written with so many of those. Else empty."""
    ways = (way for way in spellings(look) if len(way) == length and set(way) <= set(SIGNS))
    return tuple(map(SIGNS.index, next(ways, "")))


def _signs_meant(odds: Odds, length: int, expected: Mapping[int | None, float] | None) -> Floats:
    meant, total = np.zeros((length, len(SIGNS))), 0.0
    for look, chance in odds.items():
        weight = chance * (fit(look, expected) if expected else 1)
        total += weight
        for place, sign in enumerate(_spelt(look, length)):
            meant[place, sign] += weight
    return meant / total


def _likelihoods(shapes: Floats, meant: Floats) -> tuple[Floats, Floats]:
    """Shapes × SIGNS: the logarithm of its chance in the hand that the others show, and in anybody's."""
    space, shares = shape_space(), meant[..., None]
    quirks = shapes[:, None] - space.usual
    others, their_quirks = shares.sum(axis=0) - shares, (shares * quirks).sum(axis=0) - shares * quirks
    unknown = space.variety / (others * space.variety + 1)
    return _likelihood(quirks - unknown * their_quirks, 1 + unknown), _likelihood(quirks, 1 + space.variety)


def _likelihood(offsets: Floats, variances: Floats) -> Floats:
    distances = (offsets**2 / variances).sum(axis=-1)
    tails = (TAILS + offsets.shape[-1]) * np.log1p(distances / TAILS)
    return np.asarray(-(np.log(variances).sum(axis=-1) + tails) / 2)


def _reweighed(odds: Odds, factors: list[list[float]]) -> Odds:
    """Looks with another number of signs cannot be compared, and keep their chances."""
    weighed = {}
    for look, chance in odds.items():
        if signs := _spelt(look, len(factors)):
            weighed[look] = chance * prod(row[sign] for row, sign in zip(factors, signs, strict=True))
    scale = sum(odds[look] for look in weighed) / (sum(weighed.values()) or 1)
    return odds | {look: chance * scale for look, chance in weighed.items()}
