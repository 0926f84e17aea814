"""How likely each reading of a sheet is: the likelihood of its ink, times the odds of such a game.

The likeliest sheet is the reading, and the others that are likely enough are its doubts.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from math import exp, isclose, log, prod
from typing import NamedTuple

from scanner.rules.doubt import MOST_ALTERNATIVES, Doubt
from scanner.rules.guess import HABIT, SLIP, Change, Guess
from scanner.rules.readings import best_first
from templates.town.fields import MARKED, NUMBER_KINDS, ROUNDABOUT, UNMARKED, parse_field

ASK = 0.005  # the chance from which another reading is offered
MENTION = 0.1  # the same, for a sum, a plan line or a circle, which score nothing
ACCUSE = 0.05  # an error stands if the chance that it is a misreading is less
MOST_TRIALS = 200  # other sheets weighed against one reading. What is left untried is judged by its ink.

Ink = Mapping[str, Mapping[str, float]]
"""The likelihood of each value of the fields that are not certain."""


class _Step(NamedTuple):
    """Another value of a field, or other crosses on a track."""

    cost: float
    part: str
    changes: tuple[Change, ...]


class _Rival(NamedTuple):
    steps: tuple[_Step, ...]
    guess: Guess
    odds: float  # against the reading


def likeliest(guess: Guess, ink: Ink) -> tuple[Guess, list[Doubt]]:
    """The search starts at `guess`, and again at each likelier sheet."""
    while True:
        steps, rivals = _steps(guess, ink), []
        for rival in _rivals(guess, steps):
            if rival.odds > 1 and not isclose(rival.odds, 1):
                guess = rival.guess
                break
            rivals.append(rival)
        else:
            return guess, _doubts(guess, ink, rivals)


def reweighed(guess: Guess, doubts: Sequence[Doubt]) -> tuple[Doubt, ...]:
    """The doubts that are left after an answer. No value changes unasked."""
    weighed = {
        one.field: one for one in doubts if one.likelihoods and guess.values.get(one.field) == one.value
    }
    ink = {
        field: dict(zip((one.value, *one.alternatives), one.likelihoods, strict=True))
        for field, one in weighed.items()
    }
    left = {one.field: one for one in _doubts(guess, ink, list(_rivals(guess, _steps(guess, ink))))}
    updated = [doubt for doubt in doubts if doubt.field not in weighed]
    for field, old in weighed.items():
        if field in left:
            updated.append(replace(left[field], cause=old.cause, lost=old.lost, open_ended=old.open_ended))
        elif old.open_ended:
            updated.append(old)
    return tuple(sorted(updated, key=lambda doubt: doubt.confidence))


def _steps(guess: Guess, ink: Ink) -> list[_Step]:
    """The cheapest first."""
    steps = [
        _Step(log(odds[guess.values[field]] / chance), field, ((field, value),))
        for field, odds in ink.items()
        if not parse_field(field).track
        for value, chance in odds.items()
        if value != guess.values[field]
    ]
    for track in {parse_field(field).track for field in ink} - {""}:
        steps += _track_steps(guess, ink, track)
    return sorted(steps)


def _track_steps(guess: Guess, ink: Ink, track: str) -> Iterator[_Step]:
    """Each count from the start, and out of order each box alone."""
    rules = guess.record.rules
    boxes = [f"{track}.{box}" for box in range(1, rules.box_counts[track] + 1)]
    odds = [ink.get(box, {guess.values[box]: 1.0}) for box in boxes]
    in_order = [(MARKED,) * n + (UNMARKED,) * (len(boxes) - n) for n in range(len(boxes) + 1)]
    disorder = SLIP if track in rules.valued_tracks else HABIT  # temps may be crossed in any order

    def chance(marks: tuple[str, ...]) -> float:
        return prod(map(lambda own, mark: own.get(mark, 0), odds, marks)) * (
            1 if marks in in_order else disorder
        )

    read = tuple(guess.values[box] for box in boxes)
    alone = ((*read[:at], mark, *read[at + 1 :]) for at, own in enumerate(odds) for mark in own)
    as_read = chance(read)
    for marks in {*in_order, *alone} - {read}:
        if other := chance(marks):
            changes = (
                (box, mark) for box, mark in zip(boxes, marks, strict=True) if mark != guess.values[box]
            )
            yield _Step(log(as_read / other), track, tuple(changes))


def _rivals(guess: Guess, steps: Sequence[_Step]) -> Iterator[_Rival]:
    """Each step alone, then with those that may mend what it leaves wrong, while that can be worth asking."""
    dearest = guess.cost - log(ASK)
    sheets: dict[tuple[_Step, ...], Guess] = {(): guess}

    def further(trial: tuple[_Step, ...]) -> list[tuple[tuple[bool, float], tuple[_Step]]]:
        so_far, spent, parts = sheets[trial], sum(step.cost for step in trial), {step.part for step in trial}
        ways = []
        for step in takewhile(
            lambda step: spent + step.cost < dearest, steps if so_far.cost or not trial else ()
        ):
            least = so_far.least_cost(step.changes[0])
            may_help = not trial or (step.part not in parts and least < so_far.cost)
            if may_help and spent + step.cost + least < dearest:
                ways.append(((bool(trial), spent + step.cost + least), (step,)))
        return sorted(ways)[: MOST_TRIALS // 2]

    alone: dict[_Step, float] = {}
    for trial in islice(best_first(further), MOST_TRIALS):
        sheets[trial] = sheets[trial[:-1]].changed(trial[-1].changes)
        odds = exp(guess.cost - sheets[trial].cost - sum(step.cost for step in trial))
        apart = prod(alone.get(step, 0) for step in trial)
        if len(trial) == 1:
            alone[trial[0]] = odds
        if odds > apart and not isclose(odds, apart):
            yield _Rival(trial, sheets[trial], odds)
    for step in takewhile(lambda step: step.cost < -log(ASK), steps):
        if step not in alone:
            yield _Rival((step,), guess.changed(step.changes), min(exp(-step.cost), 1))


def _unaccused(guess: Guess, rivals: Sequence[_Rival]) -> list[_Rival]:
    """Without the readings that would clear an error, if even together they are too unlikely."""
    dropped = set()
    for error in guess.errors:
        cures = [one for one in rivals if one.guess.errors.keys() <= guess.errors.keys() - {error}]
        if (odds := sum(cure.odds for cure in cures)) / (1 + odds) < ACCUSE:
            dropped |= {cure.steps for cure in cures}
    return [rival for rival in rivals if rival.steps not in dropped]


def _doubts(guess: Guess, ink: Ink, rivals: Sequence[_Rival]) -> list[Doubt]:
    odds: dict[str, Counter[str]] = {}
    stakes: Counter[str] = Counter()
    at_stake = 0.0
    for rival in _unaccused(guess, rivals):
        changes = [change for step in rival.steps for change in step.changes]
        points = abs(rival.guess.score.total - guess.score.total) if rival.odds > ASK else 0
        at_stake += (stake := rival.odds * (1 + points))
        for field, value in changes:
            odds.setdefault(field, Counter())[value] += rival.odds  # type: ignore[assignment]
            stakes[field] += stake  # type: ignore[assignment]
    doubts = (_doubt(guess, field, ink[field], own, stakes[field] / at_stake) for field, own in odds.items())
    return sorted(filter(None, doubts), key=lambda doubt: doubt.confidence)


def _doubt(
    guess: Guess, field: str, ink: Mapping[str, float], odds: Counter[str], settles: float
) -> Doubt | None:
    parsed, value, total = parse_field(field), guess.values[field], 1 + odds.total()
    is_sum = parsed.group == "written" and parsed.key != "temps"
    least = MENTION if is_sum or parsed.kind in ("used", "pool", "token") else ASK
    # However much the rules speak against it, what the ink plainly shows is never passed over in silence.
    plain = [other for other in odds if ink[other] * ASK > ink[value] and not is_sum]
    likely = (other for other, own in odds.most_common() if own / total >= least)
    offered = _offered(value, dict.fromkeys([*sorted(plain, key=ink.__getitem__)[-1:], *likely]))
    offered = tuple(sorted(offered, key=lambda other: -odds[other]))
    # The sums are read to check the player's arithmetic, so if that comes out right they need no question.
    if not offered or (is_sum and not guess.wrong_sums):
        return None
    return Doubt(
        field,
        value,
        offered,
        round(1 / total, 4),
        overruled=not is_sum and any(ink[other] > ink[value] for other in offered),
        open_ended=parsed.kind in NUMBER_KINDS
        and (total - 1 - sum(map(odds.__getitem__, offered))) / total >= ASK,
        likelihoods=tuple(float(f"{ink[one]:.3g}") for one in (value, *offered)),
        settles=round(settles, 3),
    )


def _offered(value: str, likely: Iterable[str]) -> tuple[str, ...]:
    """The likeliest, but never only numbers where the lot may be empty: that changes the score."""
    others = list(likely)
    offered, unnumbered = others[:MOST_ALTERNATIVES], [one for one in others if one in ("", ROUNDABOUT)]
    if unnumbered and not {"", ROUNDABOUT} & {value, *offered}:
        offered[-1] = unnumbered[0]
    return tuple(offered)
