"""How surprising a reading of a sheet would be, counted in mistakes that the player would have made.

This only breaks near ties in the ink. It accuses nobody: the referee does that, from the finished record.
"""

from bisect import bisect_right
from collections.abc import Mapping
from itertools import pairwise

from templates.fields import BIS, MARKED, ROUNDABOUT
from templates.model import PHASES, PLAN_SETS, Rules

Values = Mapping[str, str]

OMISSION = 0.5  # of a mistake: many players leave out a letter, a circle or a fence beside a roundabout


def house_number(lot: str) -> int | None:
    digits = lot.removesuffix(BIS)
    return int(digits) if digits.isdigit() else None


def crossed_boxes(values: Values, track: str, boxes: int) -> list[int]:
    return [box for box in range(1, boxes + 1) if values[f"{track}.{box}"] == MARKED]


def surprise(rules: Rules, values: Values) -> float:
    streets = [
        [values[f"lot.{s}.{n}"] for n in range(1, street.lots + 1)]
        for s, street in enumerate(rules.streets, 1)
    ]
    numbers = [[house_number(lot) for lot in lots] for lots in streets]
    return (
        sum(_misplaced(lots, row) for lots, row in zip(streets, numbers, strict=True))
        + sum(number not in rules.house_numbers for row in numbers for number in row if number is not None)
        + sum(_odd_marks(values, s, lots, numbers[s - 1]) for s, lots in enumerate(streets, 1))
        + _odd_tracks(rules, values, streets, numbers)
        + _odd_points(rules, values)
        + _odd_ducklings(rules, values, numbers)
    )


def _misplaced(lots: list[str], numbers: list[int | None]) -> int:
    """The fewest houses that must go for the numbers to rise, and bis letters with nothing to copy."""
    misplaced, previous = 0, None
    rising: list[tuple[int, int]] = []
    run_start = 0
    for index, (lot, number) in enumerate(zip(lots, numbers, strict=True)):
        if lot == ROUNDABOUT:
            rising = []
        elif number is not None:
            run_start = run_start if number == previous else index
            # Equal numbers rise only within one run.
            place = bisect_right(rising, key := (number, -run_start))
            misplaced += place < len(rising)
            rising[place : place + 1] = [key]
            misplaced += (
                lot.endswith(BIS) and number != previous and number not in numbers[index + 1 : index + 2]
            )
        previous = number
    return misplaced


def _odd_marks(values: Values, s: int, lots: list[str], numbers: list[int | None]) -> float:
    odd = 0.0
    for n, (lot, number) in enumerate(zip(lots, numbers, strict=True), 1):
        odd += number is None and values.get(f"pool.{s}.{n}") == MARKED
        odd += not lot and values[f"used.{s}.{n}"] == MARKED
        if n < len(lots):
            if values[f"fence.{s}.{n}"] == MARKED:
                odd += number is not None and number == numbers[n]
            else:
                odd += OMISSION * (ROUNDABOUT in (lot, lots[n]))
    return odd


def _odd_tracks(
    rules: Rules, values: Values, streets: list[list[str]], numbers: list[list[int | None]]
) -> float:
    crossed = {track: crossed_boxes(values, track, boxes) for track, boxes in rules.box_counts.items()}
    skipped = sum(
        bool(boxes) and boxes[-1] > len(boxes) for track, boxes in crossed.items() if track != "track.temps"
    )
    copies = sum(left == right is not None for row in numbers for left, right in pairwise(row))
    letters = sum(lot.endswith(BIS) for lots in streets for lot in lots)
    roundabouts = sum(lots.count(ROUNDABOUT) for lots in streets)
    circles = sum(
        values[f"pool.{s}.{n}"] == MARKED for s, street in enumerate(rules.streets, 1) for n in street.pools
    )
    pools = len(crossed["track.pools"])
    return (
        skipped
        + abs(copies - len(crossed["track.bis"]))
        + OMISSION * min(letters, abs(copies - letters))
        + abs(roundabouts - len(crossed["track.roundabouts"]))
        + (circles - pools if circles > pools else OMISSION * min(circles, pools - circles))
    )


def _odd_points(rules: Rules, values: Values) -> int:
    odd = 0
    for n in PLAN_SETS:
        if (points := values[f"plan.{n}"]) not in ("", "0"):
            odd += not any(int(points) in (plan.first, plan.later) for plan in rules.plans if plan.set == n)
    return odd


def _odd_ducklings(rules: Rules, values: Values, numbers: list[list[int | None]]) -> float:
    if not rules.families:
        return 0
    odd = 0.0
    found = {"yellow": 0, "black": 0}
    for family in rules.families:
        for duckling in family.ducklings:
            is_found = all(numbers[s - 1][n - 1] is not None for s, n in duckling.lots)
            found[family.name] += is_found
            if is_found != (values[f"duckling.{duckling.id}"] == MARKED):
                odd += OMISSION if is_found else 1
    written = [int(values[f"phase.{n}"] or 0) for n in PHASES]
    most = [*found.values(), sum(found.values())]
    odd += sum(points > limit for points, limit in zip(written, most, strict=True))
    return odd + (bool(values[f"phase.{PHASES[-1]}"]) and written[-1] < sum(written[:-1]))
