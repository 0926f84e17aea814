"""From how each field looks to the likelihood of each value that it may have."""

from collections.abc import Mapping
from functools import lru_cache
from math import sqrt

from scanner.rules.guess import HABIT, SLIP
from scanner.vision.decide.habits import by_habit, marks_meant
from scanner.vision.decide.likeness import by_likeness
from scanner.vision.decide.lost import LOST, marked_in_unknown_way
from scanner.vision.decide.resemblance import by_resemblance
from scanner.vision.ink.evidence import Evidence
from scanner.vision.ink.looks import LEAST_CHANCE, Odds, likeliest_of, mixed, normalised
from scanner.vision.ink.vocabulary import ILLEGIBLE, VOID
from templates.town.fields import (
    BIS,
    MARKED,
    ROUNDABOUT,
    UNMARKED,
    Field,
    parse_field,
    variant_with,
)
from templates.town.model import Rules

# The network learnt from numbers at random, so it overrates an empty lot beside a number that fits.
EMPTY_LOT = 0.1
_MAY_BE = {"0": ROUNDABOUT, ROUNDABOUT: "0", "11": "4"}  # but for one dot or stroke, which may be lost
_AMBIGUOUS = ("", *_MAY_BE)


def likelihoods(rules: Rules, evidence: Evidence, lost: Mapping[str, float]) -> dict[str, Odds]:
    """The odds of each field add up to 1."""
    unknown = marked_in_unknown_way(evidence)
    odds = by_habit(evidence.looks)
    numbers = list(odds)
    for field, meant in marks_meant(rules, evidence.looks).items():
        share = unknown.get(field, 0.5)
        odds[field] = mixed(normalised(meant), {MARKED: share, UNMARKED: 1 - share}, lost[field])
    odds = by_resemblance(rules, odds, evidence.shapes)
    odds |= {field: _unless_lost(rules, field, odds[field], lost[field]) for field in numbers}
    odds = by_likeness(rules, odds)
    odds |= {field: _number(rules, parse_field(field), odds[field]) for field in numbers}
    return odds | {lot: _with_copies(rules, parse_field(lot), odds) for lot in numbers if BIS in odds[lot]}


def _unless_lost(rules: Rules, field: str, odds: Odds, lost: float) -> Odds:
    """In a hand that is only hard to read, we still see which fields are written in, and what comes close."""
    usual = usual_odds(rules, field)
    if lost == LOST:  # what cannot be seen scores as empty, unless the rules speak for more
        return mixed(odds, {value or VOID: share for value, share in usual.items()}, lost)
    if likeliest_of(odds) == "":
        return odds
    close = {one: sqrt(min(odds.get(one, 0) + LEAST_CHANCE, lost)) for one in usual}
    others = {one: share * close[one] for one, share in (usual | {"": SLIP}).items()}
    return mixed(odds, normalised(others), lost)


@lru_cache(maxsize=1024)
def usual_odds(rules: Rules, field: str) -> Odds:
    """What a number field says when nothing is known of it. Each sort of entry is as likely as another."""
    parsed = parse_field(field)
    sorts = [[""]]  # the player's other sums change no score, so one that cannot be read is left out
    if parsed.kind == "lot":
        houses = list(map(str, rules.house_numbers))
        sorts += [houses, houses, [ROUNDABOUT, *(house + BIS for house in houses)]]
    elif parsed.group == "plan":
        plans = (plan for plan in rules.plans if plan.set == parsed.number)
        sorts += [sorted({str(points) for plan in plans for points in (plan.first, plan.later)})]
    elif field == "written.temps":
        sorts += [list(map(str, sorted({0, *rules.temps.places})))]
    elif variant := variant_with(parsed, rules):
        sorts += [list(map(str, variant.usual_points()))]
    return normalised({value: sorts.count(values) / len(values) for values in sorts for value in values})


def _number(rules: Rules, field: Field, looks: Odds) -> Odds:
    usual = usual_odds(rules, field.id)
    odds = {look: chance for look, chance in looks.items() if look in usual and look not in _AMBIGUOUS}
    for look in [look for look in looks if look not in odds]:
        for value, share in _number_meanings(rules, field, usual, look).items():
            odds[value] = odds.get(value, 0) + looks[look] * share
    return normalised(odds)


def _number_meanings(rules: Rules, field: Field, usual: Odds, look: str) -> Odds:
    if look in ("", VOID):
        return {"": EMPTY_LOT if field.kind == "lot" and not look else 1.0}
    # Only a total can be negative. Elsewhere a stroke before a number is a sign that the sheet implies.
    value = look if field.key == "total" else look.removeprefix("-")
    if look == ILLEGIBLE or (field.kind != "lot" and value.endswith(BIS)):
        return usual | {"": usual[""] * EMPTY_LOT} if len(usual) > 1 else usual  # seldom a doodle
    if field.kind != "lot":
        points = "0" if value == ROUNDABOUT else value
        return {points: 1.0 if points in usual or len(usual) == 1 else HABIT}  # such as 0 for no plan
    if value in _MAY_BE:
        return {value: 1.0, _MAY_BE[value]: SLIP}
    # A player may write 18, but hardly 81.
    is_wild = value != BIS and int(value.removesuffix(BIS)) > rules.house_numbers[-1] + rules.temps.shift
    return {value: SLIP if is_wild else 1.0}


def _with_copies(rules: Rules, lot: Field, odds: Mapping[str, Odds]) -> Odds:
    """A letter alone copies the house on its side of a fence, which may be such a copy too."""
    originals: Odds = {}
    for step in (-1, 1):
        number, share = lot.number + step, 1.0
        while share > SLIP**2 and (beside := odds.get(f"lot.{lot.street}.{number}")):
            share *= odds[f"fence.{lot.street}.{min(number, number - step)}"].get(UNMARKED, 0) + SLIP
            for value, chance in beside.items():
                if value[:1].isdigit():
                    copy = value.removesuffix(BIS) + BIS
                    originals[copy] = originals.get(copy, 0) + chance * share
            number, share = number + step, share * beside.get(BIS, 0)
    total = sum(originals.values())
    copies = (
        {copy: chance / total for copy, chance in originals.items()}
        if total > SLIP
        else usual_odds(rules, lot.id)
    )
    letter = odds[lot.id][BIS]
    others = {value: chance for value, chance in odds[lot.id].items() if value != BIS}
    return {value: others.get(value, 0) + copies.get(value, 0) * letter for value in others | copies}
