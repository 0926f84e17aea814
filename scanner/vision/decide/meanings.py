"""From how each field looks to what it may mean, reading the sheet as one hand and a track as a whole."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import prod

import numpy as np

from scanner.vision.decide.hand import in_this_hand
from scanner.vision.decide.lookalikes import BEYOND_DOUBT, shown_by_streets, with_lookalikes
from scanner.vision.decide.resemblance import by_resemblance
from scanner.vision.ink.evidence import Evidence
from scanner.vision.ink.looks import Odds, mixed
from scanner.vision.ink.vocabulary import CANCELLED, ILLEGIBLE, RINGED, VOID
from templates.town.fields import (
    BIS,
    MARK_KINDS,
    MARKED,
    ROUNDABOUT,
    UNMARKED,
    Field,
    field_kind,
    parse_field,
    variant_with,
)
from templates.town.model import Rules

# How likely points are that no plan pays, and a number far past the deck's: a player may write 18, hardly 81.
SLIP, WILD_NUMBER = 0.1, 0.02
SLIP_MARGIN = 3
NO_POINTS = 0.3  # most leave the box of a plan empty rather than write 0
BY_TEMP = 0.5  # a number above the deck's is rarer than others
UNKNOWN_SHARE = 0.7  # how far a field that is hidden, or has unexplained ink, may say anything
SCRAWL_FOR_NOTHING = 0.03  # what cannot be read is more often a number than a doodle
SLIGHT_SHARE = 0.008
OUT_OF_ORDER = 2e-3  # the chance that a track is not crossed from its start
TEMPS_IN_ANY_ORDER = 0.2  # they may be, but most players go from the start
# The chance that such a box or fence counts, in a hand that marks the others otherwise.
# Players ring a track's worth when they add up, and scribble out a slip.
ODD_MARKS = {RINGED: 0.6, CANCELLED: 0.15}
WITHOUT_HABIT = {VOID: 0.05, BIS: 0.05}  # how likely such a look is in a hand that shows no other
LIKE_A_VOID, VOID_FOR_DIGIT = "8471", 0.02  # a hasty digit is a cross or a slash
LONE_SUM = 0.05  # how likely a sum is on a sheet that has no other
SHADED_BOX = 0.9  # a box that looks scribbled out may well be shaded in
HABIT_SHARES = (0.25, 0.6)  # of a player's marks: from the odd one out, to their way of marking
FENCED_COPY = 0.02  # how likely a copy is across a fence, beside one that keeps the rules


def meanings(rules: Rules, evidence: Evidence) -> dict[str, Odds]:
    """The odds of each field add up to 1."""
    counts_as_mark = _ways_of_marking(evidence.looks)
    odds: dict[str, Odds] = {}
    compared, resembled = by_resemblance(rules, _by_habit(_by_other_sums(evidence.looks)), evidence.shapes)
    confused = shown_by_streets(rules, evidence.looks)
    for field, looks in in_this_hand(rules, compared).items():
        parsed = parse_field(field)
        if parsed.kind == "ring":
            odds[field] = _mark(looks.get(RINGED, 0))
        elif parsed.kind in MARK_KINDS:
            odd = sum(looks.get(look, 0) * counts_as_mark[parsed.kind, look] for look in ODD_MARKS)
            odds[field] = _mark(looks.get(MARKED, 0) + odd)
        else:
            of_hand = confused | resembled.get(field, set())
            odds[field] = with_lookalikes(
                parsed, _number(rules, parsed, looks), usual_odds(rules, field), of_hand
            )
        if field in evidence.hidden or field in evidence.unexplained:
            likely = _mark(1) if field in evidence.odd_marks else usual_odds(rules, field)
            odds[field] = mixed(odds[field], likely, UNKNOWN_SHARE)
    odds |= {field: _with_copies(rules, parse_field(field), odds) for field in odds if BIS in odds[field]}
    for track in rules.box_counts:
        boxes = [f"{track}.{box}" for box in range(1, rules.box_counts[track] + 1)]
        disorder = OUT_OF_ORDER if track in rules.valued_tracks else TEMPS_IN_ANY_ORDER
        crossed = _crossed_from_start([odds[box][MARKED] for box in boxes], disorder)
        odds |= zip(boxes, map(_mark, crossed), strict=True)
    return odds


def less_sure(rules: Rules, field: str, odds: Odds) -> Odds:
    return mixed(odds, usual_odds(rules, field), SLIGHT_SHARE)


@lru_cache(maxsize=1024)
def usual_odds(rules: Rules, field: str) -> Odds:
    """What a field says when nothing is known of it."""
    parsed = parse_field(field)
    if parsed.kind in MARK_KINDS:
        return _mark(0.35)
    if parsed.kind == "lot":
        houses = list(map(str, rules.house_numbers))
        copies = _evenly([house + BIS for house in houses], 0.12)
        return {"": 0.2, ROUNDABOUT: 0.04, **_evenly(houses, 0.64), **copies}
    if parsed.group == "plan":
        points = [
            value for plan in rules.plans if plan.set == parsed.number for value in (plan.first, plan.later)
        ]
    elif variant := variant_with(parsed, rules):
        points = list(variant.usual_points())
    else:  # the player's own sums change no score, so one that cannot be read is left out
        points = []
    return {"": 0.4, **_evenly(list(map(str, points)), 0.6)} if points else {"": 1.0}


def _evenly(values: list[str], total: float) -> Odds:
    return dict.fromkeys(values, total / len(set(values)))


def _mark(chance: float) -> Odds:
    chance = min(max(chance, 1e-9), 1 - 1e-9)
    return {MARKED: chance, UNMARKED: 1 - chance}


def _by_habit(looks: Mapping[str, Odds]) -> dict[str, Odds]:
    """Who crosses out empty fields, or writes a copy as a letter alone, does so more than once."""
    totals = {look: sum(odds.get(look, 0) for odds in looks.values()) for look in WITHOUT_HABIT}
    weighed = dict(looks)
    for field, odds in looks.items():
        if rare := odds.keys() & WITHOUT_HABIT:
            habits = {look: min(WITHOUT_HABIT[look] + (totals[look] - odds[look]) ** 2, 1) for look in rare}
            is_unclear_void = 0.5 < odds.get(VOID, 0) < BEYOND_DOUBT
            odds = odds | {look: odds[look] * habit for look, habit in habits.items()}
            if is_unclear_void:
                floor = odds[VOID] * (1 - habits[VOID]) * VOID_FOR_DIGIT
                odds |= {digit: max(odds.get(digit, 0), floor) for digit in LIKE_A_VOID}
            total = sum(odds.values())
            weighed[field] = {look: chance / total for look, chance in odds.items()}
    return weighed


def _by_other_sums(looks: Mapping[str, Odds]) -> dict[str, Odds]:
    """Who adds up writes several sums, so an unclear one that stands alone is rather a stain."""
    sums = {field: odds for field, odds in looks.items() if parse_field(field).group == "written"}
    written = {
        field: max((p for look, p in odds.items() if look.isdigit()), default=0)
        for field, odds in sums.items()
    }
    weighed = dict(looks)
    for field, odds in sums.items():
        share = min(LONE_SUM + (sum(written.values()) - written[field]) ** 2, 1)
        odds = {look: chance if look in ("", VOID) else chance * share for look, chance in odds.items()}
        total = sum(odds.values())
        weighed[field] = {look: chance / total for look, chance in odds.items()}
    return weighed


def _ways_of_marking(looks: Mapping[str, Odds]) -> dict[tuple[str, str], float]:
    totals: Counter[tuple[str, str]] = Counter()
    for field, odds in looks.items():
        for look in (MARKED, *ODD_MARKS):
            totals[field_kind(field), look] += odds.get(look, 0)  # type: ignore[assignment]
    ways: dict[tuple[str, str], float] = {}
    for kind in MARK_KINDS:
        marks = 1 + sum(totals[kind, look] for look in (MARKED, *ODD_MARKS))  # one mark alone is no habit
        for odd, chance in ODD_MARKS.items():
            least = SHADED_BOX if (kind, odd) == ("box", CANCELLED) else chance
            ways[kind, odd] = float(np.interp(totals[kind, odd] / marks, HABIT_SHARES, (least, 1)))
    return ways


def _number(rules: Rules, field: Field, looks: Odds) -> Odds:
    odds: Odds = {}
    for look, chance in looks.items():
        for value, share in _number_meanings(rules, field, look).items():
            odds[value] = odds.get(value, 0) + chance * share
    total = sum(odds.values())
    return {value: chance / total for value, chance in odds.items()}


@lru_cache(maxsize=8192)
def _number_meanings(rules: Rules, field: Field, look: str) -> Odds:
    if look in ("", VOID):
        return {"": 1.0}
    # Only a total can be negative. Elsewhere a stroke before a number is a sign that the sheet implies.
    value = look if field.key == "total" else look.removeprefix("-")
    if look == ILLEGIBLE or (field.kind != "lot" and value.endswith(BIS)):
        usual = usual_odds(rules, field.id)
        return usual | {"": SCRAWL_FOR_NOTHING} if len(usual) > 1 else usual
    if field.kind != "lot":
        points = "0" if value == ROUNDABOUT else value
        is_usual = field.group == "written" or points in usual_odds(rules, field.id)
        return {points: 1.0 if is_usual else NO_POINTS if points == "0" else SLIP}
    if value == ROUNDABOUT:
        return {value: 1.0}
    excess = 0 if value == BIS else int(value.removesuffix(BIS)) - rules.house_numbers[-1]
    is_past_deck = -rules.temps.shift < excess <= 0 and value != BIS  # beyond that, the rules weigh it
    return {value: WILD_NUMBER if excess > SLIP_MARGIN else BY_TEMP if is_past_deck else 1.0}


def _with_copies(rules: Rules, lot: Field, odds: Mapping[str, Odds]) -> Odds:
    """A letter alone copies the house on its side of a fence, which may be such a copy too."""
    originals: Odds = {}
    for step in (-1, 1):
        number, share = lot.number + step, 1.0
        while share > FENCED_COPY**2 and (beside := odds.get(f"lot.{lot.street}.{number}")):
            share *= odds[f"fence.{lot.street}.{min(number, number - step)}"][UNMARKED] + FENCED_COPY
            for value, chance in beside.items():
                if value[:1].isdigit():
                    copy = value.removesuffix(BIS) + BIS
                    originals[copy] = originals.get(copy, 0) + chance * share
            number, share = number + step, share * beside.get(BIS, 0)
    total = sum(originals.values())
    copies = (
        {copy: chance / total for copy, chance in originals.items()}
        if total > 0.01
        else usual_odds(rules, lot.id)
    )
    letter = odds[lot.id][BIS]
    others = {value: chance for value, chance in odds[lot.id].items() if value != BIS}
    return {value: others.get(value, 0) + copies.get(value, 0) * letter for value in others | copies}


def _crossed_from_start(chances: list[float], disorder: float) -> list[float]:
    """The question is how far. Only clear ink out of order outweighs that."""
    by_count = [
        prod(chances[:count]) * prod(1 - p for p in chances[count:]) for count in range(len(chances) + 1)
    ]
    at_least = list(accumulate(reversed(by_count)))[::-1]
    return [
        (reached + disorder * chance) / (at_least[0] + disorder)
        for reached, chance in zip(at_least[1:], chances, strict=True)
    ]
