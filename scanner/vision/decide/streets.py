"""A street as a chain: a number seldom falls below the one before. It is solved exactly."""

from collections.abc import Iterator, Mapping
from functools import cache

import numpy as np

from scanner.rules.guess import MISPLACED, SLIP
from scanner.vision.arrays import Floats
from scanner.vision.ink.looks import Odds
from templates.town.fields import BIS, ROUNDABOUT, UNMARKED
from templates.town.model import Rules

SEEN_NUMBERS = 100


@cache
def house_number(look: str) -> int | None:
    digits = look.removesuffix(BIS)
    return int(digits) if digits.isdigit() and int(digits) < SEEN_NUMBERS else None


def rows(rules: Rules, looks: Mapping[str, Odds]) -> Iterator[dict[str, Floats]]:
    """The lots of each street, up to a roundabout, with the chance of each number. The rest is of none."""
    for street, plan in enumerate(rules.streets, 1):
        row: dict[str, Floats] = {}
        for lot in (f"lot.{street}.{lot}" for lot in range(1, plan.lots + 1)):
            row[lot] = seen = np.zeros(SEEN_NUMBERS)
            for look, chance in looks[lot].items():
                if (number := house_number(look)) is not None:
                    seen[number] += chance
            if looks[lot].get(ROUNDABOUT, 0) > 0.5:
                yield row
                row = {}
        if row:
            yield row


def copies(looks: Mapping[str, Odds]) -> float:
    """How many the bis track shows."""
    return sum(1 - odds.get(UNMARKED, 0) for field, odds in looks.items() if field.startswith("track.bis"))


def chain(houses: Floats, copies: float) -> tuple[Floats, Floats, Floats]:
    """`houses` is lots × hands × numbers. A number may repeat if the sheet has `copies`.

    Gives for each lot and hand the weight of the other lots with each number here, and with none; then
    for each hand that of the whole row.
    """
    count, unbuilt = houses.shape[-1], (1 - houses[:, 0].sum(-1)).clip(MISPLACED**2)
    follows = np.where(np.tri(count + 1, count), MISPLACED, 1) + np.eye(count + 1, count) * min(
        SLIP + copies, 1
    )
    follows[-1] = 1
    last = np.zeros((len(houses) + 1, houses.shape[1], count + 1))  # the last number so far, or none yet
    last[0, :, -1] = 1
    rest = np.ones_like(last)  # of the lots after such a number
    for lot, back in zip(range(len(houses)), reversed(range(len(houses))), strict=True):
        last[lot + 1] = last[lot] * unbuilt[lot]
        last[lot + 1, :, :-1] += last[lot] @ follows * houses[lot]
        rest[back] = rest[back + 1] * unbuilt[back] + (rest[back + 1, :, :-1] * houses[back]) @ follows.T
    return last[:-1] @ follows * rest[1:, :, :-1], (last[:-1] * rest[1:]).sum(-1), last[-1].sum(-1)


def expected_numbers(rules: Rules, looks: Mapping[str, Odds]) -> dict[str, dict[int | None, float]]:
    """For each lot, how well each house number fits between the others. None stands for any other number."""
    numbers, copied = list(rules.house_numbers), copies(looks)
    expected: dict[str, dict[int | None, float]] = {}
    for row in rows(rules, looks):
        houses = np.array(list(row.values()))[:, None, numbers]
        fits, without, _ = chain(houses, copied)
        for lot, own in zip(row, (fits[:, 0] / without).tolist(), strict=True):
            expected[lot] = dict(zip([None, *numbers], [MISPLACED, *own], strict=True))
    return expected


def fit(look: str, expected: Mapping[int | None, float]) -> float:
    """How well it suits a lot of which this is expected. What is no number suits any."""
    number = house_number(look)
    return 1 if number is None else expected.get(number, expected[None])
