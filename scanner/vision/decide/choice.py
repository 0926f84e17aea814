"""From the evidence to the likeliest sheet and its doubts."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

from scanner.rules.doubt import MOST_ALTERNATIVES, Doubt
from scanner.rules.editing import record_from_fields
from scanner.rules.guess import Guess
from scanner.rules.posterior import ASK, likeliest
from scanner.vision.decide.lost import chances_of_being_lost
from scanner.vision.decide.meanings import likelihoods
from scanner.vision.decide.streets import expected_numbers, fit, house_number
from scanner.vision.ink.evidence import Evidence
from scanner.vision.ink.looks import Odds, likeliest_of
from templates.messages import Phrase
from templates.town.fields import BIS, MARKED, NUMBER_KINDS, UNMARKED, field_kind
from templates.town.model import Template

HIDDEN, UNEXPLAINED = Phrase("doubt.hidden"), Phrase("doubt.unexplained")
HARD_TO_READ, OUT_OF_ORDER = Phrase("doubt.hard_to_read"), Phrase("doubt.out_of_order")


def choose(template: Template, evidence: Evidence) -> tuple[dict[str, str], list[Doubt]]:
    """The doubts come with the most doubtful first."""
    chances = chances_of_being_lost(template.rules, evidence)
    ink = likelihoods(template.rules, evidence, chances)
    start = {field: likeliest_of(odds) for field, odds in ink.items()}
    for lot, fits in expected_numbers(template.rules, ink).items():
        ink[lot], start[lot] = _worth_trying(ink[lot], fits, start[lot])
    guess, found = likeliest(Guess(start, record_from_fields(template, start)), ink)
    unseen = (field for field in evidence.hidden | evidence.stray if field_kind(field) == "lot")
    doubts = {lot: _unseen(lot, guess.values[lot], ink[lot]) for lot in sorted(unseen)}
    doubts |= {one.field: one for one in found}
    doubts |= {field: _lost(one, evidence) for field, one in doubts.items() if chances[field] > ASK}
    doubts |= {one.field: one for one in chain(_out_of_order(guess), _other_values(guess, evidence))}
    return dict(guess.values), sorted(doubts.values(), key=lambda doubt: doubt.confidence)


def _worth_trying(ink: Odds, fits: Mapping[int | None, float], best: str) -> tuple[Odds, str]:
    """Of a lot's many numbers, those that suit the ink and the street best, and the one to start from."""
    numbers = (value for value in ink if house_number(value) is not None)
    ranked = sorted(numbers, key=lambda value: -ink[value] * fit(value, fits))
    plain, copies = (
        [value for value in ranked if value.endswith(BIS) == is_copy] for is_copy in (False, True)
    )
    dropped = {*islice(plain, MOST_ALTERNATIVES + 1, None), *islice(copies, MOST_ALTERNATIVES, None)} - {best}
    return {value: ink[value] for value in ink if value not in dropped}, ranked[0] if best in ranked else best


def _unseen(lot: str, value: str, ink: Odds) -> Doubt:
    """Even where the rules leave one choice, what cannot be seen is asked about."""
    others = sorted(ink.keys() - {value}, key=lambda other: (-ink[other], other))
    return Doubt(lot, value, tuple(others[:MOST_ALTERNATIVES]), 1 - ASK)


def _lost(doubt: Doubt, evidence: Evidence) -> Doubt:
    field = doubt.field
    cause = HIDDEN if field in evidence.hidden else UNEXPLAINED if field in evidence.stray else HARD_TO_READ
    return replace(doubt, cause=cause, lost=True, open_ended=field_kind(doubt.field) in NUMBER_KINDS)


def _out_of_order(guess: Guess) -> Iterator[Doubt]:
    """Either the gap in a track was meant to be crossed, or the last cross was not. No ink can tell."""
    rules = guess.record.rules
    for track in rules.valued_tracks:
        marks = [guess.values[f"{track}.{box}"] for box in range(1, rules.box_counts[track] + 1)]
        if UNMARKED in marks[: marks.count(MARKED)]:
            empty, last = marks.index(UNMARKED) + 1, len(marks) - marks[::-1].index(MARKED)
            yield Doubt(f"{track}.{empty}", UNMARKED, (MARKED,), 0.5, OUT_OF_ORDER, lost=True)
            yield Doubt(f"{track}.{last}", MARKED, (UNMARKED,), 0.5, OUT_OF_ORDER, lost=True)


def _other_values(guess: Guess, evidence: Evidence) -> Iterator[Doubt]:
    """For each track whose worth may not be printed as we know it. The question stands at that value."""
    rules = guess.record.rules
    for track, count in sorted(evidence.unsure_values):
        if guess.record.crossed[track] == count:
            box = f"{track}.{min(count + 1, rules.box_counts[track])}"
            cause = Phrase("doubt.other_value", worth=rules.valued_tracks[track][count])
            yield Doubt(box, guess.values[box], (), 0.5, cause, lost=True)
