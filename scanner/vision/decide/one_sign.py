"""Whether a single misread sign would explain an error. The network can be sure of a digit, and wrong."""

from collections.abc import Collection, Mapping
from itertools import product

from scanner.rules.finding import Finding
from scanner.rules.referee import depends_on
from scanner.vision.decide.expectations import Guess
from scanner.vision.decide.lookalikes import Swap, one_sign_away, swapped
from scanner.vision.decide.meanings import usual_odds
from scanner.vision.ink.signs import SIGNS
from templates.town.fields import NUMBER_KINDS, field_kind, parse_field


def one_sign_off(guess: Guess, error: Finding, clearness: Mapping[str, float]) -> dict[str, list[str]]:
    """For an error about a house or a plan's points: the field to ask about, with readings that clear it."""
    named = _numbers_behind(error)
    fields = [field for field in named if parse_field(field).group == "plan"]
    if clearness.keys() & named:
        fields += [lot for lot in clearness if depends_on(error, lot)]
    unrelated = _others(guess, error)
    errors_left = {}
    for field in fields:
        for value in one_sign_away(guess.values[field], usual_odds(guess.record.rules, field)):
            if (left := _errors(guess.changed(field, value))) <= unrelated:
                errors_left[field, value] = len(left)
    ranked = sorted(errors_left, key=lambda reading: (errors_left[reading], clearness.get(reading[0], 1)))
    return {asked: [value for field, value in ranked if field == asked] for asked, _ in ranked[:1]}


def one_sign_throughout(guess: Guess, error: Finding) -> dict[str, list[str]]:
    """Readings that clear an error by taking one sign for another in several fields, each for the better.

    A player's slips have no such pattern, but a hand has, however clear it looks.
    """
    named = _numbers_behind(error)
    numbers = [field for field in guess.values if field_kind(field) in NUMBER_KINDS]
    best: tuple[float, dict[str, list[str]]] = (guess.cost, {})
    for swap in product(sorted({sign for field in named for sign in guess.values[field]}), SIGNS):
        if (begun := _mended(guess, swap, named)) is guess:
            continue
        mended = _mended(begun, swap, numbers)
        changes = {field: [value] for field, value in mended.values.items() if value != guess.values[field]}
        if len(changes) > 1 and mended.cost < best[0] and _errors(mended) <= _others(guess, error):
            best = (mended.cost, changes)
    return best[1]


def _mended(guess: Guess, swap: Swap, fields: Collection[str]) -> Guess:
    for field in fields:
        is_sum = parse_field(field).group == "written"
        for value in swapped(guess.values[field], [swap]) if any(guess.most_gain(field)) else ():
            is_usual = value.isdigit() if is_sum else value in usual_odds(guess.record.rules, field)
            if is_usual and (other := guess.changed(field, value)).cost < guess.cost:
                guess = other
    return guess


def _numbers_behind(error: Finding) -> list[str]:
    if error.rule == "fence":  # it names only the fence between two houses that were read alike
        fence = parse_field(error.fields[0])
        return [f"lot.{fence.street}.{fence.number + step}" for step in (0, 1)]
    return [field for field in error.fields if field_kind(field) in NUMBER_KINDS]


def _errors(guess: Guess) -> set[tuple[str, str]]:
    return {(error.rule, error.subject) for error in guess.errors}


def _others(guess: Guess, error: Finding) -> set[tuple[str, str]]:
    return _errors(guess) - {(error.rule, error.subject)}
