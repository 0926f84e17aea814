"""What the other houses of a street say of each one, as numbers mostly rise."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.ink.looks import Odds
from templates.town.fields import BIS, ROUNDABOUT
from templates.town.model import Rules

SEEN_NUMBERS = 100
SLIP = 0.002  # how likely a house is out of order, beside one that rises
COPY = 0.15
PERHAPS_BUILT = 0.02


def house_number(look: str) -> int | None:
    digits = look.removesuffix(BIS)
    return int(digits) if digits.isdigit() and int(digits) < SEEN_NUMBERS else None


def rows(rules: Rules, looks: Mapping[str, Odds]) -> Iterator[dict[str, Floats]]:
    """The built lots of each street, up to a roundabout, with the chance of each number."""
    for street, plan in enumerate(rules.streets, 1):
        row: dict[str, Floats] = {}
        for lot in (f"lot.{street}.{lot}" for lot in range(1, plan.lots + 1)):
            seen = np.zeros(SEEN_NUMBERS, np.float32)
            for look, chance in looks[lot].items():
                if (number := house_number(look)) is not None:
                    seen[number] += chance
            if looks[lot].get(ROUNDABOUT, 0) > 0.5:
                yield row
                row = {}
            elif seen.sum() > 0.5:
                row[lot] = seen
        yield row


def follows(count: int) -> Floats:
    """How likely each of so many house numbers is after each."""
    return np.asarray(np.where(np.triu(np.ones((count, count)), 1), 1.0, SLIP) + COPY * np.eye(count))


def expected_numbers(rules: Rules, looks: Mapping[str, Odds]) -> dict[str, dict[int, float]]:
    """For each built lot, how well each house number would fit between the others. The best has 1."""
    houses, expected = rules.house_numbers, {}
    steps = follows(len(houses))
    for row in rows(rules, looks):
        seen = [
            numbers[[house % SEEN_NUMBERS for house in houses]] + SLIP / len(houses)
            for numbers in row.values()
        ]
        before, after = _passed_on(seen, steps), _passed_on(seen[::-1], steps.T)[::-1]
        for lot, left, right in zip(row, before, after, strict=True):
            expected[lot] = dict(zip(houses, (left * right / (left * right).max()).tolist(), strict=True))
    return expected


def rising_numbers(rules: Rules, odds: Mapping[str, Odds], lots: Iterable[str]) -> dict[str, str]:
    """For those of the lots that may be houses, the number that suits both the ink and the street."""
    houses: dict[str, Odds] = {}
    for lot in lots:
        numbers = {value: chance for value, chance in odds[lot].items() if house_number(value) is not None}
        if (total := sum(numbers.values())) > PERHAPS_BUILT:
            houses[lot] = {value: chance / total for value, chance in numbers.items()}
    expected = expected_numbers(rules, {**odds, **houses})
    return {
        lot: max(numbers, key=lambda value: numbers[value] * expected[lot].get(house_number(value) or 0, 0))
        for lot, numbers in houses.items()
    }


def _passed_on(seen: list[Floats], steps: Floats) -> list[Floats]:
    messages = [np.ones(len(steps))]
    for numbers in seen:
        message = (messages[-1] * numbers) @ steps
        messages.append(message / message.sum())
    return messages[:-1]
