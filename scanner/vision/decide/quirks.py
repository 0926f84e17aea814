"""Notice a hand in which one digit looks like another, such as a 1 like a 7.

However clear the ink, several houses that break the rules, and would all fit if one digit meant something
else, are more likely our misreading than the player's mistakes. They become doubts; no reading is changed.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from string import digits as DIGITS
from typing import NamedTuple

from scanner.rules.doubt import MOST_ALTERNATIVES, Doubt
from scanner.rules.record import Lot, Record
from scanner.vision.decide.expectations import Guess
from scanner.vision.decide.meanings import usual_odds
from templates.fields import BIS, parse_field

HOUSES_OF_ONE_SLIP = 2  # as when two numbers are swapped
MOST_MEANINGS = 2
CONFIDENCE = 0.5
COPY_COST = 0.5  # of one with no letter, where reading a house otherwise costs 1
NO_NUMBER = -1
SCORING_GROUPS = ("lot", "plan", "phase")

Changes = dict[str, str]


class _Way(NamedTuple):
    """One way to read a street as far as some lot."""

    cost: float
    last: int
    can_be_copied: bool
    changes: tuple[tuple[str, str], ...]


def quirk_doubts(guess: Guess) -> Iterator[Doubt]:
    if len(guess.stray_houses) < 2 and sum(guess.stray_houses) <= HOUSES_OF_ONE_SLIP:
        return
    cures = {digit: cure for digit in DIGITS if (cure := _cure(guess.record, digit))}
    if not cures:
        return
    digit = min(cures, key=lambda digit: len(cures[digit]))
    pairs = (
        pair for field, new in cures[digit].items() for pair in zip(guess.values[field], new, strict=True)
    )
    counts = Counter(new for old, new in pairs if old != new)
    meanings = digit + "".join(meaning for meaning, _ in counts.most_common(MOST_MEANINGS))
    for field, value in guess.values.items():
        if parse_field(field).group in SCORING_GROUPS and digit in value:
            usual = usual_odds(guess.record.rules, field)
            likely = (
                other for other in _variants(value, digit, meanings) if other.removesuffix(BIS) in usual
            )
            others = [v for v in dict.fromkeys([cures[digit].get(field, value), *likely]) if v != value]
            if others:
                reason = f"in this hand, what looks like a {digit} may be another digit"
                yield Doubt(field, value, tuple(others[:MOST_ALTERNATIVES]), CONFIDENCE, reason)


def _variants(value: str, digit: str, meanings: str) -> Iterator[str]:
    return map("".join, product(*(meanings if character == digit else character for character in value)))


def _cure(record: Record, digit: str) -> Changes | None:
    """The fewest houses to read otherwise, in this digit alone, for all streets to be in order."""
    changes: Changes = {}
    usual = set(map(str, record.rules.house_numbers))
    for street, row in enumerate(record.streets, 1):
        ways = [_Way(0, NO_NUMBER, False, ())]
        for place, lot in enumerate(row.lots, 1):
            numbers = [int(text) for text in _variants(str(lot.number), digit, DIGITS) if text in usual]
            longer = sorted(_extended(ways, f"lot.{street}.{place}", lot, numbers), reverse=True)
            ways = list({way.last: way for way in longer}.values())  # the cheapest to each last number
            if not ways:
                return None
        changes.update(min(ways).changes)
    return changes


def _extended(ways: list[_Way], field: str, lot: Lot, numbers: list[int]) -> Iterator[_Way]:
    if lot.number is None:
        for way in ways:
            yield way._replace(last=NO_NUMBER if lot.roundabout else way.last, can_be_copied=False)
    for number, way in product(numbers, ways):
        if number > way.last or (number == way.last and way.can_be_copied):
            change = () if number == lot.number else ((field, f"{number}{BIS * lot.bis}"),)
            cost = way.cost + len(change) + COPY_COST * (number == way.last and not lot.bis)
            yield _Way(cost, number, True, way.changes + change)
